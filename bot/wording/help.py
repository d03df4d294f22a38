"""How to play, in one picture and a few lines, and the list of commands."""

from bot.button_ids import Verb
from bot.wording import cards, pictures
from bot.wording.draft import Draft, button, lines
from bot.wording.language import _, pgettext
from bot.wording.rules import house_titles, teamwork
from engine import Card, Rank, Rules
from engine.house_rules import rulebook
from rendering import Guide


def _guide(rules: Rules, players: int, bold: bool) -> Guide:
    special = [
        Card(rank, 0 if rank is Rank.JOKER else index % 4)
        for index, rank in enumerate(cards.special_ranks(rules))
    ]
    return Guide(
        rules,
        tuple(cards.held_card(rules, card) for card in special),
        start=_("Come out here"),
        lap=_("One lap, clockwise"),
        hit=_("Land on it: back it goes"),
        home=_("Get them all home"),
        partner=_("Your partner") if rules.teams else "",
        words=pictures.words(),
        bold=bold,
        players=players,
    )


def how_to_play(rules: Rules, table_id: int | None = None, *, players: int = 0, bold: bool = False) -> Draft:
    if rules.teams:
        goal = _(
            "Race your marbles round and into your home lane. Your team wins when all its marbles are home."
        )
    else:
        goal = _("Race your marbles round and into your home lane. The first with all of them home wins.")
    points = [
        _("You need {cards} to bring a marble out.", cards=cards.that_bring_out(rules)),
        _("A number moves that many holes. The other cards are in the picture."),
        _("Land on a marble to send it back. Home takes an exact count."),
        _("On your turn, tap a play: its little card shows where it lands. With no play, you discard.")
        if rulebook(rules).draws()
        else _("On your turn, tap a play: its little card shows where it lands. With no play, you fold."),
        *([teamwork(rules)] if rules.teams else []),
    ]
    more = [
        button(_("All the rules"), Verb.RULES, *([table_id] if table_id else [])),
        button(pgettext("button", "Commands"), Verb.COMMANDS),
    ]
    house = house_titles(rules.house - {"quick"})
    meanings = cards.key(rules, cards.special_ranks(rules))
    return Draft(
        lines("## " + _("How to play"), goal, *(f"- {point}" for point in points), house and f"-# {house}"),
        [more],
        _guide(rules, players, bold),
        _("A lap of the board, and what the special cards do. {cards}.", cards=meanings),
        cache_picture=True,
    )


def commands() -> str:
    return lines(
        "## " + pgettext("heading", "Commands"),
        _("`/aggravation new` opens a table. Add `computers` to play alone, and `quick` for a short game."),
        _(
            "`/play 7 2` plays a 7 on marble 2. "
            "Also `/plan`, `/discard`, `/draw`, `/hand`, `/board` and `/hint`."
        ),
        _(
            "`/aggravation` `join`, `leave`, `start`, `pause`, `resume`, `pace`, `replace` and `end` "
            "run the table."
        ),
        _(
            "`/aggravation preferences` sets automatic turns, DMs, mentions, previews, a tutor, bold marbles "
            "and a text board."
        ),
        _(
            "`/aggravation` `games`, `rules`, `stats`, `leaderboard`, `replay`, `review`, `settings` and "
            "`forget-me` do the rest."
        ),
    )
