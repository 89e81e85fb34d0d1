"""Where a campaign and another side of its history parted, and what each has held since."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ledger.errors import Parted, Remedy
from ledger.journal.entry import Head
from ledger.store.files import SUFFIX, backup_folder, glance_at
from ledger.store.lineage import count_held, identity_of, last_shared
from ledger.store.location import Location
from ledger.store.store import Store
from ledger.store.watch import UNREADABLE, Side, Watch


class Stretch(NamedTuple):
    """One side's entries after the parting."""

    entries: int
    seal: str
    # Of the last of them. Only a file that holds it can name its author.
    time: str | None
    author: str | None


class Parting(NamedTuple):
    # The last entry that both sides are known to have.
    after: int
    ours: Stretch
    theirs: Stretch
    # A file that holds the other side, if one was found.
    file: str | None
    # Whether this computer saved the other side's entries.
    saved_here: bool


def described(watch: Watch, sides: Sequence[Side]) -> list[Parting]:
    """One for each side. What this computer remembers is told as part of a copy that holds it."""
    remembered = next((each.head for each in sides if each.file is None), None)
    files = [each.file for each in sides if each.file]
    found = [parting for file in files if (parting := _from_file(watch.store, file, remembered))]
    if remembered is None or any(each.saved_here for each in found):
        return found
    kept = (_from_file(watch.store, file, remembered) for file in _kept_files(watch.location))
    holder = max((each for each in kept if each and each.saved_here), key=_length, default=None)
    return [holder or _from_memory(watch, remembered), *found]


def refusal(partings: Sequence[Parting]) -> Parted:
    """Of a change."""
    told = " ".join(sentence for each in partings for sentence in sentences(each))
    return Parted(f"{told} Nothing was changed.", remedies(partings))


def sentences(parting: Parting) -> list[str]:
    """The cause, and then what each side holds."""
    after, ours, theirs, file, saved_here = parting
    cause = (
        "The campaign lacks entries that this computer saved in it, so it has been replaced by another copy."
        if saved_here
        else "Another copy of the campaign has been played on too."
    )
    other = f"{file} has" if file else "The side that was saved here had"
    lines = [
        f"{cause} The two parted after entry {after}.",
        f"The campaign has {_since(after, ours)}.",
        f"{other} {_since(after, theirs)}.",
    ]
    return (
        lines if file else [*lines, "No file nearby holds that side. A sync tool may keep earlier versions."]
    )


def remedies(partings: Sequence[Parting]) -> list[Remedy]:
    """The GM's choices."""
    others = [Remedy("file.choose_other", file=each.file or "FILE") for each in partings]
    return [*others, Remedy("file.choose_this")]


def _since(after: int, stretch: Stretch) -> str:
    if not stretch.entries:
        return "no entry since"
    last = after + stretch.entries
    which = f"entry {last}," if stretch.entries == 1 else f"entries {after + 1} to {last}, the last"
    by = f" by {stretch.author}" if stretch.author else ""
    at = f" on {datetime.fromisoformat(stretch.time).astimezone():%Y-%m-%d at %H:%M}" if stretch.time else ""
    return f"{which} made{by}{at}"


def _length(parting: Parting) -> int:
    return parting.after + parting.theirs.entries


def _stretch(store: Store, after: int) -> Stretch:
    head = store.head()
    header = store.entry(head.number).header
    return Stretch(head.number - after, head.seal, header.time, header.author)


def _from_file(store: Store, file: Path, remembered: Head | None) -> Parting | None:
    with suppress(*UNREADABLE), closing(glance_at(file)) as other:
        if identity_of(other) == identity_of(store):
            after, saved_here = last_shared(store, other), bool(remembered and other.holds(remembered))
            return Parting(after, _stretch(store, after), _stretch(other, after), str(file), saved_here)
    return None


def _from_memory(watch: Watch, last: Head) -> Parting:
    after, _ = remembered_side(watch)
    theirs = Stretch(last.number - after, last.seal, watch.memory.time(), None)
    return Parting(after, _stretch(watch.store, after), theirs, None, True)


def remembered_side(watch: Watch) -> tuple[int, list[Head]]:
    """The last entry that the campaign is known to share with what was saved here, and those that it lacks."""
    heads = watch.memory.heads()
    held = count_held(watch.store, heads)
    return heads[held - 1].number if held else 1, heads[held:]


def _kept_files(location: Location) -> Iterator[Path]:
    """Where the ledger, a sync tool or the GM may have left a copy."""
    with suppress(OSError):
        if isinstance(location, Path):
            beside = (each for each in sorted(location.parent.iterdir()) if not each.name.startswith("."))
            yield from (each for each in beside if SUFFIX in each.name or each.suffix == ".backup")
        yield from sorted(backup_folder(location).glob("*.backup"))
