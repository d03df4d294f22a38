from dataclasses import replace

import pytest

from rendering import Scene
from rendering.layout import LAYOUTS
from rendering.lettering import can_draw
from rendering.names import shown_name
from rendering.picture import compose
from tests.rendering.scenes import CROSS, GOLDEN, ORANGE, STAR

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
    (x, y), (width, height) = layout.plates[0], layout.plate_size
    changed = compose(Scene(position, ORANGE, ((ORANGE, name),))) != compose(Scene(position, ORANGE))
    within = changed[y - height // 2 : y + height // 2, x - width // 2 : x + width // 2 - 8]
    assert within.sum() == changed.sum() > 0


def test_a_long_name_stays_on_the_winners_banner():
    scene = GOLDEN["quick_won"]
    changed = compose(replace(scene, names=((ORANGE, "W" * 32),))) != compose(replace(scene, names=()))
    middle = changed[400:600]
    assert middle[:, 335:665].sum() == middle.sum() > 0
