"""How long a request takes to reach Discord, and its answer to come back."""

import asyncio
import random
import re
import time
from dataclasses import dataclass

REALISTIC = (0.15, 0.8)


@dataclass
class Delay:
    """The two legs of the next matching requests. Each is seconds, or an event to wait for."""

    method: str
    path: str
    there: float | asyncio.Event = 0
    back: float | asyncio.Event = 0
    times: float = 1


def take(scripted, method, path):
    """The first delay or fault that fits this request, which uses it up once."""
    for each in scripted:
        if each.times > 0 and each.method == method and re.search(each.path, path):
            each.times -= 1
            return each
    return None


def random_legs(latency, rng: random.Random):
    seconds = rng.uniform(*latency)
    there = rng.uniform(0, seconds)
    return there, seconds - there


async def travel(leg):
    if isinstance(leg, asyncio.Event):
        await leg.wait()
    elif leg:
        await asyncio.sleep(leg)


class Uplink:
    """The bot's way to Discord. Requests under way get an equal share of it, as TCP would give them."""

    def __init__(self, bits_a_second, round_trip):
        self.bits_a_second, self.round_trip = bits_a_second, round_trip
        self.sharing = self.most_sharing = 0

    async def carry(self, size):
        """The whole round trip is spent here, as if it included the gateway's bringing the interaction."""
        left = 8 * size
        self.sharing += 1
        self.most_sharing = max(self.most_sharing, self.sharing)
        try:
            while left > 0:
                began = time.monotonic()
                await asyncio.sleep(0.01)
                left -= (time.monotonic() - began) * self.bits_a_second / self.sharing
        finally:
            self.sharing -= 1
        await asyncio.sleep(self.round_trip)
