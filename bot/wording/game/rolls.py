"""The game with a die in words: its turns as history, its hints, and the count of each face."""

from collections.abc import Mapping

from bot.wording.game.hints import hint_reason
from bot.wording.game.plays import marble_name, rolled_move
from bot.wording.text import names
from bot.wording.text.draft import lines
from bot.wording.text.language import _
from data.records import Table
from engine import Colour, Kind, Move, Play
from engine.players import Advice, Reason
from engine.rolls import Rolls


def told(table: Table, turn: int, move: Move, *, is_readers: bool) -> str:
    what, roll = _("no move"), int(move.card.rank)
    if move.play:
        owners = {step.colour: names.on_turn(table, step.colour, turn) for step in move.play.steps}
        what = "; ".join(
            _("{marble} was bumped to its home line", marble=marble_name(step.marble, move.colour, owners))
            if step.kind is Kind.BUMP
            else rolled_move(table.dealt.position.rules, step, marble_name(step.marble, move.colour, owners))
            for step in move.play.steps
        )
    if is_readers:
        return f"{names.DOTS[move.colour]} {_('**You** rolled {roll}: {what}', roll=roll, what=what)}"
    return _(
        "{name} rolled {roll}: {what}", name=names.author(table, move.colour, turn), roll=roll, what=what
    )


def hit(owner: str, number: int, *, is_readers: bool) -> str:
    """To follow the roll that made it."""
    if is_readers:
        return "💥 " + _("**Your** marble {number} was hit", number=number)
    return "💥 " + _("**{name}**'s marble {number} was hit", name=owner, number=number)


def in_brief(name: str, move: Move) -> str:
    return f"{name}: {int(move.card.rank)}" + ("" if move.play else f" ({_('no move')})")


def latest(table: Table) -> str:
    """The roll that is about to be played."""
    name = names.name(table.seat(table.dealt.turn))
    return "🎲 " + _("{name} rolled **{roll}**.", name=name, roll=table.dealt.turn_view.roll)


def roll_off(table: Table) -> str:
    rounds = (
        ", ".join(f"{names.colour(colour)} {int(face.rank)}" for colour, face in each) for each in table.cuts
    )
    return f"🎲 {_('The highest roll goes first.')} {' → '.join(rounds)}."


def hint(advice: Advice, players: Mapping[Colour, str]) -> str:
    if not isinstance(advice.action, Play):
        return _("You never have to hop or enter the centre, and the computer would rather pass.")
    if advice.reason is Reason.ENTERS_CENTRE:
        return _("The centre is a shortcut, though it takes a 1 to get out again.")
    if advice.kept:
        # No roll is kept for the next turn.
        return _("The computer rates your chances best after this play.")
    return hint_reason(advice, players)


def _counted(table: Table, colour: Colour, rolls: Rolls) -> str:
    return _(
        "{name}: {counts} (about {expected} each expected): **{verdict}**",
        name=names.authors(table, table.seat(colour)),
        counts=" · ".join(map(str, rolls.counts)),
        expected=round(rolls.expected),
        verdict=_("ordinary") if rolls.is_ordinary else _("unusual"),
    )


def face_counts(table: Table, counts: Mapping[Colour, Rolls]) -> str:
    return lines(
        "🎲 " + _("**How often each rolled 1, 2, 3, 4, 5 and 6**"),
        *(_counted(table, colour, rolls) for colour, rolls in counts.items()),
        None
        if all(each.is_ordinary for each in counts.values())
        else "-# " + _("A fair die gives unusual counts to about one player in 100."),
    )
