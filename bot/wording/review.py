"""A finished game's review, its plays to try again, progress over several games, and the tutor."""

from collections.abc import Sequence
from dataclasses import replace

from bot.button_ids import Verb, button_id
from bot.tables import menus, reviews
from bot.tables.menus import Choice, Group
from bot.tables.reviews import Progress
from bot.wording import choices, names, pictures, turn
from bot.wording.draft import Button, Draft, Style, button, fitted, lines, packed
from bot.wording.language import _, ngettext, number, pgettext
from bot.wording.position import text_board
from data.records import Preferences, Seat, Table
from engine import Action
from engine.review import Decision, Review, Side, TurningPoint
from rendering import Chart, Line, Scene

_ORDINARY_LUCK = 0.05


def _percent(chance: float) -> str:
    return _("{number}%", number=round(100 * chance))


def _points(difference: float) -> str:
    return ngettext("{count} point", "{count} points", round(100 * abs(difference)))


def _side(table: Table, side: Side, on_turn: int) -> str:
    return names.listed(names.on_turn(table, colour, on_turn) for colour in side)


def _turning_point(table: Table, point: TurningPoint) -> str:
    side, before, after = _side(table, point.side, point.turn), _percent(point.before), _percent(point.after)
    if point.hit is None:
        return _(
            "Around turn {turn}, the chances for {side} rose from {before} to {after}.",
            turn=point.turn + 1,
            side=side,
            before=before,
            after=after,
        )
    return _(
        "On turn {turn}, {name} hit {victim}. The chances for {side} rose from {before} to {after}.",
        turn=point.hit.turn + 1,
        name=names.on_turn(table, point.hit.mover, point.hit.turn),
        victim=names.on_turn(table, point.hit.victim, point.hit.turn),
        side=side,
        before=before,
        after=after,
    )


def _course(chances: Sequence[float]) -> str:
    """The player's own line, in words."""
    in_play = chances[:-1]
    return _(
        "Your chances began at {first}, ran between {lowest} and {highest}, and ended at {last}.",
        first=_percent(chances[0]),
        lowest=_percent(min(in_play)),
        highest=_percent(max(in_play)),
        last=_percent(chances[-1]),
    )


def _luck(luck: float) -> str:
    if abs(luck) < _ORDINARY_LUCK:
        return _("**Luck:** your cards were about average.")
    if luck > 0:
        return _("**Luck:** your cards gave you {points} more than average cards.", points=_points(luck))
    return _("**Luck:** your cards gave you {points} less than average cards.", points=_points(luck))


def _skill(review: Review) -> str:
    if not review.choices:
        return _("**Skill:** you had no choices to judge.")
    if not review.mistakes:
        return ngettext(
            "**Skill:** I found no mistake in your {count} choice.",
            "**Skill:** I found no mistake in your {count} choices.",
            review.choices,
        )
    return ngettext(
        "**Skill:** your {count} choice cost you {points}.",
        "**Skill:** your {count} choices cost you {points} in all.",
        review.choices,
        points=_points(review.cost),
    )


def _chart(table: Table, review: Review, own: Side, *, bold: bool) -> Chart:
    # Halfway up the rise, which takes a round.
    lag = (len(table.seats) + 1) // 2
    return Chart(
        tuple(Line(side, tuple(review.chances[side])) for side in sorted(review.chances, key=own.__eq__)),
        tuple((at.turn + lag, review.chances[at.side][at.turn + lag]) for at in review.turning_points),
        title=_("Chances of winning"),
        first=pgettext("start of a chart", "Deal"),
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
    label = _("Turn {turn}: −{points}", turn=mistake.turn + 1, points=_points(mistake.cost(mistake.played)))
    return button(label, Verb.TRY_AGAIN, table.id, mistake.turn, style=Style.MAIN)


def _back(table: Table) -> Button:
    return button(_("Back to the review"), Verb.REVIEW, table.id, True)


def overview(table: Table, user_id: int, review: Review, wants: Preferences) -> Draft:
    colour = next(each.colour for each in table.participants if each.user_id == user_id)
    own = next(side for side in review.chances if colour in side)
    described = _chart_in_words(table, review)
    text = fitted(
        lines(
            "## " + _("Your review of {game}", game=names.of_game(table)),
            described if wants.text_board else None,
            _course(review.chances[own]),
        ),
        [f"{number}. {_turning_point(table, each)}" for number, each in enumerate(review.turning_points, 1)],
        lines(
            # The blank line ends the list above.
            f"\n🍀 {_luck(review.luck)}",
            f"🎯 {_skill(review)}",
            "-# "
            + _(
                "A point is a 1% chance of winning. "
                "I judge only the choices that you made on your turn, by what you could see."
            ),
            ngettext(
                "Try your costliest play again:", "Try your costliest plays again:", len(review.mistakes)
            )
            if review.mistakes
            else None,
        ),
    )
    draft = Draft(text, packed([_retry(table, each) for each in review.mistakes], 3))
    if wants.text_board:
        return draft
    return replace(draft, scene=_chart(table, review, own, bold=wants.bold_marbles), alt_text=described)


def _seat(then: Table, wants: Preferences) -> Seat:
    return replace(then.seat(then.dealt.turn), preferences=wants)


def _pictured(
    draft: Draft, then: Table, wants: Preferences, marked: Sequence[Choice], opened: Group | None = None
) -> Draft:
    draft = turn.pictured(draft, then, _seat(then, wants), marked, opened)
    if not isinstance(draft.scene, Scene):
        return draft
    scene = replace(draft.scene, **pictures.players_on_turn(then, then.turns_played))
    return replace(draft, scene=scene, cache_picture=False)


def puzzle(table: Table, mistake: Decision, wants: Preferences, opened: Group | None = None) -> Draft:
    """The turn as they faced it, with nothing to give the answer away."""
    then, view = reviews.as_faced(table, mistake), mistake.view
    offered = menus.inside(opened) if opened else menus.top_level(view.actions)
    text = lines(
        _("**Turn {turn}, again.** Can you find a better play?", turn=mistake.turn + 1),
        text_board(view.position, view.colour, names.short_names(table)) if wants.text_board else None,
        turn.prompt(then, view, offered, opened),
        turn.hand_lines(then, _seat(then, wants), is_pictured=True),
    )
    plays = [
        replace(each, id=button_id(Verb.TRY_AGAIN, table.id, mistake.turn, menus.code(then, choice)))
        for choice, each in zip(
            offered, choices.buttons(then, view, offered, as_text=wants.text_board), strict=True
        )
    ]
    back = (
        button(pgettext("button", "Back"), Verb.TRY_AGAIN, table.id, mistake.turn) if opened else _back(table)
    )
    rows = turn.choice_rows(plays, [back], is_first_screen=not opened)
    return _pictured(Draft(text, rows), then, wants, offered, opened)


def _verdict(mistake: Decision, tried: Action) -> str:
    if tried == mistake.best:
        return "✅ " + _("**You found the best play.**")
    if not mistake.cost(tried):
        return "✅ " + _("**That is about as good as the best play.**")
    return "💡 " + _("**There is a better play,** by {points}.", points=_points(mistake.cost(tried)))


def solution(table: Table, review: Review, mistake: Decision, wants: Preferences, tried: Action) -> Draft:
    then = reviews.as_faced(table, mistake)
    compared = mistake.best, tried, mistake.played
    best, now, played = (choices.in_full(then, mistake.view, each) for each in compared)
    at_best, if_now, as_played = (_percent(mistake.chance(each)) for each in compared)
    text = lines(
        _verdict(mistake, tried),
        _("Best: **{play}**, with a {chance} chance of winning.", play=best, chance=at_best),
        None if now in (best, played) else _("Just now: **{play}**, with {chance}.", play=now, chance=if_now),
        _(
            "In the game: **{play}**, with {chance}. It cost you {points}.",
            points=_points(mistake.cost(mistake.played)),
            play=played,
            chance=as_played,
        ),
        turn.hand_lines(then, _seat(then, wants), is_pictured=True),
    )
    others = [_retry(table, each) for each in review.mistakes if each.turn != mistake.turn]
    return _pictured(Draft(text, packed([*others, _back(table)], 3)), then, wants, [mistake.best])


def progress(progress: Progress | None) -> str:
    if progress is None:
        return _("Skill: `/aggravation review` a finished game to start tracking it.")
    lately = number(1000 * progress.lately, ".1f")
    if progress.before is None:
        return _(
            "Skill: points lost in every 10 choices: **{lately}**. Review more games to see a trend.",
            lately=lately,
        )
    if not progress.is_clear:
        trend = _("Skill: **no clear change.**")
    elif progress.lately < progress.before:
        trend = _("Skill: **getting better.**")
    else:
        trend = _("Skill: **slipping.**")
    figures = ngettext(
        "Points lost in every 10 choices: {lately} in your last reviewed game, and {before} before that.",
        "Points lost in every 10 choices: {lately} in your last {count} reviewed games, "
        "and {before} before that.",
        progress.games,
        lately=lately,
        before=number(1000 * progress.before, ".1f"),
    )
    return f"{trend} {figures}"


def second_thoughts(cost: float) -> str:
    return "🎓 " + _(
        "**Are you sure?** Another choice gives you a better chance of winning, by {points}.",
        points=_points(cost),
    )
