"""A game as a GIF at half size, written a frame at a time with only the pixels that changed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import GifImagePlugin

from rendering.palette import TRANSPARENT, Pixels, as_image, nearest, palette
from rendering.picture import compose
from rendering.scene import Scene

MAX_BYTES = 7_500_000
MAX_FRAMES = 600
FINAL_HOLD_MS = 6000
_OPENING_HOLD_MS = 1200
_AIMED_LENGTH_MS = 60_000
_FASTEST_MS, _SLOWEST_MS = 200, 700
_LEAVE_IN_PLACE = 1
"""GIF's disposal method for a frame that the next is drawn over."""
_TRAILER = b";"


def _worth_showing(scenes: Sequence[Scene]) -> list[int]:
    """The turns between the first and the last that moved a marble, thinned evenly if they are too many."""
    moves = []
    for index in range(1, len(scenes) - 1):
        move = scenes[index].last_move
        if move is None or move.play is not None:
            moves.append(index)
    kept = min(len(moves), MAX_FRAMES - 2)
    return [moves[frame * len(moves) // kept] for frame in range(kept)]


def _picture(scene: Scene) -> Pixels:
    # The lit name plate would flash several times a second, and the card already shows who played.
    return compose(replace(scene, turn=None))


def _halved_changes(before: Pixels | None, after: Pixels) -> Pixels:
    """The picture at half size, transparent wherever it is as it was before."""
    height, width = after.shape[0] // 2, after.shape[1] // 2
    if before is None:
        return nearest(np.asarray(as_image(after).convert("RGB").reduce(2)))
    # Read as 16 bits, each element is a pair of pixels side by side.
    differs = before.view(np.uint16) != after.view(np.uint16)
    rows, columns = np.divmod(np.flatnonzero(differs[::2] | differs[1::2]), width)
    corners = 2 * rows * after.shape[1] + 2 * columns
    total = np.zeros((len(corners), 3), np.uint16)
    for offset in (0, 1, after.shape[1], after.shape[1] + 1):
        total += palette().take(after.take(corners + offset), axis=0)
    changes = np.full((height, width), TRANSPARENT, np.uint8)
    changes[rows, columns] = nearest(((total + 2) // 4).astype(np.uint8))
    return changes


def _frame(changes: Pixels, milliseconds: int) -> bytes:
    drawn = changes != TRANSPARENT
    # Where nothing changed, these bounds are the whole picture.
    rows, columns = drawn.any(axis=1), drawn.any(axis=0)
    top, bottom = int(rows.argmax()), len(rows) - int(rows[::-1].argmax())
    left, right = int(columns.argmax()), len(columns) - int(columns[::-1].argmax())
    chunks = GifImagePlugin.getdata(
        as_image(changes[top:bottom, left:right]),
        (left, top),
        duration=milliseconds,
        transparency=TRANSPARENT,
        disposal=_LEAVE_IN_PLACE,
    )
    return b"".join(chunks)


def draw_replay(scenes: Sequence[Scene]) -> bytes:
    """One game's scenes, a turn each, as a looping animation of at most MAX_BYTES that rests at the end."""
    if not scenes:
        raise ValueError("a replay needs at least one scene")
    turns = _worth_showing(scenes)
    pace = min(max(_AIMED_LENGTH_MS // (len(turns) + 1), _FASTEST_MS), _SLOWEST_MS)

    shown = _picture(scenes[0])
    opening = _halved_changes(None, shown)
    header, _ = GifImagePlugin.getheader(as_image(opening), info={"loop": 0, "optimize": False})
    file = bytearray(b"".join(header) + _frame(opening, _OPENING_HOLD_MS))
    # LZW spends at most 12 bits on a pixel, so two bytes each is sure to leave room for the last frame.
    spare, spent = MAX_BYTES - len(file) - 2 * opening.size, 0
    for count, index in enumerate(turns, 1):
        picture = _picture(scenes[index])
        frame = _frame(_halved_changes(shown, picture), pace)
        if spent + len(frame) <= spare * count // len(turns):
            file += frame
            shown, spent = picture, spent + len(frame)
    file += _frame(_halved_changes(shown, _picture(scenes[-1])), FINAL_HOLD_MS)
    return bytes(file + _TRAILER)
