import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from engine import HOUSE_RULES, Board, Game, Kind, Rank, Rules, SeatView, Shortcut, shuffler
from engine.house_rules import rulebook
from engine.notation import read_view, write_action
from engine.players import Level, choose, geometry
from engine.players.match import play_game, wilson_interval
from engine.routes import Power
from engine.rulebook import Rulebook

QUICK_TEAMS = Rules(teams=True, house=frozenset({"quick"}))
TABLES = [
    (Rules(teams=True), 4),
    (Rules(shortcut=Shortcut.OFF, house=frozenset({"quick"})), 3),
    (Rules(Board.STAR, shortcut=Shortcut.EXACT, house=frozenset(HOUSE_RULES) - {"quick"}), 2),
    (Rules(Board.STAR, teams=True, house=frozenset(HOUSE_RULES) - {"rounds"}), 4),
    (Rules(Board.STAR), 5),
    (Rules(Board.STAR, teams=True), 6),
    (Rules(Board.STAR, teams=True, house=frozenset(HOUSE_RULES)), 6),
]
WAITING = ["start"] * 4


def turns(rules: Rules, players: int, seed: int = 0) -> Iterator[Game]:
    """Every turn of endless games between normal players."""
    rng = random.Random(seed)
    while True:
        game, _ = Game.deal(rules, rules.board.default_seats(players), shuffler(rng))
        while not game.over:
            for colour in game.to_give:
                game = game.give(colour, choose(Level.NORMAL, game.view(colour), rng).rank)
            yield game
            game, _ = game.apply(choose(Level.NORMAL, game.turn_view, rng), shuffler(rng))


def orange_view(hand: str, orange: list, blue: list = WAITING, **fields: object) -> SeatView:
    """Further colours go in as keywords, which makes it a team game; `rules` passes through."""
    rules = fields.pop("rules", {})
    marbles = {"orange": orange, "blue": blue, **fields}
    table = {"board": 4, "teams": bool(fields), "rules": rules}
    return read_view({**table, "turn": "orange", "hand": hand.split(), "marbles": marbles})


def choices(level: Level, view: SeatView, tries: int = 40) -> Counter[tuple]:
    written = (write_action(choose(level, view, random.Random(seed))) for seed in range(tries))
    return Counter(tuple(each.values()) for each in written)


def with_hidden_cards_redealt(game: Game, rng: random.Random) -> Game:
    others = [hand for colour, hand in enumerate(game.hands) if colour != game.turn]
    cards = iter(shuffler(rng)([*game.deck, *(card for hand in others for card in hand)]))
    hands = [hand if c == game.turn else tuple(islice(cards, len(hand))) for c, hand in enumerate(game.hands)]
    return replace(game, hands=tuple(hands), deck=tuple(cards))


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_every_level_picks_a_legal_action_with_any_size_of_hand(rules, players):
    rng = random.Random(1)
    for number, game in enumerate(islice(turns(rules, players), 0, 210, 7)):
        view = replace(game.turn_view, hand=game.turn_view.hand[: 1 + number % 5])
        for level in Level:
            assert choose(level, view, rng) in view.actions


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_never_change_a_choice(level):
    rng = random.Random(2)
    real_choices = 0
    for rules, players in (TABLES[0], TABLES[3]):
        for game in islice(turns(rules, players), 0, 120, 3):
            other = with_hidden_cards_redealt(game, rng)
            assert other.hands != game.hands
            first, second = (choose(level, each.turn_view, random.Random(3)) for each in (game, other))
            assert first == second
            real_choices += len(game.turn_view.actions) > 1
    assert real_choices > 40


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_threads_that_share_cold_tables_choose_as_one_thread_does(level):
    views = [game.turn_view for game in islice(turns(*TABLES[0]), 40)]
    expected = [choose(level, view, random.Random()) for view in views]
    geometry.geometry.cache_clear()
    geometry._shared_geometry.cache_clear()
    geometry.geometry(TABLES[0][0])
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda view: choose(level, view, random.Random()), views)) == expected


def test_a_new_house_rule_needs_no_change_to_the_players(monkeypatch):
    class TensGoBack(Rulebook):
        def opening_places(self, colour):
            return super().opening_places(colour)[:3]

        def powers(self, rank):
            return super().powers(rank) + ([Power(Kind.BACKWARD, 10)] if rank is Rank.TEN else [])

    monkeypatch.setitem(HOUSE_RULES, "tens_go_back", TensGoBack)
    rules = Rules(house=frozenset({"tens_go_back"}))
    try:
        assert len(play_game(rules, list(Level)[2:], 0, 0).winners) == 1
        view = orange_view("10", [35, "start", "start"], [25, "home4", "home3"], rules={"tens_go_back": True})
        assert choose(Level.HARD, view, random.Random()).steps[0].kind is Kind.BACKWARD
    finally:
        rulebook.cache_clear()


def test_random_spreads_over_every_play():
    view = orange_view("A 5 9", [3, 30, "start", "start"])
    assert len(choices(Level.RANDOM, view, 100)) == len(view.plays) == 7


@pytest.mark.parametrize("level", [Level.RANDOM, Level.GREEDY])
def test_baselines_discard_an_ace_king_or_joker_last(level):
    stuck = ["home4", "home3", "home2", 50]
    assert set(choices(level, orange_view("K 9 Q", stuck))) == {("9",), ("Q",)}
    assert set(choices(level, orange_view("K", stuck))) == {("K",)}


def test_greedy_counts_what_a_hit_costs_the_opponent():
    # Blue's marble on 30 has made 3 steps of progress, so the 8 is worth 11.
    orange, blue = [22, *WAITING[:3]], [30, *WAITING[:3]]
    assert set(choices(Level.GREEDY, orange_view("8 10", orange, blue))) == {("8", "orange", 22, 30, "blue")}
    assert {each[0] for each in choices(Level.GREEDY, orange_view("8 J", orange, blue))} == {"8", "J"}
    assert {each[0] for each in choices(Level.GREEDY, orange_view("8 Q", orange, blue))} == {"Q"}


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD, Level.EXPERT])
def test_a_win_is_taken_over_a_big_hit(level):
    view = orange_view("2 A", ["home4", "home3", "home2", 53], [54, "home4", "home3", "home2"])
    assert set(choices(level, view)) == {("2", "orange", 53, "home1", None)}


def test_normal_discards_its_least_useful_cards():
    assert set(choices(Level.NORMAL, orange_view("4 2 3 10 Q", WAITING))) == {("10",), ("Q",)}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD, Level.EXPERT])
@pytest.mark.parametrize(("hand", "pair"), [("8 6 9 Q K", (8, 6)), ("8 5 9 Q K", (9, 5))])
def test_a_marble_is_lined_up_for_a_kept_card(level, hand, pair):
    # From 41, the two cards that add up to 14 fill the last home hole.
    view = orange_view(hand, [41, "home4", "home3", "home2"])
    assert choose(level, view, random.Random(0)).rank in pair


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD, Level.EXPERT])
def test_a_partner_is_brought_out_to_hit_an_opponent(level):
    view = orange_view("K", WAITING, green=[28, "home4", "home3", "home2"], yellow=WAITING)
    assert set(choices(level, view, 3)) == {("K", "blue", "start", 28, "green")}


@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [(Level.EASY, Level.RANDOM, 40), (Level.NORMAL, Level.EASY, 40), (Level.HARD, Level.GREEDY, 40)],
)
def test_the_stronger_level_wins_clearly(stronger, weaker, games):
    results = [play_game(QUICK_TEAMS, [stronger, weaker] * 2, 5, number) for number in range(games)]
    assert wilson_interval(sum(result.winners == (0, 2) for result in results), games)[0] > 0.5


def test_seats_rotate_between_games():
    seen = []

    def watcher(view, rng):
        seen.append(view.colour)
        return choose(Level.GREEDY, view, rng)

    for number in range(4):
        play_game(QUICK_TEAMS, [watcher, Level.GREEDY, Level.GREEDY, Level.GREEDY], 0, number)
    assert tuple(dict.fromkeys(seen)) == Board.CROSS.colours


def test_wilson_interval():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
