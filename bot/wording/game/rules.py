"""The rules of one table."""

from collections.abc import Iterable

from bot.tables.play import turns
from bot.wording.game import cards
from bot.wording.game.house_rules import HOUSE_WORDING, game_name, house_wording
from bot.wording.rules_page import card_statements as card
from bot.wording.rules_page import dice_statements as die
from bot.wording.rules_page import statements as board
from bot.wording.rules_page.statements import Question
from bot.wording.text import names
from bot.wording.text.draft import MAX_TEXT, Draft, fits, lines
from bot.wording.text.language import N_, _
from bot.wording.text.options import LOBBY_OPTIONS
from data.records import Pace
from engine import DEFAULT_GAME, Board, Colour, DrawMode, Kind, Rules, Shortcut, Use
from engine.house_rules import rulebook
from engine.rulebook import Rulebook

PACES = {each.value: each.description for each in LOBBY_OPTIONS["pace"].values()} | {
    Pace.UNTIMED: N_("no clock")
}
SHORTCUTS = {
    Shortcut.ACE: N_("centre by Ace"),
    Shortcut.EXACT: N_("centre by exact count"),
    Shortcut.OFF: N_("no centre"),
}
DRAWS = {DrawMode.AUTO: N_("cards drawn for you"), DrawMode.MANUAL: N_("draw your own cards")}
NO_TABLE_TALK = N_("🤫 No table talk: partners keep their cards to themselves, and hints are off.")

_EXPLAINED = (Use.SPLIT, Use.SHARE, Use.SWEEP, Use.SWAP, Use.HIT, Use.JUMP)
_BOARDS = {Board.CROSS: N_("Cross board"), Board.STAR: N_("Star board")}

Line = tuple[type[Question], ...]
_CARD_LINES: tuple[Line, ...] = (
    (card.ComingOut,),
    (card.EachCard,),
    (card.Split,),
    (card.Share,),
    (card.Sweep,),
    (card.Swap, card.SwapOnStart),
    (card.Hit,),
    (card.Jump,),
)
PAGE: tuple[Line, ...] = (
    (board.Aim, board.HeadStart),
    (board.Sides, board.Teamwork),
    (card.Deal,),
    (card.Exchange,),
    *_CARD_LINES,
    (board.Hits, board.OwnSide, board.Bump, card.SharedBump),
    (board.StartHole,),
    (board.Passing,),
    (board.Home, board.Laps, card.SavingTheLap, card.BackingOut, card.JokerAtHome),
    (card.IntoTheCentre, card.OutOfTheCentre),
    (card.NoPlay, card.IdleCard, card.LastResort),
)
"""The questions that each line of the page answers."""
_STAR_LINES: tuple[Line, ...] = ((die.StarHoles, die.HopLimits), (die.RollingIn, die.LeavingTheCentre))
DICE_PAGE: tuple[Line, ...] = (
    (board.Aim, board.HeadStart),
    (board.Sides, board.Teamwork),
    (die.FirstPlayer,),
    (die.Turn, die.RollingAgain),
    (die.RollingOut,),
    (board.Hits, board.OwnSide, board.Bump),
    (board.StartHole,),
    (board.Passing,),
    (board.Home, board.Laps),
    *_STAR_LINES,
    (die.NoMove, die.Shortcuts),
)

_ANSWERED = frozenset(
    {"quick", "threes", "own_out_only", "rounds", "exchange"}
    | {"king_moves", "jack_swaps", "split_seven", "jokers"}
    | {"free_hits", "own_blocks", "partner_bump", "safe_start", "blocking_start", "no_passing"}
    | {"laps", "stay_home"}
)
"""The house rules whose whole effect shows in the answers. Any other is told in its own words."""


def shortcut_name(rules: Rules) -> str:
    if not rules.variant.has_die:
        return _(SHORTCUTS[rules.shortcut])
    return _("no star holes or centre") if rules.shortcut is Shortcut.OFF else _("star holes and centre")


def no_table_talk(rules: Rules) -> str:
    if rules.variant.has_die:
        return _("🤫 No table talk: partners choose their own moves, and hints are off.")
    return _(NO_TABLE_TALK)


def summary(rules: Rules, pace: Pace, *, in_lobby: bool = False) -> str:
    """The board, the sides, and what is unlike the standard. A lobby tells the game and the pace itself."""
    parts = [] if in_lobby or rules.game == DEFAULT_GAME else [game_name(rules.game)]
    parts += [_(_BOARDS[rules.board])]
    parts += [_("{holes} holes an arm", holes=rules.arm)] if rules.arm else []
    parts += [_("teams") if rules.teams else _("singles")]
    parts += [] if in_lobby else [_(PACES[pace])]
    if rules.variant.has_centre and rules.shortcut is not Shortcut.ACE:
        parts += [shortcut_name(rules)]
    parts += [_(DRAWS[rules.draw])] if turns.draws_by_hand(rules) else []
    return " · ".join(parts)


def house_titles(house: frozenset[str]) -> str | None:
    titles = [house_wording(name).title for name in HOUSE_WORDING if name in house]
    return _("House rules: {titles}", titles=names.listed(titles)) if titles else None


def card_facts(book: Rulebook) -> dict[str, str]:
    """What fills the places in the sentences about cards."""
    rules, idle = book.rules, book.variant.idle_card
    return {use.value: cards.meaning(use.value).strip().capitalize() for use in _EXPLAINED} | {
        "hands": names.listed(map(str, book.hand_sizes())),
        "key": cards.key(rules, cards.special_ranks(rules)),
        "bringing_out": cards.that_bring_out(rules),
        "backing_out": cards.with_power(rules, Kind.BACK_OUT),
        "going_back": card.saving_the_lap(book),
        "idle_card": names.a_card(idle) if idle else "",
    }


def answers(rules: Rules, page: Iterable[Line]) -> str:
    """The table's answers to these questions. A line with none is left out."""
    book = rulebook(rules)
    facts = {} if rules.variant.has_die else card_facts(book)
    facts["marbles"] = str(len(book.opening_places(Colour.ORANGE)))
    answered = ([answer for question in line if (answer := question.at(book))] for line in page)
    return lines(*(" ".join(_(answer.value, **facts) for answer in line) for line in answered))


def _page(rules: Rules, pace: Pace, at_table: bool, page: Iterable[Line]) -> str:
    title = _("This table's rules") if at_table else _("The rules that a new table here starts with")
    others = [house_wording(name) for name in HOUSE_WORDING if name in rules.in_force - _ANSWERED]
    return lines(
        f"## {title}",
        f"-# {summary(rules, pace)}",
        answers(rules, page),
        *(f"**{rule.title}:** {rule.summary} {rule.detail}" for rule in others),
        None if pace is Pace.UNTIMED else _("**Clock:** run out of time and the computer plays that turn."),
        None if rules.game == DEFAULT_GAME else "-# " + _("Families differ, so these are our rulings."),
    )


def _lines_of(rules: Rules) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """The whole page, and the part of it that can be sent apart."""
    return (DICE_PAGE, _STAR_LINES) if rules.variant.has_die else (PAGE, _CARD_LINES)


def cards_apart(rules: Rules, pace: Pace, *, at_table: bool) -> Draft | None:
    """A second message, for a table whose cards or star holes do more than the page has room to tell."""
    page, apart = _lines_of(rules)
    return None if fits(_page(rules, pace, at_table, page), MAX_TEXT) else Draft(answers(rules, apart))


def table_rules(rules: Rules, pace: Pace, *, at_table: bool, cut: str | None = None) -> Draft:
    """All but what `cards_apart` tells. The cut is no rule, and is told only where there is room."""
    page, apart = _lines_of(rules)
    left_out = apart if cards_apart(rules, pace, at_table=at_table) else ()
    text = _page(rules, pace, at_table, (line for line in page if line not in left_out))
    with_cut = lines(text, cut and f"-# {cut}")
    return Draft(with_cut if fits(with_cut, MAX_TEXT) else text)
