"""A newcomer's tip, in one line. None shows a card's face, which only a hand does."""

from bot.tables.learning import tips
from bot.wording.game import cards
from bot.wording.rules_page.card_statements import saving_the_lap
from bot.wording.text import names
from bot.wording.text.language import N_, _
from data.records import Seat, Table, Tip
from engine import Rules
from engine.house_rules import rulebook

_IN_ANY_GAME = {
    Tip.HIT: N_("Land exactly on an opponent's marble, and it has to start all over again."),
    Tip.OWN_HIT: N_("You must move if you can, even when that sends back one of your own side's marbles."),
    Tip.FOR_PARTNER: N_(
        "Your marbles are all home, so your turns now move your partner's. You win together."
    ),
    Tip.HOP: N_("A marble that starts its move on a star may hop from star to star, one step each."),
    Tip.ROLL_AGAIN: N_("A 6 earns another roll, whether or not you can use it."),
    Tip.SWAP: N_("A swap makes one of your marbles change places with another player's."),
    Tip.SPLIT: N_("Some cards can be shared between marbles. Tap the card, and I'll ask how far each goes."),
    Tip.SWEEP: N_("A card that sweeps sends back every marble that it passes, even your own."),
    Tip.JUMP: N_("A jump takes your marble straight onto another, however far away it is."),
    Tip.BUMP: N_("Landing on your partner helps them: their marble goes straight to the door of its home."),
    Tip.FOLD: N_("If no card can be played, your whole hand goes, and you sit out until the next deal."),
    Tip.EXCHANGE: N_("After each deal, partners pass each other one card. Give one that they can use."),
    Tip.BLOCKED_START: N_("A marble that has just come out blocks the track: nobody can pass it or hit it."),
    Tip.NO_PASSING: N_("Your marbles can't overtake each other, so keep the front one moving."),
    Tip.ALWAYS: N_(
        "**Always do this for me** lets me take turns like this one for you. Your preferences can undo it."
    ),
}


def _aim(table: Table, seat: Seat) -> str:
    partners = [names.player(table.seat(each)) for each in table.dealt.position.side(seat.colour)[1:]]
    if not partners:
        return _("Be the first to get all your marbles round the board and home.")
    return _(
        "Get all your marbles round the board and home. You win together with {partners}.",
        partners=names.listed(partners),
    )


def coming_out(rules: Rules) -> str:
    if rules.variant.has_die:
        return _("A marble can't move until it is out, and only a 1 or a 6 brings it out.")
    return _(
        "A marble can't move until it is out, and that takes {cards}.", cards=cards.that_bring_out(rules)
    )


def backward(rules: Rules) -> str:
    return _(
        "You can go backwards with {cards}. Just after coming out, that saves nearly a whole lap.",
        cards=saving_the_lap(rulebook(rules)),
    )


def centre(rules: Rules) -> str:
    if rules.variant.has_die:
        return _("The centre is a shortcut that you may take. Only a 1 gets you out again.")
    return _("The centre is a shortcut that you may take. Only an Ace gets you out again, near your home.")


def exact_home(rules: Rules) -> str:
    if rulebook(rules).laps:
        return _("Home takes an exact count. With too many steps, the marble goes past and round again.")
    return _("Home takes an exact count: a marble can't go too far, or jump over another in there.")


_BY_THE_RULES = {
    Tip.COMING_OUT: coming_out,
    Tip.BACKWARD: backward,
    Tip.CENTRE: centre,
    Tip.EXACT_HOME: exact_home,
}


def rule(tip: Tip, rules: Rules) -> str:
    return _BY_THE_RULES[tip](rules) if tip in _BY_THE_RULES else _(_IN_ANY_GAME[tip])


def _others_turns(table: Table) -> str:
    move = table.recent[-1].move
    name, rank = names.escaped(names.short_names(table)[move.colour]), move.card.rank
    if move.card.is_roll:
        return _(
            "A line like “{name}: {roll}” says what that player rolled. The picture shows the move.",
            name=name,
            roll=int(rank),
        )
    return _(
        "A line like “{name}: {card}” says which card that player laid. The picture shows the move.",
        name=name,
        card=names.short(rank),
    )


def sentence(tip: Tip, table: Table, seat: Seat) -> str:
    if tip is Tip.AIM:
        return _aim(table, seat)
    if tip is Tip.OTHERS_TURNS:
        return _others_turns(table)
    if tip is Tip.GAME_NAME:
        return _(
            "This game is called {game}, to tell it from your others. **More** has help, and turns tips off.",
            game=names.of_game(table),
        )
    return rule(tip, table.dealt.position.rules)


def line(table: Table, seat: Seat) -> str | None:
    tip = tips.showing(table, seat)
    return f"🎓 {sentence(tip, table, seat)}" if tip else None
