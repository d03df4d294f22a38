"""A game as a GIF at half size, in which the marbles travel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from engine import START, Kind, Marble, Step
from rendering.banner import draw_banner
from rendering.empty_board import empty_board
from rendering.gif import Gif
from rendering.history import LEAPS, burst, draw_laid_cards, steps_of
from rendering.marbles import numbered_marble
from rendering.picture import view_of
from rendering.plates import draw_plates, winners_of
from rendering.scene import Scene
from rendering.stencils import Point, Sprite, arc, between

MAX_BYTES = 7_500_000
MAX_BEATS = 360
"""A beat shows one move or, in a longer game, several at once."""
FINAL_HOLD_MS = 6000
_OPENING_HOLD_MS = 1200
_AIMED_LENGTH_MS = 90_000
_FASTEST_MS, _SLOWEST_MS = 360, 720
_FRAMES_IN_A_BEAT = 6


@lru_cache(maxsize=48)
def _small_marble(marble: Marble, radius: int, bold: bool) -> Sprite:
    return numbered_marble(*marble, radius, bold).halved()


def _ground(scene: Scene) -> Image.Image:
    """All but the marbles. No plate is lit, since that would flash several times a second."""
    view = view_of(scene)
    picture = empty_board(view, scene.position)
    draw_plates(picture, view, replace(scene, turn=None))
    draw_laid_cards(picture, view, scene)
    return picture.reduce(2)


def _with_marbles(ground: Image.Image, scene: Scene, travelling: dict[Marble, Point]) -> Image.Image:
    view, picture = view_of(scene), ground.copy()
    standing = [(m, at) for m, at in view.marble_points(scene.position) if m not in travelling]
    for marble, (x, y) in (*standing, *travelling.items()):
        _small_marble(marble, view.layout.marble_radius, scene.bold).stamp(picture, (x // 2, y // 2))
    return picture


def still(scene: Scene) -> Image.Image:
    """The frame in which every marble is at rest, with the banner if the game is won."""
    picture = _with_marbles(_ground(scene), scene, {})
    if not winners_of(scene):
        return picture
    full_size = picture.resize((picture.width * 2, picture.height * 2), Image.Resampling.NEAREST)
    draw_banner(full_size, scene, full_size.height // 2)
    return full_size.reduce(2)


def _routes(scene: Scene, steps: Sequence[Step]) -> dict[Marble, list[Point]]:
    """Each marble's whole way. One that is hit waits until it is reached, and then flies back."""
    view = view_of(scene)
    routes: dict[Marble, list[Point]] = {}
    for step in steps:
        if step.kind is not Kind.SWEPT:
            start, *way = view.route(step)
            way[: step.hops] = [at for bow in view.hops(step) for at in (*bow[2:-1:2], bow[-1], bow[-1])]
            if step.kind in LEAPS:
                way = [*arc(start, way[0], view.layout.pitch), way[0]]
            if step.hit:
                way += [way[-1]] * len(way)
            routes.setdefault(step.marble, [start]).extend(way)
        if step.hit:
            struck, circle = view.hit_point(step), view.point(step.hit, START)
            flight = [*arc(struck, circle, view.layout.pitch), circle]
            routes.setdefault(step.hit, [struck] * (len(flight) + 1)).extend(flight)
    return routes


def _along(route: Sequence[Point], share: float) -> Point:
    leg, rest = divmod(share * (len(route) - 1), 1)
    return between(route[int(leg)], route[min(int(leg) + 1, len(route) - 1)], rest)


def _frames(scene: Scene, steps: Sequence[Step], count: int) -> Iterator[Image.Image]:
    """The marbles on their way to this scene, and lastly in it."""
    view, ground, routes = view_of(scene), _ground(scene), _routes(scene, steps)
    struck = ground.copy()
    for step in steps:
        if step.hit:
            x, y = view.hit_point(step)
            burst(view.layout.marble_radius).halved().stamp(struck, (x // 2, y // 2))
    for frame in range(1, count):
        travelling = {marble: _along(route, frame / count) for marble, route in routes.items()}
        yield _with_marbles(struck if 2 * frame >= count else ground, scene, travelling)
    yield _with_marbles(struck, scene, {})


def _beats(scenes: Sequence[Scene]) -> list[Sequence[Scene]]:
    """The turns after the first, without discards and passes, in at most MAX_BEATS even groups."""
    turns = [scene for scene in scenes[1:] if scene.last_move is None or scene.last_move.play]
    count = min(len(turns), MAX_BEATS)
    ends = [beat * len(turns) // count for beat in range(1, count + 1)]
    return [turns[start:end] for start, end in pairwise([0, *ends])]


def draw_replay(scenes: Sequence[Scene]) -> bytes:
    """One game's scenes, a turn each, as a looping animation of at most MAX_BYTES that rests at the end."""
    if not scenes:
        raise ValueError("a replay needs at least one scene")
    beats, opening, ending = _beats(scenes), still(scenes[0]), still(scenes[-1])
    pace = min(max(_AIMED_LENGTH_MS // (len(beats) + 1), _FASTEST_MS), _SLOWEST_MS)
    gif = Gif([opening, still(scenes[len(scenes) // 2]), ending])
    gif.add(opening, _OPENING_HOLD_MS)
    # A beat that would overspend its share of the bytes gets fewer frames, or none.
    spent_before, spare = gif.size, MAX_BYTES - gif.size - gif.largest_frame
    frame_bytes = 1
    for number, beat in enumerate(beats, 1):
        limit = spent_before + spare * number // len(beats)
        count = min((limit - gif.size) // frame_bytes, _FRAMES_IN_A_BEAT)
        steps = steps_of([scene.last_move for scene in beat if scene.last_move])
        if count > 0:
            before, tick = gif.size, pace // (count + 1)
            for frame, picture in enumerate(_frames(beat[-1], steps, count), 1):
                gif.add(picture, 2 * tick if frame == count else tick, spent_before + spare)
            frame_bytes = max((gif.size - before) // count, 1)
    gif.add(ending, FINAL_HOLD_MS)
    return gif.finished()
