"""Discord's rate limits: 50 requests a second in all, and a small bucket for each channel and method."""

import json
import time
from collections import deque

from aiohttp import web

GLOBAL_PER_SECOND = 50
CHANNEL_BUCKETS = {"POST": (5, 5.0), "PATCH": (5, 5.0), "DELETE": (5, 1.0)}


class Limits:
    def __init__(self):
        self._recent = deque()
        self._buckets = {}

    def check(self, method, channel_id):
        """(seconds to wait or None, whether the limit is the global one, headers)."""
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= GLOBAL_PER_SECOND:
            return self._recent[0] + 1 - now, True, {}
        self._recent.append(now)
        if channel_id is None or method not in CHANNEL_BUCKETS:
            return None, False, {}
        limit, period = CHANNEL_BUCKETS[method]
        used, resets = self._buckets.get((method, channel_id), (0, 0))
        if resets <= now:
            used, resets = 0, now + period
        self._buckets[method, channel_id] = (used + 1, resets)
        headers = {
            "X-RateLimit-Bucket": method,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - used - 1, 0)),
            "X-RateLimit-Reset-After": f"{resets - now + 0.001:.3f}",
        }
        return resets - now if used >= limit else None, False, headers


def thread_bucket(opened):
    """Opening threads has a long window, which matters even while requests remain."""
    return {
        "X-RateLimit-Bucket": "threads",
        "X-RateLimit-Limit": "50",
        "X-RateLimit-Remaining": str(max(50 - opened, 1)),
        "X-RateLimit-Reset-After": "300.000",
    }


def too_many(wait, is_global=False, code=0):
    response = answer(
        {"message": "You are being rate limited.", "retry_after": wait, "global": is_global, "code": code},
        429,
    )
    response.headers["Via"] = "1.1 loopback"
    return response


def answer(body, status=200):
    # discord.py parses a body only if the type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")
