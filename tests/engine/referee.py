"""A second reading of the rules, hole by hole and in the JSON's terms. It shares no code with the engine."""

NAMES = ["orange", "green", "blue", "yellow", "black", "white"]
SHEET = {str(n): [f"+{n}"] for n in range(2, 11)}
SHEET |= {"A": ["+1", "out"], "4": ["-4"], "J": ["+11"], "Q": ["+12"], "K": ["out"]}
ADDED = {"K": ("king_moves", "+13"), "J": ("jack_swaps", "swap"), "7": ("split_seven", "split7")}
HOME = ["home1", "home2", "home3", "home4"]


class Referee:
    def __init__(self, position):
        self.position, self.rules = position, position["rules"]
        self.size, self.me = 14 * position["board"], position["turn"]
        opposite = NAMES[(NAMES.index(self.me) + position["board"] // 2) % position["board"]]
        self.friends = [self.me, opposite] if position["teams"] else [self.me]
        if position["teams"] and self.rules.get("threes") and len(position["marbles"]) == 6:
            self.friends = (NAMES * 2)[NAMES.index(self.me) :: 2][:3]

    def meanings(self, card):
        listed = self.rules.get("cards", {}).get(card) or SHEET[card]
        rule, extra = ADDED.get(card, (None, None))
        return [*listed, extra] if self.rules.get(rule) else listed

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

    def blocks(self, colour, at):
        return self.rules.get("blocking_start") and at == self.hole(colour, 0)

    def move(self, marbles, colour, index, places):
        """The marbles afterwards and whether a friend was hit, or None if the move is barred."""
        if not places or any(at in HOME and at in marbles[colour] for at in places):
            return None
        if self.rules.get("no_passing") and any(at in marbles[colour] for at in places[:-1]):
            return None
        if any(at in its and self.blocks(each, at) for at in places for each, its in marbles.items()):
            return None
        after, hit = {each: list(its) for each, its in marbles.items()}, None
        for each, its in after.items():
            if places[-1] not in HOME and places[-1] in its:
                hit, its[its.index(places[-1])] = each, "start"
        if hit and (self.safe(hit, places[-1]) or (places[-1] == "centre" and hit in self.friends)):
            return None
        after[colour][index] = places[-1]
        return after, hit in self.friends

    def bumped(self, marbles, colour, index, at):
        """The marbles after a partner's bump, or None where there is none."""
        mate = next((each for each in self.friends if each != colour and at in marbles[each]), None)
        if not self.rules.get("partner_bump") or not mate or not isinstance(at, int):
            return None
        after, entry = {each: list(its) for each, its in marbles.items()}, self.hole(mate, -2)
        after[mate][after[mate].index(at)], after[colour][index] = entry, at
        if sum(after[each].count(entry) for each in self.friends) > 1:
            return None
        for each in after.keys() - self.friends:
            after[each] = ["start" if place == entry else place for place in after[each]]
        return after

    def single_moves(self, card, marbles):
        """(colour, index, places, kind) to try."""
        colour, meanings = self.mover(marbles), self.meanings(card)
        for each in [colour] if self.rules.get("own_out_only") else self.friends:
            if "out" in meanings and "start" in marbles[each]:
                yield each, marbles[each].index("start"), [self.hole(each, 0)], "ordinary"
        rivals = [at for each in marbles if each not in self.friends for at in marbles[each]]
        for index, at in enumerate(marbles[colour]):
            if at == "centre" and card == "A":
                yield colour, index, [self.hole(colour, -9)], "ordinary"
            if "hit" in meanings and at not in ("centre", *HOME):
                yield from ((colour, index, [to], "ordinary") for to in rivals if isinstance(to, int))
            if at in ("start", "centre"):
                continue
            if (self.rules["shortcut"], card) == ("ace", "A") and at not in HOME and at % 14 == 5:
                yield colour, index, ["centre"], "extra"
            for count in (int(each) for each in meanings if each[0] in "+-"):
                if count > 0 or at not in HOME:
                    yield colour, index, self.walk(colour, at, count), "ordinary"
                elif count == -4 and card != "JOKER" and not self.rules.get("stay_home"):
                    yield colour, index, self.walk(colour, at, count), "back out"
                if count > 0 and self.rules["shortcut"] == "exact":
                    approach = self.walk(colour, at, count - 1)
                    corner = None if approach is None else [at, *approach][-1]
                    if isinstance(corner, int) and corner % 14 == 5:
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
        if card == "JOKER" and card not in self.rules.get("cards", {}):
            yield from (each for other in SHEET for each in self.results(other) if each[1] != "back out")
            return
        for colour, index, places, kind in self.single_moves(card, marbles):
            if made := self.move(marbles, colour, index, places):
                if after := self.bumped(marbles, colour, index, places[-1]):
                    yield after, kind, 2
                else:
                    yield made[0], "friend" if made[1] and kind == "ordinary" else kind, 1
        for total in (int(each[5:]) for each in self.meanings(card) if each.startswith("split")):
            for count in range(1, total):
                for first, between, hurt in self.shares(marbles, count):
                    for second, after, hurt_again in self.shares(between, total - count):
                        if first != second:
                            yield after, "friend" if hurt or hurt_again else "ordinary", 2
        if "swap" in self.meanings(card):
            free = [
                (c, i, at)
                for c in marbles
                for i, at in enumerate(marbles[c])
                if isinstance(at, int) and not self.safe(c, at)
            ]
            for colour, index, here in free:
                for other, other_index, there in free:
                    if colour == self.mover(marbles) != other and not self.blocks(other, there):
                        after = {each: list(its) for each, its in marbles.items()}
                        after[colour][index], after[other][other_index] = there, here
                        yield after, "ordinary", 2

    def may_pass(self):
        return all(kind == "extra" for card in self.position["hand"] for _, kind, _ in self.results(card))

    def outcomes(self):
        found = [(card, *result) for card in self.position["hand"] for result in self.results(card)]
        if any(kind == "ordinary" for _, _, kind, _ in found):
            found = [each for each in found if each[2] in ("ordinary", "extra")]
        return {(card, moved, summary(after)) for card, after, _, moved in found}


def summary(marbles):
    return tuple((colour, tuple(sorted(map(str, places)))) for colour, places in sorted(marbles.items()))
