"""`import items`."""

from collections import defaultdict
from typing import Annotated, NamedTuple

from commands.formats.items import Loot, Thing
from commands.formats.layout import UNUSED
from commands.formats.source import Source
from commands.service.arguments import named
from commands.service.context import Context
from commands.service.core.import_._options import (
    DecimalMark,
    DryRun,
    Encoding,
    File,
    SheetName,
    concluded,
    context_for,
)
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.engine.view import View
from ledger.items.actions import AddItem
from ledger.items.item import Item, entries_of, item_called
from ledger.money.purse import coinage, money
from ledger.world.names import OWNERS
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    known: int
    unused: list[str]


@change()
def items(
    context: Context,
    file: File,
    to: Annotated[
        str | None,
        Option(metavar="HOLDER", type=named(*OWNERS), help="For rows that name nobody. Default: the party."),
    ] = None,
    again: Annotated[
        bool, Option("--again", help="Add even what came from a file of this name before.")
    ] = False,
    decimal: DecimalMark = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> Answer:
    """Bring in a list of loot from CSV, TSV or xlsx: all of it, or none."""
    context, source = context_for(context, dry_run=dry_run), Source(file, LARGEST_FILE_MB, encoding, sheet)
    view, loot = context.view, Loot(source, coinage(context.view), decimal)
    origin = f"from {source.name}" if sheet is None else f"from {source.name}, {sheet}"
    lines, added = [], 0
    earlier: dict[str, dict[str, list[int]]] = {}
    for thing in loot.things:
        with source.at(thing.row):
            holder = context.find(thing.holder, *OWNERS) if thing.holder else to or context.party_to_receive()
            name, note = _told_apart(view, source, thing)
            key = item_called(view, name)
            if key and key not in earlier:
                earlier[key] = {} if again else _brought_in(view, key, origin)
            if counts := earlier.get(key or "", {}).get(holder):
                if (count := counts.pop(0)) != thing.count:
                    source.warn(
                        f"Row {thing.row} has {thing.count:,} of {name}, but {count:,} came in before."
                    )
                continue
            lines += context.do(AddItem(name, holder, thing.count, thing.value, note, origin)).blocks
            earlier.setdefault(item_called(view, name) or "", {})
            added += 1
    known, unused = len(loot.things) - added, loot.layout.names(UNUSED)
    report = Answer(Imported(view.head.number if added else None, added, known, unused), *lines)
    report.say(f"{source.name}: {counted(added, 'row')} new, {known:,} here already.")
    used = (f'"{each.name}" as {each.role}' for each in loot.layout.columns if each.role != UNUSED)
    report.note(f"Read {', '.join(used)}.")
    if unused:
        report.note(f"Not used: {', '.join(unused)}.")
    if known:
        report.note(say("If those are new finds after all, --again adds every row."))
    return concluded(report, source.warnings, dry_run=dry_run)


def _told_apart(view: View, source: Source, thing: Thing) -> tuple[str, str]:
    """Its name and note. Every copy of an item has one value and one note, so a dearer gem is another item."""
    name = thing.name
    if thing.value is not None and _known(view, name).value not in (None, thing.value):
        name = f"{name} ({money(view, thing.value)})"
        source.warn(f'Row {thing.row} is called "{name}", since another {thing.name} has another value.')
    if thing.note and _known(view, name).note not in ("", thing.note):
        source.warn(f'Row {thing.row}: {name} keeps the note that it had, and not "{thing.note}".')
        return name, ""
    return name, thing.note


def _known(view: View, name: str) -> Item:
    return view.load(Item, item_called(view, name) or "")


def _brought_in(view: View, item: str, origin: str) -> dict[str, list[int]]:
    """The count of each row of this item that the file has given to each holder."""
    found = defaultdict(list)
    for entry in entries_of(view, item):
        for step in entry.steps:
            if (
                step.key == "item.added"
                and step.values["purpose"] == origin
                and not view.undone_by(entry.number)
            ):
                found[step.values["to"]].append(step.values["count"])
    return found
