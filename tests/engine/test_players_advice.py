import random
from itertools import islice

import pytest

from engine import Colour, Kind, Marble, Play, Rank, legal_plays
from engine.board import at_home
from engine.notation import write_action
from engine.players import NOISE, Level, Reason, advise, chances, choose
from engine.players.advice import explain
from engine.players.outcomes import ranks_kept
from tests.engine.test_players import TABLES, WAITING, orange_view, turns

FIRST, BLUE_FIRST = Marble(Colour.ORANGE, 1), Marble(Colour.BLUE, 1)
THREE_HOME = ["home4", "home3", "home2"]
TEAMS = {"green": WAITING, "yellow": WAITING}


def alone(place):
    return [place, *WAITING[:3]]


@pytest.mark.parametrize(
    ("view", "card", "target", "expected"),
    [
        (orange_view("9 Q", WAITING), "9", None, (Reason.NO_PLAY,)),
        (orange_view("2 4", [53, *THREE_HOME]), "2", "home1", (Reason.WINS,)),
        (orange_view("9", alone(3)), "9", 12, (Reason.ONLY_PLAY,)),
        (orange_view("2 A", [53, 54, "home1", "home2"]), "2", "home4", (Reason.MOVES_DEEPER,)),
        (orange_view("K", alone(0), alone(28), **TEAMS), "K", 0, (Reason.LAST_RESORT,)),
        (orange_view("9 2", alone(3), alone(12)), "9", 12, (Reason.HITS, BLUE_FIRST)),
        (orange_view("5 2", alone(52)), "5", "home3", (Reason.REACHES_HOME, FIRST)),
        (orange_view("4 5", alone(0)), "4", 52, (Reason.SETS_UP_HOME, FIRST, Rank.FIVE)),
        (orange_view("4 Q", alone(0)), "4", 52, (Reason.BACKS_TOWARDS_HOME, FIRST, None, 52)),
        (
            orange_view("J", alone(3), alone(30), rules={"jack_swaps": True}),
            "J",
            30,
            (Reason.SWAPS_AHEAD, FIRST, None, 27),
        ),
        (orange_view("A", alone(5)), "A", "centre", (Reason.ENTERS_CENTRE, FIRST)),
        (orange_view("A", alone("centre")), "A", 47, (Reason.LEAVES_CENTRE, FIRST)),
        (orange_view("A K 4", WAITING), "K", 0, (Reason.SETS_UP_FOUR, FIRST, Rank.FOUR)),
        (orange_view("K", WAITING, **TEAMS), "K", 28, (Reason.BRINGS_PARTNER_OUT, BLUE_FIRST)),
        (orange_view("K", WAITING, **TEAMS), "K", 0, (Reason.BRINGS_OUT, FIRST)),
        (orange_view("9 2", alone(35), alone(30)), "9", 44, (Reason.ESCAPES, FIRST)),
        (orange_view("9 2", alone(35), alone(30)), "2", 37, (Reason.ADVANCES, FIRST, None, 2)),
        (orange_view("9 2", alone(3), alone(14)), "2", 5, (Reason.TAKES_AIM, BLUE_FIRST, Rank.NINE)),
        (orange_view("K 2", alone(35), alone(30)), "2", 37, (Reason.SAVES_CARD, None, Rank.KING)),
        (orange_view("4 2", alone(36), alone(30)), "4", 32, (Reason.BEST_RATED,)),
        # Backing from 3 passes no entry, and 55 has a whole lap ahead.
        (orange_view("4 2", alone(3)), "4", 55, (Reason.STAYS_CLEAR,)),
        # A King in an unseen hand would land on Blue's start hole.
        (orange_view("8 2", alone(20)), "8", 28, (Reason.ADVANCES,)),
    ],
)
def test_the_reason_given_for_a_play(view, card, target, expected):
    action = next(a for a in view.actions if a.rank.symbol == card and write_action(a).get("to") == target)
    assert explain(view, action)[1 : 1 + len(expected)] == expected


@pytest.mark.parametrize(("rules", "players"), [TABLES[0], TABLES[3], TABLES[6]])
def test_advice_in_real_games_is_the_experts_choice_and_true(rules, players):
    reasons = set()
    for game in islice(turns(rules, players, seed=4), 0, 300, 2):
        view = game.turn_view
        action, reason, marble, kept, steps, _ = advise(view)
        assert action == choose(Level.EXPERT, view, random.Random())
        reasons.add(reason)
        if not isinstance(action, Play):
            assert not view.plays
            continue
        before, after = view.position, view.position.after(action.steps)
        if kept:
            assert view.ranks.count(kept) > (kept is action.rank)
        if steps:
            was, now = (rules.board.progress(marble.colour, each.place(marble)) for each in (before, after))
            assert now - was == steps
        if reason is Reason.HITS:
            assert marble.colour not in before.side(view.colour)
            assert marble in before.occupants().values() and marble not in after.occupants().values()
        if reason in (Reason.ESCAPES, Reason.STAYS_CLEAR):
            for rival in set(after.colours) - set(after.side(view.colour)):
                replies = legal_plays(after, rival, Rank)
                assert all(step.hit != marble for play in replies for step in play.steps)
    assert {Reason.HITS, Reason.ESCAPES, Reason.SETS_UP_HOME} <= reasons


def facts(view, action):
    """What an action does, worked out from the positions alone."""
    steps = action.steps if isinstance(action, Play) else ()
    after, side = view.position.after(steps), view.position.side(view.colour)
    rivals = set(after.colours) - set(side)
    exposed = {s.hit for rival in rivals for play in legal_plays(after, rival, Rank) for s in play.steps}
    ours = [step for step in steps if step.colour in side]
    return exposed, {
        Reason.WINS: after.has_won(view.colour),
        Reason.HITS: any(step.hit and step.hit.colour in rivals for step in steps),
        Reason.REACHES_HOME: any(at_home(step.target) and not at_home(step.origin) for step in ours),
        Reason.MOVES_DEEPER: any(at_home(step.target) and at_home(step.origin) for step in ours),
        Reason.BRINGS_OUT: any(step.kind is Kind.OUT and step.colour == view.colour for step in ours),
        Reason.STAYS_CLEAR: any(step.marble not in exposed for step in ours),
    }


def test_a_play_gets_its_real_reason_and_first_one_that_the_next_best_lacks():
    reasons = set()
    for game in islice(turns(*TABLES[0], seed=5), 0, 500, 2):
        view = game.turn_view
        action, reason, marble, kept, _, runner_up = advise(view)
        if runner_up is None:
            assert len(view.actions) == 1 or reason is Reason.WINS
            continue
        reasons.add(reason)
        rated = dict(zip(view.actions, chances(view), strict=True))
        if reason is not Reason.WINS:
            assert sorted([rated[runner_up], rated[action]]) == sorted(rated.values())[-2:]
            assert runner_up != action
        (exposed, ours), (_, theirs) = facts(view, action), facts(view, runner_up)
        if reason in ours:
            assert ours[reason]
        if ours[Reason.HITS] and not theirs[Reason.HITS]:
            assert reason in (Reason.HITS, Reason.WINS)
        if any(is_true for fact, is_true in ours.items() if fact is not Reason.STAYS_CLEAR):
            assert reason not in (Reason.STAYS_CLEAR, Reason.SAVES_CARD, Reason.ADVANCES)
        if reason is Reason.ESCAPES:
            assert marble not in exposed
        if reason is Reason.SAVES_CARD:
            assert kept in ranks_kept(view, action)
        if reason in (Reason.ABOUT_EQUAL, Reason.BEST_RATED):
            assert not any(ours.values())
            assert (rated[action] - rated[runner_up] < NOISE) == (reason is Reason.ABOUT_EQUAL)
    assert {Reason.HITS, Reason.ESCAPES, Reason.REACHES_HOME, Reason.ABOUT_EQUAL} <= reasons


def test_going_home_is_the_reason_though_the_next_best_goes_home_too():
    advice = advise(orange_view("5 6", alone(52)))
    assert {advice.action.rank, advice.runner_up.rank} == {Rank.FIVE, Rank.SIX}
    assert advice.reason is Reason.REACHES_HOME
