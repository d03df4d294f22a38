"""The questions that come up only in a game with cards, and every answer that each can have."""

from bot.tables.play import turns
from bot.wording.rules_page.statements import Bump, OwnSide, Question, has_card
from bot.wording.text import names
from bot.wording.text.language import N_
from engine import Kind, Meaning, Rank, Shortcut, Use
from engine.card_meanings import ANY
from engine.rulebook import Rulebook


def saving_the_lap(book: Rulebook) -> str:
    """The cards that go back from the start hole as far as the home entry."""
    ranks = [
        rank
        for rank in Rank
        if ANY not in book.meanings(rank)
        and any(use is Use.BACKWARD and steps >= book.shape.entry for use, steps in book.uses(rank))
    ]
    return names.alternatives(map(names.a_card, ranks)) if ranks else ""


def _backs_out(book: Rulebook) -> bool:
    return any(power.kind is Kind.BACK_OUT for rank in Rank for power in book.powers(rank))


class Deal(Question):
    DRAW = N_("**Deal:** you hold {hands} cards, and get a new one after each turn.")
    DRAW_BY_HAND = N_("**Deal:** {hands} cards. Tap Draw before the next card is laid, or play one short.")
    ROUNDS = N_("**Deal:** hands of {hands} cards in turn, with no drawing.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        if not book.draws():
            return cls.ROUNDS
        return cls.DRAW_BY_HAND if turns.draws_by_hand(book.rules) else cls.DRAW


class Exchange(Question):
    ONE_CARD = N_("**Exchange:** after each deal, pass a partner one card, face down.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.ONE_CARD if book.exchanges() else None


class ComingOut(Question):
    BY_CARD = N_("**Coming out:** play {bringing_out} to put a marble on its start hole.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.BY_CARD


class EachCard(Question):
    KEY = N_("**Cards:** a number moves that far. {key}.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.KEY


class Split(Question):
    TWO_MARBLES = N_("- {split}: two of your marbles share the steps, forward.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.TWO_MARBLES if has_card(book, Use.SPLIT) else None


class Share(Question):
    ANY_MARBLES = N_("- {share}: one or more of your marbles share the steps, forward.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.ANY_MARBLES if has_card(book, Use.SHARE) else None


class Sweep(Question):
    HITS_ALL = N_("- {sweep}: one or more of your marbles share the steps, and hit all that they pass.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.HITS_ALL if has_card(book, Use.SWEEP) else None


class Swap(Question):
    ANY_TWO = N_("- {swap}: your marble and another colour's change places on the track.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.ANY_TWO if has_card(book, Use.SWAP) else None


class SwapOnStart(Question):
    NOT_FROM_START = N_("Neither may be on its own start hole.")
    NO_BLOCKADE = N_("Neither may be a blockade.")
    OWN_BLOCKADE = N_("Only yours may be a blockade.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        if not Swap.at(book):
            return None
        if book.start_blocks:
            return cls.NO_BLOCKADE if book.start_is_safe else cls.OWN_BLOCKADE
        return cls.NOT_FROM_START if book.start_is_safe else None


class Hit(Question):
    OPPONENT = N_("- {hit}: your marble, out or not, goes straight onto an opponent on the track.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.OPPONENT if has_card(book, Use.HIT) else None


class Jump(Question):
    OPPONENT = N_("- {jump}: your marble, out or not, goes onto an opponent on the track. Never forced.")
    PARTNER_TOO = N_(
        "- {jump}: your marble, out or not, goes onto another colour on the track. Never forced."
    )

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        if not has_card(book, Use.JUMP):
            return None
        return cls.PARTNER_TOO if Bump.at(book) else cls.OPPONENT


class SharedBump(Question):
    NEVER = N_("Shared steps always hit.")
    IN_A_SPLIT = N_("A share or a sweep hits it instead.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        shares = has_card(book, Use.SHARE, Use.SWEEP)
        if Bump.at(book) is Bump.OR_NO_PLAY:
            return cls.IN_A_SPLIT if shares else None
        return cls.NEVER if Bump.at(book) and (shares or Split.at(book)) else None


class SavingTheLap(Question):
    BACKWARDS = N_("Going back from your start hole with {going_back} saves the lap.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.BACKWARDS if saving_the_lap(book) else None


class BackingOut(Question):
    LAST_RESORT = N_("Backing out of home with {backing_out} is a last resort.")
    NEVER = N_("No marble leaves home.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.LAST_RESORT if _backs_out(book) else cls.NEVER


class JokerAtHome(Question):
    STAYS = N_("A Joker can't do that.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        as_a_four = Meaning(Use.BACKWARD, 4) in book.uses(Rank.JOKER)
        return cls.STAYS if as_a_four and BackingOut.at(book) is BackingOut.LAST_RESORT else None


class IntoTheCentre(Question):
    BY_ACE = N_("**Centre:** from an inner corner, an Ace may go in, if you wish.")
    BY_COUNT = N_("**Centre:** one step on from an inner corner, by exact count, if you wish.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return {Shortcut.ACE: cls.BY_ACE, Shortcut.EXACT: cls.BY_COUNT}.get(book.rules.shortcut)


class OutOfTheCentre(Question):
    BY_ACE = N_("Only an Ace takes you out, to the last corner before home. You can be hit there.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.BY_ACE if IntoTheCentre.at(book) else None


class NoPlay(Question):
    DISCARD = N_("**You must play if you can,** or else discard.")
    FOLD = N_("**You must play if you can,** or else fold your whole hand.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.DISCARD if book.draws() else cls.FOLD


class IdleCard(Question):
    LAID_ALONE = N_("If you have {idle_card} and a marble on the track, you lose only that card.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.LAID_ALONE if book.variant.idle_card else None


class LastResort(Question):
    FORCED = N_("A last resort is only for when nothing else plays, and is then forced.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        hurts = OwnSide.at(book) in (OwnSide.LAST_RESORT, OwnSide.PARTNER_AS_LAST_RESORT)
        return cls.FORCED if hurts or BackingOut.at(book) is BackingOut.LAST_RESORT else None
