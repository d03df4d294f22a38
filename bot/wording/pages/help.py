"""How to play, in one picture and a few lines, the list of commands, and what the bot keeps."""

from bot.button_ids import Verb
from bot.wording.game import cards, pictures
from bot.wording.game.card_statements import IdleCard
from bot.wording.game.house_rules import game_name
from bot.wording.game.rules import answers, house_titles
from bot.wording.game.statements import Teamwork
from bot.wording.text.draft import Draft, button, lines
from bot.wording.text.language import _, pgettext
from engine import DEFAULT_GAME, Card, Rank, Rules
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


def _taking_a_turn(rules: Rules, as_text: bool) -> str:
    draws = rulebook(rules).draws()
    if as_text and draws:
        return _("On your turn, tap a play: its button says where it lands. With no play, you discard.")
    if as_text:
        return _("On your turn, tap a play: its button says where it lands. With no play, you fold.")
    if draws:
        return _("On your turn, tap a play: its little card shows where it lands. With no play, you discard.")
    return _("On your turn, tap a play: its little card shows where it lands. With no play, you fold.")


def how_to_play(
    rules: Rules, table_id: int | None = None, *, players: int = 0, bold: bool = False, as_text: bool = False
) -> Draft:
    """With `as_text` there is no picture, and the words say what it would."""
    if rules.teams:
        goal = _(
            "Race your marbles round and into your home lane. Your team wins when all its marbles are home."
        )
    else:
        goal = _("Race your marbles round and into your home lane. The first with all of them home wins.")
    meanings = cards.key(rules, cards.special_ranks(rules))
    points = [
        _("Play {cards} to bring a marble out.", cards=cards.that_bring_out(rules)),
        _("A number moves that many holes. The other cards: {cards}.", cards=meanings)
        if as_text
        else _("A number moves that many holes. The other cards are in the picture."),
        _("Land on an opponent to send it back. Home takes an exact count."),
        f"{_taking_a_turn(rules, as_text)} {answers(rules, [(IdleCard,)])}".strip(),
        answers(rules, [(Teamwork,)]),
    ]
    more = [
        button(_("All the rules"), Verb.RULES, *([table_id] if table_id else [])),
        button(pgettext("button", "Commands"), Verb.COMMANDS),
        button(_("Privacy"), Verb.PRIVACY),
    ]
    house = house_titles(rules.house - rules.variant.house - {"quick"})
    title = (
        _("How to play")
        if rules.game == DEFAULT_GAME
        else _("How to play {game}", game=game_name(rules.game))
    )
    text = lines(f"## {title}", goal, *(f"- {point}" for point in points if point), house and f"-# {house}")
    if as_text:
        return Draft(text, [more])
    return Draft(
        text,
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


def privacy(policy_link: str | None) -> str:
    """The operator's own policy or, failing that, the gist of docs/privacy.md."""
    heading = "## " + _("Privacy")
    if policy_link:
        return lines(heading, _("This bot's privacy policy: {link}", link=f"<{policy_link}>"))
    points = [
        _("I can't read your messages, only my own commands and buttons. Your hand is shown to you alone."),
        _(
            "I keep each game, with its players' Discord ids and names, on my operator's machine "
            "until 90 days after it ends."
        ),
        _(
            "I also keep your results, ratings, review figures, language, preferences and saved rules. "
            "A server's data goes 30 days after it removes me."
        ),
        _(
            "`/aggravation forget-me` deletes your records and preferences, and makes your past seats "
            "anonymous. It can't reach older messages, a damaged game or my operator's backups."
        ),
    ]
    return lines(heading, *(f"- {point}" for point in points))
