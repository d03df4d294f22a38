"""Replay one walk, or take one after another for some minutes and list each promise that is broken."""

import argparse
import asyncio
import sys
import tempfile
import time
from pathlib import Path

from tests.walk.walk import walk


async def main(first_seed, minutes):
    began, found, seed, steps = time.monotonic(), {}, first_seed, 0

    def collect(breach):
        if breach.promise not in found:
            found[breach.promise] = f"seed {breach.seed}, step {len(breach.steps)}"
            print(f"After {time.monotonic() - began:.0f} s. {breach}\n", flush=True)

    while seed == first_seed or time.monotonic() - began < minutes * 60:
        with tempfile.TemporaryDirectory() as folder:
            steps += len((await walk(seed, Path(folder), collect)).steps)
        seed += 1
    print(f"Seeds {first_seed} to {seed - 1}: {steps:,} steps in {time.monotonic() - began:.0f} s.")
    for promise, where in found.items():
        print(f"Broken: {promise} ({where})")
    return bool(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.walk", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first walk's")
    parser.add_argument("--minutes", type=float, default=0, help="begin further walks for this long")
    arguments = parser.parse_args()
    sys.exit(asyncio.run(main(arguments.seed, arguments.minutes)))
