"""A finished game's review, its plays to try again, progress over several games, and the tutor."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.button_ids import Verb, button_id
from bot.tables.core.die import has_die
from bot.tables.play import menus
from bot.tables.play.menus import Group, Screen
from bot.tables.results import reviews
from bot.tables.results.reviews import Progress
from bot.wording.game import choices, pictures
from bot.wording.screens import turn
from bot.wording.text import names
from bot.wording.text.draft import Button, Draft, Style, button, lines, packed
from bot.wording.text.language import N_, _, ngettext, pgettext
from data.records import Preferences, Seat, Table
from engine import Action
from engine.review import Decision, Grade, Hit, Review, Side, accuracy
from rendering import Chart, Line, Scene

MOST_WORDS = 60
_LEAST_SWING = 0.05
_GRADES = {Grade.GOOD: N_("good play"), Grade.SLIP: N_("slip"), Grade.BLUNDER: N_("blunder")}
_HIGHEST_RANKS = (10, 30, 69, 89)
"""Of each degree of luck but the best."""
_LUCK_WITH_CARDS = (
    N_("**Very unlucky:** better cards than in {rank} of 100 games"),
    N_("**Unlucky:** better cards than in {rank} of 100 games"),
    N_("**Average luck:** better cards than in {rank} of 100 games"),
    N_("**Lucky:** better cards than in {rank} of 100 games"),
    N_("**Very lucky:** better cards than in {rank} of 100 games"),
)
_LUCK_WITH_A_DIE = (
    N_("**Very unlucky:** better rolls than in {rank} of 100 games"),
    N_("**Unlucky:** better rolls than in {rank} of 100 games"),
    N_("**Average luck:** better rolls than in {rank} of 100 games"),
    N_("**Lucky:** better rolls than in {rank} of 100 games"),
    N_("**Very lucky:** better rolls than in {rank} of 100 games"),
)


class _Swing(NamedTuple):
    """A turning point as the reader's own line on the chart has it, which is the source of every chance."""

    turn: int
    end: int
    before: float
    after: float
    hit: Hit | None

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


def _percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    number = round(100 * chance)
    return _("{number}%", number=min(max(number, 1), 99) if 0 < chance < 1 else number)


def _swings(review: Review, line: Sequence[float], seats: int) -> list[_Swing]:
    swings = (
        _Swing(each.turn, each.turn + seats, line[each.turn], line[each.turn + seats], each.hit)
        for each in review.turning_points
    )
    return [each for each in swings if each.size >= _LEAST_SWING]


def _swing(table: Table, swing: _Swing) -> str:
    change = f"{_percent(swing.before)} → {_percent(swing.after)}"
    if (hit := swing.hit) is None:
        return _("Turns {first}–{last}: {change}", first=swing.turn + 1, last=swing.end, change=change)
    return _(
        "Turn {turn}, {name} hit {victim}: {change}",
        turn=hit.turn + 1,
        name=names.on_turn(table, hit.mover, hit.turn),
        victim=names.on_turn(table, hit.victim, hit.turn),
        change=change,
    )


def _course(line: Sequence[float]) -> str:
    """For a reader who gets no chart."""
    return _(
        "Your chances: {halfway} at halfway, {last} at the end.",
        halfway=_percent(line[(len(line) - 1) // 2]),
        last=_percent(line[-1]),
    )


def _luck(rank: int, *, with_die: bool = False) -> str:
    sentences = _LUCK_WITH_A_DIE if with_die else _LUCK_WITH_CARDS
    return _(sentences[bisect_left(_HIGHEST_RANKS, rank)], rank=rank)


def _accuracy(review: Review) -> str:
    if review.accuracy is None:
        return _("**Accuracy:** no choices to judge")
    return ngettext(
        "**Accuracy {accuracy}/100** in {count} choice",
        "**Accuracy {accuracy}/100** in {count} choices",
        review.choices,
        accuracy=review.accuracy,
    )


def _chart(table: Table, review: Review, own: Side, swings: Sequence[_Swing], *, bold: bool) -> Chart:
    return Chart(
        tuple(Line(side, tuple(review.chances[side])) for side in sorted(review.chances, key=own.__eq__)),
        tuple((each.end, each.after) for each in swings),
        title=_("Chances of winning"),
        first=_("Turn {turn}", turn=1) if has_die(table) else pgettext("start of a chart", "Deal"),
        last=_("Turn {turn}", turn=table.turns_played),
        scale=tuple(map(_percent, (0, 0.5, 1))),
        names=pictures.players_on_turn(table, table.turns_played - 1)["names"],
        words=pictures.words(),
        bold=bold,
    )


def _chart_in_words(table: Table, review: Review) -> str:
    sides = (
        _(
            "{side}: {halfway} at halfway, {last} at the end.",
            side=names.listed(map(names.colour, side)),
            halfway=_percent(chances[table.turns_played // 2]),
            last=_percent(chances[-1]),
        )
        for side, chances in review.chances.items()
    )
    return " ".join([_("A chart of each side's chances of winning."), *sides])


def _retry(table: Table, mistake: Decision) -> Button:
    label = _("Turn {turn}: {grade}", turn=mistake.turn + 1, grade=_(_GRADES[mistake.grade(mistake.played)]))
    return button(label, Verb.TRY_AGAIN, table.id, mistake.turn, style=Style.MAIN)


def _back(table: Table) -> Button:
    return button(_("Back to the review"), Verb.REVIEW, table.id, True)


def _summary(table: Table, review: Review, swings: Sequence[_Swing], course: str | None) -> str:
    return lines(
        "## " + _("Your review of {game}", game=names.of_game(table)),
        f"🎯 {_accuracy(review)}",
        f"🍀 {_luck(review.luck_rank, with_die=has_die(table))}",
        course or (_("Your chances:") if swings else None),
        *(f"{number}. {_swing(table, each)}" for number, each in enumerate(swings, 1)),
        # The blank line ends the list above.
        "\n" + _("Tap a turn to try it again.") if review.mistakes else None,
    )


def overview(table: Table, user_id: int, review: Review, wants: Preferences) -> Draft:
    colour = next(each.colour for each in table.participants if each.user_id == user_id)
    own = next(side for side in review.chances if colour in side)
    swings = _swings(review, review.chances[own], len(table.seats))
    course = _course(review.chances[own]) if wants.text_board else None
    while len((text := _summary(table, review, swings, course)).split()) > MOST_WORDS and swings:
        swings.remove(min(swings, key=lambda each: each.size))
    draft = Draft(text, packed([_retry(table, each) for each in review.mistakes], 3))
    if wants.text_board:
        return draft
    chart = _chart(table, review, own, swings, bold=wants.bold_marbles)
    return replace(draft, scene=chart, alt_text=_chart_in_words(table, review))


def _seat(then: Table, wants: Preferences) -> Seat:
    return replace(then.seat(then.dealt.turn), preferences=wants)


def _pictured(
    draft: Draft, then: Table, wants: Preferences, marked: Screen, opened: Group | None = None
) -> Draft:
    draft = turn.pictured(draft, then, _seat(then, wants), marked, opened)
    if not isinstance(draft.scene, Scene):
        return draft
    scene = replace(draft.scene, **pictures.players_on_turn(then, then.turns_played))
    return replace(draft, scene=scene, cache_picture=False)


def puzzle(table: Table, mistake: Decision, wants: Preferences, opened: Group | None = None) -> Draft:
    """The turn as they faced it, with nothing to give the answer away."""
    then, view = reviews.as_faced(table, mistake), mistake.view
    screen = menus.screen(view, opened)
    text = lines(
        _("**Turn {turn}, again.** Can you find a better play?", turn=mistake.turn + 1),
        turn.board_in_text(table, view, screen) if wants.text_board else None,
        turn.prompt(then, view, screen),
        turn.hand_lines(then, _seat(then, wants), is_pictured=True),
    )

    def id_of(choice: menus.Choice) -> str:
        return button_id(Verb.TRY_AGAIN, table.id, mistake.turn, menus.code(then, choice))

    buttons = choices.buttons_of(then, view, screen, as_text=wants.text_board)
    plays = [replace(each, id=id_of(choice)) for choice, each in zip(screen.choices, buttons, strict=True)]
    to_start = button(pgettext("button", "Back"), Verb.TRY_AGAIN, table.id, mistake.turn)
    back = turn.back(view, opened, to_start, id_of) if opened else _back(table)
    return _pictured(Draft(text, turn.choice_rows(plays, [back])), then, wants, screen, opened)


def _verdict(mistake: Decision, tried: Action) -> str:
    if tried == mistake.best:
        return "✅ " + _("**You found the best play.**")
    if not mistake.cost(tried):
        return "✅ " + _("**That is about as good as the best play.**")
    return "💡 " + _("**There is a better play.**")


def solution(table: Table, review: Review, mistake: Decision, wants: Preferences, tried: Action) -> Draft:
    """It gives grades, since a chance that is judged from one hand is not the chart's."""
    then = reviews.as_faced(table, mistake)
    compared = mistake.best, tried, mistake.played
    best, now, played = (choices.in_full(then, mistake.view, each) for each in compared)
    if_now, as_played = (_(_GRADES[mistake.grade(each)]) for each in (tried, mistake.played))
    text = lines(
        _verdict(mistake, tried),
        _("Best: **{play}**", play=best),
        None if now in (best, played) else _("Just now: **{play}** ({grade})", play=now, grade=if_now),
        _("In the game: **{play}** ({grade})", play=played, grade=as_played),
        turn.hand_lines(then, _seat(then, wants), is_pictured=True),
    )
    others = [_retry(table, each) for each in review.mistakes if each.turn != mistake.turn]
    return _pictured(Draft(text, packed([*others, _back(table)], 3)), then, wants, Screen([mistake.best]))


def progress(progress: Progress | None) -> str:
    if progress is None:
        return _("Accuracy: `/aggravation review` a finished game to start tracking it.")
    lately = accuracy(progress.lately)
    if progress.before is None:
        return _("Accuracy: **{lately}/100**. Review more games to see a trend.", lately=lately)
    before = accuracy(progress.before)
    if not progress.is_clear or lately == before:
        trend = _("Accuracy: **no clear change.**")
    elif lately > before:
        trend = _("Accuracy: **getting better.**")
    else:
        trend = _("Accuracy: **slipping.**")
    figures = ngettext(
        "{lately}/100 in your last reviewed game, and {before}/100 before that.",
        "{lately}/100 in your last {count} reviewed games, and {before}/100 before that.",
        progress.games,
        lately=lately,
        before=before,
    )
    return f"{trend} {figures}"


def second_thoughts(cost: float) -> str:
    return "🎓 " + _(
        "**Are you sure?** Another choice gives you a better chance of winning, by {points}.",
        points=ngettext("{count} point", "{count} points", round(100 * cost)),
    )
