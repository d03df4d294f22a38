import pytest

from bot.wording.game.hints import hint_reason
from engine import Colour, Discard, Kind, Marble, Play, Rank, Step
from engine.players import Advice, Reason

PLAY = Play(Rank.FIVE, (Step(Kind.FORWARD, Colour.ORANGE, 2, 3, (4, 5, 6, 7, 8)),))
MOVED = Marble(Colour.ORANGE, 2)


def test_each_reason_is_one_short_sentence_of_its_own():
    sentences = {hint_reason(Advice(PLAY, reason, MOVED, Rank.QUEEN, 52)) for reason in Reason}
    assert len(sentences) == len(Reason)
    for sentence in sentences:
        assert sentence[0].isupper() and sentence.index(".") == len(sentence) - 1 < 100


@pytest.mark.parametrize(
    ("advice", "words"),
    [
        (Advice(PLAY, Reason.HITS, Marble(Colour.BLUE, 3)), "sends Blue's marble 3 back"),
        (Advice(PLAY, Reason.SETS_UP_HOME, MOVED, Rank.QUEEN), "your Queen could take marble 2 home"),
        (Advice(PLAY, Reason.ADVANCES, MOVED, steps=1), "by 1 step."),
        (Advice(PLAY, Reason.ADVANCES, MOVED, steps=5), "by 5 steps."),
    ],
)
def test_a_sentence_names_its_marble_and_card(advice, words):
    assert words in hint_reason(advice)


def test_a_player_is_called_what_the_buttons_call_them_and_stays_text():
    hit = Advice(PLAY, Reason.HITS, Marble(Colour.GREEN, 3))
    assert "sends Moss's marble 3 back" in hint_reason(hit, {Colour.GREEN: "Moss"})
    assert r"sends M\*ss's marble 3 back" in hint_reason(hit, {Colour.GREEN: "M*ss"})


@pytest.mark.parametrize("reason", [Reason.SAVES_CARD, Reason.BEST_RATED, Reason.ABOUT_EQUAL])
def test_a_discard_is_not_called_a_play(reason):
    sentence = hint_reason(Advice(Discard(Rank.NINE), reason, kept=Rank.FOUR))
    assert sentence.startswith("You have to discard") and "play" not in sentence
