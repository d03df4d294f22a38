"""Each side's chances through a game, as lines on a wooden board."""

from PIL import Image, ImageDraw

from engine import Colour
from rendering.layout import WIDTH
from rendering.lettering import centred, fitted, text_width, typeset
from rendering.marbles import plain_marble
from rendering.names import drawable
from rendering.palette import BURNT, CREAM, DARK, FELT, GOLD, LIVERIES, MAPLE, OAK, WALNUT
from rendering.scene import Chart, Line
from rendering.stencils import disc

_LEFT, _RIGHT, _TOP, _BOTTOM = 112, WIDTH - 52, 112, 452
_KEY_TOP, _KEY_ROW = 562, 52
_MARGIN, _MARBLE, _TEXT = 20, 17, 32
_FINER = 2
"""Pillow's lines are jagged, so they are drawn larger and reduced."""
_MOST_POINTS = 120
_LONGEST_ROUND = len(Colour)


def _point(chart: Chart, turn: int, chance: float) -> tuple[int, int]:
    across = turn / max(len(chart.lines[0].chances) - 1, 1)
    return round(_LEFT + across * (_RIGHT - _LEFT)), round(_BOTTOM - chance * (_BOTTOM - _TOP))


def _turns_shown(chart: Chart) -> list[int]:
    """More would blur into a band on a phone. The round up to a mark is whole, since the text quotes it."""
    last = len(chart.lines[0].chances) - 1
    marked = (turn for mark, _ in chart.marks for turn in range(max(mark - _LONGEST_ROUND, 0), mark + 1))
    return sorted({*range(0, last, last // _MOST_POINTS + 1), *marked, last})


def _plot(chart: Chart, height: int) -> Image.Image:
    picture = Image.new("RGB", (WIDTH * _FINER, height * _FINER), FELT)
    pen = ImageDraw.Draw(picture)

    def finer(*points: tuple[int, int]) -> list[tuple[int, int]]:
        return [(x * _FINER, y * _FINER) for x, y in points]

    board = finer((_MARGIN, _TOP - 40), (WIDTH - _MARGIN, _BOTTOM + 66))
    pen.rounded_rectangle(board, 22 * _FINER, MAPLE, WALNUT, 6 * _FINER)
    for chance in (0, 0.25, 0.5, 0.75, 1):
        y = _point(chart, 0, chance)[1]
        pen.line(finer((_LEFT, y), (_RIGHT, y)), OAK, (4 if chance == 0.5 else 2) * _FINER)
    for line in chart.lines:
        points = finer(*(_point(chart, turn, line.chances[turn]) for turn in _turns_shown(chart)))
        # The dark edge keeps white and yellow visible.
        for ink, width in ((DARK, 9), (LIVERIES[line.colours[0]].body, 6)):
            pen.line(points, ink, width * _FINER, joint="curve")
    return picture.reduce(_FINER)


def _name(chart: Chart, line: Line) -> str:
    def known_as(colour: Colour) -> str:
        return drawable(dict(chart.names).get(colour, "")) or chart.words.colours[colour]

    return " + ".join(map(known_as, line.colours))


def _draw_key(picture: Image.Image, chart: Chart, columns: int) -> None:
    width = (WIDTH - 2 * _MARGIN) // columns
    for index, line in enumerate(chart.lines):
        row, column = divmod(index, columns)
        x, y = _MARGIN + 12 + column * width, _KEY_TOP + row * _KEY_ROW
        plain_marble(line.colours[0], _MARBLE, chart.bold).stamp(picture, (x + _MARBLE, y))
        name = fitted(_name(chart, line), 36, width - 2 * _MARBLE - 34, 28)
        typeset(*name).paint(picture, CREAM, (x + 2 * _MARBLE + 12, y))


def draw_chart(chart: Chart) -> Image.Image:
    columns = 2 if len(chart.lines[0].colours) == 1 else 1
    picture = _plot(chart, _KEY_TOP + _KEY_ROW * -(-len(chart.lines) // columns) - 10)
    centred(*fitted(chart.title, 42, WIDTH - 2 * _MARGIN)).paint(picture, CREAM, (WIDTH // 2, 38))
    for chance, label in zip((0, 0.5, 1), chart.scale, strict=True):
        label, size = fitted(label, _TEXT, _LEFT - _MARGIN - 18)
        y = _point(chart, 0, chance)[1]
        typeset(label, size).paint(picture, BURNT, (_LEFT - 10 - text_width(label, size), y))
    typeset(chart.first, _TEXT).paint(picture, BURNT, (_LEFT, _BOTTOM + 36))
    typeset(chart.last, _TEXT).paint(picture, BURNT, (_RIGHT - text_width(chart.last, _TEXT), _BOTTOM + 36))
    for line in chart.lines:
        # Its marble tells a line apart by pattern too.
        end = _point(chart, len(line.chances) - 1, line.chances[-1])
        plain_marble(line.colours[0], _MARBLE, chart.bold).stamp(picture, end)
    for number, (turn, chance) in enumerate(chart.marks, 1):
        at = _point(chart, turn, chance)
        disc(24).paint(picture, DARK, at)
        disc(21).paint(picture, GOLD, at)
        centred(str(number), 36).paint(picture, DARK, at)
    _draw_key(picture, chart, columns)
    return picture
