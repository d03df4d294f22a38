"""The home screen, how to play, the list of commands, and what the bot keeps."""

from bot.button_ids import Verb
from bot.wording.game import cards, pictures
from bot.wording.game.house_rules import game_name
from bot.wording.game.rules import answers, house_titles
from bot.wording.rules_page import dice_statements as die
from bot.wording.rules_page.card_statements import IdleCard
from bot.wording.rules_page.statements import Teamwork
from bot.wording.text.draft import Button, Draft, Style, button, lines
from bot.wording.text.language import _, pgettext
from engine import DEFAULT_GAME, DIE, Card, Rank, Rules
from engine.house_rules import rulebook
from rendering import Guide, HeldCard


def lesson_subject(game: str, table_id: int | None) -> str:
    return f"{game}.{table_id}" if table_id else game


def learn_button(game: str, table_id: int | None = None) -> Button:
    return button(_("Learn in a minute"), Verb.LEARN, lesson_subject(game, table_id))


def home(game: str = DEFAULT_GAME, table_id: int | None = None, *, in_server: bool = True) -> Draft:
    text = _(
        "**Aggravation!** Race your marbles round the board, and send the others back. "
        "Play with friends or the computer."
    )
    playing = [
        button(_("New game"), Verb.NEW if in_server else Verb.NEW_BY_DM, style=Style.MAIN),
        button(_("Daily deal"), Verb.DAILY),
        button(_("My games"), Verb.GAMES),
    ]
    learning = [learn_button(game, table_id), button(_("How to play"), Verb.HELP)]
    others = [
        button(_("Preferences"), Verb.PREFERENCES),
        button(pgettext("button", "Commands"), Verb.COMMANDS),
        button(_("Privacy"), Verb.PRIVACY),
    ]
    return Draft(text, [playing, learning, others])


def _special_cards(rules: Rules) -> tuple[HeldCard, ...]:
    special = [
        Card(rank, 0 if rank is Rank.JOKER else index % 4)
        for index, rank in enumerate(cards.special_ranks(rules))
    ]
    return tuple(cards.held_card(rules, card) for card in special)


def _special_rolls() -> tuple[HeldCard, ...]:
    return (
        HeldCard(DIE[0], (_("Can bring a marble out"),)),
        HeldCard(DIE[5], (_("Can bring a marble out, and you roll again"),)),
    )


def _guide(rules: Rules, players: int, bold: bool) -> Guide:
    has_die = rules.variant.has_die
    return Guide(
        rules,
        _special_rolls() if has_die else _special_cards(rules),
        start=_("Come out here"),
        lap=_("One lap, clockwise"),
        hit=_("Land on it: back it goes"),
        home=_("Get them all home"),
        partner=_("Your partner") if rules.teams else "",
        words=pictures.words(),
        bold=bold,
        players=players,
        star=_("From a star, you may hop") if has_die and die.StarHoles.at(rulebook(rules)) else "",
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


def _with_cards(rules: Rules, as_text: bool) -> list[str]:
    meanings = cards.key(rules, cards.special_ranks(rules))
    return [
        _("Play {cards} to bring a marble out.", cards=cards.that_bring_out(rules)),
        _("A number moves that many holes. The other cards: {cards}.", cards=meanings)
        if as_text
        else _("A number moves that many holes. The other cards are in the picture."),
        _("Land on an opponent to send it back. Home takes an exact count."),
        f"{_taking_a_turn(rules, as_text)} {answers(rules, [(IdleCard,)])}".strip(),
    ]


def _with_a_die(rules: Rules) -> list[str]:
    return [
        answers(rules, [(die.Turn, die.RollingAgain)]),
        answers(rules, [(die.RollingOut,)]),
        answers(rules, [(die.StarHoles,)]),
        answers(rules, [(die.RollingIn, die.LeavingTheCentre)]),
        _("Land on an opponent to send it back. Home takes an exact count."),
        _("When a roll gives you a choice, tap a move. Otherwise I play it for you."),
    ]


def _guide_in_words(rules: Rules) -> str:
    if rules.variant.has_die:
        return _("A lap of the board. A 1 or a 6 brings a marble out, and a 6 earns another roll.")
    meanings = cards.key(rules, cards.special_ranks(rules))
    return _("A lap of the board, and what the special cards do. {cards}.", cards=meanings)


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
    points = _with_a_die(rules) if rules.variant.has_die else _with_cards(rules, as_text)
    points.append(answers(rules, [(Teamwork,)]))
    more = [
        learn_button(rules.game, table_id),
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
    return Draft(text, [more], _guide(rules, players, bold), _guide_in_words(rules), cache_picture=True)


def commands(rules: Rules | None = None) -> str:
    return lines(
        "## " + pgettext("heading", "Commands"),
        _("`/aggravation new` opens a table. Add `computers` to play alone, and `quick` for a short game."),
        _("`/play` makes a move with your roll. Also `/board` and `/hint`.")
        if rules and rules.variant.has_die
        else _(
            "`/play 7 2` plays a 7 on marble 2. "
            "Also `/plan`, `/discard`, `/draw`, `/hand`, `/board` and `/hint`."
        ),
        _(
            "`/aggravation` `join`, `leave`, `start`, `pause`, `resume`, `pace`, `replace` and `end` "
            "run the table."
        ),
        _("`/aggravation daily` is one short game a day, the same for everyone."),
        _("`/aggravation night` plans a game night, or shows the next."),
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
        _(
            "I can't read your messages, only my own commands and buttons. "
            "In a game with cards, your hand is shown to you alone."
        ),
        _(
            "I keep each game, with its players' Discord ids and names, on my operator's machine "
            "until 90 days after it ends."
        ),
        _("I keep a game night, with its people's ids, names and points, until 100 days after it ends."),
        _(
            "I also keep your results, ratings, review figures, language, preferences and saved rules. "
            "A server's data goes 30 days after it removes me."
        ),
        _("I keep your daily deals for a week, and their scores for a year."),
        _(
            "`/aggravation forget-me` deletes your records and preferences, and makes your past seats "
            "anonymous. It can't reach older messages, a damaged game or my operator's backups."
        ),
    ]
    return lines(heading, *(f"- {point}" for point in points))
