"""The plays of a card whose count is shared among any number of marbles."""

from collections.abc import Iterator
from functools import lru_cache

from engine.board import START, Colour, Marble, Place, at_home
from engine.card_meanings import Meaning, Use
from engine.plays import Kind, Step
from engine.position import Position
from engine.rulebook import Rulebook

Steps = tuple[Step, ...]


def _swept(book: Rulebook, position: Position, occupants: dict[Place, Marble], share: Step) -> Iterator[Step]:
    for hole in share.path[:-1]:
        if (marble := occupants.get(hole)) and not (book.start_is_safe and position.on_own_start(marble)):
            yield Step(Kind.SWEPT, *marble, position.place(marble), (START,), marble)


# Cached so that a 7 and a Joker in one hand share the search.
@lru_cache(maxsize=8)
def ways_to_share(
    book: Rulebook, position: Position, player: Colour, meaning: Meaning, every_order: bool
) -> tuple[Steps, ...]:
    """The steps of each way to use the whole count. Without `every_order`, one order stands for its like."""
    found: list[Steps] = []
    seen: set[object] = set()

    def go_on(now: Position, made: Steps, moved: frozenset[Marble], left: int) -> None:
        occupants = now.occupants() if meaning.use is Use.SWEEP else {}
        waiting = [marble for marble in now.marbles_of(now.moved_by(player)) if marble not in moved]
        for marble in waiting:
            now_moved = moved | {marble}
            for count in range(left, 0, -1):
                if (share := book.step_forward(now, marble, count)) is None:
                    continue
                part = (share, *_swept(book, now, occupants, share))
                after = now.after(part)
                # Orders that reach one position have sent back the same marbles, so they go on alike.
                state = (after.marbles, now_moved, left - count)
                if state in seen and not every_order:
                    continue
                seen.add(state)
                if count == left:
                    found.append(made + part)
                elif not (at_home(share.target) and after.has_won(player)):
                    go_on(after, made + part, now_moved, left - count)

    go_on(position, (), frozenset(), meaning.steps)
    return tuple(sorted(found, key=len))
