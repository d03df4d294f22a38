"""Why a hint's play is a good one, for somebody new to the game."""

from engine import Play
from engine.players import Advice, Reason

_SENTENCES = {
    Reason.NO_PLAY: "None of your cards can be played, so you have to discard one.",
    Reason.WINS: "It wins the game.",
    Reason.ONLY_PLAY: "It is your only play, and you must play when you can.",
    Reason.LAST_RESORT: "You have no ordinary play, and you can't discard while you have a last resort.",
    Reason.HITS: "It sends {marble} back to the starting circles.",
    Reason.REACHES_HOME: "It takes {marble} into the home line, where nobody can hit it.",
    Reason.SETS_UP_HOME: "From there your {kept} could take {marble} home next turn.",
    Reason.BACKS_TOWARDS_HOME: "Backing up towards the home line saves {steps} round the board.",
    Reason.SWAPS_AHEAD: "The swap puts {marble} nearer home by {steps}.",
    Reason.ENTERS_CENTRE: "The centre is a shortcut, though it takes an Ace to get out again.",
    Reason.LEAVES_CENTRE: "It takes {marble} out of the centre, close to home.",
    Reason.SETS_UP_FOUR: "From there your {kept} could back {marble} up next turn and skip most of a lap.",
    Reason.BRINGS_PARTNER_OUT: "It gives your partner a marble to move, and you only win together.",
    Reason.BRINGS_OUT: "It gives you a new marble to move.",
    Reason.ESCAPES: "An opponent could hit {marble} where it is, but not where it lands.",
    Reason.MOVES_DEEPER: "It moves {marble} deeper into the home line, which leaves more room behind it.",
    Reason.TAKES_AIM: "From there your {kept} could hit {marble} next turn, if it stays put.",
    Reason.STAYS_CLEAR: "As the board stands, no opponent can hit {marble} where it lands.",
    Reason.SAVES_CARD: "It saves your {kept} for later.",
    Reason.ADVANCES: "It takes {marble} nearer home by {steps}.",
    Reason.BEST_RATED: "The computer rates your chances best after this play.",
}


def _marble_name(advice: Advice) -> str:
    """With its colour, unless the play's own label leaves no doubt whose it is."""
    action, marble = advice.action, advice.marble
    if marble is None:
        return ""
    if isinstance(action, Play) and all(step.colour == marble.colour for step in action.steps):
        return f"marble {marble.number}"
    return f"{marble.colour.label}'s marble {marble.number}"


def hint_reason(advice: Advice) -> str:
    """One short sentence, to follow the play's own label."""
    return _SENTENCES[advice.reason].format(
        marble=_marble_name(advice),
        kept=advice.kept.label if advice.kept else "",
        steps=f"{advice.steps} step{'' if advice.steps == 1 else 's'}",
    )
