"""The names and descriptions of commands, options and preferences."""

from typing import NamedTuple

from bot.wording.text.language import N_
from data.records import Pace
from engine import Board, Colour, DrawMode, Shortcut


class Value(NamedTuple):
    value: object
    label: str
    description: str


LOBBY_OPTIONS: dict[str, dict[str, Value]] = {
    "pace": {
        "30s": Value(Pace.HALF_MINUTE, N_("Lightning pace"), N_("30 seconds a turn")),
        "live": Value(Pace.LIVE, N_("Live pace"), N_("2 minutes a turn")),
        "15m": Value(Pace.QUARTER_HOUR, N_("Evening pace"), N_("15 minutes a turn")),
        "4h": Value(Pace.FOUR_HOURS, N_("Daytime pace"), N_("4 hours a turn")),
        "relaxed": Value(Pace.RELAXED, N_("Relaxed pace"), N_("24 hours a turn")),
        "3d": Value(Pace.THREE_DAYS, N_("Postal pace"), N_("3 days a turn")),
        "untimed": Value(Pace.UNTIMED, N_("Untimed"), N_("No clock")),
    },
    "level": {
        "easy": Value("easy", N_("Easy computers"), N_("For a first game")),
        "normal": Value("normal", N_("Normal computers"), N_("A fair fight")),
        "hard": Value("hard", N_("Hard computers"), N_("For seasoned players")),
        "expert": Value("expert", N_("Expert computers"), N_("The best I can play")),
    },
    "teams": {
        "yes": Value(True, N_("Teams"), N_("Partners sit opposite; needs four or six players")),
        "no": Value(False, N_("Singles"), N_("Everyone for themselves")),
        "auto": Value(
            None, N_("Teams when they fit"), N_("Teams with four or six players, otherwise singles")
        ),
    },
    "board": {
        "cross": Value(Board.CROSS, N_("Cross board"), N_("Up to four players")),
        "star": Value(Board.STAR, N_("Star board"), N_("Up to six players, and a longer lap")),
        "auto": Value(None, N_("Board to fit"), N_("The cross for up to four players, then the star")),
    },
    "shortcut": {
        "ace": Value(Shortcut.ACE, N_("Centre by Ace"), N_("From an inner corner, with an Ace")),
        "exact": Value(Shortcut.EXACT, N_("Centre by exact count"), N_("With any forward card")),
        "off": Value(Shortcut.OFF, N_("No centre"), N_("Everyone goes the long way round")),
    },
    "draw": {
        "auto": Value(DrawMode.AUTO, N_("Cards drawn for you"), N_("Nobody can forget")),
        "manual": Value(DrawMode.MANUAL, N_("Draw your own cards"), N_("Forget, and you play a card short")),
    },
    "one_board": {
        "no": Value(False, N_("A new board each turn"), N_("It stays at the foot of the channel")),
        "yes": Value(True, N_("One board"), N_("It is edited in place")),
    },
    "friendly": {
        "no": Value(False, N_("A game that counts"), N_("It goes on your records")),
        "yes": Value(True, N_("A friendly"), N_("Unrated, with hints for everyone")),
    },
}

COMMANDS = {
    "aggravation": N_("Open and run a game of Aggravation"),
    "new": N_("Open a table here, or by DM"),
    "join": N_("Take a seat, or take yours back"),
    "start": N_("Start the game (host)"),
    "leave": N_("Give up your seat; in a game, a computer takes it"),
    "replace": N_("Hand on an idle player's seat (host or moderator)"),
    "end": N_("Stop the game, or vote to"),
    "pause": N_("Stop the table's clock"),
    "resume": N_("Restart the table's clock"),
    "pace": N_("Change how long a turn may take (host)"),
    "help": N_("Start here: play, learn, or see your games"),
    "rules": N_("The rules of this table"),
    "games": N_("Your games, and this server's open tables"),
    "night": N_("Plan a game night, or see the next"),
    "stats": N_("Wins, rating and head-to-head records"),
    "daily": N_("Today's deal: one short game, the same for everyone"),
    "leaderboard": N_("This server's best players"),
    "replay": N_("This channel's last game as an animation"),
    "review": N_("Your last game: luck, skill and plays to try again"),
    "settings": N_("This server's defaults (needs Manage Server)"),
    "preferences": N_("Automatic turns, DMs, mentions, and how your turn looks"),
    "forget-me": N_("Delete everything stored about you"),
    "play": N_("Play a card, or move with your roll"),
    "plan": N_("Choose your next play while you wait"),
    "discard": N_("Discard, when you have no play"),
    "draw": N_("Draw a card, at a table where you draw your own"),
    "hand": N_("See your plays, and any cards, privately"),
    "board": N_("See the board"),
    "hint": N_("Ask what the best computer player would do"),
}

OPTIONS = {
    "game": N_("Which game to play"),
    "arm": N_("Holes in each arm of the board"),
    "stats_game": N_("Count one game only"),
    "teams": N_("Play in pairs; the default with four or six players"),
    "board": N_("The cross seats four, the star six"),
    "shortcut": N_("How a marble gets into the centre"),
    "draw": N_("Whether I draw cards for everyone"),
    "computers": N_("How many computer players to seat"),
    "level": N_("How well computer players play"),
    "pace": N_("How long a turn may take"),
    "colour": N_("The colour that you'd like"),
    "player": N_("Whose seat, if several people are idle"),
    "newcomer": N_("Someone who may then take the seat without asking"),
    "person": N_("Whose record; yours if left out"),
    "move": N_("Pick, or type like 7 2; with a die, a letter"),
    "card": N_("The card to throw away"),
    "one_board": N_("Edit one board in place, instead of posting a new one each turn"),
    "play_for_me_until": N_("For a holiday: 10 days, Monday, 4 January, or off"),
    "quiet_hours": N_("When not to alert you, like 22-7, or off"),
    "time_zone": N_("Your city, for quiet hours"),
    "language": N_("The language in which I write to you"),
    "server_language": N_("The language of the posts that everyone sees"),
    "code": N_("The code of a table that is played by DM"),
    "sit": N_("No, to host without playing"),
    "friendly": N_("Unrated, with hints for everyone"),
    "period": N_("This month, last month or all time"),
    "when": N_("now, in 20 minutes, Friday 8pm"),
    "rounds": N_("How many rounds (3)"),
    "minutes": N_("Minutes a round (20)"),
    "weekly": N_("Repeat every week"),
    "preset": N_("Ready-made or saved rules"),
    "threads": N_("Give each game its own thread"),
    "daily_channel": N_("Where to post the daily deal"),
    "keep_boards": N_("Keep old boards instead of removing them"),
    "allow_channel": N_("Add a channel to those where games may be opened"),
    "remove_channel": N_("Take a channel off that list"),
    "reset": N_("Put a setting back to how it was at first"),
    "all_channels": N_("Clear that list, so that games may be opened anywhere"),
}

PREFERENCES = {
    "auto_play": N_("Play for me when I have exactly one choice"),
    "auto_discard": N_("Discard for me when I have no play"),
    "dms": N_("Send my turns by DM"),
    "mentions": N_("Mention me on my turn"),
    "text_board": N_("Show the board as text, for a screen reader"),
    "confirm": N_("Show me the result, and ask, before each play"),
    "bold_marbles": N_("Draw marbles as bold shapes"),
    "tutor": N_("Ask me before I make a clearly bad play"),
    "tips": N_("Show tips in my first game"),
}

AUTOMATIC_LANGUAGE = N_("As in Discord")
CHOICE_NAMES = {
    **{colour.name.lower(): colour.name.title() for colour in Colour},
    "easy": N_("easy"),
    "normal": N_("normal"),
    "hard": N_("hard"),
    "expert": N_("expert"),
    "live": N_("live"),
    "relaxed": N_("relaxed"),
    "untimed": N_("untimed"),
    "cross": N_("cross"),
    "star": N_("star"),
    "auto": N_("automatic"),
    "manual": N_("manual"),
    "ace": N_("by Ace"),
    "exact": N_("by exact count"),
    "off": N_("none"),
    "everything": N_("everything"),
    "house_rules": N_("house rules"),
    "channels": N_("channels"),
}
"""What is translated for a command's choice, whose English name is its bare value."""

INVITE_COMMAND = "Play Aggravation"
