"""How to play, and the rules of one table."""

from functools import lru_cache

from bot.button_ids import Verb
from bot.wording import names
from bot.wording.draft import Draft, button, lines
from bot.wording.house_rules import HOUSE_WORDING
from data.records import Pace
from engine import DrawMode, Kind, Rank, Rules, Shortcut
from engine.house_rules import rulebook

PACES = {Pace.RELAXED: "24 hours a turn", Pace.LIVE: "2 minutes a turn", Pace.UNTIMED: "no clock"}
SHORTCUTS = {
    Shortcut.ACE: "centre by Ace",
    Shortcut.EXACT: "centre by exact count",
    Shortcut.OFF: "no centre",
}
DRAWS = {DrawMode.AUTO: "cards drawn for you", DrawMode.MANUAL: "draw your own cards"}
NO_TABLE_TALK = "🤫 No table talk: partners keep their cards to themselves, and hints are off."

_HELP = """\
## How to play Aggravation
Race your marbles clockwise round the board and into your home line, the lane of your colour. \
Be the first to get them all home.
### On your turn
Tap **Play / My hand** under the board, or open my DM. Each button is a play that you can make, \
and the picture shows its card in the hole where that marble would land. Tap one: there is no undo.
- An **Ace** or **King** brings a marble out. Until then you can only discard.
- A **number** moves that many holes. Jack is 11, Queen 12, Ace 1. A **4** goes backwards.
- **Land on a marble** and it goes back to its start.
- Home takes an exact count, and nobody can hit you there.
- If you can play, you must. If you can't, you discard.
### Commands
`/aggravation new` opens a table. Add `computers` to play alone, and `quick` for a short game.
`/play 7 2` plays a 7 on marble 2. Also `/discard`, `/draw`, `/hand`, `/board` and `/hint`.
`/aggravation` `join`, `leave`, `start`, `pause`, `resume`, `pace`, `replace` and `end` run the table.
`/aggravation preferences` skips turns with no choice, and sets DMs, mentions and a text board.
`/aggravation` `rules`, `stats`, `leaderboard`, `replay`, `settings` and `forget-me` do the rest."""

_CENTRE = {
    Shortcut.ACE: "From an inner corner, an Ace can take you into the centre.",
    Shortcut.EXACT: "Any forward card can enter the centre, if its last step is from an inner corner.",
}


def how_to_play(table_id: int | None = None) -> Draft:
    return Draft(_HELP, [[button("This table's rules", Verb.RULES, table_id)]] if table_id else [])


@lru_cache(maxsize=1024)
def card_uses(rules: Rules, rank: Rank) -> str:
    """Such as "out or 1" or "11 or swap"."""
    uses = []
    for power in rulebook(rules).powers(rank) if rank is not Rank.JOKER else ():
        wording = {Kind.OUT: "out", Kind.FORWARD: str(power.steps), Kind.BACKWARD: f"back {power.steps}"}
        uses += [wording[power.kind]] if power.kind in wording else []
    extras = (HOUSE_WORDING[name].card for name in sorted(rules.house))
    return " or ".join(uses + [extra[1] for extra in extras if extra and extra[0] is rank])


def card_key(rules: Rules, ranks: set[Rank]) -> str:
    """What the cards do whose face doesn't say."""
    uses = ((rank, card_uses(rules, rank)) for rank in sorted(ranks))
    return " · ".join(f"{rank.name.capitalize()}: {use}" for rank, use in uses if use != rank.symbol)


def summary(rules: Rules, pace: Pace) -> str:
    parts = [f"{rules.board.name.capitalize()} board", "teams" if rules.teams else "singles", PACES[pace]]
    parts += [SHORTCUTS[rules.shortcut], DRAWS[rules.draw]]
    return " · ".join(parts)


def house_titles(house: frozenset[str]) -> str | None:
    titles = [wording.title for name, wording in HOUSE_WORDING.items() if name in house]
    return f"House rules: {names.listed(titles)}" if titles else None


def table_rules(rules: Rules, pace: Pace, *, at_table: bool) -> Draft:
    ranks = {card.rank for card in rulebook(rules).deck()}
    friend = "your own or your partner's marble" if rules.teams else "your own marble"
    house = [
        f"**{w.title}:** {w.summary} {w.detail}" for name, w in HOUSE_WORDING.items() if name in rules.house
    ]
    return Draft(
        lines(
            "## This table's rules" if at_table else "## The rules that a new table here starts with",
            f"-# {summary(rules, pace)}",
            f"**Cards:** a number moves that far. {card_key(rules, ranks)}.",
            "**Hits:** land on a marble and it goes back to its starting circles.",
            "**Home:** turn in after one lap, by exact count, never jumping a marble there. "
            "Backing past your start hole with a 4 saves the lap.",
            f"**You must play if you can,** or else discard. Landing on {friend}, or backing out of home "
            "with a 4, is allowed only when nothing else plays, and then is forced.",
            f"**Centre:** {_CENTRE[rules.shortcut]} Only an Ace takes you out, "
            "to the last corner before home. You can be hit there."
            if rules.shortcut in _CENTRE
            else None,
            "**Teams:** partners sit opposite and can bring each other out. Once yours are home, "
            "you move your partner's. No table talk."
            if rules.teams
            else None,
            "**Drawing:** tap Draw before the next card is laid, or play your next turn a card short."
            if rules.draw is DrawMode.MANUAL
            else None,
            None if pace is Pace.UNTIMED else "**Clock:** run out of time and the computer plays that turn.",
            *house,
        )
    )
