"""What is said about typed plays, and in the lists under /play and /discard."""

from bot.tables.menus import Choice
from bot.wording import names
from bot.wording.draft import length, shortened
from bot.wording.hand import choice_label
from data.records import Table

LONGEST = 100
"""Discord's limit on an entry's name, and on its value."""

DID_YOU_MEAN = "I'm not sure that you meant this, so nothing has been played yet. Tap it if you did."
PICK_ONE = "Pick one from the list below…"
UNREADABLE_PLAY = "I can't read that as a play. Type a card and a marble, like 7 2, or pick below."
UNREADABLE_CARD = "I can't read that as one card. Type one, like 9 or queen, or pick below."
FITS_NO_GAME = "That fits none of your games. Pick from the list below."
OTHER_GAMES_ENTRY = "That choice is from another game. Pick again from the list."
UNSURE = "I can't read that for certain, so nothing has been played."


def reason_entry(reason: str) -> str:
    return shortened(f"🚫 {reason}", LONGEST)


def is_notice(text: str) -> bool:
    """Whether this is the name of an entry that heads the list and plays nothing."""
    return text.strip() == PICK_ONE or text.lstrip().startswith("🚫")


def game_number(table: Table) -> str:
    """Enough of the table's id to tell a person's games apart."""
    return f"{table.id % 1_000_000:06}"


def entry_name(table: Table, choice: Choice, *, with_venue: bool) -> str:
    label = choice_label(table.dealt.turn_view, choice)
    return shortened(f"{label} ({names.plain_venue(table.venue)})" if with_venue else label, LONGEST)


def entry_value(table: Table, choice: Choice) -> str:
    """The two numbers in brackets are read back, and make it good for this turn of this game only."""
    stamp = f" (turn {table.turns_played + 1}, game {game_number(table)})"
    return shortened(choice_label(table.dealt.turn_view, choice), LONGEST - length(stamp)) + stamp
