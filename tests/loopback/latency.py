"""How long a request takes to reach Discord, and its answer to come back."""

import asyncio
import random
import re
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
