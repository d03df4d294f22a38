"""The answer to each question of the rules page, found by playing and never from a rulebook's facts."""

from dataclasses import replace
from random import Random

from bot.wording.rules_page import card_statements as card
from bot.wording.rules_page import statements as board
from engine import CENTRE, HOME1, START, Card, Colour, Discard, Fold, Game, Kind, Position, Rank, SeatView
from engine.cards import shuffler
from engine.legal import any_compulsory, legal_plays, possible_plays

ME, RIVAL = Colour.ORANGE, Colour.GREEN
TWO, THREE = Rank.TWO, Rank.THREE
"""Every table that is tried leaves these two cards plain."""
FALSE = "no answer is true"


def one_of(*answers):
    """The first answer whose evidence holds."""
    return next((answer for answer, holds in answers if holds), FALSE)


class Trials:
    """Each method named for a question gives its true answer at one table, with every seat taken."""

    def __init__(self, rules):
        self.rules, self.shape, self.shuffle = rules, rules.shape, shuffler(Random(1))
        self.game, _ = Game.deal(rules, rules.board.colours, self.shuffle)
        self.side = self.game.position.side(ME)
        self.partner = self.side[1] if rules.teams else None
        self.entry = self.shape.home_entry(ME)
        self.ranks = sorted({each.rank for each in sum(self.game.hands, self.game.deck)})
        self.rivals_start, self.just_out = self.shape.start_hole(RIVAL), self.shape.out_place(RIVAL)
        self.deal, self.hands, self.gifts = self._play_some_deals()
        self.shared = self._ways_of_sharing()

    def _play_some_deals(self):
        game, sizes, gifts = self.game, [], []
        while len(sizes) < 6:
            if game.deal_number == len(sizes):
                sizes.append(len(game.hands[game.turn]))
                gifts.append(bool(game.to_give))
            for colour in game.to_give:
                game = game.give(colour, game.hands[colour][0].rank)
            player = game.turn
            game, _ = game.apply(game.turn_view.actions[-1], self.shuffle)
            if game.may_draw:
                return card.Deal.DRAW_BY_HAND, sizes, gifts
            if game.turns_played == 1 and len(game.hands[player]) == sizes[0]:
                return card.Deal.DRAW, sizes, gifts
            game = replace(game, position=self.game.position)
        return card.Deal.ROUNDS, sizes, gifts

    def _ways_of_sharing(self):
        """For each card and count that two marbles can share, what kinds of sharing it is seen to be."""
        pair = {(p.rank, steps_of(p)) for p in self.plays(self.ranks, [1, 30]) if p.is_split}
        passing = self.plays(self.ranks, [1], rival=[2])
        sweeps = {(p.rank, steps_of(p)) for p in passing if p.steps[-1].kind is Kind.SWEPT}
        trio = [p for p in self.plays(self.ranks, [1, 20, 30], rival=[2]) if len(p.moves) == 3]
        shares = {(p.rank, steps_of(p)) for p in trio if len(p.steps[0].path) > 1 and not p.hits}
        return {"split": pair - sweeps - shares, "share": shares, "sweep": sweeps}

    def position(self, mine, rival=(), partner=()):
        places = {ME: mine, RIVAL: rival, self.partner: partner}
        return Position(self.rules, tuple((*places.get(c, ()), START) for c in self.shape.colours))

    def plays(self, ranks, mine, **others):
        """What the cards could do that begins with my first marble."""
        found = possible_plays(self.position(mine, **others), ME, ranks)
        return [play for play in found if play.steps[0].marble == (ME, 1)]

    def of_kind(self, kind, mine, **others):
        return [play for play in self.plays(self.ranks, mine, **others) if play.steps[0].kind is kind]

    def actions(self, position, *ranks):
        return SeatView(position, ME, tuple(Card(rank, 0) for rank in ranks)).actions

    def beside_an_ordinary_play(self, play, mine, **others):
        if play is None:
            return "never"
        legal = legal_plays(self.position([*mine, 21], **others), ME, [play.rank, THREE])
        return "free" if any(each.hits for each in legal) else "last"

    def a_hit(self, ranks, mine, **others):
        plays = self.plays(ranks, mine, **others)
        return next((play for play in plays if any(hit.colour in self.side for hit in play.hits)), None)

    def aim(self):
        home = tuple(HOME1 + n for n in range(len(self.game.position.marbles[ME])))
        alone, together = (
            Position(self.rules, tuple(home if c in done else (START,) for c in self.shape.colours))
            for done in ([ME], self.side)
        )
        return one_of((board.Aim.ALONE, alone.winners), (board.Aim.AS_A_TEAM, together.winners))

    def headstart(self):
        out = [place for place in self.game.position.marbles[ME] if place != START]
        return one_of((None, not out), (board.HeadStart.ONE_OUT, len(out) == 1))

    def sides(self):
        known = {(0,): None, (0, self.shape.arms // 2): board.Sides.PAIRS, (0, 2, 4): board.Sides.THREES}
        return known[self.side]

    def teamwork(self):
        if not self.partner:
            return None
        waiting = self.position([], partner=[30])
        finished = waiting._replace(marbles=((HOME1,), *waiting.marbles[1:]))
        before, after = (
            {p.steps[0].colour for p in legal_plays(each, ME, ranks)}
            for each, ranks in ((waiting, self.ranks), (finished, [TWO]))
        )
        if after != {self.partner}:
            return FALSE
        return board.Teamwork.BRING_OUT if self.partner in before else board.Teamwork.ONCE_HOME

    def hits(self):
        [play] = self.plays([TWO], [1], rival=[3])
        left = self.position([1], rival=[3]).after(play.steps).marbles[RIVAL]
        return one_of((board.Hits.SEND_BACK, set(left) == {START}))

    def ownside(self):
        own = self.beside_an_ordinary_play(self.a_hit([TWO], [1, 3]), [1, 3])
        partner = "never"
        if self.partner:
            # With the entry taken there is no bump, and only a share can hit where a bump is a must.
            friends = [2, 3, self.shape.home_entry(self.partner)]
            hit = self.a_hit(self.ranks, [1, 10], partner=friends)
            partner = self.beside_an_ordinary_play(hit, [1, 10], partner=friends)
        may_differ = not self.partner or self.bump() is board.Bump.OR_NO_PLAY
        return one_of(
            (board.OwnSide.FREE, own == "free" and (may_differ or partner == own)),
            (board.OwnSide.LAST_RESORT, own == "last" and (may_differ or partner == own)),
            (board.OwnSide.NEVER, own == partner == "never"),
            (board.OwnSide.PARTNER_FREELY, (own, partner) == ("never", "free")),
            (board.OwnSide.PARTNER_AS_LAST_RESORT, (own, partner) == ("never", "last")),
        )

    def bump(self):
        if not self.partner or not self.plays([TWO], [1], partner=[3])[0].is_bump:
            return None
        entry = self.shape.home_entry(self.partner)
        if self.plays([TWO], [1], partner=[3])[0].steps[1].target != entry:
            return FALSE
        blocked = self.plays([TWO], [1], partner=[3, entry])
        return one_of((board.Bump.OR_NO_PLAY, not blocked), (board.Bump.OR_HIT, blocked and blocked[0].hits))

    def sharedbump(self):
        if not self.bump():
            return None
        shared = [p for p in self.plays(self.ranks, [1, 30], partner=[2]) if p.is_split]
        landings = [p for p in shared if p.steps[0].target == 2]
        if not any(p.steps[0].hit for p in landings):
            return None
        return card.SharedBump.NEVER if self.bump() is board.Bump.OR_HIT else card.SharedBump.IN_A_SPLIT

    def starthole(self):
        before = [self.rivals_start - 2]
        hit, passed = (self.plays([rank], before, rival=[self.just_out]) for rank in (TWO, THREE))
        hit_on_return = self.plays([TWO], before, rival=[self.rivals_start])
        return one_of(
            (board.StartHole.OPEN, hit and passed),
            (board.StartHole.SAFE, not hit and passed and not hit_on_return),
            (board.StartHole.BLOCKADE, not (hit or passed or hit_on_return)),
            (board.StartHole.FRESH_BLOCKADE, not (hit or passed)),
        )

    def passing(self):
        own = self.plays([THREE], [1, 2])
        start = self.plays([THREE], [self.rivals_start - 2], rival=[self.just_out])
        if not self.plays([THREE], [1], rival=[2], partner=[3]):
            return FALSE
        if start:
            return board.Passing.ANY if own else board.Passing.NOT_OWN
        return board.Passing.NOT_BLOCKADES if own else board.Passing.NEITHER

    def home(self):
        fits = [p.steps[0].target for p in self.plays([TWO], [self.entry])] == [HOME1 + 1]
        jumps = any(p.steps[0].target == HOME1 + 1 for p in self.plays([TWO], [self.entry, HOME1]))
        overshoots = self.plays([TWO], [self.shape.last_home - 1])
        return one_of((board.Home.EXACT, fits and not jumps and not overshoots))

    def laps(self):
        targets = [p.steps[0].target for p in self.plays([TWO], [self.entry, HOME1])]
        past = (self.entry + 2) % self.shape.holes
        return one_of((board.Laps.WAIT, not targets), (board.Laps.GO_ROUND, targets == [past]))

    def exchange(self):
        return one_of((card.Exchange.ONE_CARD, all(self.gifts)), (None, not any(self.gifts)))

    def comingout(self):
        holes = {self.shape.hole(ME, p.steps[0].target) for p in self.of_kind(Kind.OUT, [])}
        return one_of((card.ComingOut.BY_CARD, holes == {self.shape.start_hole(ME)}))

    def split(self):
        return card.Split.TWO_MARBLES if self.shared["split"] else None

    def share(self):
        return card.Share.ANY_MARBLES if self.shared["share"] else None

    def sweep(self):
        return card.Sweep.HITS_ALL if self.shared["sweep"] else None

    def swap(self):
        swaps = self.of_kind(Kind.SWAP, [1], rival=[30, HOME1], partner=[5])
        if not swaps:
            return None
        targets = {tuple(step.target for step in play.steps) for play in swaps}
        return one_of((card.Swap.ANY_TWO, targets == {(30, 1), (5, 1) if self.partner else (30, 1)}))

    def swaponstart(self):
        if not self.swap():
            return None
        mine = self.of_kind(Kind.SWAP, [self.shape.out_place(ME)], rival=[30])
        theirs = self.of_kind(Kind.SWAP, [1], rival=[self.just_out])
        blocks = self.passing() in (board.Passing.NOT_BLOCKADES, board.Passing.NEITHER)
        return one_of(
            (None, mine and theirs),
            (card.SwapOnStart.OWN_BLOCKADE, mine and blocks),
            (card.SwapOnStart.NO_BLOCKADE, not (mine or theirs) and blocks),
            (card.SwapOnStart.NOT_FROM_START, not (mine or theirs)),
        )

    def _leaps(self, kind):
        """Where it lands both from the starting circles and from the track, and whether it is forced."""
        waiting, out = (self.of_kind(kind, mine, rival=[30, HOME1], partner=[5]) for mine in ([], [1]))
        targets = {p.steps[0].target for p in waiting} & {p.steps[0].target for p in out}
        return targets, any_compulsory(waiting)

    def hit(self):
        targets, forced = self._leaps(Kind.HIT)
        return one_of((None, not targets), (card.Hit.OPPONENT, targets == {30} and forced))

    def jump(self):
        targets, forced = self._leaps(Kind.JUMP)
        return one_of(
            (None, not targets),
            (card.Jump.OPPONENT, targets == {30} and not forced),
            (card.Jump.PARTNER_TOO, targets == {30, 5} and not forced),
        )

    def lap_savers(self):
        backwards = self.of_kind(Kind.BACKWARD, [self.shape.out_place(ME)])
        return {p.rank for p in backwards if self.shape.steps_to_go(ME, p.steps[0].target) < 25}

    def savingthelap(self):
        return card.SavingTheLap.BACKWARDS if self.lap_savers() else None

    def backingout(self):
        leaving = [p for p in self.plays(self.ranks, [HOME1]) if p.steps[0].target < HOME1]
        legal = legal_plays(self.position([HOME1]), ME, self.ranks)
        return one_of(
            (card.BackingOut.NEVER, not leaving),
            (card.BackingOut.LAST_RESORT, leaving and leaving[0] not in legal),
        )

    def jokerathome(self):
        goes_back = any(
            p.rank is Rank.JOKER and len(p.steps[0].path) == 4 for p in self.of_kind(Kind.BACKWARD, [10])
        )
        backing = {p.rank for p in self.of_kind(Kind.BACK_OUT, [HOME1])}
        return one_of(
            (None, not (goes_back and backing)), (card.JokerAtHome.STAYS, Rank.JOKER not in backing)
        )

    def intothecentre(self):
        corner = self.shape.corners[1]
        ace, two = (
            [p for p in self.plays([rank], [hole]) if p.steps[0].target == CENTRE]
            for rank, hole in ((Rank.ACE, corner), (TWO, corner - 1))
        )
        if any_compulsory(ace + two):
            return FALSE
        return one_of((card.IntoTheCentre.BY_COUNT, two), (card.IntoTheCentre.BY_ACE, ace), (None, True))

    def outofthecentre(self):
        if not self.intothecentre():
            return None
        ways = {(p.rank, p.steps[0].target) for p in self.plays(self.ranks[:13], [CENTRE])}
        last_corner = min(self.shape.corners, key=lambda corner: self.shape.steps_to_go(ME, corner))
        hit = any(
            p.hits for p in self.of_kind(Kind.ENTER_CENTRE, [self.shape.corners[1] - 1], rival=[CENTRE])
        )
        hit |= any(p.hits for p in self.of_kind(Kind.ENTER_CENTRE, [self.shape.corners[1]], rival=[CENTRE]))
        return one_of((card.OutOfTheCentre.BY_ACE, ways == {(Rank.ACE, last_corner)} and hit))

    def noplay(self):
        stuck, able = (list(self.actions(self.position(mine), TWO, THREE)) for mine in ([], [1]))
        if Fold() in able or Discard(TWO) in able:
            return FALSE
        return one_of(
            (card.NoPlay.FOLD, stuck == [Fold()]),
            (card.NoPlay.DISCARD, stuck == [Discard(TWO), Discard(THREE)]),
        )

    def idlecard(self):
        blocked = self.position([self.rivals_start - 1], rival=[self.just_out])
        laid = list(self.actions(blocked, TWO, Rank.JACK)) == [Discard(Rank.JACK)]
        return card.IdleCard.LAID_ALONE if laid else None

    def lastresort(self):
        friends = [2, 3, self.shape.home_entry(self.partner)] if self.partner else []
        plays = self.plays([TWO], [1, 3]) + self.plays(self.ranks, [HOME1])
        resorts = [p for p in plays + self.plays(self.ranks, [1, 10], partner=friends) if p.last_resort]
        return one_of((None, not resorts), (card.LastResort.FORCED, any_compulsory(resorts)))

    def meanings(self, rank):
        """What a card is seen to do, as a card table would say it."""
        found = {f"{way}{steps}" for way, seen in self.shared.items() for its, steps in seen if its is rank}
        for mine in ([], [self.rivals_start + 1]):
            for play in self.plays([rank], mine, rival=[self.shape.holes - 9]):
                kind, steps = play.steps[0].kind, len(play.steps[0].path)
                counted = {Kind.FORWARD: f"+{steps}", Kind.BACKWARD: f"-{steps}"}
                if kind is not Kind.ENTER_CENTRE:
                    found.add(counted.get(kind, kind.value))
        # One marble may take the whole of a share, which looks like a plain move.
        return found - {f"+{n}" for way in ("share", "sweep") for its, n in self.shared[way] if its is rank}


def steps_of(play):
    return sum(len(step.path) for step in play.moves)
