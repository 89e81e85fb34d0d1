"""The simulation at length: `python -m tests.simulation.long_run STEPS [FIRST_SEED]`.

Each seed is one short campaign, so `long_run 1 SEED` plays a failed one again. TMPDIR=/dev/shm spares the disk.
"""

import logging
import math
import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import chdir
from logging.handlers import BufferingHandler
from pathlib import Path
from unittest import mock

from projections.engine import failing
from tests.simulation import simulator, twin
from tests.support.terminal import seeded_entropy

STEPS = 100
# One campaign in so many plays the games, which the second model does not know.
GAMES_EVERY = 10
# Screens take most of a step's time, so of the other campaigns only one in so many draws them.
SCREENS_EVERY = 3


def play(seed, folder):
    """Returns what it did, counted."""
    path = Path(folder, "simulated.campaign")
    if seed % GAMES_EVERY:
        played = twin.play(path, seed, STEPS, watched=seed % SCREENS_EVERY == 0)
        done = {"drew screens": played.views.drawn, "checked against the model": len(played.script)}
    else:
        played = simulator.play(path, seed, STEPS, random.Random(seed).sample(sorted(simulator.AREAS), 2))
        done = {"drew screens": played.views.drawn}
    return done | {"accepted": played.accepted.total()}


def main(steps, first_seed=0):
    failed_views, failed, done = BufferingHandler(capacity=10**6), [], Counter()
    logging.getLogger(failing.__name__).addHandler(failed_views)
    seeds = range(first_seed, first_seed + math.ceil(steps / STEPS))
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder, chdir(folder), seeded_entropy(seed):
            own = {"XDG_CACHE_HOME": folder, "XDG_DATA_HOME": folder, "CAMPAIGN_AUTHOR": "gm"}
            try:
                with mock.patch.dict(os.environ, own):
                    counted = play(seed, folder)
                assert not failed_views.buffer, failed_views.buffer[0].getMessage()
                done.update(counted | {"steps": STEPS})
            except Exception:
                failed.append(seed)
                print(f"Seed {seed} FAILED.\n{traceback.format_exc()}", flush=True)
            failed_views.flush()
        if seed == seeds[-1] or seed % 50 == 49:
            summary = (
                f"Seeds {first_seed} to {seed}, {time.process_time():.0f} s: {dict(done)}. Failed: {failed}"
            )
            print(summary, flush=True)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
