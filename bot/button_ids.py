"""The ids on buttons and menus. They outlive restarts and releases: add verbs, never change one."""

from enum import StrEnum

_PREFIX = "ag"


class Verb(StrEnum):
    """Each is followed by a table's id and then its own arguments, unless noted."""

    JOIN = "join"
    TEAM = "team"  # team
    LEAVE = "leave"
    START = "start"
    ADD_COMPUTER = "computer"  # how many there were
    QUICK = "quick"  # 0 or 1
    HOUSE_RULES = "house"
    OPTION = "option"
    REMOVE = "remove"
    HELP = "help"  # no table
    RULES = "rules"
    HAND = "hand"
    SHOW = "show"  # optionally the code of a group to go back to
    PICK = "pick"  # turn, colour, code
    DRAW = "draw"  # turn
    HINT = "hint"
    RESUME = "resume"
    RETRY_DM = "dm"
    END = "end"  # optionally "resign" or "vote"
    ADMIT = "admit"  # person, 0 or 1
    REMATCH = "rematch"
    REPLAY = "replay"
    PREFER = "prefer"  # no table; preference, 0 or 1
    FORGET = "forget"  # no table; person
    CANCEL = "cancel"  # no table
    COMMAND = "do"  # a command's name, then its option: the answer to "Which game?"
    LAY = "lay"  # as PICK, once its preview has been seen
    SETTINGS = "settings"
    COMMANDS = "commands"  # no table
    PRIVACY = "privacy"  # no table
    GAMES = "games"  # no table
    PREFERENCES = "preferences"  # no table
    LEARN = "learn"  # no table; game, optionally a step and a code
    FIRST_GAME = "first"  # no table; game
    MORE = "more"  # optionally "leave"
    PLAN = "plan"  # optionally turn, code
    UNPLAN = "unplan"
    ALWAYS = "always"  # turn, preference
    NUDGE = "nudge"  # turn
    RETURN = "return"
    HOLIDAY = "holiday"  # no table
    QUIET_HOURS = "quiet"  # no table
    TIME_ZONE = "zone"  # no table
    NEW = "new"  # no table
    NEW_BY_DM = "newdm"  # no table
    INVITE = "invite"
    ACCEPT = "accept"
    DECLINE = "decline"
    STAND = "stand"
    GO = "go"
    DAILY = "daily"  # no table
    SHARE = "share"  # no table; day
    LEADERBOARD = "top"  # no table; period
    NIGHT = "night"  # no table; a night's id, what to do, and perhaps a time
    OUR_RULES = "ours"  # optionally "back"
    PRESET = "preset"
    CARD = "card"  # a rank's number, unless the menu gives it
    TYPE_CARDS = "cards"
    SAVE_RULES = "save"  # for the server: 0 or 1
    DELETE_RULES = "unsave"
    REVIEW = "review"  # optionally 1, to take the place of the tapped message
    TRY_AGAIN = "again"  # turn, optionally a code


def button_id(verb: Verb, *arguments: object) -> str:
    return ":".join(
        [_PREFIX, verb, *(str(int(each) if isinstance(each, int) else each) for each in arguments)]
    )


def parse(text: str) -> tuple[Verb, list[str]] | None:
    match text.split(":"):
        case [prefix, verb, *arguments] if prefix == _PREFIX and verb in tuple(Verb):
            return Verb(verb), arguments
    return None
