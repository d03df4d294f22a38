"""The stored format: what it writes, what it refuses, and that no class's layout shows in it."""

import json
import traceback
from dataclasses import dataclass, replace
from typing import NamedTuple

import pytest

from data.codec import Codec
from data.errors import DamagedRecord
from data.forms import INTEGER, TEXT, Renamed, record
from data.records import Options, Post, Preferences, Standing, Table
from engine import HOME1, Card, Colour, Discard, Kind, Marble, Play, Rank, Step
from engine.log import Entry
from tests.data.samples import SMALL_RECORDS, played

KING, JOKER = Card(Rank.KING, 1), Card(Rank.JOKER, 1)
STEP = Step(Kind.FORWARD, Colour.GREEN, 2, 11, (12, HOME1), Marble(Colour.ORANGE, 4))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Entry(shuffles=((KING,), (JOKER, KING))), '{"type":"deal","shuffles":["KH","JOKER2 KH"]}'),
        (Entry(), '{"type":"draw"}'),
        (Entry(shuffles=((KING,),)), '{"type":"draw","shuffles":["KH"]}'),
        (Entry(Discard(Rank.TEN), True), '{"type":"discard","action":{"rank":"10"},"draw_at_once":true}'),
        (
            Entry(Play(Rank.TWO, (STEP,))),
            '{"type":"play","action":{"rank":"2","steps":[{"kind":"forward","colour":"green","number":2,'
            '"origin":"11","path":"12 home1","hit":{"colour":"orange","number":4}}]}}',
        ),
        (Post(litter=[7]), '{"to_delete":[7]}'),
        (Options(teams=False, house=frozenset("cab")), '{"teams":false,"house":["a","b","c"]}'),
        (Preferences(), "{}"),
    ],
)
def test_the_text_of_a_record(value, text):
    codec = Codec(type(value))
    assert codec.dump(value) == text
    assert codec.load(text) == codec.load(text.encode()) == value


@pytest.mark.parametrize("seed", range(6))
def test_what_is_stored_loads_as_it_was(seed):
    table, log = played(seed)
    for value in (table, *log, *SMALL_RECORDS):
        codec = Codec(type(value))
        assert codec.load(codec.dump(value)) == value
    # A tuple equals any other with the same items, so the types are compared through their text.
    assert repr([Codec(Entry).load(Codec(Entry).dump(entry)) for entry in log]) == repr(log)


def test_loaded_records_share_nothing_that_can_change():
    codec = Codec(Post)
    post = codec.load("{}")
    post.to_delete.append(1)
    assert post.litter == [1]
    assert codec.dump(post) == '{"to_delete":[1]}'
    assert codec.load("{}").to_delete == []


def test_a_new_kind_of_action_is_never_taken_for_a_discard():
    class Give(NamedTuple):
        rank: Rank

    class Fold(Discard):
        pass

    codec = Codec(Entry)
    codec.dump(Entry(Discard(Rank.KING)))
    for action in (Give(Rank.KING), Fold(Rank.KING), (Rank.KING,)):
        with pytest.raises(TypeError, match="doesn't fit the stored format"):
            codec.dump(Entry(action))


@pytest.mark.parametrize(
    "text",
    [
        '{"type":"give","action":{"rank":"K"}}',
        '{"action":{"rank":"K"}}',
        '{"type":["discard"],"action":{"rank":"K"}}',
        '{"type":"draw","action":{"rank":"K"}}',
        '{"type":"play","action":{"rank":"K"}}',
        '{"type":"discard","action":{"rank":"K","to":"green"}}',
        '{"type":"discard"}',
        '{"type":"deal"}',
        "[[13],false,[]]",
        "",
        b"\xff",
        '"\ud800"',
        pytest.param("[" * 10_000, id="deep"),
    ],
    ids=ascii,
)
def test_an_entry_that_is_not_what_its_tag_says_is_damaged(text):
    with pytest.raises(DamagedRecord):
        Codec(Entry).load(text)


def spoiled(raw):
    """Copies of some JSON, each with one value of another type, or one unknown key."""
    yield from (
        wrong for wrong in ("QS KH", ["QS KH"], True) if type(wrong) is not type(raw) and raw is not None
    )
    if isinstance(raw, dict):
        yield raw | {"QS KH": 1}
        for key, item in raw.items():
            yield from (raw | {key: wrong} for wrong in spoiled(item))
    elif isinstance(raw, list) and raw:
        yield from ([wrong, *raw[1:]] for wrong in spoiled(raw[0]))


@pytest.mark.parametrize(
    "value", [played(1, turns=9)[0], *SMALL_RECORDS], ids=lambda each: type(each).__name__
)
def test_any_wrong_type_or_unknown_key_is_damage_that_quotes_no_cards(value):
    codec = Codec(type(value))
    texts = [json.dumps(each) for each in spoiled(json.loads(codec.dump(value)))]
    assert len(texts) > 10
    for text in texts:
        with pytest.raises(DamagedRecord) as caught:
            codec.load(text)
        assert "KH" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    ("key", "wrong"), [("deck", "KH 1S"), ("turn", "red"), ("turn", 0), ("hands", {"green": "KH"})]
)
def test_damage_is_named_by_its_place(key, wrong):
    codec = Codec(Table)
    raw = json.loads(codec.dump(played(1, turns=1)[0]))
    raw["game"][key] = wrong
    with pytest.raises(DamagedRecord, match=f"^a stored Table is damaged at 'game.{key}'$"):
        codec.load(json.dumps(raw))


def test_a_value_that_would_not_load_is_not_stored():
    with pytest.raises(TypeError, match="at 'games'"):
        Codec(Standing).dump(Standing(games=1.5))
    table, _ = played(1, turns=1)
    with pytest.raises(TypeError, match=r"^a Table doesn't fit the stored format at 'game.deck'$"):
        Codec(Table).dump(replace(table, game=replace(table.game, deck=(Card(Rank.KING, 9),))))


@dataclass
class Score:
    name: str
    points: int = 0


def test_reordering_or_renaming_a_field_leaves_the_text_alone():
    class Reshaped(NamedTuple):
        total: int
        name: str

    before = record(Score, name=TEXT, points=INTEGER).write(Score("Ann", 3))
    after = record(Reshaped, name=TEXT, points=Renamed("total", INTEGER))
    assert json.dumps(after.write(Reshaped(3, "Ann"))) == json.dumps(before)
    assert after.read(before) == Reshaped(3, "Ann")


def test_a_field_that_the_format_does_not_list_is_refused():
    with pytest.raises(TypeError, match="Score and its stored format differ in: points"):
        record(Score, name=TEXT)


def test_a_type_that_is_never_stored_follows_its_annotations():
    codec = Codec(Score)
    assert codec.dump(Score("Ann")) == '{"name":"Ann","points":0}'
    assert codec.load('{"name":"Ann","points":3}') == Score("Ann", 3)
    with pytest.raises(DamagedRecord, match="at 'points'"):
        codec.load('{"name":"Ann","points":[]}')
