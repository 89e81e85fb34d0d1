"""Tidying up when the terminal is closed or the program is told to stop, as after Ctrl+C."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

# No system has them all.
_NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


@contextmanager
def stopped_tidily() -> Iterator[None]:
    """Left to themselves, these signals end the process at once, and its drafts and scratch files hold secrets."""
    is_stopping = False

    def stop(*_: object) -> None:
        nonlocal is_stopping
        if signal.getsignal(signal.SIGTERM) not in (stop, signal.SIG_IGN):
            # The live table's server has taken that one over, and stops in its own way.
            signal.raise_signal(signal.SIGTERM)
        elif not is_stopping:
            # A closing terminal can send two, and the second must not cut the tidying short.
            is_stopping = True
            raise KeyboardInterrupt

    known = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    # One that is ignored, as under nohup, stays so.
    taken = [
        each
        for each in known
        if signal.getsignal(each) == signal.SIG_DFL and current_thread() is main_thread()
    ]
    for each in taken:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_IGN if is_stopping else signal.SIG_DFL)
