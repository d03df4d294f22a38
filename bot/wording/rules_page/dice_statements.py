"""The questions that come up only in a game with a die, and every answer that each can have."""

from bot.wording.rules_page.statements import Question
from bot.wording.text.language import N_
from engine import Shortcut
from engine.rulebook import Rulebook


class FirstPlayer(Question):
    HIGHEST_ROLL = N_("**Start:** everyone rolls, and the highest goes first.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.HIGHEST_ROLL


class Turn(Question):
    ONE_ROLL = N_("**A turn:** I roll the die for you, and one marble goes forward that many holes.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.ONE_ROLL


class RollingAgain(Question):
    AFTER_A_SIX = N_("A 6 earns another roll, whether or not you can use it.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.AFTER_A_SIX


class RollingOut(Question):
    ONE_OR_SIX = N_("**Coming out:** a 1 or a 6 can put a marble on its start hole instead.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.ONE_OR_SIX


class StarHoles(Question):
    HOP = N_(
        "**Star holes:** a marble that begins its move on one may hop clockwise from star to star, "
        "a step each, and go on along the track."
    )

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return None if book.rules.shortcut is Shortcut.OFF else cls.HOP


class HopLimits(Question):
    HOME_AND_OWN = N_("It can't hop beyond the last star before its home, nor over or onto its own colour.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.HOME_AND_OWN if StarHoles.at(book) else None


class RollingIn(Question):
    BY_COUNT = N_("**Centre:** one step on from any star hole on your way, by exact count.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.BY_COUNT if StarHoles.at(book) else None


class LeavingTheCentre(Question):
    BY_A_ONE = N_("Only a 1 takes you out, to any star hole. You can be hit in the centre too.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.BY_A_ONE if RollingIn.at(book) else None


class NoMove(Question):
    PASS = N_("**You must move if you can,** or else the turn passes.")

    @classmethod
    def at(cls, book: Rulebook) -> Question:
        return cls.PASS


class Shortcuts(Question):
    NEVER_FORCED = N_("You never have to hop or to enter the centre.")

    @classmethod
    def at(cls, book: Rulebook) -> Question | None:
        return cls.NEVER_FORCED if StarHoles.at(book) else None
