"""The questions that a player has about the board, and every answer that each can have.

An answer is chosen from what the rulebook declares, so two rules can't each have their say on one question.
"""

from enum import Enum

from bot.wording.text.language import N_
from engine import Colour, Rank, Use
from engine.rulebook import Rulebook


class Question(Enum):
    """Its members are its answers, and their values are the sentences."""

    @classmethod
    def at(cls, book: Rulebook) -> "Question | None":
        """The answer at this table, or None where the question doesn't come up."""
        raise NotImplementedError


def has_card(book: Rulebook, *uses: Use) -> bool:
    return any(meaning.use in uses for rank in Rank for meaning in book.uses(rank))


class Aim(Question):
    ALONE = N_("**Aim:** be first to get your {marbles} marbles home.")
    AS_A_TEAM = N_("**Aim:** be the first team with all its marbles home, {marbles} each.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.AS_A_TEAM if book.rules.teams else cls.ALONE


class HeadStart(Question):
    ONE_OUT = N_("One is out from the start.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        first = Colour.ORANGE
        return cls.ONE_OUT if book.shape.out_place(first) in book.opening_places(first) else None


class Sides(Question):
    PAIRS = N_("**Teams:** partners sit opposite.")
    THREES = N_("**Teams:** every other seat if six play, or else pairs.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        if not book.rules.teams:
            return None
        return cls.THREES if len(book.side(Colour.ORANGE, book.shape.arms)) == 3 else cls.PAIRS


class Teamwork(Question):
    BRING_OUT = N_("You can bring a partner's marbles out, and move them once yours are home. No table talk!")
    ONCE_HOME = N_("Once your marbles are home, you move a partner's. No table talk!")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        if not book.rules.teams:
            return None
        return cls.BRING_OUT if book.brings_teammates_out else cls.ONCE_HOME


class Hits(Question):
    SEND_BACK = N_("**Hits:** land on an opponent to send it back to its starting circles.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.SEND_BACK


class OwnSide(Question):
    LAST_RESORT = N_("Hitting your own side is a last resort.")
    FREE = N_("You may hit your own side too.")
    NEVER = N_("You can't land on your own colour.")
    PARTNER_AS_LAST_RESORT = N_("You can't land on your own colour, and hitting a partner is a last resort.")
    PARTNER_FREELY = N_("You may hit a partner, but can't land on your own colour.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        if book.lands_on_own:
            return cls.FREE if book.free_hits else cls.LAST_RESORT
        if not book.rules.teams or (book.variant.always_bumps and not has_card(book, Use.SHARE, Use.SWEEP)):
            return cls.NEVER
        return cls.PARTNER_FREELY if book.free_hits else cls.PARTNER_AS_LAST_RESORT


class Bump(Question):
    OR_HIT = N_("But a partner goes to its home entry instead, unless your side holds that hole.")
    OR_NO_PLAY = N_(
        "Landing on a partner sends it to its home entry. You can't if your side holds that hole."
    )

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        if not (book.rules.teams and book.bumps):
            return None
        return cls.OR_NO_PLAY if book.variant.always_bumps else cls.OR_HIT


class StartHole(Question):
    OPEN = N_("**Start hole:** a marble there can be hit.")
    SAFE = N_("**Start hole:** a marble on its own start hole can't be hit.")
    BLOCKADE = N_("**Start hole:** a marble on its own start hole is a blockade, and can't be hit.")
    FRESH_BLOCKADE = N_("**Start hole:** a marble that has just come out is a blockade, and can't be hit.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        if book.start_blocks:
            return cls.FRESH_BLOCKADE if book.shape.has_fresh else cls.BLOCKADE
        return cls.SAFE if book.start_is_safe else cls.OPEN


class Passing(Question):
    ANY = N_("**Passing:** you may pass any marble on the track.")
    NOT_OWN = N_("**Passing:** you may pass any colour but your own.")
    NOT_BLOCKADES = N_("**Passing:** you may pass any marble on the track but a blockade.")
    NEITHER = N_("**Passing:** you can't pass a blockade or your own colour.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        if book.start_blocks:
            return cls.NOT_BLOCKADES if book.passes_own else cls.NEITHER
        return cls.ANY if book.passes_own else cls.NOT_OWN


class Home(Question):
    EXACT = N_("**Home:** turn in after one lap, by exact count, never jumping a marble there.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.EXACT


class Laps(Question):
    WAIT = N_("A marble that doesn't fit waits.")
    GO_ROUND = N_("A marble that doesn't fit goes round again.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.GO_ROUND if book.laps else cls.WAIT
