"""The rules of one table."""

from bot.wording import cards, names
from bot.wording.draft import Draft, lines
from bot.wording.house_rules import HOUSE_WORDING, house_wording
from bot.wording.language import N_, _
from bot.wording.options import LOBBY_OPTIONS
from data.records import Pace
from engine import Board, DrawMode, Rules, Shortcut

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
    sides = N_("teams") if rules.teams else N_("singles")
    parts = [_BOARDS[rules.board], sides, PACES[pace], SHORTCUTS[rules.shortcut], DRAWS[rules.draw]]
    return " · ".join(map(_, parts))


def house_titles(house: frozenset[str]) -> str | None:
    titles = [house_wording(name).title for name in HOUSE_WORDING if name in house]
    return _("House rules: {titles}", titles=names.listed(titles)) if titles else None


def _last_resorts(rules: Rules) -> str:
    if rules.teams:
        return _(
            "Landing on your own or your partner's marble, or backing out of home with a 4, "
            "is allowed only when nothing else plays, and then is forced."
        )
    return _(
        "Landing on your own marble, or backing out of home with a 4, "
        "is allowed only when nothing else plays, and then is forced."
    )


def _centre(rules: Rules) -> str | None:
    if rules.shortcut not in _CENTRE:
        return None
    way_out = _("Only an Ace takes you out, to the last corner before home. You can be hit there.")
    return f"{_(_CENTRE[rules.shortcut])} {way_out}"


def table_rules(rules: Rules, pace: Pace, *, at_table: bool, cut: str | None = None) -> Draft:
    title = _("This table's rules") if at_table else _("The rules that a new table here starts with")
    house = [house_wording(name) for name in HOUSE_WORDING if name in rules.house]
    return Draft(
        lines(
            f"## {title}",
            f"-# {summary(rules, pace)}",
            _("**Cards:** a number moves that far.") + f" {cards.key(rules, cards.special_ranks(rules))}.",
            _("**Hits:** land on a marble and it goes back to its starting circles."),
            _(
                "**Home:** turn in after one lap, by exact count, never jumping a marble there. "
                "Backing past your start hole with a 4 saves the lap."
            ),
            _("**You must play if you can,** or else discard.") + f" {_last_resorts(rules)}",
            _centre(rules),
            _(
                "**Teams:** partners sit opposite and can bring each other out. Once yours are home, "
                "you move your partner's. No table talk."
            )
            if rules.teams
            else None,
            _("**Drawing:** tap Draw before the next card is laid, or play your next turn a card short.")
            if rules.draw is DrawMode.MANUAL
            else None,
            None
            if pace is Pace.UNTIMED
            else _("**Clock:** run out of time and the computer plays that turn."),
            *(f"**{rule.title}:** {rule.summary} {rule.detail}" for rule in house),
            cut and f"-# {cut}",
        )
    )
