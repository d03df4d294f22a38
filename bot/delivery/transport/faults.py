"""What Discord's failures mean for delivery."""

import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace
from typing import Any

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

LONGEST_SLEEP = 30
"""discord.py sleeps through a rate limit up to this long. A longer one is a fault."""
_UNSTATED_WAIT = 60


class ToldToWait(discord.RateLimited):
    def __init__(self, retry_after: float, *, is_global: bool) -> None:
        super().__init__(retry_after)
        self.is_global = is_global


def _seconds(stated: Any) -> float | None:
    with suppress(TypeError, ValueError):
        return float(stated) if 0 <= float(stated) < math.inf else None
    with suppress(TypeError, ValueError):
        return max(parsedate_to_datetime(stated).timestamp() - time.time(), 0)
    return None


async def _raise_if_told_to_wait(
    _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams
) -> None:
    if request.response.status != 429 or "Upgrade" in request.headers:
        return
    headers, body = request.response.headers, {}
    with suppress(TypeError, ValueError, aiohttp.ContentTypeError):
        body = dict(await request.response.json())
    in_body = _seconds(body.get("retry_after"))
    # With no Via header it is Cloudflare that refuses, and it refuses everything.
    is_ban = "Via" not in headers
    if not is_ban and in_body is not None and in_body <= LONGEST_SLEEP:
        return
    stated = in_body, _seconds(headers.get("Retry-After")), _seconds(headers.get("X-RateLimit-Reset-After"))
    request.response.release()
    raise ToldToWait(
        max((each for each in stated if each is not None), default=_UNSTATED_WAIT),
        is_global=is_ban or bool(body.get("global")) or "X-RateLimit-Global" in headers,
    )


def rate_limit_watch() -> aiohttp.TraceConfig:
    """Turns every 429 that discord.py won't sleep through into ToldToWait. It reads no wait in a header."""
    watch = aiohttp.TraceConfig()
    watch.on_request_end.append(_raise_if_told_to_wait)
    return watch


def retry_after(fault: Exception) -> float:
    """The seconds that Discord asked for, if any."""
    return fault.retry_after if isinstance(fault, discord.RateLimited) else 0


def code(fault: Exception) -> int:
    return fault.code if isinstance(fault, discord.HTTPException) else 0


def is_refusal(fault: Exception) -> bool:
    """Discord answered and said no, so nothing was done, and asking again soon won't help."""
    if not isinstance(fault, discord.HTTPException):
        return False
    return 400 <= fault.status < 500 and fault.status != 429 and fault.code != OPENING_DMS_TOO_FAST


def needs_new_message(fault: Exception) -> bool:
    """Whether a failed edit could be made good by posting afresh."""
    long_wait = isinstance(fault, discord.RateLimited) and not getattr(fault, "is_global", False)
    return long_wait or code(fault) in (UNKNOWN_MESSAGE, TOO_OLD_TO_EDIT, THREAD_ARCHIVED)


def is_closed_inbox(fault: Exception) -> bool:
    return code(fault) in (DMS_CLOSED, NO_SHARED_SERVER, UNKNOWN_USER)


def describe(fault: Exception) -> str:
    """For the log. Never the exception's own text, which can quote a request or an interaction's token."""
    if isinstance(fault, discord.HTTPException):
        reason = fault.text.partition("\n")[0][:80] if fault.code else "no reason given"
        return f"Discord answered {fault.status} (code {fault.code}: {reason})"
    if isinstance(fault, discord.RateLimited):
        return f"rate limited for {fault.retry_after:.0f} s (429)"
    return f"the connection failed ({type(fault).__name__})"
