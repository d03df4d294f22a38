"""A second reading of the rules, hole by hole and in the JSON's terms. It shares no code with the engine."""

NAMES = ["orange", "green", "blue", "yellow", "black", "white"]
SHEET = {str(n): [f"+{n}"] for n in range(2, 11)}
SHEET |= {"A": ["+1", "out"], "4": ["-4"], "J": ["+11"], "Q": ["+12"], "K": ["out"]}
ADDED = {"K": ("king_moves", "+13"), "J": ("jack_swaps", "swap"), "7": ("split_seven", "split7")}
HOME = ["home1", "home2", "home3", "home4", "home5"]
# Holes an arm, entry, marbles, cards and rules.
GAMES = {
    "cards": (14, 2, 4, "", ""),
    "keezen": (16, 1, 4, "7:+7,split7 J:swap", "rounds blocking_start free_hits"),
    "tock": (18, 2, 4, "7:sweep7 J:swap K:out,+13", "rounds exchange blocking_start safe_start free_hits"),
    "dog": (
        *(16, 0, 4, "A:out,+1,+11 4:+4,-4 7:sweep7 J:swap K:out,+13"),
        "rounds exchange jokers blocking_start safe_start free_hits laps",
    ),
    "pegs": (
        *(18, 5, 5, "4:+4 7:+7,split7 8:-8 J:out,+10 Q:out,+10 K:out,+10 JOKER:jump"),
        "jokers no_passing own_blocks partner_bump threes laps",
    ),
}


class Referee:
    """A fresh marble's hole is a float: equal to the hole's number, and gone once the marble moves."""

    def __init__(self, position):
        self.position, self.rules = position, dict(position["rules"])
        self.game = self.rules.get("game", "cards")
        arm, self.entry, count, cards, always = GAMES[self.game]
        self.arm, self.home = self.rules.get("arm", arm), HOME[:count]
        if self.game != "cards":
            self.rules |= dict.fromkeys([*always.split(), "stay_home", "own_out_only"], True)
            self.rules["shortcut"] = "off"
        own = {card: listed.split(",") for card, listed in (each.split(":") for each in cards.split())}
        self.rules["cards"] = own | self.rules.get("cards", {})
        self.size, self.me = self.arm * position["board"], position["turn"]
        self.marbles = {
            colour: [
                float(at) if colour in position.get("fresh", ()) and at == self.hole(colour, 0) else at
                for at in places
            ]
            for colour, places in position["marbles"].items()
        }
        opposite = NAMES[(NAMES.index(self.me) + position["board"] // 2) % position["board"]]
        self.friends = [self.me, opposite] if position["teams"] else [self.me]
        if position["teams"] and self.rules.get("threes") and len(position["marbles"]) == 6:
            self.friends = (NAMES * 2)[NAMES.index(self.me) :: 2][:3]

    def meanings(self, card):
        listed = self.rules.get("cards", {}).get(card) or SHEET[card]
        rule, extra = ADDED.get(card, (None, None))
        return [*listed, extra] if self.rules.get(rule) else listed

    def hole(self, colour, offset):
        return (self.arm * NAMES.index(colour) + offset) % self.size

    def mover(self, marbles):
        return next((each for each in self.friends if any(at not in HOME for at in marbles[each])), None)

    def walk(self, colour, at, count):
        lane, places = [self.hole(colour, -self.entry), *self.home], []
        for _ in range(abs(count)):
            if count > 0 and at == lane[-1]:
                return None
            if at in HOME or (count > 0 and at == lane[0] and not isinstance(at, float)):
                at = lane[lane.index(at) + (1 if count > 0 else -1)]
            else:
                at = (int(at) + (1 if count > 0 else -1)) % self.size
            places.append(at)
        return places

    def onward(self, marbles, colour, at, count):
        """Forward, and round again under `laps`."""
        places = self.walk(colour, at, count)
        shut_out = places is None or any(each in HOME and each in marbles[colour] for each in places)
        if shut_out and self.rules.get("laps") and at not in HOME:
            return [(int(at) + each + 1) % self.size for each in range(count)]
        return places

    def is_corner(self, at):
        return on_track(at) and (at + self.entry) % self.arm == self.arm // 2

    def just_out(self, colour, at):
        return at == self.hole(colour, 0) and (self.game != "dog" or isinstance(at, float))

    def safe(self, colour, at):
        return self.rules.get("safe_start") and self.just_out(colour, at)

    def blocks(self, colour, at):
        return self.rules.get("blocking_start") and self.just_out(colour, at)

    def move(self, marbles, colour, index, places, sweeping=False):
        """The marbles afterwards and whether that is a last resort, or None if the move is barred."""
        if not places or any(at in HOME and at in marbles[colour] for at in places):
            return None
        if self.rules.get("no_passing") and any(at in marbles[colour] for at in places[:-1]):
            return None
        if self.rules.get("own_blocks") and places[-1] in marbles[colour]:
            return None
        after, hurt = {each: list(its) for each, its in marbles.items()}, False
        for each, its in marbles.items():
            for number, at in enumerate(its):
                if at not in places or at in HOME:
                    continue
                landed = at == places[-1]
                if self.blocks(each, at) or (landed and self.safe(each, at)):
                    return None
                if at == "centre" and each in self.friends:
                    return None
                if landed or (sweeping and not self.safe(each, at)):
                    after[each][number], hurt = "start", hurt or each in self.friends
        after[colour][index] = places[-1]
        return after, hurt and not self.rules.get("free_hits")

    def on_mate(self, marbles, colour, at):
        return at not in HOME and any(at in marbles[each] for each in self.friends if each != colour)

    def bumped(self, marbles, colour, index, at):
        """The marbles after a partner's bump, or None where there is none."""
        mate = next((each for each in self.friends if each != colour and at in marbles[each]), None)
        if not self.rules.get("partner_bump") or not mate or not on_track(at):
            return None
        after, entry = {each: list(its) for each, its in marbles.items()}, self.hole(mate, -self.entry)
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
            out = float(self.hole(each, 0)) if self.game == "dog" else self.hole(each, 0)
            if "out" in meanings and "start" in marbles[each]:
                yield each, marbles[each].index("start"), [out], "ordinary"
        rivals = [at for each in marbles if each not in self.friends for at in marbles[each]]
        for index, at in enumerate(marbles[colour]):
            if at == "centre" and card == "A":
                yield colour, index, [self.hole(colour, -self.entry - self.arm // 2)], "ordinary"
            if "hit" in meanings and at not in ("centre", *HOME):
                yield from ((colour, index, [int(to)], "ordinary") for to in rivals if on_track(to))
            if "jump" in meanings and at not in ("centre", *HOME):
                for to in (int(to) for its in marbles.values() for to in its if on_track(to)):
                    if to in rivals or self.bumped(marbles, colour, index, to):
                        yield colour, index, [to], "extra"
            if at in ("start", "centre"):
                continue
            if (self.rules["shortcut"], card) == ("ace", "A") and self.is_corner(at):
                yield colour, index, ["centre"], "extra"
            for count in (int(each) for each in meanings if each[0] in "+-"):
                if count > 0:
                    yield colour, index, self.onward(marbles, colour, at, count), "ordinary"
                elif at not in HOME:
                    yield colour, index, self.walk(colour, at, count), "ordinary"
                elif count == -4 and card != "JOKER" and not self.rules.get("stay_home"):
                    yield colour, index, self.walk(colour, at, count), "back out"
                if count > 0 and self.rules["shortcut"] == "exact":
                    approach = self.onward(marbles, colour, at, count - 1)
                    corner = None if approach is None else [at, *approach][-1]
                    if self.is_corner(corner):
                        yield colour, index, [*approach, "centre"], "extra"

    def shares(self, marbles, count):
        colour = self.mover(marbles)
        for index, at in enumerate(marbles[colour] if colour else ()):
            places = at not in ("start", "centre") and self.onward(marbles, colour, at, count)
            if not (made := self.move(marbles, colour, index, places)):
                continue
            if not (self.game == "pegs" and self.on_mate(marbles, colour, places[-1])):
                yield (colour, index), *made
            elif after := self.bumped(marbles, colour, index, places[-1]):
                yield (colour, index), after, False

    def shared_out(self, marbles, left, sweeping, moved):
        if not left:
            yield marbles, False
            return
        colour = self.mover(marbles)
        for index, at in enumerate(marbles[colour] if colour else ()):
            if at in ("start", "centre") or (colour, index) in moved:
                continue
            for count in range(1, left + 1):
                if made := self.move(
                    marbles, colour, index, self.onward(marbles, colour, at, count), sweeping
                ):
                    for after, hurt in self.shared_out(
                        made[0], left - count, sweeping, (*moved, (colour, index))
                    ):
                        yield after, hurt or made[1]

    def results(self, card):
        """(marbles afterwards, kind, how many marbles moved)."""
        marbles = self.marbles
        if card == "JOKER" and card not in self.rules.get("cards", {}):
            yield from (each for other in SHEET for each in self.results(other) if each[1] != "back out")
            return
        for colour, index, places, kind in self.single_moves(card, marbles):
            if made := self.move(marbles, colour, index, places):
                if after := self.bumped(marbles, colour, index, places[-1]):
                    yield after, kind, 2
                elif not (self.game == "pegs" and self.on_mate(marbles, colour, places[-1])):
                    yield made[0], "friend" if made[1] and kind == "ordinary" else kind, 1
        for total in (int(each[5:]) for each in self.meanings(card) if each.startswith("split")):
            for count in range(1, total):
                for first, between, hurt in self.shares(marbles, count):
                    for second, after, hurt_again in self.shares(between, total - count):
                        if first != second:
                            yield after, "friend" if hurt or hurt_again else "ordinary", 2
        for each in self.meanings(card):
            if each[:5] in ("share", "sweep"):
                for after, hurt in self.shared_out(marbles, int(each[5:]), each[:5] == "sweep", ()):
                    yield after, "friend" if hurt else "ordinary", None
        if "swap" in self.meanings(card):
            free = [
                (c, i, at)
                for c in marbles
                for i, at in enumerate(marbles[c])
                if on_track(at) and not self.safe(c, at)
            ]
            for colour, index, here in free:
                for other, other_index, there in free:
                    if colour == self.mover(marbles) != other and not self.blocks(other, there):
                        after = {each: list(its) for each, its in marbles.items()}
                        after[colour][index], after[other][other_index] = int(there), int(here)
                        yield after, "ordinary", 2

    def may_pass(self):
        return all(kind == "extra" for card in self.position["hand"] for _, kind, _ in self.results(card))

    def outcomes(self):
        found = [(card, *result) for card in self.position["hand"] for result in self.results(card)]
        if any(kind == "ordinary" for _, _, kind, _ in found):
            found = [each for each in found if each[2] in ("ordinary", "extra")]
        return {(card, moved, summary(after)) for card, after, _, moved in found}


def on_track(at):
    return isinstance(at, int | float)


def summary(marbles):
    return tuple((colour, tuple(sorted(map(str, places)))) for colour, places in sorted(marbles.items()))
