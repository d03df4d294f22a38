"""The rules of one table."""

from bot.tables.play import turns
from bot.wording.game import cards
from bot.wording.game.house_rules import HOUSE_WORDING, house_wording
from bot.wording.text import names
from bot.wording.text.draft import MAX_TEXT, Draft, fits, lines
from bot.wording.text.language import N_, _
from bot.wording.text.options import LOBBY_OPTIONS
from data.records import Pace
from engine import START, Board, Colour, DrawMode, Kind, Position, Rules, Shortcut
from engine.house_rules import rulebook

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

_BOARDS = {Board.CROSS: N_("Cross board"), Board.STAR: N_("Star board")}
_CENTRE = {
    Shortcut.ACE: N_("**Centre:** From an inner corner, an Ace can take you into the centre."),
    Shortcut.EXACT: N_(
        "**Centre:** Any forward card can enter the centre, if its last step is from an inner corner."
    ),
}


def summary(rules: Rules, pace: Pace) -> str:
    """The board, the sides and the pace. Of the other options, only what is unlike the sheet's."""
    parts = [_BOARDS[rules.board], N_("teams") if rules.teams else N_("singles"), PACES[pace]]
    parts += [] if rules.shortcut is Shortcut.ACE else [SHORTCUTS[rules.shortcut]]
    parts += [DRAWS[rules.draw]] if turns.draws_by_hand(rules) else []
    return " · ".join(map(_, parts))


def house_titles(house: frozenset[str]) -> str | None:
    titles = [house_wording(name).title for name in HOUSE_WORDING if name in house]
    return _("House rules: {titles}", titles=names.listed(titles)) if titles else None


def must_play(rules: Rules) -> str:
    if rulebook(rules).draws():
        return _("**You must play if you can,** or else discard.")
    return _("**You must play if you can,** or else fold your whole hand.")


def _last_resorts(rules: Rules) -> str:
    told = [_("Hitting your own side's marble is allowed only when nothing else plays, and then is forced.")]
    if backing_out := cards.with_power(rules, Kind.BACK_OUT):
        told.append(_("So is backing out of home with {cards}.", cards=backing_out))
    return " ".join(told)


def _home(rules: Rules) -> str:
    told = [_("**Home:** turn in after one lap, by exact count, never jumping a marble there.")]
    if backwards := cards.with_power(rules, Kind.BACKWARD):
        told.append(_("Backing past your start hole with {cards} saves the lap.", cards=backwards))
    return " ".join(told)


def teamwork(rules: Rules) -> str:
    book = rulebook(rules)
    pairs = Position(rules, ((START,),) * rules.board)
    if len(book.brings_out(pairs, Colour.ORANGE)) > 1:
        return _("You can bring a partner's marbles out, and move them once yours are home. No table talk!")
    return _("Once your marbles are home, you move a partner's. No table talk!")


def _centre(rules: Rules) -> str | None:
    if rules.shortcut not in _CENTRE:
        return None
    way_out = _("Only an Ace takes you out, to the last corner before home. You can be hit there.")
    return f"{_(_CENTRE[rules.shortcut])} {way_out}"


def table_rules(rules: Rules, pace: Pace, *, at_table: bool, cut: str | None = None) -> Draft:
    title = _("This table's rules") if at_table else _("The rules that a new table here starts with")
    house = [house_wording(name) for name in HOUSE_WORDING if name in rules.house]
    basics = lines(
        f"## {title}",
        f"-# {summary(rules, pace)}",
        _("**Cards:** a number moves that far.") + f" {cards.key(rules, cards.special_ranks(rules))}.",
        _("**Hits:** land on a marble and it goes back to its starting circles."),
        _home(rules),
        f"{must_play(rules)} {_last_resorts(rules)}",
        _centre(rules),
        f"**{_('Teams:')}** {teamwork(rules)}" if rules.teams else None,
        _("**Drawing:** tap Draw before the next card is laid, or play your next turn a card short.")
        if turns.draws_by_hand(rules)
        else None,
        None if pace is Pace.UNTIMED else _("**Clock:** run out of time and the computer plays that turn."),
    )
    # With nearly every rule on, a message has no room for all that could be said of each.
    tellings = (
        [*(f"**{rule.title}:** {rule.summary} {rule.detail}" for rule in house), cut and f"-# {cut}"],
        [f"**{rule.title}:** {rule.summary}" for rule in house],
        [house_titles(rules.house)],
    )
    texts = [lines(basics, *telling) for telling in tellings]
    return Draft(next((text for text in texts if fits(text, MAX_TEXT)), texts[-1]))
