"""The lobby's screens for presets, cards, house rules and saved rules."""

from collections.abc import Callable

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.lobby import settings_for
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import lobby, presets
from bot.tables.parsing.card_tables import guess_card_table
from bot.wording.lexicons.card_words import card_words
from bot.wording.lexicons.play_words import readers_vocabulary
from bot.wording.pages import our_rules, refusals
from bot.wording.text import names
from data import saved_rules
from data.records import Table
from data.saved_rules import Saved
from engine import GAMES, HOUSE_RULES, Rank


async def _show(ctx: Context, table: Table, note: str | None = None, guess: str | None = None) -> None:
    known = await ctx.tables.read(presets.available, ctx.person.id, ctx.server_id)
    draft = our_rules.overview(table, known, manages_server=ctx.manages_server, note=note, guess=guess)
    await ctx.answer.update(draft)


def _named(first: str, rest: tuple[str, ...]) -> tuple[str, bool]:
    """A name, and whether it is confirmed. A menu or a form gives it alone, and a question's button
    gives "sure" and then the name, which the id has cut at any colon."""
    return (":".join(rest), True) if rest else (first, False)


async def _tap_cards(ctx: Context, table: Table, change: Callable[..., None], *args: object) -> None:
    await _show(ctx, await ctx.act(table, lobby.tap_cards, card_words(), change, *args))


@button(Verb.OUR_RULES)
async def show(ctx: Context, table: Table, page: str = "", arm: int | None = None) -> None:
    lobby.check_lobby(table, ctx.person)
    if arm is not None:
        await _show(ctx, await ctx.act(table, lobby.choose, {"arm": arm}))
    elif page == "arm":
        await ctx.answer.update(our_rules.arm_lengths(table))
    elif page == "back":
        await ctx.answer.update(settings_for(ctx, table))
    else:
        await _show(ctx, table)


@button(Verb.HOUSE_RULES)
async def house_rules(ctx: Context, table: Table, *chosen: str) -> None:
    listed = HOUSE_RULES.keys() - GAMES[table.options.game].house
    table = await ctx.act(table, lobby.choose, {name: name in chosen for name in listed})
    # An older lobby had this menu on the post itself.
    is_private = ctx.interaction.message is not None and ctx.interaction.message.flags.ephemeral
    await (_show(ctx, table) if is_private else ctx.answer.updated_post(table))


@button(Verb.PRESET)
async def preset(ctx: Context, table: Table, name: str, *rest: str) -> None:
    lobby.check_lobby(table, ctx.person)
    name, is_sure = _named(name, rest)
    saved = await ctx.tables.read(presets.find, ctx.person.id, ctx.server_id, name)
    known = await ctx.tables.read(presets.available, ctx.person.id, ctx.server_id)
    if is_sure or presets.matching(table.options, known):
        await _tap_cards(ctx, table, lobby.choose, presets.choices_at(table.options, saved))
    else:
        await ctx.answer.update(our_rules.ask_to_load(table, saved))


@button(Verb.CARD)
async def card(ctx: Context, table: Table, rank: int, is_set: str = "", *meanings: str) -> None:
    lobby.check_lobby(table, ctx.person)
    lobby.check_has_cards(table)
    if is_set:
        await _tap_cards(ctx, table, lobby.choose_card, Rank(rank), meanings)
    else:
        await ctx.answer.update(our_rules.one_card(table, Rank(rank)))


@button(Verb.TYPE_CARDS)
async def type_cards(ctx: Context, table: Table, text: str | None = None) -> None:
    if text is None:
        lobby.check_lobby(table, ctx.person)
        lobby.check_has_cards(table)
        await ctx.answer.ask(our_rules.cards_form(table))
        return
    table, refusal = await ctx.act_for(table, lobby.type_cards, text, card_words())
    note = our_rules.mistyped(refusals.explain(refusal), text) if refusal else None
    await _show(ctx, table, note, guess_card_table(text, card_words(), readers_vocabulary({})))


@button(Verb.SAVE_RULES)
async def save(ctx: Context, table: Table, for_server: bool, name: str | None = None, *rest: str) -> None:
    if for_server and not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    if name is None:
        await ctx.answer.ask(our_rules.name_form(table, for_server=for_server))
        return
    name, is_sure = _named(name, rest)
    server_id, cleaned = ctx.server_id if for_server else None, names.cleaned(name, presets.LONGEST_NAME, "")

    def save_if_free(txn: Transaction) -> tuple[Saved, bool]:
        if not is_sure and (older := presets.namesake(txn.db, ctx.person.id, server_id, cleaned)):
            return older, False
        return presets.save(txn, ctx.person.id, server_id, cleaned, table.options), True

    saved, is_done = await ctx.tables.transact(save_if_free)
    if is_done:
        await _show(ctx, table, our_rules.saved_as(saved))
    else:
        await ctx.answer.update(our_rules.ask_to_replace(table, saved, cleaned))


@button(Verb.DELETE_RULES)
async def delete(ctx: Context, table: Table, name: str, *rest: str) -> None:
    name, is_sure = _named(name, rest)
    saved = await ctx.tables.read(presets.removable, ctx.person.id, ctx.server_id, name)
    if saved.server_id and not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    if is_sure:
        await ctx.tables.transact(lambda txn: saved_rules.delete(txn.db, ctx.person.id, saved))
        await _show(ctx, table, our_rules.deleted(saved))
    else:
        await ctx.answer.update(our_rules.ask_to_delete(table, saved))
