"""Runs the benchmarks named, or all those of docs/performance.md: python -m benchmarks [NAME ...]."""

import subprocess
import sys

USUAL = [
    "requests",
    "drawing",
    "phone",
    "waiting",
    "slow_link",
    "slow_games",
    "night",
    "engine",
    "shards",
    "growth",
    "load",
    "kills",
    "soak",
]

for name in sys.argv[1:] or USUAL:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
