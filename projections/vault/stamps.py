"""Each page says whose view it is, and carries a checksum. So a later export knows its own work with no list."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

import yaml

GM, PLAYERS = "gm", "players"
# An import passes over any page that has the first of these.
PAGE, ID, READER, CAMPAIGN, CHECKSUM = (
    "ledger_page",
    "ledger_id",
    "ledger_view",
    "ledger_campaign",
    "ledger_sum",
)
_FRONT = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)
_CHECKSUM = re.compile(rf"^{CHECKSUM}: .*\n", re.MULTILINE)
_OURS = re.compile(r"^ledger_\w+: .*\n", re.MULTILINE)


class Stamp(NamedTuple):
    # Within the folder that it was exported to.
    path: str
    ref: str
    # GM, PLAYERS, or such as "player Kim".
    reader: str
    campaign: str


def reader_called(gm: bool, player: str | None) -> str:
    return GM if gm else " ".join(["player", *re.findall(r"[^\s<>\[\]`]+", player)]) if player else PLAYERS


def may_read(reader: str, view: str) -> bool:
    """Whether one reader may see all that is in another's view."""
    return reader in (GM, view) or view == PLAYERS


def _signed(text: str) -> str:
    line = f"{CHECKSUM}: sha256-{sha256(text.encode()).hexdigest()[:16]}\n"
    return text.replace("\n---\n", f"\n{line}---\n", 1)


def stamped(stamp: Stamp, properties: Mapping[str, Any], body: str) -> str:
    """The whole text of a page."""
    front = {**properties, **dict(zip((PAGE, ID, READER, CAMPAIGN), stamp, strict=True))}
    written = yaml.safe_dump(front, allow_unicode=True, sort_keys=False, width=2**20)
    return _signed(f"---\n{written}---\n\n{body}\n")


def stamp_of(text: str) -> Stamp | None:
    """None unless an export wrote it. Only our own lines are read, since an edit may have broken the rest."""
    front = _FRONT.match(text)
    try:
        found = front and yaml.load("".join(_OURS.findall(front[1])), yaml.BaseLoader)
    except yaml.YAMLError:
        return None
    if not found or PAGE not in found:
        return None
    return Stamp(*(str(found.get(key, "")) for key in (PAGE, ID, READER, CAMPAIGN)))


def is_intact(text: str) -> bool:
    return text == _signed(_CHECKSUM.sub("", text, count=1))
