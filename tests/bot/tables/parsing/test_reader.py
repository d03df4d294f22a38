"""Only a whole form lays a card, in one game; all other text gets guesses."""

import random
import re
from pathlib import Path

import pytest

from bot.tables.parsing import rolls
from bot.tables.parsing.plays import Vocabulary, wishes_in
from bot.tables.play import menus
from bot.wording.lexicons.play_words import play_words, vocabulary_for_a_roll
from bot.wording.text.language import LANGUAGES, speaking
from engine import CENTRE, Colour, Discard, Fold, Give, Kind, Play, Rank
from engine.board import at_home, is_corner
from tests.bot.reading import laid, offered, outcome, understood
from tests.bot.rig import labels, picks, said
from tests.bot.tables.parsing.test_never_guessed import seats
from tests.positions import view

PLAYERS = {Colour.BLUE: "Ben", Colour.GREEN: "Mary Ann"}
CORNER = next(hole for hole in range(1, 56) if is_corner(hole))
HOUSE = "split_seven jack_swaps jokers"


def giving(hand):
    seat = view(hand, teams=True)
    seat.must_give = seat.exchanging = True
    return seat


GUIDE = {
    "7": (view("7", orange=[5]), "7 · marble 1 forward 7"),
    "king": (view("K 7", orange=[5]), "K · marble 2 out"),
    "Q♥": (view("Q 7", orange=[5]), "Q · marble 1 forward 12"),
    "7 2": (view("7 2", orange=[5, 20]), "7 · marble 2 forward 7"),
    "marble 2 with the 7": (view("7 2", orange=[5, 20]), "7 · marble 2 forward 7"),
    "marble 2 forward 3": (view("3 2", orange=[5, 20]), "3 · marble 2 forward 3"),
    "-4": (view("4 2", orange=[20]), "4 · marble 1 back 4"),
    "ace out": (view("A", orange=[5]), "A · marble 2 out"),
    "3 home": (view("3", orange=[52, 5]), "3 · marble 1 home"),
    "ace centre": (view("A", orange=[CORNER]), "A · marble 1 into the centre"),
    "9 hits Ben": (view("9", orange=[5, 20], blue=[29]), "9 · marble 2 hits Blue"),
    "K blue": (view("K", teams=True), "K · Blue 1 out"),
    "7 1+3 2+4": (view("7", rules=HOUSE, orange=[5, 20]), "7 · marble 1 +3, marble 2 +4"),
    "J swap 1 green 2": (
        view("J", rules=HOUSE, orange=[5, 7], green=[20, 30]),
        "J · swap marble 1 with Green 2, gains 25",
    ),
    "joker 2+10": (view("JOKER", rules=HOUSE, orange=[5, 20]), "Joker · marble 2 forward 10"),
    "joker 2 as a 10": (view("JOKER", rules=HOUSE, orange=[5, 20]), "Joker · marble 2 forward 10"),
    "discard 9": (view("9 2"), "Discard 9"),
    "fold": (view("9 2", rules="rounds"), "Fold"),
    "pass 9": (giving("9 2"), "Pass 9"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_form_in_the_guide_lays_at_once(language):
    guide = (Path(__file__).parents[4] / "docs" / "playing.md").read_text("utf-8")
    table = guide.partition("| Type | For |")[2].partition("\n\n")[0]
    cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    assert set(re.findall(r"`/?([^`]+)`", cells)) == GUIDE.keys()
    for text, (seat, label) in GUIDE.items():
        assert outcome(seat, text, language, players=PLAYERS).startswith(label), text


ALL_OUT = {"orange": [8, 20, 31, 40]}


@pytest.mark.parametrize(
    ("seat", "text", "language", "guesses"),
    [
        (view("K", teams=True, **ALL_OUT), "bring my marble out with the king", "en", ["K · Blue 1 out"]),
        (view("A 9", orange=["centre"]), "ace go centre", "en", ["A · marble 1 out of the centre"]),
        (view("A 9", orange=["centre"]), "ace centre", "en", ["A · marble 1 out of the centre"]),
        (view("4", orange=[20, 30]), "move marble 1 4 spaces", "en", ["4 · marble 1 back 4"]),
        (view("7 2", orange=[8, 20]), "7 for marble 2", "en", ["7 · marble 2 forward 7"]),
        (view("A K 9", orange=[8]), "get a marble out", "en", ["A · marble 2 out", "K · marble 2 out"]),
        (giving("Q 9 2"), "pass the queen to Cat", "en", ["Pass Q"]),
        (view("4 9"), "four", "en", ["Discard 4"]),
        (view("K 9", orange=[8]), "kign", "en", ["K · marble 2 out"]),
        (view("K 9", orange=[8]), "rey", "en", ["K · marble 2 out"]),
        (view("K 9", orange=[8]), "not the king", "en", ["K · marble 2 out"]),
        (view("K 9", orange=[8]), "king?", "en", ["K · marble 2 out"]),
        (view("K 9", orange=[8]), "king raus", "de", ["K · marble 2 out"]),
        (view("7 2", orange=[8]), "7 of 2", "nl", ["7 · marble 1 forward 7", "2 · marble 1 forward 2"]),
        (view("3 9", orange=[8]), "+3…", "en", ["3 · marble 1 forward 3"]),
        (view("2", orange=[8]), "2 1 vor", "de", ["2 · marble 1 forward 2"]),
        (view("7", rules=HOUSE, orange=[5, 20]), "7 1+3", "en", ["7 · marble 1 +3, marble 2 +4"]),
        (view("9 2"), "tira 9", "es", ["Discard 9"]),
    ],
)
def test_other_text_lays_nothing_and_gets_guesses(seat, text, language, guesses):
    assert understood(seat, text, language).refusal is None
    assert offered(seat, text, language) == guesses


@pytest.mark.parametrize(
    "text", ["**7 · marble 2**", "`7 2`", "„7 2“", "«\u202f7 2\u202f»", "¡7 2!", "\u20687 2\u2069", "7️⃣ 2️⃣"]
)
def test_quotes_markdown_and_invisible_marks_change_nothing(text):
    assert outcome(view("7 2", orange=[5, 20]), text) == "7 · marble 2 forward 7"


@pytest.mark.parametrize(
    ("text", "language"), [("7 1+3 and 2+4", "en"), ("7 pion 1 3 vooruit pion 2 4 vooruit", "nl")]
)
def test_the_first_guess_at_loose_shares_is_those_shares(text, language):
    seat = view("7 JOKER", game="dog", orange=[10, 20, 30, 40])
    assert offered(seat, text, language)[0] == "7 · marble 1 +3, marble 2 +4"


@pytest.mark.parametrize(
    ("text", "language", "guesses"),
    [
        ("hit Ben", "en", "B"),
        ("je mange Ben", "fr", "B"),
        ("Figur 2 ziehen", "de", "B"),
        ("saca", "en", "C"),
        ("play a", "en", "A"),
        ("1 6", "en", "AB"),
        ("get a marble out", "en", "CA"),
    ],
)
def test_loose_text_after_a_roll_gets_guesses(text, language, guesses):
    seat = view("6", game="dice", orange=[8, 21], blue=[27])
    letters = menus.letters(seat)
    with speaking(language):
        found = rolls.read(seat, text, vocabulary_for_a_roll(PLAYERS), letters)
    assert not (found.is_sure or found.refusal)
    assert "".join(letters[each] for each in found.actions) == guesses


def test_a_name_is_read_whole_and_may_also_be_a_word():
    seat = view("9", orange=[5, 20], blue=[29], green=[14])
    assert outcome(seat, "9 hits mary ann", players=PLAYERS) == "9 · marble 1 hits Green"
    assert outcome(seat, "9 hits Jack", players={Colour.BLUE: "Jack"}) == "9 · marble 2 hits Blue"
    assert laid(seat, "9 hits mary", players=PLAYERS) is None


def truths(seat, action):
    """The meanings that a text may hold and still name this action, worked out apart from the reader."""
    if isinstance(action, Fold):
        return {"play", "fold"}
    true = {"play", "the", "an", "of", "spades", "♥", action.rank.label.lower()}
    if not isinstance(action, Play):
        return true | {"give" if isinstance(action, Give) else "discard"}
    marbles = [marble for step in action.steps for marble in (step.marble, step.hit) if marble]
    kinds, colours = {step.kind for step in action.steps}, {marble.colour for marble in marbles}
    return (
        true
        | {"marble", "move", "with", "as"}
        | {str(marble.number) for marble in marbles}
        | {str(len(step.path)) for step in action.steps}
        | {colour.name.lower() for colour in colours}
        | {
            word
            for word, holds in {
                "forward": Kind.FORWARD in kinds,
                "back": kinds & {Kind.BACKWARD, Kind.BACK_OUT},
                "out": Kind.OUT in kinds,
                "home": any(at_home(step.target) for step in action.steps),
                "centre": action.steps[0].target == CENTRE,
                "hit": any(step.hit for step in action.steps),
                "swap": action.is_swap,
                "split": action.is_split,
                "partner": colours & set(seat.position.side(seat.colour)) - {seat.colour},
            }.items()
            if holds
        }
    )


def sentences(action):
    """Ways to name an action, as meanings."""
    if isinstance(action, Fold):
        return [["fold"]]
    card = action.rank.label.lower()
    if isinstance(action, Discard):
        return [["discard", card], [card]]
    step = action.steps[0]
    number, far = str(step.number), str(len(step.path))
    return [[card], [card, number], [card, "marble", number], ["marble", number, "with", "the", card]] + (
        [["marble", number, "forward", far], [card, "out"]] if step.kind in (Kind.FORWARD, Kind.OUT) else []
    )


def check_added_words(language, added_words, is_worth_trying):
    """Tries each word at every place in a text that names a legal action."""
    rng, own, count = random.Random(language), play_words(language), 0
    cases = [(seat, action) for seat in seats(rng, 40) for action in seat.actions]
    for added in added_words:
        seat, action = rng.choice(cases)
        base = [
            meaning if meaning.isdigit() else rng.choice([word for word in own if meaning in own[word]])
            for meaning in rng.choice(sentences(action))
        ]
        for text in ([*base[:at], added, *base[at:]] for at in range(len(base) + 1)):
            typed = " ".join(text)
            if is_worth_trying(seat, typed) and (play := laid(seat, typed, language)) is not None:
                count += 1
                assert any(names(seat, play, text, words) for words in (own, play_words("en"))), text
    assert count > 5


def names(seat, action, text, words):
    """Whether every word of the text, in this one language, is true of the action."""
    true, senses = truths(seat, action), [set(words.get(word, [word])) for word in text]
    cards = {rank.label.lower() for rank in Rank}
    return all(
        its & true or (its & cards and any("as" in each for each in senses[:at]))
        for at, its in enumerate(senses)
    )


EVERY_WORD = sorted({word for each in LANGUAGES for word in play_words(each)})
NUMERALS = [str(number) for number in range(14)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_added_word_never_lays_a_play_that_the_words_do_not_name(language):
    one_of_each_meaning = {tuple(its): word for word, its in play_words(language).items()}.values()
    added = [*one_of_each_meaning, *NUMERALS] * 8 + [*play_words("en")]
    vocabulary = Vocabulary([play_words(language), play_words("en")])
    # Guessing is what takes the time, so text that is no form is left to the slow test.
    check_added_words(language, added, lambda seat, text: wishes_in(seat, text, vocabulary))


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_nor_does_any_word_of_any_vocabulary(language):
    check_added_words(language, [*EVERY_WORD, *NUMERALS * 5], lambda seat, text: True)


async def two_games(rig, hand="5 9 9 9 9"):
    """Ann is on turn in both, and #games sent her the later DM."""
    ids = []
    for channel in (rig.guild.create_text_channel("den"), rig.channel):
        await rig.game(2, channel)
        await rig.arrange(hand, orange=[10])
        ids.append(rig.table_id)
    return ids


async def turns(rig, ids):
    return [(await rig.bot.app.tables.get(each)).turns_played for each in ids]


async def test_another_games_hand_in_this_channel_makes_it_ask(rig):
    ids = await two_games(rig)
    listed = (await rig.command(rig.ann, "aggravation games")).response
    await rig.ann.click(listed, custom_id=f"ag:go:{ids[0]}")
    top, *_ = await rig.ann.autocomplete(rig.channel, "play", "move", "5")
    asked = (await rig.command(rig.ann, "play", move="5")).response
    assert (top["value"], len(picks(asked)), await turns(rig, ids)) == ("wait", 2, [0, 0])
    await rig.command(rig.ann, "hand")
    answer = said(await rig.command(rig.ann, "play", move="5"))
    assert await turns(rig, ids) == [0, 1]
    assert "#games in Family" in answer.replace("\\", "").replace("\u200b", "")
    assert "played a 5 on marble 1" in answer


async def test_a_restart_forgets_which_hand_was_seen_so_it_asks_once(rig):
    ids = await two_games(rig)
    listed = (await rig.command(rig.ann, "aggravation games")).response
    await rig.ann.click(listed, custom_id=f"ag:go:{ids[0]}")
    await rig.restart(down_for=60)
    asked = (await rig.command(rig.ann, "play", move="5")).response
    assert (len(picks(asked)), await turns(rig, ids)) == (2, [0, 0])
    await rig.command(rig.ann, "hand")
    await rig.command(rig.ann, "play", move="5")
    assert await turns(rig, ids) == [0, 1]


async def test_after_a_restart_a_turn_that_timed_out_makes_it_ask(rig):
    await rig.game(2, pace="live")
    await rig.command(rig.ann, "hand")
    await rig.restart(down_for=60)
    await rig.miss_turn()
    await rig.arrange("5 9 9 9 9", orange=[10])
    assert "Your turn has passed" in said(await rig.command(rig.ann, "play", move="5"))
    await rig.command(rig.ann, "play", move="5")
    assert (await rig.table()).turns_played == 2


@pytest.mark.parametrize("restart", [False, True])
async def test_a_play_typed_just_after_a_timeout_is_not_laid_in_the_other_game(rig, restart):
    await rig.game(2, rig.guild.create_text_channel("den"), pace="live")
    ids = [rig.table_id]
    await rig.arrange("5 9 9 9 9", orange=[10])
    await rig.game(2, pace="relaxed")
    ids.append(rig.table_id)
    await rig.arrange("5 9 9 9 9", orange=[10])
    await rig.miss_turn()
    if restart:
        await rig.restart()
    asked = (await rig.ann.user.slash("play", move="5")).response
    assert (len(labels(asked)), await turns(rig, ids)) == (2, [1, 0])
    await rig.ann.user.click(asked, custom_id=picks(asked)[0]["custom_id"])
    assert await turns(rig, ids) == [1, 1]


@pytest.mark.parametrize("restart", [False, True])
async def test_by_dm_a_play_goes_at_once_to_the_game_that_wrote_last(rig, restart):
    ids = await two_games(rig)
    den, games = sorted(rig.dms(rig.ann), key=lambda message: message.id)
    await rig.ann.user.click(games, custom_id=picks(games)[0]["custom_id"])
    await rig.ann.user.click(den, custom_id=picks(den)[0]["custom_id"])
    await rig.take_turn("panel")
    await rig.arrange("5 9 9 9 9", orange=[10])
    if restart:
        await rig.restart()
    await rig.ann.user.slash("play", move="5")
    assert await turns(rig, ids) == [1, 3]


async def test_a_plan_asks_which_game_even_if_only_one_can_take_it(rig):
    ids = await two_games(rig)
    await rig.arrange("9 9 9 9 2", turn="blue", orange=[10])
    asked = await rig.ann.user.slash("plan", move="5")
    assert (said(asked), len(labels(asked.response))) == ("Which game?", 2)
    assert (await rig.table()).seat(Colour.ORANGE).plan is None
    entry, *_ = await rig.ann.user.autocomplete("plan", "move", "")
    assert "Planned" in said(await rig.ann.user.slash("plan", move=entry["name"]))
    assert await turns(rig, ids) == [0, 0]


async def test_a_hand_whose_turn_has_passed_makes_it_ask(rig):
    await rig.game(2, pace="relaxed")
    await rig.arrange("5 9 9 9 9", orange=[10])
    await rig.command(rig.ann, "hand")
    await rig.wait(20 * 60)
    rig.bot.app.courier.panels.drop_expired()
    await rig.take_turn("dm")
    await rig.arrange("5 9 9 9 9", orange=[10])
    assert "Your turn has passed" in said(await rig.command(rig.ann, "play", move="5"))
    assert (await rig.table()).turns_played == 1
    await rig.command(rig.ann, "play", move="5")
    assert (await rig.table()).turns_played == 2


async def test_alone_with_a_computer_the_answer_still_names_the_play(rig):
    await rig.game(1, computers=1)
    await rig.arrange("5 9 9 9 9", orange=[10])
    assert "Played: **5 · marble 1 forward 5**" in said(await rig.command(rig.ann, "play", move="5"))


async def test_a_refusal_quotes_what_was_typed(rig):
    await rig.game(2)
    await rig.arrange("5 9 9 9 9", orange=[10])
    assert "“je mange Ben \\*\\*”" in said(await rig.command(rig.ann, "play", move="je mange Ben **"))


async def test_a_copied_label_plays_and_a_plan_is_withdrawn_as_a_phone_types_it(rig):
    await rig.game(2)
    await rig.arrange("9 9 9 9 4", orange=[20], blue=[29])
    await rig.command(rig.ann, "play", move="**9 · marble 1 hits Ben**.")
    assert (await rig.table()).turns_played == 1
    assert "Planned" in said(await rig.command(rig.ann, "plan", move="9 1"))
    assert "no plan now" in said(await rig.command(rig.ann, "plan", move="Cancel."))
