"""A second reading of the rules, hole by hole and in the JSON's terms. It shares no code with the engine."""

NAMES = ["orange", "green", "blue", "yellow", "black", "white"]
COUNTS = {"A": 1, "J": 11, "Q": 12, **{str(n): n for n in (2, 3, 5, 6, 7, 8, 9, 10)}}
HOME = ["home1", "home2", "home3", "home4"]


class Referee:
    def __init__(self, position):
        self.position, self.rules = position, position["rules"]
        self.size, self.me = 14 * position["board"], position["turn"]
        opposite = NAMES[(NAMES.index(self.me) + position["board"] // 2) % position["board"]]
        self.friends = [self.me, opposite] if position["teams"] else [self.me]

    def hole(self, colour, offset):
        return (14 * NAMES.index(colour) + offset) % self.size

    def mover(self, marbles):
        return next((each for each in self.friends if any(at not in HOME for at in marbles[each])), None)

    def walk(self, colour, at, count):
        lane, places = [self.hole(colour, -2), *HOME], []
        for _ in range(abs(count)):
            if count > 0 and at == "home4":
                return None
            if at in HOME or (count > 0 and at == lane[0]):
                at = lane[lane.index(at) + (1 if count > 0 else -1)]
            else:
                at = (at + (1 if count > 0 else -1)) % self.size
            places.append(at)
        return places

    def safe(self, colour, at):
        return self.rules.get("safe_start") and at == self.hole(colour, 0)

    def move(self, marbles, colour, index, places):
        """The marbles afterwards and whether a friend was hit, or None if the move is barred."""
        if not places or any(at in HOME and at in marbles[colour] for at in places):
            return None
        if self.rules.get("no_passing") and any(at in marbles[colour] for at in places[:-1]):
            return None
        after, hit = {each: list(its) for each, its in marbles.items()}, None
        for each, its in after.items():
            if places[-1] not in HOME and places[-1] in its:
                hit, its[its.index(places[-1])] = each, "start"
        if hit and (self.safe(hit, places[-1]) or (places[-1] == "centre" and hit in self.friends)):
            return None
        after[colour][index] = places[-1]
        return after, hit in self.friends

    def single_moves(self, card, marbles):
        """(colour, index, places, kind) to try."""
        colour = self.mover(marbles)
        count = 13 if card == "K" and self.rules.get("king_moves") else COUNTS.get(card)
        for each in self.friends if card in "AK" else ():
            if "start" in marbles[each]:
                yield each, marbles[each].index("start"), [self.hole(each, 0)], "ordinary"
        for index, at in enumerate(marbles[colour]):
            if at == "centre" and card == "A":
                yield colour, index, [self.hole(colour, -9)], "ordinary"
            if at in ("start", "centre"):
                continue
            if card == "4":
                yield colour, index, self.walk(colour, at, -4), "back out" if at in HOME else "ordinary"
            if count:
                yield colour, index, self.walk(colour, at, count), "ordinary"
                approach = self.walk(colour, at, count - 1)
                corner = None if approach is None else [at, *approach][-1]
                may_enter = self.rules["shortcut"] == "exact" or (self.rules["shortcut"], card) == (
                    "ace",
                    "A",
                )
                if may_enter and isinstance(corner, int) and corner % 14 == 5:
                    yield colour, index, [*approach, "centre"], "extra"

    def shares(self, marbles, count):
        colour = self.mover(marbles)
        for index, at in enumerate(marbles[colour] if colour else ()):
            if at not in ("start", "centre") and (
                made := self.move(marbles, colour, index, self.walk(colour, at, count))
            ):
                yield (colour, index), *made

    def results(self, card):
        """(marbles afterwards, kind, how many marbles moved)."""
        marbles = self.position["marbles"]
        if card == "JOKER":
            yield from (
                each for other in (*COUNTS, "4", "K") for each in self.results(other) if each[1] != "back out"
            )
            return
        for colour, index, places, kind in self.single_moves(card, marbles):
            if made := self.move(marbles, colour, index, places):
                yield made[0], "friend" if made[1] and kind == "ordinary" else kind, 1
        if card == "7" and self.rules.get("split_seven"):
            for count in range(1, 7):
                for first, between, hurt in self.shares(marbles, count):
                    for second, after, hurt_again in self.shares(between, 7 - count):
                        if first != second:
                            yield after, "friend" if hurt or hurt_again else "ordinary", 2
        if card == "J" and self.rules.get("jack_swaps"):
            free = [
                (c, i, at)
                for c in marbles
                for i, at in enumerate(marbles[c])
                if isinstance(at, int) and not self.safe(c, at)
            ]
            for colour, index, here in free:
                for other, other_index, there in free:
                    if colour == self.mover(marbles) != other:
                        after = {each: list(its) for each, its in marbles.items()}
                        after[colour][index], after[other][other_index] = there, here
                        yield after, "ordinary", 2

    def outcomes(self):
        found = [(card, *result) for card in self.position["hand"] for result in self.results(card)]
        if any(kind == "ordinary" for _, _, kind, _ in found):
            found = [each for each in found if each[2] in ("ordinary", "extra")]
        return {(card, moved, summary(after)) for card, after, _, moved in found}


def summary(marbles):
    return tuple((colour, tuple(sorted(map(str, places)))) for colour, places in sorted(marbles.items()))
