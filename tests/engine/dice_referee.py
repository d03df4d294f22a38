"""A second reading of the game with a die, pip by pip and in the JSON's terms. It shares no engine code."""

from tests.engine.referee import HOME, NAMES, summary

LINE = HOME[:4]


class DiceReferee:
    def __init__(self, position):
        self.rules, self.marbles, self.roll = position["rules"], position["marbles"], position["roll"]
        self.arm, arms = self.rules.get("arm", 14), position["board"]
        self.size = self.arm * arms
        entries = [self.hole(colour, -2) for colour in NAMES[:arms]]
        self.stars = [(entry + self.arm // 2) % self.size for entry in entries]
        if self.rules.get("shortcut") == "off":
            self.stars = []
        seat, gap = NAMES.index(position["turn"]), arms
        if position["teams"]:
            gap = 2 if self.rules.get("threes") and len(self.marbles) == 6 else arms // 2
        self.friends = [NAMES[each % arms] for each in range(seat, seat + arms, gap)]
        self.mover = next((c for c in self.friends if not set(self.marbles[c]) <= set(LINE)), None)

    def hole(self, colour, offset):
        return (self.arm * NAMES.index(colour) + offset) % self.size

    def owner(self, at):
        return None if at in LINE else next((c for c, its in self.marbles.items() if at in its), None)

    def trips(self, at, pips, may_hop, lapping=False):
        """Each way to spend the pips, as the places counted and whether it took a shortcut."""
        if not pips:
            yield [], False
            return
        if at in self.stars and pips == 1:
            yield ["centre"], True
        if at in self.stars and may_hop and at != self.hole(self.mover, -2 - self.arm // 2):
            star = self.stars[(self.stars.index(at) + 1) % len(self.stars)]
            yield from (([star, *rest], True) for rest, _ in self.trips(star, pips - 1, True))
        lane = [self.hole(self.mover, -2), *LINE]
        if at != lane[-1]:
            ahead = lane[lane.index(at) + 1] if at in lane and not lapping else (at + 1) % self.size
            yield from (([ahead, *rest], cut) for rest, cut in self.trips(ahead, pips - 1, False, lapping))

    def tries(self, at):
        if at == "start":
            return [([self.hole(self.mover, 0)], False)] * (self.roll in (1, 6))
        if at == "centre":
            return [([star], False) for star in self.stars] * (self.roll == 1)
        home = set(self.marbles[self.mover]) & set(LINE)
        trips = [trip for trip in self.trips(at, self.roll, True) if not home & set(trip[0])]
        if not trips and self.rules.get("laps") and at not in LINE:
            return list(self.trips(at, self.roll, False, lapping=True))
        return trips

    def made(self, index, places):
        """The marbles afterwards, or None if the move is barred."""
        end, victim = places[-1], self.owner(places[-1])
        for at in places:
            if (owner := self.owner(at)) == self.mover:
                return None
            guarded = self.rules.get("blocking_start") or (self.rules.get("safe_start") and at == end)
            if owner and guarded and at == self.hole(owner, 0):
                return None
        if end == "centre" and victim in self.friends:
            return None
        after = {colour: list(its) for colour, its in self.marbles.items()}
        after[self.mover][index] = end
        if victim:
            entry, sent_to = self.hole(victim, -2), "start"
            if victim in self.friends and self.rules.get("partner_bump"):
                holder = next((c for c, its in after.items() if entry in its and c in self.friends), None)
                if holder is None:
                    after = {c: ["start" if at == entry else at for at in its] for c, its in after.items()}
                    sent_to = entry
            after[victim][self.marbles[victim].index(end)] = sent_to
        return after

    def verdict(self):
        """Every position that a play can leave, and whether the player may pass."""
        found = [
            (summary(after), optional)
            for index, at in enumerate(self.marbles[self.mover])
            for places, optional in self.tries(at)
            if (after := self.made(index, places))
        ]
        return {after for after, _ in found}, all(optional for _, optional in found)


def dice_position(rng):
    """A game still going, with the marbles crowded onto the star holes and round two home entries."""
    board, teams, arm = rng.choice([4, 6]), rng.random() < 0.6, rng.choice([14, 14, 16, 18, 20])
    names = ["quick", "safe_start", "blocking_start", "partner_bump", "threes", "laps", "no_passing"]
    rules = {name: rng.random() < 0.3 for name in names}
    rules |= {"game": "dice", "arm": arm, "shortcut": rng.choice(["ace", "ace", "exact", "off"])}
    colours = NAMES[:board] if teams else rng.sample(NAMES[:board], rng.randint(2, board))
    turn, size = rng.choice(colours), arm * board
    free = [(star + gap) % size for star in range(arm // 2 - 2, size, arm) for gap in (-2, 0, 0, 0, 1)]
    free += [
        (arm * (NAMES.index(turn) + far) + gap) % size for far in (0, board // 2) for gap in range(-6, 2)
    ]
    free += ["centre"] * 3 * (rules["shortcut"] != "off")
    free, marbles = list(dict.fromkeys(rng.sample(free, len(free))))[::-1], {}
    for colour in [turn, *(each for each in colours if each != turn)]:
        home, homing = rng.sample(LINE, 4), rng.choice([0, 0, 0.4, 0.8])
        marbles[colour] = [
            home.pop() if rng.random() < homing else "start" if rng.random() < 0.2 else free.pop()
            for _ in range(2 if rules["quick"] else 4)
        ]
    fields = {"board": board, "teams": teams, "rules": rules, "turn": turn, "marbles": marbles}
    fields["roll"] = rng.choice([1, *range(1, 7)])
    won = any(DiceReferee(fields | {"turn": each}).mover is None for each in marbles)
    return dice_position(rng) if won else fields
