"""What a picture shows. Only a `SeatScene` has room for a hand, so a public picture cannot leak one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine import Card, Colour, Marble, Move, Place, Position, Rank, Rules, Step


@dataclass(frozen=True)
class Mark:
    """One choice, drawn as a tag where its marble would land."""

    step: Step
    """With an empty path, the choice is that marble itself, where it stands."""
    text: str
    """Up to three characters: an index such as 7, 10 or K, a count such as +3, or ⇄ for a swap."""
    harmful: bool = False
    sends_back: tuple[Marble, ...] = ()
    """The marbles that it would sweep or hit."""

    @property
    def place(self) -> Place:
        return self.step.target if self.step.path else self.step.origin


@dataclass(frozen=True)
class Words:
    """What a picture says. It is drawn in a process that doesn't know the reader's language."""

    home: str = "{home}/{marbles} home"
    to_play: str = "To play"
    winner: str = "WINNER"
    winners: str = "WINNERS"
    discard: str = "discard"
    joker: str = "JOKER"
    colours: tuple[str, ...] = tuple(colour.label for colour in Colour)
    indices: tuple[str, ...] = tuple("★" if rank is Rank.JOKER else rank.symbol for rank in Rank)
    """What stands in a card's corner, from the Ace on."""
    fold: str = "fold"
    fresh: str = "Fresh: just out, not yet moved"


@dataclass(frozen=True)
class Scene:
    position: Position
    turn: Colour | None = None
    names: tuple[tuple[Colour, str], ...] = ()
    """Players' names as they wrote them. A colour with no name is shown by its colour's name."""
    last_move: Move | None = None
    viewer: Colour | None = None
    """Turns the board so that this colour's arm is at the bottom."""
    marks: tuple[Mark, ...] = ()
    words: Words = field(default_factory=Words)
    earlier_moves: tuple[Move, ...] = ()
    """The moves before the last that the reader has yet to see, oldest first."""
    computers: tuple[Colour, ...] = ()
    bold: bool = False
    """Flat marbles with a shape for each colour, instead of glass."""
    winners: tuple[Colour, ...] = ()
    """Where the position doesn't tell, as after a resignation."""
    made: tuple[Step, ...] = field(default=(), kw_only=True)
    """The steps chosen so far of a play that is being put together. The position is the one after them."""
    roll: int | None = field(default=None, kw_only=True)
    """In a game with a die, what the player on turn has rolled."""


class HeldCard(NamedTuple):
    card: Card
    uses: tuple[str, ...] = ()
    """What it does at this table, a line each, where its face doesn't say."""
    playable: bool = True
    chosen: bool = False


@dataclass(frozen=True, repr=False)
class SeatScene(Scene):
    """The viewer's own picture."""

    hand: tuple[HeldCard, ...] = ()
    chosen_marble: Marble | None = None
    """The one whose plays are being chosen from."""

    def __post_init__(self) -> None:
        if self.viewer is None:
            raise ValueError("a hand is drawn only for its owner")

    def __repr__(self) -> str:
        return f"SeatScene(viewer={self.viewer!r})"


@dataclass(frozen=True)
class Guide:
    """The picture for "How to play": a lap of this table's board, and its special cards or rolls."""

    rules: Rules
    cards: tuple[HeldCard, ...]
    start: str
    """Like the next four, a caption of a few words."""
    lap: str
    hit: str
    home: str
    partner: str = ""
    words: Words = field(default_factory=Words)
    bold: bool = False
    players: int = 0
    """How many are seated, which can decide who the partners are."""
    star: str = ""
    """The caption for star holes, on a board that has them."""


class Line(NamedTuple):
    colours: tuple[Colour, ...]
    """The side. Its line has the first one's ink."""
    chances: tuple[float, ...]
    """At the deal, then after each turn."""


@dataclass(frozen=True)
class Standings:
    title: str
    rows: tuple[tuple[int, str, int], ...]
    """Each is a place, a name and points."""
    stand_ins: tuple[str, ...] = ()
    """For each row, what to show if the font can't draw its name."""


@dataclass(frozen=True)
class Chart:
    """Each side's chances through a game."""

    lines: tuple[Line, ...]
    """The last is drawn on top."""
    marks: tuple[tuple[int, float], ...]
    """The turn and the chance at which to put each number, from 1."""
    title: str
    first: str
    last: str
    """With `first`, the captions of the two ends of the game."""
    scale: tuple[str, ...]
    """How no chance, an even one and a certainty are written."""
    names: tuple[tuple[Colour, str], ...] = ()
    words: Words = field(default_factory=Words)
    bold: bool = False
