"""Getting the console and pipes to carry any letter, or else to spell it out."""

import io
import sys

from ledger.store.platforms import on_windows


def prepare_console() -> None:
    if on_windows():
        # It is installed only there.
        import colorama

        colorama.just_fix_windows_console()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a file or a pipe would get the ANSI code page, which has no suits and no Greek.
            encoding = "utf-8" if on_windows() and not stream.isatty() else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
