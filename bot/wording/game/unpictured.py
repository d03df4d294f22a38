"""What a message says in place of a picture that could not be drawn."""

from bot.wording.game import cards
from bot.wording.game.position import rolled, text_board
from bot.wording.text.draft import Draft, fitted, lines
from bot.wording.text.language import _, speaking
from rendering import Scene, SeatScene

_LAST_LINES = 2
"""They ask for the play and show the hand, so the history above them gives way first."""


def _described(draft: Draft) -> list[str]:
    scene = draft.scene
    if not isinstance(scene, Scene):
        return [draft.alt_text]
    hand = tuple(held.card for held in scene.hand) if isinstance(scene, SeatScene) else ()
    return [
        text_board(scene.position, scene.viewer),
        cards.in_text(scene.position.rules, hand) if hand else "",
        rolled(scene.turn, scene.roll) if scene.turn is not None and scene.roll else "",
    ]


def in_words(draft: Draft) -> str:
    """The text as it is sent, with whatever only the picture would have shown."""
    text = draft.text_pinging(draft.ping)
    with speaking(draft.locale):
        described = [part for part in _described(draft) if part.partition("\n")[0] not in text]
    first, *rest = text.split("\n")
    return fitted(first, rest[:-_LAST_LINES], lines(*rest[-_LAST_LINES:], *described))


def no_replay() -> str:
    return _("I couldn't draw the replay just now. Please try again later.")
