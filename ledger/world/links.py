"""`[[Name]]` in a note, and what it leads to."""

import re
from collections.abc import Iterator
from typing import cast

from ledger.engine.view import View
from ledger.folding import fold
from ledger.world.names import WORLD, Name, Named, name_key

# As Obsidian writes it. In a table the bar has a backslash before it.
LINK = re.compile(
    r"(?P<embed>!)?\[\[(?P<target>[^][|#\n\\]*)(?:#(?P<heading>[^][|\n\\]*))?(?:\\?\|(?P<alias>[^][\n]*))?]]"
)
# One kind from each set of names, in the order in which they are tried. Characters and factions share theirs.
LINKED = ("npc", "place", "item", "party")
# Each unknown name is looked up whenever its note is read. Any further link stays text.
MOST_LINKED = 1000


def key_of(target: str) -> str:
    """The same for every way of writing a name."""
    return fold(target.strip())


def last_part(key: str) -> str:
    """A link such as "People/Vane.md" leads to Vane."""
    return key.rpartition("/")[2].removesuffix(".md")


def is_short_for(shown: str, name: str) -> bool:
    """Whether words such as "Gellan" only shorten a name, and so tell nothing by leading to it."""
    words, whole = (re.findall(r"\w+", re.sub(r"['’]s\b", "", fold(each))) for each in (shown, name))
    return words == whole or (
        shown.strip().istitle()
        and all(any(it == word or (word[2:] and it.startswith(word)) for it in whole) for word in words)
    )


def targets_in(text: str) -> list[str]:
    """The key of each name that it links to, once."""
    keys = dict.fromkeys(key_of(each["target"]) for each in LINK.finditer(text))
    return [key for key in keys if key][:MOST_LINKED]


def linked(view: View, key: str) -> str | None:
    """What has that name, or else what last had it."""
    for name in dict.fromkeys((key, last_part(key))):
        names = view.load_each(Name, (name_key(kind, name) for kind in LINKED))
        found = next((each.bearer for each in names if each.bearer), None)
        found = found or next((ref for each in names for ref in _former_bearers(view, each)), None)
        if found and found != WORLD:
            return found
    return None


def _former_bearers(view: View, name: Name) -> Iterator[str]:
    for version in range(name.version - 1, 0, -1):
        ref = cast(Name, view.timeline.loader.load(name.id, version)).bearer
        if ref and view.load(Named, ref).name:
            yield ref
