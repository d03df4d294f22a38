"""Where a host makes the rules the family's own: presets, cards, house rules and saved sets."""

from collections.abc import Sequence

from bot.button_ids import Verb, button_id
from bot.tables.hosting import presets
from bot.tables.hosting.choices import usual_meanings
from bot.tables.people import lobby_seats
from bot.wording.game import cards
from bot.wording.game.house_rules import (
    HOUSE_WORDING,
    PRESET_DIFFERENCES,
    PRESET_NAMES,
    game_name,
    house_wording,
)
from bot.wording.game.rules import house_titles, shortcut_name
from bot.wording.text import names
from bot.wording.text.draft import Draft, Entry, Form, Menu, Row, Style, button, lines, shortened
from bot.wording.text.language import LANGUAGES, _, pgettext, speaking
from data.records import Options, Table
from data.saved_rules import Saved
from engine import DEFAULT_GAME, Rank, Rules, Shortcut, write_card_table
from engine.card_meanings import (
    ANY,
    HIT,
    JUMP,
    MEANINGS,
    MOST_MEANINGS,
    OUT,
    SHARE,
    SPLIT,
    SWAP,
    SWEEP,
    in_order,
)
from engine.card_table import MAX_TYPED_CHARS

_COMMON_MEANINGS = (OUT, "+1", "+10", "+11", "+12", "+13", "+15", "-1", "-4", "-8", SWAP, HIT, JUMP)
_WAYS_TO_SHARE = (SPLIT, SHARE, SWEEP)
_LONGEST_GUESS = 58
"""It must fit a button's label and its id."""


def preset_name(saved: Saved) -> str:
    if saved in presets.BUILT_IN:
        return _(PRESET_NAMES[saved.name])
    return (
        _("{name} (this server's)", name=saved.name)
        if saved.server_id
        else _("{name} (yours)", name=saved.name)
    )


def preset_names(saved: Saved) -> list[str]:
    """In every language, since a table's post need not be in the reader's."""
    found = []
    for language in LANGUAGES:
        with speaking(language):
            found.append(preset_name(saved))
    return found


def _entry(saved: Saved, chosen: Saved | None = None) -> Entry:
    return Entry(preset_name(saved), presets.handle(saved), chosen=saved == chosen)


def _own_meanings(table: Table, rank: Rank) -> tuple[str, ...]:
    return dict(table.options.cards).get(rank, usual_meanings(table.options.game, rank))


def _summary(table: Table, rank: Rank) -> str:
    """A lone meaning is spelt out, since "2" under "2" says nothing."""
    first, *others = meanings = _own_meanings(table, rank)
    if others or first == ANY:
        return names.alternatives(map(cards.meaning, meanings))
    return cards.explained(first)


def _holes(arm: int) -> str:
    return _("{holes} holes an arm", holes=arm)


def board_length(rules: Rules) -> str | None:
    """Where it is not the game's own."""
    return _("Board: {length}", length=_holes(rules.arm)) if rules.arm else None


def added_house_rules(rules: Rules) -> str | None:
    return house_titles(rules.house - rules.variant.house)


def _always_on(rules: Rules) -> str | None:
    titles = [house_wording(name).title for name in HOUSE_WORDING if name in rules.variant.house]
    return "-# " + _("Always on in this game: {titles}", titles=names.listed(titles)) if titles else None


def left_behind(options: Options, house: frozenset[str] = frozenset()) -> str:
    rules = lobby_seats.rules_for(options, [])
    return lines(
        "ℹ️ " + _("These were chosen for {game}, so I've taken them off:", game=game_name(rules.game)),
        board_length(rules),
        cards.changed(rules),
        house_titles(house),
    )


def overview(
    table: Table,
    known: Sequence[Saved],
    *,
    manages_server: bool,
    note: str | None = None,
    guess: str | None = None,
) -> Draft:
    rules, chosen = lobby_seats.rules_of(table), presets.matching(table.options, list(known))
    unlike_the_game = lines(
        board_length(rules),
        cards.changed(rules),
        added_house_rules(rules),
        None
        if rules.shortcut is Shortcut.ACE or not rules.variant.has_centre
        else _("Shortcut: {shortcut}", shortcut=shortcut_name(rules)),
    )
    text = lines(
        note,
        "### " + _("Our rules") + ("" if rules.game == DEFAULT_GAME else f" · {game_name(rules.game)}"),
        _("These differ from the standard rules:") if unlike_the_game else _("These are the standard rules."),
        unlike_the_game,
        _always_on(rules),
        f"-# {_(PRESET_DIFFERENCES[chosen.name])}" if chosen and chosen.name in PRESET_DIFFERENCES else None,
    )
    ranks = [rank for rank in Rank if rank is not Rank.JOKER or cards.uses(rules, rank)]
    each_card = [Entry(names.rank(rank), str(rank.value), _summary(table, rank)) for rank in ranks]
    fixed, has_cards = rules.variant.house | rules.variant.meaningless, not rules.variant.has_die
    wordings = {name: house_wording(name) for name in HOUSE_WORDING if name not in fixed}
    house = [Entry(each.title, name, each.summary, name in rules.house) for name, each in wordings.items()]
    type_cards = _("Correct what I typed…") if table.typed_cards else _("Type the cards…")
    buttons = [
        *([button(type_cards, Verb.TYPE_CARDS, table.id)] if has_cards else []),
        button(_("Board length…"), Verb.OUR_RULES, table.id, "arm"),
        button(_("Save for me…"), Verb.SAVE_RULES, table.id, False),
        *([button(_("Save for the server…"), Verb.SAVE_RULES, table.id, True)] if manages_server else []),
        button(pgettext("button", "Back"), Verb.OUR_RULES, table.id, "back"),
    ]
    if guess and has_cards and len(guess) <= _LONGEST_GUESS:
        # In place of the buttons that save, since a row holds only five.
        label = _("Did you mean: {cards}", cards=guess)
        buttons = [
            button(label, Verb.TYPE_CARDS, table.id, guess, style=Style.MAIN),
            *buttons[:2],
            buttons[-1],
        ]
    removable = [
        each for each in known if each not in presets.BUILT_IN and (manages_server or not each.server_id)
    ]
    offered = [each for each in presets.offered(known) if has_cards or each not in presets.BUILT_IN[1:]]
    rows: list[Row] = [
        Menu(
            _("Start from a preset"),
            button_id(Verb.PRESET, table.id),
            tuple(_entry(each, chosen) for each in offered),
        ),
        *([Menu(_("Change a card"), button_id(Verb.CARD, table.id), tuple(each_card))] if has_cards else []),
        Menu(_("House rules"), button_id(Verb.HOUSE_RULES, table.id), tuple(house), several=True),
        *(
            [
                Menu(
                    _("Delete saved rules"),
                    button_id(Verb.DELETE_RULES, table.id),
                    tuple(map(_entry, removable)),
                )
            ]
            if removable
            else []
        ),
        buttons,
    ]
    return Draft(text, rows)


def one_card(table: Table, rank: Rank) -> Draft:
    now = [each for each in _own_meanings(table, rank) if each != ANY]
    shares = [f"{way}{steps}" for way in _WAYS_TO_SHARE for steps in (max(rank.value, 2), 7)]
    usual = [*_COMMON_MEANINGS, f"+{rank.value}", f"-{rank.value}", *shares]
    entries = tuple(
        Entry(cards.explained(each), each, chosen=each in now)
        for each in in_order(each for each in (*usual, *now) if each in MEANINGS)
    )
    return Draft(
        _(
            "What can **{card}** do? Choose up to four, or none for the standard meaning.",
            card=names.a_card(rank),
        ),
        [
            Menu(
                _("What it does"),
                button_id(Verb.CARD, table.id, rank, "set"),
                entries,
                several=True,
                most=MOST_MEANINGS,
            ),
            [button(pgettext("button", "Back"), Verb.OUR_RULES, table.id)],
        ],
    )


def arm_lengths(table: Table) -> Draft:
    rules = lobby_seats.rules_of(table)
    entries = tuple(
        Entry(_holes(each), str(each), chosen=each == (rules.arm or rules.variant.arm))
        for each in rules.variant.arm_lengths
    )
    return Draft(
        _(
            "How many holes are there from one start hole to the next? {game} usually has {holes}.",
            game=game_name(rules.game),
            holes=rules.variant.arm,
        ),
        [
            Menu(_("Board length"), button_id(Verb.OUR_RULES, table.id, "arm"), entries),
            [button(pgettext("button", "Back"), Verb.OUR_RULES, table.id)],
        ],
    )


def cards_form(table: Table) -> Form:
    text = table.typed_cards or write_card_table(cards.in_play(lobby_seats.rules_of(table)))
    label = _("The cards that differ")
    return Form(
        _("Our cards"),
        button_id(Verb.TYPE_CARDS, table.id),
        label,
        MAX_TYPED_CHARS,
        text,
        "8=-8; J=out,+10",
        required=False,
    )


def mistyped(reason: str, typed: str) -> str:
    kept = names.escaped(shortened(names.cleaned(typed, 200, " "), 200))
    return lines(
        f"🚫 {reason}", _("The cards are as they were. I've kept what you typed: {typed}", typed=kept)
    )


def name_form(table: Table, *, for_server: bool) -> Form:
    return Form(
        _("Save these rules"),
        button_id(Verb.SAVE_RULES, table.id, for_server),
        _("Their name"),
        presets.LONGEST_NAME,
    )


def _question(table: Table, text: str, label: str, verb: Verb, *arguments: object) -> Draft:
    yes = button(label, verb, table.id, *arguments, style=Style.DANGER)
    return Draft(text, [[yes, button(pgettext("button", "Back"), Verb.OUR_RULES, table.id)]])


def ask_to_load(table: Table, saved: Saved) -> Draft:
    text = _(
        "This table's rules aren't saved. Replace them with **{name}**?",
        name=names.escaped(preset_name(saved)),
    )
    return _question(table, text, _("Replace them"), Verb.PRESET, "sure", presets.handle(saved))


def ask_to_replace(table: Table, older: Saved, name: str) -> Draft:
    text = _(
        "There are already rules called **{name}**. Replace them with this table's?",
        name=names.escaped(preset_name(older)),
    )
    return _question(table, text, _("Replace them"), Verb.SAVE_RULES, bool(older.server_id), "sure", name)


def ask_to_delete(table: Table, saved: Saved) -> Draft:
    text = _("Delete the rules **{name}** for good?", name=names.escaped(preset_name(saved)))
    return _question(table, text, _("Delete them"), Verb.DELETE_RULES, "sure", presets.handle(saved))


def deleted(saved: Saved) -> str:
    return "🗑️ " + _("I've deleted the rules **{name}**.", name=names.escaped(preset_name(saved)))


def saved_as(saved: Saved) -> str:
    return "💾 " + _(
        "Saved as **{name}**. Pick it here, or as `preset` in `/aggravation new`.",
        name=names.escaped(saved.name),
    )
