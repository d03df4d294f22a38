"""What a player sees on their turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.button_ids import Verb, button_id
from bot.tables.core.clock import Clock
from bot.tables.core.die import has_die
from bot.tables.play import menus, plans, turns
from bot.tables.play.menus import Choice, Group, Screen
from bot.tables.timing import turn_clock
from bot.wording.game import answers, cards, choices, history, pictures, rolls, status
from bot.wording.game.hints import hint_reason
from bot.wording.game.position import text_board
from bot.wording.pages import tips
from bot.wording.pages.help import how_to_play
from bot.wording.pages.table_actions import more_button
from bot.wording.screens import board
from bot.wording.text import names
from bot.wording.text.draft import (
    MAX_LABEL,
    ROW_LENGTH,
    Button,
    Draft,
    Menu,
    Row,
    Style,
    button,
    fitted,
    lines,
    packed,
    shortened,
)
from bot.wording.text.language import N_, _, pgettext
from data.records import Inbox, Pause, PlanProblem, Played, PlayedBy, Seat, Table
from engine import START, Action, Discard, Fold, Give, Kind, Move, Play, SeatView
from engine.board import at_home
from engine.players import Advice

_MOST_TOOLS = 3
_PLAN_PROBLEMS = {
    PlanProblem.MARBLE_MOVED: N_("I didn't lay your plan: someone moved one of your marbles."),
    PlanProblem.CHANGED: N_("I didn't lay your plan: it would no longer do the same."),
    PlanProblem.NEW_HIT: N_("I didn't lay your plan: you now have a new hit."),
}


def hand_lines(table: Table, seat: Seat, *, is_pictured: bool) -> str:
    rules, hand = table.dealt.position.rules, table.dealt.hands[seat.colour]
    if seat.preferences.text_board or has_die(table):
        return cards.in_text(rules, hand)
    return f"{'-#' if is_pictured else '###'} {cards.faces(hand)}"


def urgent_tools(table: Table, seat: Seat) -> list[Button]:
    tools = []
    if table.dealt.may_draw == seat.colour:
        tools.append(
            button(pgettext("button", "Draw"), Verb.DRAW, table.id, table.turns_played, style=Style.GOOD)
        )
    if table.pause in (Pause.ASKED, Pause.ALL_AWAY):
        tools.append(button(pgettext("button", "Resume"), Verb.RESUME, table.id))
    if seat.inbox is not Inbox.OPEN and seat.preferences.dms:
        tools.append(button(_("Try DM again"), Verb.RETRY_DM, table.id))
    return tools


def _tools(table: Table, seat: Seat) -> list[Button]:
    view, tools = table.dealt.view(seat.colour), urgent_tools(table, seat)
    if preference := turn_clock.preference_for_forced_turn(view):
        tools.append(
            button(_("Always do this for me"), Verb.ALWAYS, table.id, table.turns_played, preference)
        )
    if len(view.actions) > 1 and (view.plays or view.must_give) and turns.hints_allowed(table):
        tools.append(button(pgettext("button", "Hint"), Verb.HINT, table.id))
    return [*tools[: _MOST_TOOLS - 1], more_button(table)]


def _why_forced(view: SeatView) -> str | None:
    forced = [play for play in view.plays if play.last_resort]
    if not forced:
        return None
    backs_out = {play.steps[0].kind is Kind.BACK_OUT for play in forced}
    if any(play.steps[0].kind is Kind.JUMP and not play.last_resort for play in view.plays):
        why = _("No card has an ordinary play, but a jump would spare you a play that costs you.")
    elif len(forced) < len(view.plays):
        why = _("No card has an ordinary play. The centre is your only way round a play that costs you.")
    elif len(backs_out) > 1:
        why = _(
            "No card has an ordinary play, so you must back out of home or land on your own side's marble."
        )
    elif backs_out == {True}:
        why = _("No card has an ordinary play, so you must back a marble out of home.")
    else:
        why = _("No card has an ordinary play, so you must land on your own side's marble.")
    return f"⚠️ **{_('Last resort.')}** {why}"


def _why_no_play(view: SeatView, *, folds: bool) -> str:
    places, rules = view.position.marbles[view.position.moved_by(view.colour)], view.position.rules
    why, idle = _("No card can move a marble."), rules.variant.idle_card
    if idle and list(view.actions) == [Discard(idle)]:
        return f"{why} {_('**Discard {card}** to keep your other cards.', card=names.a_card(idle))}"
    if START in places and all(place == START or at_home(place) for place in places):
        why = _("You need {cards} to come out.", cards=cards.that_bring_out(rules))
    return f"{why} {_('**Fold,** and wait for the next deal.') if folds else _('**Discard a card.**')}"


def prompt(table: Table, view: SeatView, screen: Screen) -> str:
    if isinstance(screen.choices[0], Give):
        name = names.name(table.seat(view.position.next_teammate(view.colour)))
        return _("**Pass a card** to {name}, face down.", name=name)
    if not view.plays and has_die(table):
        return ""
    if not view.plays:
        return _why_no_play(view, folds=isinstance(screen.choices[0], Fold))
    moved, partners, question = view.position.moved_by(view.colour), None, None
    if moved != view.colour:
        partners = _("You now move {name}'s marbles.", name=names.name(table.seat(moved)))
    if screen.question:
        owners = {colour: names.escaped(name) for colour, name in names.short_names(table).items()}
        question = answers.asked(view, screen.question, owners)
    elif screen.rank:
        question = _("**{card}:** which play?", card=names.rank(screen.rank))
    return lines(partners, _why_forced(view), question)


def board_in_text(table: Table, view: SeatView, screen: Screen) -> str:
    return text_board(view.position.after(screen.made), view.colour, names.short_names(table))


def back(view: SeatView, choice: Choice | None, to_start: Button, to_group: Callable[[Group], str]) -> Button:
    """To the screen that had this choice's button."""
    group = None if choice is None else menus.before(view, choice)
    return replace(to_start, id=to_group(group)) if group else to_start


def _back_on_turn(table: Table, view: SeatView, choice: Choice | None) -> Button:
    to_start = button(pgettext("button", "Back"), Verb.SHOW, table.id)
    return back(
        view, choice, to_start, lambda group: button_id(Verb.SHOW, table.id, menus.code(table, group))
    )


def own_news(seat: Seat) -> str:
    plan = "📝 " + _(_PLAN_PROBLEMS[seat.plan_problem]) if seat.plan_problem else None
    return lines(plan, history.exchanged(seat))


def _headline(table: Table, seat: Seat, clock: Clock) -> str:
    wait = table.wait_for(seat.user_id)
    headline = _("Still your turn") if table.nudged or (wait and wait.reminded) else _("Your turn")
    return lines(
        f"{names.DOTS[seat.colour]} **{headline}**{board.deadline(table, [seat], clock)}",
        "👋 " + _("The table is waiting for you.") if table.nudged else None,
        tips.line(table, seat),
        own_news(seat),
        board.pause_line(table),
        board.expiry_line(table, clock),
        status.votes(table, clock),
    )


def choice_rows(buttons: list[Button], tools: list[Button]) -> list[Row]:
    return [*packed(buttons, max(2, -(-len(buttons) // ROW_LENGTH))), tools]


def pictured(draft: Draft, table: Table, seat: Seat, screen: Screen, opened: Group | None = None) -> Draft:
    view = table.dealt.view(seat.colour)
    return pictures.with_own_board(
        draft,
        table,
        seat,
        table.turns_played if opened else history.first_unseen_turn(table, seat.user_id),
        playable=view.ranks if view.must_give else {play.rank for play in view.plays},
        marks=choices.marks(view, screen),
        chosen=screen.rank,
        chosen_marble=screen.question.marble if screen.question else None,
        made=screen.made,
    )


def choosing(
    table: Table,
    seat: Seat,
    clock: Clock,
    note: str,
    offer: Sequence[Choice] | None,
    opened: Group | None,
    advice: Advice | None = None,
) -> Draft:
    view, as_text = table.dealt.view(seat.colour), seat.preferences.text_board
    screen = menus.screen(view, opened, offer)
    told = history.history(
        table, history.first_unseen_turn(table, seat.user_id), seat.user_id, brief=not as_text
    )
    if advice:
        screen = Screen(list(dict.fromkeys([advice.action, *menus.first_choices(view)])))
        reason = (rolls.hint if has_die(table) else hint_reason)(advice, names.short_names(table))
        told = [f"💡 **{choices.in_full(table, view, advice.action)}**", reason]
    text = fitted(
        lines(note, _headline(table, seat, clock)),
        [] if opened else told,
        lines(
            board_in_text(table, view, screen) if as_text else None,
            prompt(table, view, screen),
            hand_lines(table, seat, is_pictured=True),
        ),
    )
    buttons = choices.buttons_of(table, view, screen, as_text=as_text)
    if advice:
        buttons[0] = replace(buttons[0], label=shortened(f"💡 {buttons[0].label}", MAX_LABEL))
    tools = [_back_on_turn(table, view, opened)] if opened or offer else _tools(table, seat)
    marked = Screen([advice.action]) if advice else screen
    return pictured(Draft(text, choice_rows(buttons, tools)), table, seat, marked, opened)


def with_help(table: Table, seat: Seat, note: str) -> Draft:
    """In the turn's own message, with its plays, so that asking for help never pushes them off the screen."""
    view = table.dealt.view(seat.colour)
    guide = how_to_play(
        view.position.rules,
        table.id,
        players=len(table.seats),
        bold=seat.preferences.bold_marbles,
        as_text=seat.preferences.text_board,
    )
    plays = choices.buttons(table, view, menus.first_choices(view), as_text=seat.preferences.text_board)
    to_turn = button(_("Back to my turn"), Verb.SHOW, table.id, style=Style.MAIN)
    more = [each for row in guide.rows if not isinstance(row, Menu) for each in row]
    text = lines(
        note,
        guide.text,
        f"{names.DOTS[seat.colour]} **{_('Your turn')}**",
        hand_lines(table, seat, is_pictured=True),
    )
    return replace(
        guide, text=text, rows=[*packed(plays, max(2, -(-len(plays) // ROW_LENGTH))), [to_turn, *more]]
    )


def planning(
    table: Table, seat: Seat, note: str, offer: Sequence[Choice] | None, opened: Group | None
) -> Draft:
    view, as_text = table.dealt.view(seat.colour), seat.preferences.text_board
    screen, turn = menus.screen(view, opened, offer), table.turns_played
    text = lines(
        note,
        "📝 "
        + _("**Plan your next play.** I'll lay it on your turn, unless something that matters has changed."),
        board_in_text(table, view, screen) if as_text else None,
        prompt(table, view, screen),
        hand_lines(table, seat, is_pictured=True),
    )
    step_back = back(
        view,
        opened,
        button(pgettext("button", "Back"), Verb.PLAN if opened or offer else Verb.SHOW, table.id),
        lambda group: button_id(Verb.PLAN, table.id, turn, plans.code(table, view, group, turn)),
    )
    rows = choice_rows(choices.buttons_of(table, view, screen, as_text=as_text), [step_back])
    return pictured(Draft(text, rows), table, seat, screen, opened)


def previewing(table: Table, seat: Seat, note: str, action: Action) -> Draft:
    """The board as the action would leave it, with the same hand: the next card is not theirs to see yet."""
    game, view = table.dealt, table.dealt.view(seat.colour)
    rank, after = None if isinstance(action, Fold) else action.rank, replace(table, recent=[])
    if isinstance(action, Play):
        move = Move(seat.colour, next(card for card in view.hand if card.rank is rank), action)
        moved = replace(game, position=game.position.after(action.steps))
        after = replace(table, game=moved, recent=[Played(move, PlayedBy.PERSON)])
    text = lines(
        note,
        f"👀 **{choices.in_full(table, view, action)}**",
        _("This is how the board would look. Nothing is played yet."),
        text_board(after.dealt.position, seat.colour, names.short_names(table))
        if seat.preferences.text_board
        else None,
    )
    arguments = (table.id, table.turns_played, seat.colour, menus.code(table, action))
    row = [
        button(
            _("Play it") if isinstance(action, Play) else _("Yes, do it"),
            Verb.LAY,
            *arguments,
            style=Style.GOOD,
        ),
        _back_on_turn(table, view, action),
    ]
    return pictures.with_own_board(
        Draft(text, [row]), after, seat, table.turns_played, chosen=rank, is_preview=True
    )
