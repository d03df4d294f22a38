"""A table's pictures, as scenes in the reader's language."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.wording.game.cards import held_card, in_text
from bot.wording.game.history import last_round
from bot.wording.game.position import alt_text
from bot.wording.text import names
from bot.wording.text.draft import Draft
from bot.wording.text.language import _, cached_by_locale, pgettext
from data.records import Seat, Status, Table
from engine import Colour, Marble, Rank, Step
from rendering import Mark, Scene, SeatScene, Words


@cached_by_locale
def words() -> Words:
    """The places are left for the picture to fill."""
    return Words(
        home=_("{home}/{marbles} home", home="{home}", marbles="{marbles}"),
        to_play=_("To play"),
        winner=_("WINNER"),
        winners=_("WINNERS"),
        discard=_("discard"),
        fold=pgettext("on a folded hand", "fold"),
        fresh=_("Fresh: just out, not yet moved"),
        joker=_("JOKER"),
        colours=tuple(map(names.colour, Colour)),
        indices=tuple("★" if rank is Rank.JOKER else names.short(rank) for rank in Rank),
    )


def _in_public(table: Table, since_turn: int, made: tuple[Step, ...] = ()) -> dict[str, Any]:
    game = table.dealt
    # More than a round of trails would be a tangle.
    first = min(max(since_turn, last_round(table)), table.turns_played - 1)
    moves = [played.move for turn, played in table.recent_turns if turn >= first]
    is_playing = table.status is Status.PLAYING
    return {
        "position": game.position.after(made),
        "made": made,
        # While cards are passed, it is no one player's turn.
        "turn": game.turn if is_playing and not game.to_give else None,
        "roll": game.turn_view.roll if is_playing and game.position.rules.variant.has_die else None,
        "names": tuple((seat.colour, names.bare_name(seat)) for seat in table.seats),
        "computers": tuple(seat.colour for seat in table.seats if names.is_computer(seat)),
        "last_move": moves[-1] if moves else None,
        "earlier_moves": tuple(moves[:-1]),
        "winners": table.winners if table.resigned is not None else (),
        "words": words(),
    }


def _described(table: Table, scene: Scene) -> str:
    return alt_text(scene.position, scene.turn, names.short_names(table), scene.roll)


def with_board(draft: Draft, table: Table, *, bold: bool = False, marks: tuple[Mark, ...] = ()) -> Draft:
    """Everyone sees the marks, so they are for a game with nothing secret."""
    scene = Scene(**_in_public(table, last_round(table) + 1), bold=bold, marks=marks)
    return replace(draft, scene=scene, alt_text=_described(table, scene))


def with_own_board(
    draft: Draft,
    table: Table,
    seat: Seat,
    since_turn: int,
    *,
    playable: Collection[Rank] = tuple(Rank),
    marks: tuple[Mark, ...] = (),
    chosen: Rank | None = None,
    chosen_marble: Marble | None = None,
    made: tuple[Step, ...] = (),
    is_preview: bool = False,
) -> Draft:
    """For that seat's person alone, since it shows their hand. A preview's next roll is not the real one."""
    if seat.preferences.text_board:
        return draft
    game = table.dealt
    has_die = game.position.rules.variant.has_die
    cards = [] if has_die else sorted(game.hands[seat.colour])
    # With several packs two cards can be equal, and only one of them is played.
    raised = next((index for index, card in enumerate(cards) if card.rank is chosen), None)
    hand = tuple(
        held_card(game.position.rules, card)._replace(playable=card.rank in playable, chosen=index == raised)
        for index, card in enumerate(cards)
    )
    scene = SeatScene(
        **_in_public(table, since_turn, made),
        viewer=seat.colour,
        bold=seat.preferences.bold_marbles,
        marks=marks,
        hand=hand,
        chosen_marble=chosen_marble,
    )
    if is_preview:
        scene = replace(scene, roll=None)
    described = _described(table, scene)
    if not has_die:
        described = f"{in_text(game.position.rules, game.hands[seat.colour])} {described}"
    return replace(draft, scene=scene, alt_text=described, cache_picture=not seat.plays_by_dm)


def players_on_turn(table: Table, turn: int) -> dict[str, Any]:
    """A scene's names and computers, for whoever had each seat then."""
    sittings = {seat.colour: table.sitting(seat.colour, turn) for seat in table.seats}
    named = []
    for colour, sitting in sittings.items():
        known = sitting and table.participant(sitting.user_id)
        named.append(
            (colour, known.name if known else names.former_player() if sitting else names.computer(colour))
        )
    return {"names": tuple(named), "computers": tuple(colour for colour in sittings if not sittings[colour])}
