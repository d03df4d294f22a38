from dataclasses import replace

import pytest

from rendering import Scene, Words
from rendering.boards import LAYOUTS
from rendering.lettering import can_draw
from rendering.names import shown_name
from tests.rendering.scenes import CROSS, ORANGE, STAR, changed, inside

NAMES = {
    "Zoë O'Neil": "Zoë O'Neil",
    "Zoe\u0308": "Zoë",
    "Nguyễn Σοφία Иван": "Nguyễn Σοφία Иван",
    "**@everyone**": "**@everyone**",
    ":-)": ":-)",
    "🎲 Jo 👨\u200d👩\u200d👧": "Jo",
    "𝓜𝓪𝓰 𝔤𝕚Ｅ": "Mag giE",
    "\u202eevil\u200f\n\tname": "evil name",
    "x" + "\u0336\u0353\u033f" * 10 + "y": "xy",
    "Ken 田中太郎": "Ken",
    "田中太郎7": "Orange",
    "محمد": "Orange",
    "שרה": "Orange",
    "🎲🎲": "Orange",
    "﷽" * 32: "Orange",
    "\u3164\u2800\u200b": "Orange",
    "\ud800\x00": "Orange",
    "": "Orange",
}


@pytest.mark.parametrize(("name", "shown"), NAMES.items(), ids=range(len(NAMES)))
def test_a_name_is_shown_as_far_as_it_can_be(name, shown):
    assert shown_name(Scene(CROSS, names=((ORANGE, name),)), ORANGE) == shown


def test_missing_letters_are_known():
    assert all(map(can_draw, "aЖλ…−·"))
    assert not any(map(can_draw, "田🎲مก\U0010ffff"))


@pytest.mark.parametrize("position", [CROSS, STAR], ids=["cross", "star"])
@pytest.mark.parametrize("name", ["Ｗ" * 32, "Ǆ" * 32, "Ỗẫǻ|gjÇ" * 4, "i" * 5000], ids=range(4))
def test_a_name_stays_on_its_plate(position, name):
    layout = LAYOUTS[position.rules.board]
    x, y, width, height = layout.plate(0)
    alone = position._replace(marbles=(position.marbles[0], *[()] * (position.rules.board - 1)))
    plain = Scene(alone, ORANGE, computers=(ORANGE,))
    longer = Words(home="{home} von {marbles} Kugeln schon zu Hause", to_play="À vous de jouer")
    difference = changed(replace(plain, names=((ORANGE, name),), words=longer), plain)
    assert inside(difference, (x, y, width - 8, height)).sum() == difference.sum() > 0


@pytest.mark.parametrize("winners", [1, 2, 3])
def test_long_names_stay_on_the_winners_banner(winners):
    plain = Scene(STAR, winners=STAR.colours[:winners])
    names, words = tuple((colour, "W" * 32) for colour in STAR.colours), Words(winners="GAGNANTS " * 9)
    banner = changed(replace(plain, names=names, words=words), plain)[LAYOUTS[STAR.rules.board].height :]
    assert banner[:, 90:-90].sum() == banner.sum() > 0
