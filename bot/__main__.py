import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the current folder first, where someone else's `data` would be taken for ours.
    sys.path.insert(0, str(Path(__file__).parents[1]))

    from bot.cli import main

    main()
