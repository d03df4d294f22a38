"""What each card does at a table."""

from collections.abc import Iterable

from bot.wording import names
from bot.wording.house_rules import house_wording
from bot.wording.language import _, cached_by_locale, pgettext
from engine import Card, Kind, Rank, Rules
from engine.house_rules import rulebook
from rendering import HeldCard


@cached_by_locale
def uses(rules: Rules, rank: Rank) -> tuple[str, ...]:
    """Such as "out" and "1". There are none for a card that just moves its number."""
    found = []
    for power in rulebook(rules).powers(rank) if rank is not Rank.JOKER else ():
        match power.kind:
            case Kind.OUT:
                found.append(pgettext("what a card does", "out"))
            case Kind.FORWARD:
                found.append(str(power.steps))
            case Kind.BACKWARD:
                found.append(pgettext("what a card does", "back {steps}", steps=power.steps))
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


def special_ranks(rules: Rules) -> list[Rank]:
    return [rank for rank in sorted({card.rank for card in rulebook(rules).deck()}) if uses(rules, rank)]


def key(rules: Rules, ranks: Iterable[Rank]) -> str:
    """What the cards do whose face doesn't say."""
    special = [rank for rank in sorted(set(ranks)) if uses(rules, rank)]
    return " · ".join(f"{names.rank(rank)}: {names.alternatives(uses(rules, rank))}" for rank in special)


def that_bring_out(rules: Rules) -> str:
    """Such as "an Ace or a King". A wild card goes without saying."""
    book = rulebook(rules)
    ranks = [rank for rank in Rank if any(power.kind is Kind.OUT for power in book.powers(rank))]
    return names.alternatives(
        names.a_card(rank) for rank in ranks if rank is not Rank.JOKER or len(ranks) == 1
    )


@cached_by_locale
def faces(hand: tuple[Card, ...]) -> str:
    return " ".join(map(names.face, sorted(hand)))


@cached_by_locale
def in_text(rules: Rules, hand: tuple[Card, ...]) -> str:
    """All that the picture tells of a hand."""
    meanings = key(rules, (card.rank for card in hand))
    return _("Your cards: {cards}.", cards=faces(hand)) + (f" {meanings}." if meanings else "")
