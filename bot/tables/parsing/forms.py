"""The few patterns of words that can lay a card, as docs/playing.md lists them.

Whether a play is legal is never asked here: someone who means an illegal play must not get another.
"""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import product

from bot.tables.parsing.wishes import Wish
from bot.tables.parsing.words import CARDS, COLOURS
from engine import Marble, SeatView

_MOST_SENTENCES = 256

_PARTS = {
    "CARD": rf"(?:the |an )?(?:spades )?(?P<card>{'|'.join(CARDS)})(?: ♥| of spades| spades$)?",
    "BORROWED": rf"(?:the |an )?(?P<borrowed>{'|'.join(CARDS)})",
    "MARBLE": "(?:(?:with )?(?:the )?(?P<noun>marble) |(?P<owner>PLAYER) (?:marble )?)?(?P<marble>NUMBER)",
    "OTHER": "(?P<other>PLAYER)(?: (?:marble )?(?P<others_marble>NUMBER))?",
    "DISTANCE": "(?P<way>forward|back) (?P<holes>[1-9][0-9]?)",
    "SHARES": "(?P<shares>(?: (?:marble )?NUMBER forward [1-9][0-9]?){2,})",
    "PLAYER": f"(?:{'|'.join(COLOURS)}|partner)",
}
_FORMS = (
    "CARD( MARBLE)?( (?P<way>out|home|centre|hit))?",
    "CARD( MARBLE)? (?P<way>hit) OTHER",
    "CARD (?P<other>PLAYER)",
    # Not "2 3 forward", whose 3 might be the distance, nor "2 forward 2", which might open with the marble.
    "CARD( (?P<noun>marble) (?P<marble>NUMBER))? (?P<way>forward|back)",
    "(?!(the )?NUMBER (forward|back))CARD( MARBLE)? DISTANCE",
    "CARD( split)?SHARES",
    "CARD (?P<way>swap) MARBLE (with )?OTHER",
    "CARD( MARBLE)? as BORROWED",
    "(the )?(?P<noun>marble) (?P<marble>NUMBER)( with CARD)?",
    "((move )?(the )?marble (?P<marble>NUMBER) )?DISTANCE",
    "(?P<verb>discard|give) CARD",
    "CARD (?P<verb>discard|give)",
    "(?P<verb>fold)",
)


@cache
def _patterns(marbles: int) -> list[re.Pattern[str]]:
    """For a game with so many marbles: a higher number can't be a marble's."""
    forms = list(_FORMS)
    for name, part in (_PARTS | {"NUMBER": f"[1-{marbles}]"}).items():
        forms = [form.replace(name, part) for form in forms]
    return [re.compile(f"(?:play )?{form}") for form in forms]


def _wish(view: SeatView, said: dict[str, str]) -> Wish:
    colours = COLOURS | {"partner": view.position.side(view.colour)[-1]}
    owner = colours[said["owner"]] if "owner" in said else view.position.moved_by(view.colour)
    shares = re.findall(r"([0-9]+) forward ([0-9]+)", said.get("shares", ""))
    return Wish(
        verb=said.get("verb"),
        card=CARDS.get(said.get("card", "")),
        borrowed=CARDS.get(said.get("borrowed", "")),
        marble=Marble(owner, int(said["marble"])) if "marble" in said else None,
        is_bare_number="marble" in said and not said.keys() & {"noun", "owner", "holes", "borrowed"},
        way=said.get("way"),
        holes=int(said.get("holes", 0)),
        shares=tuple((int(number), int(holes)) for number, holes in shares),
        other=colours.get(said.get("other", "")),
        others_marble=int(said.get("others_marble", 0)),
    )


def wishes(view: SeatView, meanings: Sequence[Sequence[str]]) -> list[Wish]:
    """What the words ask for, in each sense of them that is wholly a form. A word with no meaning is none."""
    if math.prod(map(len, meanings)) > _MOST_SENTENCES:
        return []
    has_partner = len(view.position.side(view.colour)) > 1
    return [
        _wish(view, {name: part for name, part in found.groupdict().items() if part})
        for sentence in product(*meanings)
        for pattern in _patterns(view.position.rules.shape.marbles)
        if (has_partner or "partner" not in sentence) and (found := pattern.fullmatch(" ".join(sentence)))
    ]
