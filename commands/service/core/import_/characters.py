"""`import characters`."""

from typing import Annotated, NamedTuple

from commands.formats.characters import COUNTER, FIELD, GEAR, Character, Roster
from commands.formats.layout import UNUSED
from commands.formats.source import Source, some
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
from ledger.counters.actions import NewCounter, SetCounter
from ledger.counters.counter import standing
from ledger.engine.view import View
from ledger.errors import BadInput, choose
from ledger.items.actions import AddItem
from ledger.items.item import held_by
from ledger.money.purse import coinage
from ledger.play.characters import AddCharacter, ChangeCharacter, Details, Fields, Skills
from ledger.world.names import PEOPLE, bearer_of, kind_of
from ledger.world.parties import AddParty
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import Block
from projections.documents.templates import say
from projections.documents.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    updated: int
    known: int
    names: list[str]
    unused: list[str]
    counters: list[str]
    gear: list[str]
    fields: list[str]


@change()
def characters(
    context: Context,
    file: File,
    kind: Annotated[
        str, Option("--kind", metavar="KIND", help="pc or npc, for rows that do not say.")
    ] = "pc",
    skill: Annotated[
        list[str] | None, Option(metavar="HEADER", help="A column that holds a skill which no game uses.")
    ] = None,
    skip: Annotated[
        list[str] | None,
        Option(metavar="HEADER", help="A column that is not to become a counter, gear or a field."),
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Change the sheets of those who are here already.")
    ] = False,
    decimal: DecimalMark = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> Answer:
    """Bring in PCs and NPCs from CSV, TSV or xlsx: all of them, or none."""
    context, kind = context_for(context, dry_run=dry_run), choose(kind, PEOPLE, "kind of character")
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    roster = Roster(source, coinage(context.view), skill or [], skip or [], decimal)
    report, start = Answer(), context.view.head.number
    added: list[str] = []
    updated: list[str] = []
    differing: list[str] = []
    for each in roster.characters:
        with source.at(each.row):
            known = bearer_of(context.view, each.name, "pc")
            if known is None:
                report.say(*_add(context, roster, each, each.kind or kind))
                added.append(each.name)
                continue
            if each.gear and not held_by(context.view, known):
                source.warn(
                    say(
                        "{} is here already, so their gear was left out. `import items` adds things.",
                        each.name,
                    )
                )
            if _differs(context, each, known):
                (updated if update else differing).append(each.name)
                if update:
                    report.say(*_update(context, roster, each, known))
    if differing:
        source.warn(
            say(
                "The file differs from the sheet of {}, which was left as it is. --update changes it.",
                some(differing),
            )
        )
    known_count = len(roster.characters) - len(added) - len(updated)
    entry = context.view.head.number if context.view.head.number > start else None
    *own, unused = map(roster.layout.names, (COUNTER, GEAR, FIELD, UNUSED))
    report = Answer(
        Imported(entry, len(added), len(updated), known_count, added, unused, *own), *report.blocks
    )
    report.say(
        f"{source.name}: {counted(len(added), 'character')} new, {len(updated):,} changed, {known_count:,} here already."
    )
    for title, headers in zip(
        ("As counters", "As items", "As fields", "Not used"), (*own, unused), strict=True
    ):
        if headers:
            report.note(f"{title}: {', '.join(headers)}.")
    if any(own):
        report.note(
            say("`--skill HEADER` takes a column as a skill instead, and `--skip HEADER` leaves it out.")
        )
    return concluded(report, source.warnings, dry_run=dry_run)


def _party(context: Context, name: str) -> tuple[str | None, list[Block]]:
    """The party of that name, and the news of forming it if there was none."""
    if not name or context.party:
        return context.party, []
    news = [] if bearer_of(context.view, name, "party") else context.do(AddParty(name)).blocks
    return bearer_of(context.view, name, "party"), news


def _add(context: Context, roster: Roster, each: Character, kind: str) -> list[Block]:
    party, news = _party(context, each.party if kind == "pc" else "")
    skills, details = tuple(each.skills.items()), tuple(each.details.items())
    fields = tuple(each.fields.items())
    news += context.do(AddCharacter(kind, each.name, skills, details, each.purse, fields), party).blocks
    ref = context.find(each.name, kind)
    news += _set_counters(context, roster, each, ref)
    for thing in each.gear:
        news += context.do(AddItem(thing.name, ref, thing.count)).blocks
    return news


def _other_counts(view: View, each: Character, ref: str) -> dict[str, tuple[int, int | None]]:
    """The row's counters that the character does not have as it says."""

    def agrees(name: str, value: int, high: int | None) -> bool:
        counter = bearer_of(view, name, "counter")
        has = standing(view, counter, ref) if counter else None
        return has is not None and has.value == value and high in (None, has.high)

    return {name: count for name, count in each.counters.items() if not agrees(name, *count)}


def _set_counters(context: Context, roster: Roster, each: Character, ref: str) -> list[Block]:
    news = []
    for name, (value, high) in _other_counts(context.view, each, ref).items():
        if bearer_of(context.view, name, "counter") is None:
            lowest = min(other.counters.get(name, (0, None))[0] for other in roster.characters)
            news += context.do(NewCounter(name, low=min(lowest, 0))).blocks
        news += context.do(SetCounter(context.find(name, "counter"), value, (ref,), high)).blocks
    return news


def _changes(context: Context, each: Character, ref: str) -> tuple[Skills, Details, Fields, bool]:
    """What differs on the sheet, and whether the party does. A purse and gear are only ever opening ones."""
    sheet = context.view.load(Sheet, ref)
    party = context.party or bearer_of(context.view, each.party, "party")
    return (
        tuple((name, tier) for name, tier in each.skills.items() if sheet.skill(name) != tier),
        tuple((name, value) for name, value in each.details.items() if sheet.detail(name) != value),
        tuple((name, text) for name, text in each.fields.items() if sheet.fields.get(name) != text),
        kind_of(ref) == "pc" and bool(each.party) and party != sheet.party,
    )


def _differs(context: Context, each: Character, ref: str) -> bool:
    if kind_of(ref) not in ([each.kind] if each.kind else PEOPLE):
        raise BadInput(f'The name "{each.name}" is taken ({kind_of(ref)}).', "Rename one of them.")
    return any(_changes(context, each, ref)) or bool(_other_counts(context.view, each, ref))


def _update(context: Context, roster: Roster, each: Character, ref: str) -> list[Block]:
    skills, details, fields, moves = _changes(context, each, ref)
    party, news = _party(context, each.party) if moves else (None, [])
    if skills or details or fields or party:
        news += context.do(ChangeCharacter(ref, skills, details, party, fields)).blocks
    return news + _set_counters(context, roster, each, ref)
