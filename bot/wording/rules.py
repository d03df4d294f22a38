"""How to play, and the rules of one table."""

from bot.button_ids import Verb
from bot.wording import names
from bot.wording.draft import Draft, button, lines
from bot.wording.house_rules import HOUSE_WORDING, house_wording
from bot.wording.language import N_, _, cached_by_locale, pgettext
from data.records import Pace
from engine import Board, DrawMode, Kind, Rank, Rules, Shortcut
from engine.house_rules import rulebook

PACES = {Pace.RELAXED: N_("24 hours a turn"), Pace.LIVE: N_("2 minutes a turn"), Pace.UNTIMED: N_("no clock")}
SHORTCUTS = {
    Shortcut.ACE: N_("centre by Ace"),
    Shortcut.EXACT: N_("centre by exact count"),
    Shortcut.OFF: N_("no centre"),
}
DRAWS = {DrawMode.AUTO: N_("cards drawn for you"), DrawMode.MANUAL: N_("draw your own cards")}
NO_TABLE_TALK = N_("🤫 No table talk: partners keep their cards to themselves, and hints are off.")

_BOARDS = {Board.CROSS: N_("Cross board"), Board.STAR: N_("Star board")}
_SPELLED_RANKS = {
    Rank.ACE: N_("Ace"),
    Rank.TWO: N_("Two"),
    Rank.THREE: N_("Three"),
    Rank.FOUR: N_("Four"),
    Rank.FIVE: N_("Five"),
    Rank.SIX: N_("Six"),
    Rank.SEVEN: N_("Seven"),
    Rank.EIGHT: N_("Eight"),
    Rank.NINE: N_("Nine"),
    Rank.TEN: N_("Ten"),
    Rank.JACK: N_("Jack"),
    Rank.QUEEN: N_("Queen"),
    Rank.KING: N_("King"),
    Rank.JOKER: N_("Joker"),
}
_CENTRE = {
    Shortcut.ACE: N_("**Centre:** From an inner corner, an Ace can take you into the centre."),
    Shortcut.EXACT: N_(
        "**Centre:** Any forward card can enter the centre, if its last step is from an inner corner."
    ),
}


def how_to_play(table_id: int | None = None) -> Draft:
    text = lines(
        "## " + _("How to play Aggravation"),
        _(
            "Race your marbles clockwise round the board and into your home line, the lane of your colour. "
            "Be the first to get them all home."
        ),
        "### " + _("On your turn"),
        _(
            "Tap **Play / My hand** under the board, or open my DM. Each button is a play that you can make, "
            "and the picture shows its card in the hole where that marble would land. "
            "Tap one: there is no undo."
        ),
        "- " + _("An **Ace** or **King** brings a marble out. Until then you can only discard."),
        "- " + _("A **number** moves that many holes. Jack is 11, Queen 12, Ace 1. A **4** goes backwards."),
        "- " + _("**Land on a marble** and it goes back to its start."),
        "- " + _("Home takes an exact count, and nobody can hit you there."),
        "- " + _("If you can play, you must. If you can't, you discard."),
        "### " + _("Commands"),
        _("`/aggravation new` opens a table. Add `computers` to play alone, and `quick` for a short game."),
        _("`/play 7 2` plays a 7 on marble 2. Also `/discard`, `/draw`, `/hand`, `/board` and `/hint`."),
        _(
            "`/aggravation` `join`, `leave`, `start`, `pause`, `resume`, `pace`, `replace` and `end` "
            "run the table."
        ),
        _("`/aggravation preferences` skips turns with no choice, and sets DMs, mentions and a text board."),
        _(
            "`/aggravation` `rules`, `stats`, `leaderboard`, `replay`, `settings` and `forget-me` "
            "do the rest."
        ),
    )
    return Draft(text, [[button(_("This table's rules"), Verb.RULES, table_id)]] if table_id else [])


@cached_by_locale
def card_uses(rules: Rules, rank: Rank) -> str:
    """Such as "out or 1" or "11 or swap"."""
    uses = []
    for power in rulebook(rules).powers(rank) if rank is not Rank.JOKER else ():
        match power.kind:
            case Kind.OUT:
                uses.append(pgettext("what a card does", "out"))
            case Kind.FORWARD:
                uses.append(str(power.steps))
            case Kind.BACKWARD:
                uses.append(pgettext("what a card does", "back {steps}", steps=power.steps))
    for name in sorted(rules.house):
        if (extra := house_wording(name).card) and extra[0] is rank:
            uses.append(extra[1])
    return names.alternatives(uses) if uses else ""


def card_key(rules: Rules, ranks: set[Rank]) -> str:
    """What the cards do whose face doesn't say."""
    uses = ((rank, card_uses(rules, rank)) for rank in sorted(ranks))
    return " · ".join(f"{_(_SPELLED_RANKS[rank])}: {use}" for rank, use in uses if use != rank.symbol)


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


def table_rules(rules: Rules, pace: Pace, *, at_table: bool) -> Draft:
    ranks = {card.rank for card in rulebook(rules).deck()}
    title = _("This table's rules") if at_table else _("The rules that a new table here starts with")
    house = [house_wording(name) for name in HOUSE_WORDING if name in rules.house]
    return Draft(
        lines(
            f"## {title}",
            f"-# {summary(rules, pace)}",
            _("**Cards:** a number moves that far.") + f" {card_key(rules, ranks)}.",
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
        )
    )
