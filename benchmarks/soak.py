"""The load with limits off, kept up for longer than any cache keeps an entry, to see memory level out."""

from benchmarks.load import measure
from bot.runner import run_fast

if __name__ == "__main__":
    run_fast(measure(52, 20 * 60, limited=False))
