"""What each card does at a table."""

from collections.abc import Iterable

from bot.wording.game.house_rules import house_wording
from bot.wording.text import names
from bot.wording.text.language import _, cached_by_locale, pgettext
from engine import Card, Kind, Rank, Rules, meanings
from engine.card_meanings import ANY, HIT, JUMP, OUT, SHARE, SHEET, SPLIT, SWAP, SWEEP
from engine.house_rules import rulebook
from engine.rules import CardTable
from rendering import HeldCard


def meaning(meant: str) -> str:
    if meant.startswith("-"):
        return pgettext("what a card does", "back {steps}", steps=meant[1:])
    if meant.startswith(SPLIT):
        return pgettext("what a card does", "split {steps}", steps=meant.removeprefix(SPLIT))
    if meant.startswith(SHARE):
        return pgettext("what a card does", "share {steps}", steps=meant.removeprefix(SHARE))
    if meant.startswith(SWEEP):
        return pgettext("what a card does", "sweep {steps}", steps=meant.removeprefix(SWEEP))
    words = {
        JUMP: pgettext("what a card does", "jump"),
        OUT: pgettext("what a card does", "out"),
        SWAP: pgettext("what a card does", "swap"),
        HIT: pgettext("what a card does", "hit anyone"),
        ANY: pgettext("what a card does", "any card"),
    }
    return words.get(meant, meant.removeprefix("+"))


def explained(meaning: str) -> str:
    if meaning.startswith("+"):
        return _("Forward {steps}", steps=meaning[1:])
    if meaning.startswith("-"):
        return _("Back {steps}", steps=meaning[1:])
    if meaning.startswith(SPLIT):
        return _("Share {steps} between two marbles", steps=meaning.removeprefix(SPLIT))
    if meaning.startswith(SHARE):
        return _("Share {steps} among any marbles", steps=meaning.removeprefix(SHARE))
    if meaning.startswith(SWEEP):
        return _("Share {steps} and hit all passed", steps=meaning.removeprefix(SWEEP))
    return {
        JUMP: _("Jump onto a marble if you wish"),
        OUT: _("Bring a marble out"),
        SWAP: _("Swap with another marble"),
        HIT: _("Jump onto an opponent"),
    }[meaning]


def _meanings(rules: Rules, rank: Rank) -> list[str]:
    """With the powers that a house rule of someone else's gives a card, which no card table lists."""
    listed = list(meanings(rules, rank))
    for power in rulebook(rules).powers(rank) if ANY not in listed else ():
        listed += {
            Kind.OUT: [OUT],
            Kind.FORWARD: [f"+{power.steps}"],
            Kind.BACKWARD: [f"-{power.steps}"],
        }.get(power.kind, [])
    return list(dict.fromkeys(listed))


@cached_by_locale
def uses(rules: Rules, rank: Rank) -> tuple[str, ...]:
    """Such as "out" and "1". There are none for a card that just moves its number."""
    found = [meaning(each) for each in _meanings(rules, rank)]
    for name in sorted(rules.house):
        if (extra := house_wording(name).card) and extra[0] is rank:
            found.append(extra[1])
    return () if found == [rank.symbol] else tuple(found)


@cached_by_locale
def held_card(rules: Rules, card: Card) -> HeldCard:
    listed = uses(rules, card.rank)
    return HeldCard(
        card, (*listed[:1], *(pgettext("what else a card does", "or {use}", use=use) for use in listed[1:]))
    )


def in_play(rules: Rules) -> CardTable:
    """The table's own entries, less one for a Joker that is not dealt."""
    return tuple((rank, given) for rank, given in rules.cards if meanings(rules, rank))


def _unlike_the_game(rules: Rules) -> CardTable:
    usual = {**SHEET, **rules.variant.cards}
    return tuple((rank, given) for rank, given in in_play(rules) if set(given) != set(usual[rank]))


def changed(rules: Rules) -> str | None:
    """The cards that the table's own card table changes from its game's."""
    listed = [
        f"{names.rank(rank)} = {names.alternatives(map(meaning, given))}"
        for rank, given in _unlike_the_game(rules)
    ]
    return _("Cards: {cards}", cards=" · ".join(listed)) if listed else None


def special_ranks(rules: Rules) -> list[Rank]:
    """A card that the table has made plain is one, or their list would not read back as the same table."""
    changes = dict(_unlike_the_game(rules))
    return [rank for rank in sorted(Rank) if uses(rules, rank) or rank in changes]


def key(rules: Rules, ranks: Iterable[Rank]) -> str:
    """What these cards do."""
    return " · ".join(
        f"{names.rank(rank)}: {names.alternatives(uses(rules, rank) or [rank.symbol])}"
        for rank in sorted(set(ranks))
    )


def with_power(rules: Rules, kind: Kind) -> str:
    """Such as "an Ace or a King", or nothing. A wild card goes without saying."""
    book = rulebook(rules)
    ranks = [
        rank
        for rank in Rank
        if ANY not in meanings(rules, rank) and any(each.kind is kind for each in book.powers(rank))
    ]
    return names.alternatives(map(names.a_card, ranks)) if ranks else ""


def that_bring_out(rules: Rules) -> str:
    return with_power(rules, Kind.OUT)


@cached_by_locale
def faces(hand: tuple[Card, ...]) -> str:
    return " ".join(map(names.face, sorted(hand)))


@cached_by_locale
def in_text(rules: Rules, hand: tuple[Card, ...]) -> str:
    """All that the picture tells of a hand."""
    if rules.variant.has_die:
        return _("Your roll: {roll}.", roll=int(hand[0].rank)) if hand else ""
    meanings = key(rules, (card.rank for card in hand if uses(rules, card.rank)))
    if not hand:
        return _("You have no cards.")
    return _("Your cards: {cards}.", cards=faces(hand)) + (f" {meanings}." if meanings else "")
