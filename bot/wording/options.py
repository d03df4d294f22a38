"""The names and descriptions of commands, options and preferences."""

from typing import NamedTuple

from data.records import Pace
from engine import Board, DrawMode, Shortcut


class Value(NamedTuple):
    value: object
    label: str
    description: str


LOBBY_OPTIONS: dict[str, dict[str, Value]] = {
    "pace": {
        "relaxed": Value(Pace.RELAXED, "Relaxed pace", "24 hours a turn"),
        "live": Value(Pace.LIVE, "Live pace", "2 minutes a turn"),
        "untimed": Value(Pace.UNTIMED, "Untimed", "No clock"),
    },
    "level": {
        "easy": Value("easy", "Easy computers", "For a first game"),
        "normal": Value("normal", "Normal computers", "A fair fight"),
        "hard": Value("hard", "Hard computers", "The best I can play"),
    },
    "teams": {
        "yes": Value(True, "Teams", "Partners sit opposite; needs four or six players"),
        "no": Value(False, "Singles", "Everyone for themselves"),
        "auto": Value(None, "Teams when they fit", "Teams with four or six players, otherwise singles"),
    },
    "board": {
        "cross": Value(Board.CROSS, "Cross board", "Up to four players"),
        "star": Value(Board.STAR, "Star board", "Up to six players, and a longer lap"),
        "auto": Value(None, "Board to fit", "The cross for up to four players, then the star"),
    },
    "shortcut": {
        "ace": Value(Shortcut.ACE, "Centre by Ace", "From an inner corner, with an Ace"),
        "exact": Value(Shortcut.EXACT, "Centre by exact count", "With any forward card"),
        "off": Value(Shortcut.OFF, "No centre", "Everyone goes the long way round"),
    },
    "draw": {
        "auto": Value(DrawMode.AUTO, "Cards drawn for you", "Nobody can forget"),
        "manual": Value(DrawMode.MANUAL, "Draw your own cards", "Forget, and you play a card short"),
    },
}

COMMANDS = {
    "aggravation": "Open and run a game of Aggravation",
    "new": "Open a table in this channel",
    "join": "Take a seat, or take yours back",
    "start": "Deal and start the game (host)",
    "leave": "Give up your seat; in a game, a computer takes it",
    "replace": "Hand on an idle player's seat (host or moderator)",
    "end": "Stop the game, or vote to",
    "pause": "Stop the table's clock",
    "resume": "Restart the table's clock",
    "pace": "Change how long a turn may take (host)",
    "help": "How to play",
    "rules": "The rules of this table",
    "stats": "Wins and rating in this server",
    "leaderboard": "This server's best players",
    "replay": "This channel's last game as an animation",
    "settings": "This server's defaults (needs Manage Server)",
    "preferences": "Automatic turns, DMs, mentions and a text board",
    "forget-me": "Delete everything stored about you",
    "play": "Play a card",
    "discard": "Discard, when you have no play",
    "draw": "Draw a card, at a table where you draw your own",
    "hand": "See your cards and plays, privately",
    "board": "See the board",
    "hint": "Ask what the best computer player would do",
}

OPTIONS = {
    "teams": "Play in pairs; the default with four or six players",
    "board": "The cross seats four, the star six",
    "shortcut": "How a marble gets into the centre",
    "draw": "Whether I draw cards for everyone",
    "computers": "How many computer players to seat",
    "level": "How well computer players play",
    "pace": "Relaxed is 24 hours a turn, live is 2 minutes",
    "colour": "The colour that you'd like",
    "player": "Whose seat, if several people are idle",
    "newcomer": "Someone who may then take the seat without asking",
    "person": "Whose record; yours if left out",
    "move": "Pick, or type like 7 2",
    "card": "The card to throw away",
    "threads": "Give each game its own thread",
    "keep_boards": "Keep old boards instead of removing them",
    "allow_channel": "Add a channel to those where games may be opened",
    "remove_channel": "Take a channel off that list",
    "reset": "Put a setting back to how it was at first",
    "all_channels": "Clear that list, so that games may be opened anywhere",
}

PREFERENCES = {
    "auto_play": "Play for me when I have exactly one choice",
    "auto_discard": "Discard for me when I have no play",
    "dms": "Send my hand by DM",
    "mentions": "Mention me on my turn",
    "text_board": "Show the board as text, for a screen reader",
}
