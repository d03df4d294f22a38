"""The screens of "Learn in a minute". A button's id holds the subject, the step and the choice."""

from dataclasses import replace

from bot.button_ids import Verb, button_id
from bot.tables.learning import lesson
from bot.tables.learning.lesson import Course, Goal
from bot.tables.play import menus
from bot.wording.game import cards, choices
from bot.wording.pages import tips
from bot.wording.pages.help import lesson_subject
from bot.wording.screens import turn
from bot.wording.text import names
from bot.wording.text.draft import Draft, Style, button, lines, packed
from bot.wording.text.language import N_, _
from data.records import Seat, Tip
from engine import Action

_TASKS = {
    Goal.COME_OUT: (Tip.COMING_OUT, N_("Bring a new marble out.")),
    Goal.HIT: (Tip.HIT, N_("Send the blue marble back.")),
    Goal.GO_BACK: (Tip.BACKWARD, N_("Take the short way: go backwards.")),
    Goal.HOP: (Tip.HOP, N_("Hop along the stars.")),
    Goal.CENTRE: (Tip.CENTRE, N_("Step into the centre.")),
    Goal.SWAP: (Tip.SWAP, N_("Swap with the blue marble, which is near your home.")),
    Goal.JUMP: (Tip.JUMP, N_("Jump onto the blue marble, which is near your home.")),
    Goal.GO_HOME: (Tip.EXACT_HOME, N_("Bring a marble home.")),
    Goal.HELP_PARTNER: (Tip.FOR_PARTNER, N_("Bring your partner's last marble home, and win.")),
}
_WHY_NOT = {
    Goal.COME_OUT: N_("**{play}** moves the marble that is already out. Try again."),
    Goal.HIT: N_("**{play}** doesn't end on the blue marble, and passing it does nothing. Try again."),
    Goal.GO_HOME: N_("**{play}** leaves the marble outside its home. Count the holes, and try again."),
    Goal.HELP_PARTNER: N_("**{play}** leaves the marble outside its home. Count the holes, and try again."),
}
_NOT_THE_SHORTCUT = N_("**{play}** is allowed, but it misses the shortcut. Try again.")


def _subject(course: Course) -> str:
    return lesson_subject(course.rules.game, course.table_id)


def _position(course: Course, step: int, seat: Seat, note: str | None) -> Draft:
    table, (tip, task) = lesson.table_for(course, step, seat), _TASKS[course.exercises[step].goal]
    view, as_text = table.dealt.turn_view, seat.preferences.text_board
    screen, rules = menus.screen(view), view.position.rules
    aim = _(
        "You are {colour}. Race your marbles once round the board, clockwise, and into your home.",
        colour=f"{names.DOTS[seat.colour]} **{names.colour(seat.colour)}**",
    )
    text = lines(
        "-# " + _("Learn in a minute: {step} of {steps}", step=step + 1, steps=len(course.exercises)),
        note or (None if step else aim),
        tips.rule(tip, rules),
        turn.board_in_text(table, view, screen) if as_text else None,
        cards.in_text(rules, view.hand) if as_text or rules.variant.has_die else None,
        f"👉 **{_(task)}**",
    )
    buttons = [
        replace(each, id=button_id(Verb.LEARN, _subject(course), step, menus.code(table, choice)))
        for each, choice in zip(
            choices.buttons_of(table, view, screen, as_text=as_text), screen.choices, strict=True
        )
    ]
    return turn.pictured(Draft(text, packed(buttons, 3)), table, seat, screen)


def finished(course: Course, note: str) -> Draft:
    text = lines(
        note,
        _("**That's all you need.** Tips explain the rest as you play, and a table may add house rules."),
        _("Try a short game against the computer, in private, or go back to your table."),
    )
    start = button(_("Start a quick game"), Verb.FIRST_GAME, _subject(course), style=Style.GOOD)
    return Draft(text, [[start]])


def first(course: Course, seat: Seat) -> Draft:
    return _from(course, 0, seat, "")


def _from(course: Course, step: int, seat: Seat, note: str) -> Draft:
    return _position(course, step, seat, note) if step < len(course.exercises) else finished(course, note)


def after(course: Course, step: int, seat: Seat, code: str) -> Draft:
    """The next position if the tap was right, or else the same one with what was wrong."""
    if step not in range(len(course.exercises)):
        return finished(course, "")
    table, exercise = lesson.table_for(course, step, seat), course.exercises[step]
    view = table.dealt.turn_view
    action: Action | None = next((each for each in view.actions if menus.code(table, each) == code), None)
    if action is None:
        # The table's rules have changed since, and this position with them.
        return _position(course, step, seat, None)
    play = choices.in_full(table, view, action)
    if not exercise.is_solved_by(action):
        why = _WHY_NOT.get(exercise.goal, _NOT_THE_SHORTCUT)
        return _position(course, step, seat, "❌ " + _(why, play=play))
    return _from(course, step + 1, seat, "✅ " + _("Right: {play}.", play=play))
