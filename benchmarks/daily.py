"""Whether the daily deal's score ranks players by skill, and how long its deals are: [DAYS]."""

import statistics
import sys
import time
from itertools import pairwise

from bot.tables.daily import deals
from engine.players import Level

LEVELS = (Level.RANDOM, Level.EASY, Level.NORMAL, Level.HARD)


def _finished(level, deal):
    # Its own dice, since the deal was chosen by how these levels play it with theirs.
    return list(deals.played_by(level, deal, dice="benchmark"))[-1]


def main(days=60):
    tries, preparing = {level: [] for level in LEVELS}, []
    for day in range(20_000, 20_000 + days):
        began = time.process_time()
        deal = deals.deal_of("benchmark", day)
        preparing.append(time.process_time() - began)
        for level in LEVELS:
            tries[level].append(_finished(level, deal))
    scores = {level: [each.score for each in done] for level, done in tries.items()}
    for level, done in tries.items():
        error, counts = (
            1.96 * statistics.stdev(scores[level]) / days**0.5,
            [len(each.grades) for each in done],
        )
        usual = sum(each in deals.USUAL_CHOICES for each in counts)
        print(
            f"{level}: {statistics.fmean(scores[level]):.1f} ± {error:.1f};"
            f" median {statistics.median(counts):g} choices, 8 to 20 on {usual} of {days} days"
        )
    for lower, higher in pairwise(LEVELS):
        ahead = sum(a < b for a, b in zip(scores[lower], scores[higher], strict=True))
        print(f"{higher} beats {lower} on {ahead} days")
    by_day = list(zip(*scores.values(), strict=True))
    strictly = sum(all(a < b for a, b in pairwise(day)) for day in by_day)
    print(f"all in order on {strictly} days, or {sum(list(day) == sorted(day) for day in by_day)} with ties")
    print(f"preparing a deal: median {statistics.median(preparing):.2f} s, at most {max(preparing):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
