"""The answer to each question of the dice game's rules page, found by playing."""

from dataclasses import replace
from random import Random

from bot.wording.rules_page import dice_statements as die
from engine import CENTRE, DIE, Discard, Game, Kind, Rank, SeatView
from engine.cards import shuffler
from engine.legal import any_compulsory
from tests.bot.wording.trials import FALSE, ME, THREE, TWO, Trials, one_of


class DiceTrials(Trials):
    def __init__(self, rules):
        super().__init__(rules)
        self.ranks, self.stars = [face.rank for face in DIE], self.shape.corners

    def _play_some_deals(self):
        return None, [], []

    def _ways_of_sharing(self):
        return {}

    def targets(self, rank, mine, **others):
        return {play.steps[0].target for play in self.plays([rank], mine, **others)}

    def alone(self, hole):
        """My other marble is home, so that none can come out."""
        position = self.position([])
        return position._replace(marbles=((hole, self.shape.last_home), *position.marbles[1:]))

    def may_pass(self, roll, hole):
        return Discard(Rank(roll)) in SeatView(self.alone(hole), ME, (DIE[roll - 1],)).actions

    def firstplayer(self):
        deals = [Game.deal(self.rules, self.shape.colours, shuffler(Random(seed))) for seed in range(8)]
        won = (
            len(cuts[0]) == self.shape.arms
            and [colour for colour, face in cuts[-1] if face >= dict(cuts[-1])[game.turn]] == [game.turn]
            for game, cuts in deals
        )
        return one_of((die.FirstPlayer.HIGHEST_ROLL, all(won)))

    def turn(self):
        start = self.stars[0] + 1
        forward = all(self.targets(rank, [start]) - {CENTRE} == {start + rank} for rank in self.ranks)
        return one_of((die.Turn.ONE_ROLL, forward and self.game.turn_view.roll in range(1, 7)))

    def rollingagain(self):
        again = set()
        for face in DIE:
            for hole in (1, CENTRE):
                position = self.alone(hole)
                hands = ((face,), *[()] * (self.shape.arms - 1))
                game = replace(self.game, position=position, turn=ME, hands=hands)
                after, move = game.apply(game.turn_view.actions[0], self.shuffle)
                if after.turn == ME and not after.over:
                    again.add((face.rank, move.play is not None))
        return one_of((die.RollingAgain.AFTER_A_SIX, again == {(Rank.SIX, True), (Rank.SIX, False)}))

    def rollingout(self):
        ways = {(play.rank, play.steps[0].target) for play in self.of_kind(Kind.OUT, [])}
        start = self.shape.start_hole(ME)
        return one_of((die.RollingOut.ONE_OR_SIX, ways == {(1, start), (6, start)}))

    def starholes(self):
        first, second, third = self.stars[:3]
        from_a_star, through_one = (self.targets(TWO, [hole]) - {CENTRE} for hole in (first, first - 1))
        hops = from_a_star == {first + 2, second + 1, third} and through_one == {first + 1}
        return one_of((None, from_a_star == {first + 2}), (die.StarHoles.HOP, hops))

    def hoplimits(self):
        if not self.starholes():
            return None
        first, second, last = self.stars[0], self.stars[1], self.stars[-1]
        stops = self.targets(TWO, [last]) == {last + 2}
        blocked = all(self.targets(r, [first, second]) <= {first + r, CENTRE} for r in (Rank.ACE, TWO))
        over_a_rival = self.stars[2] in self.targets(TWO, [first], rival=[second])
        return one_of((die.HopLimits.HOME_AND_OWN, stops and blocked and over_a_rival))

    def rollingin(self):
        ways = [{r for r in self.ranks if CENTRE in self.targets(r, [star - 2])} for star in self.stars]
        by_hopping = CENTRE in self.targets(TWO, [self.stars[0]])
        exact = by_hopping and all(ranks == {THREE} for ranks in ways)
        return one_of((None, not any(ways)), (die.RollingIn.BY_COUNT, exact))

    def leavingthecentre(self):
        if not self.rollingin():
            return None
        ways = {(play.rank, play.steps[0].target) for play in self.plays(self.ranks, [CENTRE])}
        hit = any(play.hits for play in self.plays([Rank.ACE], [self.stars[0]], rival=[CENTRE]))
        return one_of((die.LeavingTheCentre.BY_A_ONE, hit and ways == {(1, star) for star in self.stars}))

    def nomove(self):
        return one_of((die.NoMove.PASS, self.may_pass(6, CENTRE) and not self.may_pass(2, 1)))

    def shortcuts(self):
        star = self.stars[0]
        plays = self.plays([Rank.ACE], [star, star + 1])
        if not plays:
            return None
        if {play.steps[0].kind for play in plays} != {Kind.HOP, Kind.ENTER_CENTRE}:
            return FALSE
        return one_of((die.Shortcuts.NEVER_FORCED, not any_compulsory(plays)))
