"""Kill the app at random moments of play, and check after each that nothing acknowledged is lost.

.venv/bin/python -m benchmarks.kills [KILLS [SEED]]
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.storage.kills import Soak


async def main(kills=200, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        soak = Soak(Path(folder), seed)
        for _ in range(kills):
            await soak.round(longest=0.25)
        counts, acknowledged = soak.counts.copy(), len(soak.acknowledged)
        await soak.round(longest=0)  # its start checks the last kill
    print(f"{counts['kills']} kills in {counts['games']} games: none of {acknowledged} actions was lost.")
    print(f"{counts['cut_off']} cut an order off; {counts['saved_unanswered']} of those were saved already.")


if __name__ == "__main__":
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    asyncio.run(main(*map(int, sys.argv[1:])))
