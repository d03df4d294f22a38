"""What Discord's failures mean for delivery."""

import aiohttp
import discord

FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
UNKNOWN_USER = 10013
TOO_OLD_TO_EDIT = 30046
OPENING_DMS_TOO_FAST = 40003
DMS_CLOSED = 50007
THREAD_ARCHIVED = 50083
ENTRY_POINT_LEFT_OUT = 50240
NO_SHARED_SERVER = 50278


def code(fault: Exception) -> int:
    return fault.code if isinstance(fault, discord.HTTPException) else 0


def is_refusal(fault: Exception) -> bool:
    """Discord answered and said no, so nothing was done, and asking again soon won't help."""
    if not isinstance(fault, discord.HTTPException):
        return False
    return 400 <= fault.status < 500 and fault.status != 429 and fault.code != OPENING_DMS_TOO_FAST


def needs_new_message(fault: Exception) -> bool:
    """Whether a failed edit could be made good by posting afresh."""
    long_wait = isinstance(fault, discord.RateLimited)
    return long_wait or code(fault) in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, THREAD_ARCHIVED)


def is_closed_inbox(fault: Exception) -> bool:
    return code(fault) in (DMS_CLOSED, NO_SHARED_SERVER, UNKNOWN_USER)


def describe(fault: Exception) -> str:
    """For the log. Never the exception's own text, which can quote a request or an interaction's token."""
    if isinstance(fault, discord.HTTPException):
        reason = fault.text.partition("\n")[0][:80] if fault.code else "no reason given"
        return f"Discord answered {fault.status} (code {fault.code}: {reason})"
    if isinstance(fault, discord.RateLimited):
        return f"rate limited for {fault.retry_after:.0f} s"
    return f"the connection failed ({type(fault).__name__})"
