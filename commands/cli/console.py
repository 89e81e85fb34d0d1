"""Getting Windows' console and pipes to carry what other systems' do."""

import io
import sys

from ledger.store.platforms import on_windows


def prepare_console() -> None:
    if not on_windows():
        return
    # It is installed only there.
    import colorama

    colorama.just_fix_windows_console()
    for stream in (sys.stdout, sys.stderr):
        # A file or a pipe would get the ANSI code page, which has no suits and no Greek.
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8")
