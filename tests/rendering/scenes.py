"""Hand-made scenes, and ways to look at their pictures."""

import numpy as np

from benchmarks.turns import USES, marks_for
from engine import (
    CENTRE,
    GAMES,
    HOME1,
    HOME4,
    START,
    Board,
    Card,
    Colour,
    Move,
    Position,
    Rank,
    Rules,
    Shortcut,
    legal_plays,
)
from rendering import Guide, HeldCard, Mark, Scene, SeatScene
from rendering.picture import compose

ORANGE, GREEN, BLUE, YELLOW, BLACK, WHITE = Colour
NAMES = tuple(zip(Colour, ("Ana", "Grandpa Joe 🎲", "𝓜𝓪𝓰𝓰𝓲𝓮", "W" * 32, "田中太郎", "Дмитрий"), strict=True))
HOME = tuple(range(HOME1, HOME4 + 1))

CROSS = Position(
    Rules(Board.CROSS, teams=True),
    ((START, 2, 17, HOME4), (START, START, 27, CENTRE), (START, 28, 40, HOME1), (START, 9, 45, 50)),
)
STAR = Position(
    Rules(Board.STAR, shortcut=Shortcut.EXACT, house=frozenset({"jack_swaps", "split_seven", "jokers"})),
    (
        (START, 3, 30, HOME4),
        (START, START, 19, 62),
        (START, 35, 47, 80),
        (START, 44, 57, HOME1),
        (START, 8, 66, 71),
        (START, START, 24, 75),
    ),
)


def after_play(position, colour, rank, wanted, **more):
    """The scene after the first legal play of that card for which `wanted` holds."""
    play = next(play for play in legal_plays(position, colour, [rank]) if wanted(play))
    return Scene(position.after(play.steps), last_move=Move(colour, Card(rank, 1), play), **more)


def cards(ranks):
    return tuple(HeldCard(Card(rank, suit % 4), USES.get(rank, ())) for suit, rank in enumerate(ranks))


def guide(rules, ranks=USES):
    partner = "Your partner sits opposite" if rules.teams else ""
    captions = (
        "An Ace or a King brings a marble out",
        "Go once round",
        "Land on a marble to hit it",
        "Get home",
    )
    return Guide(rules, cards(ranks), *captions, partner)


def choosing(position, colour, ranks, **more):
    plays = legal_plays(position, colour, ranks)
    playable = {play.rank for play in plays}
    hand = tuple(held._replace(playable=held.card.rank in playable) for held in cards(ranks))
    return SeatScene(position, colour, viewer=colour, marks=marks_for(plays), hand=hand, **more)


def rgb(scene):
    return np.asarray(compose(scene), int)


def changed(first, second):
    return (rgb(first) != rgb(second)).any(axis=-1)


def inside(picture, box):
    x, y, width, height = box
    return picture[y - height // 2 : y + height // 2, x - width // 2 : x + width // 2]


def around(picture, point, reach):
    x, y = point
    return picture[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]


def share_of(picture, ink, tolerance=0):
    return (abs(picture - ink) <= tolerance).all(axis=-1).mean()


def rolling(rules, roll, *mine):
    """Orange to play that roll, with a lettered mark for each play."""
    waiting = (START,) * 4
    position = Position(rules, ((*mine, *waiting)[:4], *[waiting] * (rules.shape.arms - 1)))
    plays = legal_plays(position, ORANGE, [Rank(roll)])
    marks = tuple(Mark(play.steps[0], chr(ord("A") + index)) for index, play in enumerate(plays))
    return Scene(position, ORANGE, marks=marks, roll=roll)


DICE_STAR = Rules(Board.STAR, game="dice")
GOLDEN = {
    "dice_six": rolling(DICE_STAR, 6, DICE_STAR.shape.corners[0]),
    "cross_hit": after_play(CROSS, ORANGE, Rank.TEN, lambda play: play.steps[0].hit, turn=GREEN, names=NAMES),
    "star_swap": after_play(
        STAR, BLACK, Rank.JACK, lambda play: play.is_swap, turn=WHITE, names=NAMES, bold=True
    ),
    "star_marked": choosing(
        STAR,
        BLUE,
        [Rank.ACE, Rank.KING, Rank.FOUR, Rank.TEN],
        last_move=Move(GREEN, Card(Rank.QUEEN, 0), None),
        computers=(GREEN,),
    ),
    "guide": guide(CROSS.rules),
    "quick_won": after_play(
        Position(
            Rules(shortcut=Shortcut.OFF, house=frozenset({"quick"})), ((HOME4, 51), (), (START, 12), ())
        ),
        ORANGE,
        Rank.FIVE,
        lambda play: True,
        names=NAMES,
    ),
}


EVERY_BOARD = list(
    {
        (rules.shape, rules.shortcut): rules
        for game, variant in GAMES.items()
        for board in Board
        for arm in variant.arm_lengths
        for rules in [Rules(board, True, game=game, arm=arm)]
    }.values()
)
"""Rules for each shape, with a centre and without."""


def board_name(rules):
    return f"{rules.game}-{rules.board.name.lower()}-{rules.shape.arm}"


def crowded(rules, rng):
    """Every seat taken, and most marbles out, bunched round one arm."""
    shape, first = rules.shape, rng.randrange(rules.shape.holes)
    holes = [(first + ahead) % shape.holes for ahead in range(shape.holes // 2)]
    free = rng.sample([hole for hole in holes if hole % shape.arm], shape.arms * (shape.marbles - 2))
    marbles = (
        (rng.choice((START, shape.last_home)), shape.out_place(colour), *free[colour :: shape.arms])
        for colour in shape.colours
    )
    return Position(rules, tuple(marbles))
