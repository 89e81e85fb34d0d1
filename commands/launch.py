"""The `campaign` program. It tunes the collector for a short process before anything else is imported."""

import gc

# Imports and whole-file jobs make many objects and almost no cycles, so the default of 700 only wastes time.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


def launch() -> int:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Only now, since the setting above speeds up the imports.
    from commands.cli.console import prepare_console
    from commands.cli.main import main

    prepare_console()
    code = main()
    # Otherwise Python walks every object once more on its way out. Files and stores are closed by now.
    gc.freeze()
    return code
