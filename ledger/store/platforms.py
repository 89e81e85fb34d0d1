"""Where Windows treats files otherwise than the other systems do."""

import os
import re
import sys
from pathlib import Path, PurePath

from ledger.errors import BadInput

# The name of its folder among the user's caches and data.
PROGRAM = "campaign-ledger"
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
# These name devices, whatever suffix follows.
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)")


def on_windows() -> bool:
    return sys.platform == "win32"


def writable(path: Path) -> bool:
    if on_windows() and path.is_dir():
        # There the read-only mark means only that a folder is special, as Documents is.
        return True
    # The mode bits count too, so that a file marked read-only is left alone even by root.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def sqlite_uri(path: PurePath, options: str) -> str:
    """For an absolute path. SQLite refuses a URI with a host, so a network path's server goes in the path."""
    place = path.as_uri().removeprefix("file://")
    if not place.startswith("/"):
        place = f"//{place}"
    return f"file://{place}?{options}"


def check_file_name(path: PurePath) -> None:
    """Refuse a name under which Windows would lose the file, as it does in a device or after a colon."""
    if not on_windows():
        return
    if forbidden := _FORBIDDEN.search(path.name):
        why = f"cannot hold {forbidden[0]!r}"
    elif path.name.endswith((".", " ")):
        why = "cannot end with a dot or a space"
    elif device := _DEVICE.match(path.name):
        why = f"cannot be {device[1].upper()}, which is a device"
    else:
        return
    raise BadInput(f"{path.name} will not do: on Windows a file's name {why}.", "Choose another name.")


def not_a_device(name: str) -> str:
    """A file name that the ledger chose, changed if Windows would take it for a device."""
    return f"_{name}" if on_windows() and _DEVICE.match(name) else name
