"""Where a campaign is: a file's path, or an address on a PostgreSQL server."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Union

if TYPE_CHECKING:
    from ledger.store.address import Address

Location = Union[Path, "Address"]

# One slash is enough, since a Path squeezes two into one. One letter before the colon is a Windows drive.
ADDRESS = r"(?i:postgres[\w+]*:/|[a-z][\w+]+://)"


def is_address(text: str) -> bool:
    return ":/" in text and re.match(ADDRESS, text.lstrip()) is not None


def locate(text: str) -> Location:
    """The file or the address that was typed."""
    if not is_address(text):
        return Path(text)
    # A command on a file need not wait for its patterns to compile.
    from ledger.store.address import Address

    return Address.read(text)


def without_passwords(message: str) -> str:
    """For a message that may quote an address which was typed in the wrong place."""
    if ":/" not in message:
        return message
    message = re.sub(rf"({ADDRESS}/?[^:/\s]*):.*@", r"\1@", message)
    return re.sub(r"(?i)([?&]\w*password=)[^&\s]*", r"\1...", message)
