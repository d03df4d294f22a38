"""The load with limits off, kept up for longer than any cache keeps an entry, to see memory level out."""

from benchmarks.load import TURNS_A_SECOND, measure
from bot.runner import run_fast

if __name__ == "__main__":
    run_fast(measure(TURNS_A_SECOND["off"], 20 * 60, limited=False))
