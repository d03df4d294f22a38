"""What has happened at a table: its moves and its news, each about whoever had the seat at the time."""

from itertools import groupby

from bot.tables.core.die import has_die
from bot.wording.game import rolls
from bot.wording.game.plays import MOVES, Travel, marble_name, travel_of
from bot.wording.game.rules import PACES
from bot.wording.text import names
from bot.wording.text.language import N_, _
from data.records import News, Notice, Played, PlayedBy, Seat, Table
from engine import Colour, Kind, Marble, Move, Step

_NEWS = {
    News.LEFT: N_("{name} left, so a computer plays {colour}. {command} asks for the seat."),
    News.LEFT_SERVER: N_("{name} is no longer in the server, so a computer plays {colour}."),
    News.REPLACED: N_("{name} was idle, so {colour}'s seat was handed on."),
    News.SAT_DOWN: N_("{name} now plays {colour}."),
    News.AWAY: N_("{name} missed three turns, so the computer plays {colour} until they're back."),
    News.BACK: N_("{name} is back."),
    News.NEW_HOST: N_("{name} is now the host."),
    News.RESTORED: N_("The game was restored from a backup, and goes on from here. Later plays are lost."),
    News.PACE: N_("The pace is now: {pace}."),
}
_LEFT_A_NIGHT = N_("{name} left, so a computer plays {colour}.")
_MOVES_MADE = MOVES | {
    Travel.BACK_OUT: N_("{marble} backed out of home"),
    Travel.DEEPER: N_("{marble} went {steps} deeper home"),
}


def _is_readers(table: Table, colour: Colour, turn: int, reader_id: int | None) -> bool:
    sitting = table.sitting(colour, turn)
    return sitting is not None and reader_id is not None and sitting.user_id == reader_id


def _hit_told(table: Table, turn: int, move: Move, hit: Marble, reader_id: int | None) -> str:
    if has_die(table):
        owner = names.on_turn(table, hit.colour, turn)
        return rolls.hit(owner, hit.number, is_readers=_is_readers(table, hit.colour, turn, reader_id))
    is_readers = _is_readers(table, move.colour, turn, reader_id)
    if hit.colour == move.colour and is_readers:
        sentence = N_("**You** hit your own marble {number} with {card}")
    elif hit.colour == move.colour:
        sentence = N_("**{name}** hit their own marble {number} with {card}")
    elif is_readers:
        sentence = N_("**You** hit **{victim}**'s marble {number} with {card}")
    elif _is_readers(table, hit.colour, turn, reader_id):
        sentence = N_("**{name}** hit **your** marble {number} with {card}")
    else:
        sentence = N_("**{name}** hit **{victim}**'s marble {number} with {card}")
    name, victim = (names.on_turn(table, colour, turn) for colour in (move.colour, hit.colour))
    return "💥 " + _(sentence, name=name, victim=victim, number=hit.number, card=names.a_card(move.card.rank))


def _hits(move: Move) -> tuple[Marble, ...]:
    return move.play.hits if move.play else ()


def _bumps(move: Move) -> bool:
    return move.play is not None and any(step.kind is Kind.BUMP for step in move.play.steps)


def _move_told(table: Table, turn: int, move: Move, reader_id: int | None) -> str:
    """Its hits say enough, unless it also moves or bumps somebody else's marble."""
    hits = [_hit_told(table, turn, move, hit, reader_id) for hit in _hits(move)]
    if has_die(table):
        is_readers = _is_readers(table, move.colour, turn, reader_id)
        return " ".join([rolls.told(table, turn, move, is_readers=is_readers), *hits])
    moves_own = move.play is not None and all(
        step.colour == move.colour or step.kind is Kind.SWEPT for step in move.play.steps
    )
    return " ".join(hits if hits and moves_own else [_card_told(table, turn, move, reader_id), *hits])


def _step_told(step: Step, marble: str) -> str:
    if step.kind is Kind.BUMP:
        return _("{marble} was bumped to its home line", marble=marble)
    if step.kind in (Kind.HIT, Kind.JUMP):
        return _("{marble} jumped", marble=marble)
    return _(_MOVES_MADE[travel_of(step)], marble=marble, steps=len(step.path))


def _card_told(table: Table, turn: int, move: Move, reader_id: int | None) -> str:
    colour, play, card = move.colour, move.play, names.a_card(move.card.rank)

    def told(by_reader: str, by_author: str, **facts: str) -> str:
        if _is_readers(table, colour, turn, reader_id):
            return f"{names.DOTS[colour]} {_(by_reader, card=card, **facts)}"
        return _(by_author, name=names.author(table, colour, turn), card=card, **facts)

    if move.folded:
        folded = names.listed(names.rank(each.rank) for each in sorted(move.folded))
        return told(N_("**You** folded: {cards}"), N_("{name} folded: {cards}"), cards=folded)
    if play is None:
        return told(N_("**You** discarded {card}"), N_("{name} discarded {card}"))
    owners = {step.colour: names.on_turn(table, step.colour, turn) for step in play.steps}
    marbles = [marble_name(step.marble, colour, owners) for step in play.steps]
    if play.is_bump:
        return told(
            N_("**You** played {card}: {marble} bumped {other} to its home line"),
            N_("{name} played {card}: {marble} bumped {other} to its home line"),
            marble=marbles[0],
            other=marbles[1],
        )
    if play.is_swap:
        return told(
            N_("**You** played {card}: swapped {marble} with {other}"),
            N_("{name} played {card}: swapped {marble} with {other}"),
            marble=marbles[0],
            other=marbles[1],
        )
    # Where the card says it all, a shorter line stays whole on a phone.
    if (
        not play.is_split
        and travel_of(play.steps[0]) is Travel.FORWARD
        and len(play.steps[0].path) == play.rank
    ):
        return told(
            N_("**You** played {card} on {marble}"), N_("{name} played {card} on {marble}"), marble=marbles[0]
        )
    moves = "; ".join(
        _step_told(step, marble)
        for step, marble in zip(play.steps, marbles, strict=True)
        if step.kind is not Kind.SWEPT
    )
    return told(N_("**You** played {card}: {moves}"), N_("{name} played {card}: {moves}"), moves=moves)


def _notes(table: Table, turn: int, played: Played, reader_id: int | None) -> list[str]:
    move = played.move
    is_away = played.by is PlayedBy.COMPUTER and table.sitting(move.colour, turn) is not None
    return [
        _(note)
        for note, applies in (
            (N_("a last resort"), move.play is not None and move.play.last_resort),
            (N_("time ran out, so the computer chose"), played.by is PlayedBy.TIMEOUT),
            (N_("away, so the computer chose"), is_away or played.by is PlayedBy.HOLIDAY),
            (
                N_("as you planned"),
                played.by is PlayedBy.PLAN and _is_readers(table, move.colour, turn, reader_id),
            ),
            (N_("automatic"), played.by is PlayedBy.PREFERENCE and not has_die(table)),
            (N_("deck reshuffled"), move.reshuffled),
            (N_("new hands dealt"), move.dealt),
        )
        if applies
    ]


def move_line(table: Table, turn: int, played: Played, reader_id: int | None = None) -> str:
    told, notes = _move_told(table, turn, played.move, reader_id), _notes(table, turn, played, reader_id)
    return f"{told} ({'; '.join(notes)})" if notes else told


def _deserves_a_line(table: Table, turn: int, played: Played, reader_id: int | None) -> bool:
    move = played.move
    if has_die(table) and move.play is None:
        return False
    moves_another = _bumps(move) or (move.play is not None and move.play.is_swap)
    moved = {move.colour, *(step.colour for step in (move.play.steps if move.play else ()))}
    return (
        bool(_hits(move)) or moves_another or any(_is_readers(table, each, turn, reader_id) for each in moved)
    )


def _in_brief(table: Table, turn: int, move: Move) -> str:
    name, card = names.on_turn(table, move.colour, turn), names.short(move.card.rank)
    if has_die(table):
        return rolls.in_brief(name, move)
    if move.folded:
        return _("{name}: folds", name=name)
    return f"{name}: {card}" if move.play else _("{name}: discards {card}", name=name, card=card)


def join_command(table: Table) -> str:
    return f"`/aggravation join code:{table.join_code}`" if table.join_code else "`/aggravation join`"


def _news_line(table: Table, notice: Notice) -> str:
    name, pace = names.of_person(table, notice.user_id), _(PACES[notice.pace]) if notice.pace else ""
    return "ℹ️ " + _(
        _LEFT_A_NIGHT if table.night and notice.news is News.LEFT else _NEWS[notice.news],
        colour=names.colour(notice.colour),
        name=name,
        pace=pace,
        command=join_command(table),
    )


def history(
    table: Table,
    since_turn: int,
    reader_id: int | None = None,
    *,
    brief: bool = False,
    in_public: bool = False,
) -> list[str]:
    """The moves and news from a turn on, oldest first. If `brief`, quiet moves share a small line.

    `in_public` tells what concerns the reader without calling them "you", and the latest move in full.
    """
    told: list[tuple[int, bool, str]] = []
    for notice in table.notices:
        if notice.turn >= since_turn:
            told.append((notice.turn, False, _news_line(table, notice)))
    reader = table.seat_of(reader_id)
    for turn, played in [
        *((each.turn, each.played) for each in (reader.untold if reader else ())),
        *table.recent_turns,
    ]:
        if turn < since_turn:
            continue
        is_latest = in_public and turn == table.turns_played - 1
        if brief and not is_latest and not _deserves_a_line(table, turn, played, reader_id):
            told.append((turn, True, _in_brief(table, turn, played.move)))
        else:
            told.append((turn, False, move_line(table, turn, played, None if in_public else reader_id)))
    found: list[str] = []
    for is_brief, run in groupby(sorted(told, key=lambda each: each[0]), key=lambda each: each[1]):
        texts = [each[2] for each in run]
        found += ["-# " + " · ".join(texts)] if is_brief else texts
    return found


def under_a_dice_board(table: Table) -> list[str]:
    """The last round, and all since the awaited person last chose: they may have no other message."""
    since = last_round(table)
    if table.awaited_id:
        since = min(since, first_unseen_turn(table, table.awaited_id))
    return history(table, since, table.awaited_id, brief=True, in_public=True)


def own_turns(table: Table, user_id: int | None) -> list[tuple[int, Played]]:
    """Not those of whoever had the seat before."""
    return [each for each in table.recent_turns if _is_readers(table, each[1].move.colour, each[0], user_id)]


def hits_taken_since(table: Table, colour: Colour, since_turn: int, reader_id: int | None) -> list[str]:
    return [
        move_line(table, turn, played, reader_id)
        for turn, played in table.recent_turns
        if turn >= since_turn and any(hit.colour == colour for hit in _hits(played.move))
    ]


def first_unseen_turn(table: Table, user_id: int | None) -> int:
    """The one after the last that they played themselves."""
    own = [turn for turn, played in own_turns(table, user_id) if played.by is PlayedBy.PERSON]
    seat, oldest = table.seat_of(user_id), table.turns_played - len(table.recent)
    return own[-1] + 1 if own else seat.untold[0].turn if seat and seat.untold else oldest


def exchanged(seat: Seat) -> str:
    """For that seat's eyes alone."""
    told = [
        _(sentence, card=names.a_card(rank))
        for sentence, rank in (
            (N_("The computer passed {card} for you."), seat.passed_for_them),
            (N_("Your teammate passed you {card}."), seat.received),
        )
        if rank is not None
    ]
    return "🔄 " + " ".join(told) if told else ""


def last_round(table: Table) -> int:
    return table.turns_played - len(table.seats)


def cut(table: Table) -> str:
    if has_die(table):
        return rolls.roll_off(table)
    cuts = [
        ", ".join(f"{names.colour(colour)} {names.rank(card.rank)}" for colour, card in cut)
        for cut in table.cuts
    ]
    cuts[1:] = [_("again: {cards}", cards=cards) for cards in cuts[1:]]
    return f"✂️ {_('The highest cut goes first.')} {'; '.join(cuts)}."
