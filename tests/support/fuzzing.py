"""Seeded bad input: good input with pieces swapped, cut and repeated."""

import random
import signal
from contextlib import contextmanager, suppress

from ledger.errors import LedgerError

ODD = [
    *" \t\n\r\0\\\"'`#$%!*()[]{}|,;:.+-=/<>_",
    *"“”„‘’–—−×♥♠²½٣７ßİǅ\u00a0\u200b\u2028\u202e\ufeff\ufdd0\ufe0f\u0301\udc80𝟗🂡",
    *("0", "00", "1e9", "-1", "9" * 30, "nan", "--", " \\\n"),
]
# Not a measure of speed: a parser that takes this much processor time over one input is stuck.
STUCK_SECONDS = 20


def mutants(examples, count, *, longest=5000, seed=0):
    pieces = [*ODD, *(word for example in examples for word in example.split())]
    rng = random.Random(seed)
    for _ in range(count):
        text = rng.choice(examples)
        for _ in range(rng.choice([1, 1, 2, 3, 8])):
            start = rng.randint(0, len(text))
            end = start + rng.choice([0, 0, 1, 2, 6])
            repeated = text[start:end] * rng.choice([0, 2, 60, longest])
            put = rng.choice([rng.choice(ODD), rng.choice(pieces), rng.choice(examples), repeated])
            text = (text[:start] + put + text[end:])[: longest * 2]
        yield text


@contextmanager
def no_crash_or_hang(text):
    """The block may end well, or with one of the ledger's own errors."""

    def stuck(*_):
        raise AssertionError("It hangs.")

    before = signal.signal(signal.SIGVTALRM, stuck)
    signal.setitimer(signal.ITIMER_VIRTUAL, STUCK_SECONDS)
    try:
        with suppress(LedgerError):
            yield
    except Exception as error:
        error.add_note(f"The input, of length {len(text)}, begins {text[:300]!a}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
