"""What a process's surroundings say of which campaign is meant, and of who is typing."""

import getpass
import os
from pathlib import Path

from commands.service.folder import Folder
from ledger.store.location import Location


def current_folder(chosen: Location | None) -> Folder:
    return Folder(Path(), chosen, os.environ.get("CAMPAIGN_FILE"))


def usual_author() -> str | None:
    try:
        return os.environ.get("CAMPAIGN_AUTHOR") or getpass.getuser()
    except (KeyError, OSError):
        return None
