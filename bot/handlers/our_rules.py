"""The lobby's screens for presets, cards, house rules and saved rules."""

from bot.button_ids import Verb
from bot.handlers.buttons import button
from bot.handlers.context import Context
from bot.handlers.lobby import settings_for
from bot.tables import lobby, presets
from bot.tables.refusal import Reason, Refusal
from bot.wording import names, our_rules, refusals
from bot.wording.card_words import card_words
from data import saved_rules
from data.records import Table
from engine import HOUSE_RULES, Rank


async def _show(ctx: Context, table: Table, note: str | None = None) -> None:
    known = await ctx.tables.read(presets.available, ctx.person.id, ctx.server_id)
    await ctx.answer.update(our_rules.overview(table, known, manages_server=ctx.manages_server, note=note))


@button(Verb.OUR_RULES)
async def show(ctx: Context, table: Table, back: str = "") -> None:
    lobby.check_lobby(table)
    await (ctx.answer.update(settings_for(ctx, table)) if back else _show(ctx, table))


@button(Verb.HOUSE_RULES)
async def house_rules(ctx: Context, table: Table, *chosen: str) -> None:
    table = await ctx.act(table, lobby.choose, {name: name in chosen for name in HOUSE_RULES})
    # An older lobby had this menu on the post itself.
    is_private = ctx.interaction.message is not None and ctx.interaction.message.flags.ephemeral
    await (_show(ctx, table) if is_private else ctx.answer.updated_post(table))


@button(Verb.PRESET)
async def preset(ctx: Context, table: Table, name: str) -> None:
    saved = await ctx.tables.read(presets.find, ctx.person.id, ctx.server_id, name)
    await _show(ctx, await ctx.act(table, lobby.choose, presets.choices_of(saved)))


@button(Verb.CARD)
async def card(ctx: Context, table: Table, rank: int, is_set: str = "", *meanings: str) -> None:
    if is_set:
        await _show(ctx, await ctx.act(table, lobby.choose_card, Rank(rank), meanings))
    else:
        await ctx.answer.update(our_rules.one_card(table, Rank(rank)))


@button(Verb.TYPE_CARDS)
async def type_cards(ctx: Context, table: Table, text: str | None = None) -> None:
    if text is None:
        await ctx.answer.ask(our_rules.cards_form(table))
        return
    table, refusal = await ctx.act_for(table, lobby.type_cards, text, card_words())
    await _show(ctx, table, our_rules.mistyped(refusals.explain(refusal), text) if refusal else None)


@button(Verb.SAVE_RULES)
async def save(ctx: Context, table: Table, for_server: bool, name: str | None = None) -> None:
    if for_server and not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    if name is None:
        await ctx.answer.ask(our_rules.name_form(table, for_server=for_server))
        return
    server_id, cleaned = ctx.server_id if for_server else None, names.cleaned(name, presets.LONGEST_NAME, "")
    saved = await ctx.tables.transact(
        lambda moment: presets.save(moment, ctx.person.id, server_id, cleaned, table.options)
    )
    await _show(ctx, table, our_rules.saved_as(saved))


@button(Verb.DELETE_RULES)
async def delete(ctx: Context, table: Table, name: str) -> None:
    saved = await ctx.tables.read(presets.find, ctx.person.id, ctx.server_id, name)
    if saved.server_id and not ctx.manages_server:
        raise Refusal(Reason.MANAGERS_ONLY)
    await ctx.tables.transact(lambda moment: saved_rules.delete(moment.db, ctx.person.id, saved))
    await _show(ctx, table)
