"""A card table that can't be read changes nothing, and gets a guess."""

import pytest

from bot.tables.parsing.card_tables import guess_card_table
from bot.wording.lexicons.card_words import card_words
from bot.wording.lexicons.play_words import readers_vocabulary
from bot.wording.text.language import speaking
from engine import read_card_table
from tests.bot.rig import labels


@pytest.mark.parametrize(
    ("language", "text", "guess"),
    [
        ("en", "8=-8, J,Q=out,+10", "8=-8; J=out,+10; Q=out,+10"),
        ("en", "8 = back 8. Jack = out or 10.", "8=-8; J=out,+10"),
        ("en", "Eight goes backwards", "8=-8"),
        ("en", "7 = 7 or split; jakc = jump", "7=+7,split7; J=jump"),
        ("de", "Acht = 8 rückwärts\nBube = tauschen", "8=-8; J=swap"),
        ("fr", "8 = recule de 8 ; R = sortir", "8=-8; K=out"),
        ("en", "8=-8", None),
        ("en", "8=-8; J=banana", None),
        ("en", "8=-8; banana=out", None),
        ("en", "8=-80", None),
        ("en", "=:=", None),
    ],
)
def test_a_guess_holds_every_entry_or_is_not_made(language, text, guess):
    with speaking(language):
        assert guess_card_table(text, card_words(), readers_vocabulary({})) == guess


@pytest.mark.parametrize("text", ["“8=-8; J=swap”", "- 8=-8\n- J=swap!", "> _8=-8_; J=swap"])
def test_quotation_marks_and_lists_change_nothing(text):
    assert read_card_table(text) == read_card_table("8=-8; J=swap")


async def test_a_guess_is_one_tap_from_the_cards(rig):
    await rig.lobby(1)
    form = await rig.ann.click(await rig.our_rules(rig.ann), label="Type the cards…")
    asked = (await rig.ann.submit_modal(form, {"text": "8 goes back 8"})).response
    assert (await rig.table()).options.cards == ()
    assert labels(asked)[:2] == ["Did you mean: 8=-8", "Correct what I typed…"]
    await rig.ann.click(asked, label="Did you mean: 8=-8")
    table = await rig.table()
    assert (table.options.cards, table.typed_cards) == (read_card_table("8=-8"), "")
