"""What a picture shows. A scene holds no hand and no deck, so a picture cannot leak one."""

from dataclasses import dataclass, field

from engine import Colour, Move, Position, Step


@dataclass(frozen=True)
class Mark:
    """One choice, drawn where its marble would land."""

    step: Step
    text: str
    """What its button starts with: a card such as 7, 10 or K, or a count such as +3."""
    harmful: bool = False


@dataclass(frozen=True)
class Words:
    """What a picture says. It is drawn in a process that doesn't know the reader's language."""

    home: str = "{home}/{marbles} home"
    to_play: str = "To play"
    winner: str = "WINNER"
    winners: str = "WINNERS"
    colours: tuple[str, ...] = tuple(colour.label for colour in Colour)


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
