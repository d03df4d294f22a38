"""Why a hint's play is a good one, for somebody new to the game."""

from collections.abc import Mapping

from bot.wording.text import names
from bot.wording.text.language import N_, _, ngettext
from engine import Colour, Discard, Play
from engine.players import Advice, Reason

_SENTENCES = {
    Reason.NO_PLAY: N_("None of your cards can be played, so you have to discard one."),
    Reason.WINS: N_("It wins the game."),
    Reason.ONLY_PLAY: N_("It is your only play, and you must play when you can."),
    Reason.LAST_RESORT: N_("You have no ordinary play, and you must play while you have a last resort."),
    Reason.HITS: N_("It sends {marble} back to the starting circles."),
    Reason.REACHES_HOME: N_("It takes {marble} into the home line, where nobody can hit it."),
    Reason.SETS_UP_HOME: N_("From there your {kept} could take {marble} home next turn."),
    Reason.ENTERS_CENTRE: N_("The centre is a shortcut, though it takes an Ace to get out again."),
    Reason.LEAVES_CENTRE: N_("It takes {marble} out of the centre, close to home."),
    Reason.SETS_UP_FOUR: N_(
        "From there your {kept} could back {marble} up next turn and skip most of a lap."
    ),
    Reason.BRINGS_PARTNER_OUT: N_("It gives your partner a marble to move, and you only win together."),
    Reason.BRINGS_OUT: N_("It gives you a new marble to move."),
    Reason.ESCAPES: N_("An opponent could hit {marble} where it is, but not where it lands."),
    Reason.MOVES_DEEPER: N_("It moves {marble} deeper into the home line, which leaves more room behind it."),
    Reason.TAKES_AIM: N_("From there your {kept} could hit {marble} next turn, if it stays put."),
    Reason.STAYS_CLEAR: N_("As the board stands, no opponent can hit {marble} where it lands."),
    Reason.SAVES_CARD: N_("It saves your {kept} for later."),
    Reason.BEST_RATED: N_("The computer rates your chances best after this play."),
    Reason.MUST_FOLD: N_("None of your cards can be played, so you have to fold."),
    Reason.DECLINES_CENTRE: N_("Your only play is into the centre, and the computer would rather fold."),
    Reason.BUMPS_TEAMMATE: N_("It sends {marble} to the mouth of its home line."),
    Reason.GIVES_WAY_OUT: N_("It lets your teammate bring a marble out."),
    Reason.GIVES_WAY_HOME: N_("It could take your teammate's marble home."),
    Reason.GIVES_UNPLAYABLE: N_("You can't play it yourself as the board stands."),
    Reason.GIVES_SPARE: N_("The computer thinks that passing this card helps your side most."),
    Reason.ABOUT_EQUAL: N_("It is a close call: the next best play is about as good."),
    Reason.MUST_PASS: N_("No marble can use this roll, so you have to pass."),
    Reason.RATHER_PASSES: N_(
        "You don't have to hop or enter the centre, and the computer would rather pass."
    ),
    Reason.HOPS: N_("Hopping between star holes takes {marble} a long way towards home."),
    Reason.LANDS_ON_STAR: N_("It puts {marble} on a star hole, from where it can hop with a later roll."),
    Reason.ROLLS_INTO_CENTRE: N_("The centre is a shortcut, though it takes a roll of 1 to get out again."),
    Reason.ESCAPES_A_ROLL: N_("One roll could hit {marble} where it is, but not where it lands."),
    Reason.CLEAR_OF_A_ROLL: N_("As the board stands, no opponent can hit {marble} there with one roll."),
    Reason.DECLINES_JUMP: N_("You never have to jump, and the computer would rather not."),
    Reason.LAYS_IDLE_CARD: N_("You have no play, so you lay this card without effect instead of folding."),
}
_DISCARD_SENTENCES = {
    Reason.DECLINES_CENTRE: N_("Your only play is into the centre, and the computer would rather discard."),
    Reason.SAVES_CARD: N_("You have to discard, and this keeps your {kept} for later."),
    Reason.BEST_RATED: N_("You have to discard, and the computer would miss this card least."),
    Reason.ABOUT_EQUAL: N_("You have to discard, and another card would do about as well."),
}


def _marble_name(advice: Advice, players: Mapping[Colour, str]) -> str:
    """With its owner, unless the play's own label leaves no doubt whose it is."""
    action, marble = advice.action, advice.marble
    if marble is None:
        return ""
    if isinstance(action, Play) and all(step.colour == marble.colour for step in action.steps):
        return _("marble {number}", number=marble.number)
    if marble.colour in players:
        return _("{name}'s marble {number}", name=names.escaped(players[marble.colour]), number=marble.number)
    return _("{colour}'s marble {number}", colour=names.colour(marble.colour), number=marble.number)


def hint_reason(advice: Advice, players: Mapping[Colour, str] | None = None) -> str:
    """One short sentence, to follow the play's own label. `players` are their names, as on the buttons."""
    marble = _marble_name(advice, players or {})
    match advice.reason:
        case Reason.BACKS_TOWARDS_HOME:
            return ngettext(
                "Backing up towards the home line saves {count} step round the board.",
                "Backing up towards the home line saves {count} steps round the board.",
                advice.steps,
            )
        case Reason.SWAPS_AHEAD:
            return ngettext(
                "The swap puts {marble} nearer home by {count} step.",
                "The swap puts {marble} nearer home by {count} steps.",
                advice.steps,
                marble=marble,
            )
        case Reason.ADVANCES:
            return ngettext(
                "It takes {marble} nearer home by {count} step.",
                "It takes {marble} nearer home by {count} steps.",
                advice.steps,
                marble=marble,
            )
    sentences = _SENTENCES | _DISCARD_SENTENCES if isinstance(advice.action, Discard) else _SENTENCES
    return _(sentences[advice.reason], marble=marble, kept=names.rank(advice.kept) if advice.kept else "")
