"""`import characters`."""

from typing import Annotated, NamedTuple

from commands.formats.characters import Character, Roster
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
from ledger.errors import BadInput, choose
from ledger.money.purse import coinage
from ledger.world.characters import AddCharacter, ChangeCharacter, Details, Skills
from ledger.world.names import PEOPLE, bearer_of, kind_of
from ledger.world.parties import AddParty
from ledger.world.sheet import Sheet
from projections.report import Report
from projections.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    updated: int
    known: int
    names: list[str]
    unused: list[str]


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
    update: Annotated[
        bool, Option("--update", help="Change the sheets of those who are here already.")
    ] = False,
    decimal: DecimalMark = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> Report:
    """Bring in PCs and NPCs from CSV, TSV or xlsx: all of them, or none."""
    context, kind = context_for(context, dry_run=dry_run), choose(kind, PEOPLE, "kind of character")
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    roster = Roster(source, coinage(context.view), skill or (), decimal)
    report, start = Report(), context.view.head.number
    added: list[str] = []
    updated: list[str] = []
    differing: list[str] = []
    for each in roster.characters:
        with source.at(each.row):
            known = bearer_of(context.view, each.name, "pc")
            if known is None:
                report.say(*_add(context, each, each.kind or kind))
                added.append(each.name)
            elif _differs(context, each, known):
                (updated if update else differing).append(each.name)
                if update:
                    report.say(*_update(context, each, known))
    if differing:
        source.warn(
            f"The file differs from the sheet of {some(differing)}, which was left as it is. --update changes it."
        )
    known_count = len(roster.characters) - len(added) - len(updated)
    entry = context.view.head.number if context.view.head.number > start else None
    report = Report(
        Imported(entry, len(added), len(updated), known_count, added, roster.unused), report.lines
    )
    report.say(
        f"{source.name}: {counted(len(added), 'character')} new, {len(updated):,} changed, {known_count:,} here already."
    )
    if roster.unused:
        report.say(f"  Not used: {', '.join(roster.unused)}. --skill HEADER takes a column as a skill.")
    return concluded(source.with_warnings(report), dry_run=dry_run)


def _party(context: Context, name: str) -> tuple[str | None, list[str]]:
    """The party of that name, and the news of forming it if there was none."""
    if not name or context.party:
        return context.party, []
    news = [] if bearer_of(context.view, name, "party") else context.do(AddParty(name)).lines
    return bearer_of(context.view, name, "party"), news


def _add(context: Context, each: Character, kind: str) -> list[str]:
    party, news = _party(context, each.party if kind == "pc" else "")
    adding = AddCharacter(
        kind, each.name, tuple(each.skills.items()), tuple(each.details.items()), each.purse
    )
    return [*news, *context.do(adding, party).lines]


def _changes(context: Context, each: Character, ref: str) -> tuple[Skills, Details, bool]:
    """The skills and details that differ, and whether the party does. A purse is only ever an opening one."""
    sheet = context.view.load(Sheet, ref)
    party = context.party or bearer_of(context.view, each.party, "party")
    return (
        tuple((name, tier) for name, tier in each.skills.items() if sheet.skill(name) != tier),
        tuple((name, value) for name, value in each.details.items() if sheet.detail(name) != value),
        kind_of(ref) == "pc" and bool(each.party) and party != sheet.party,
    )


def _differs(context: Context, each: Character, ref: str) -> bool:
    if kind_of(ref) not in ([each.kind] if each.kind else PEOPLE):
        raise BadInput(f'The name "{each.name}" is taken ({kind_of(ref)}).', "Rename one of them.")
    return any(_changes(context, each, ref))


def _update(context: Context, each: Character, ref: str) -> list[str]:
    skills, details, moves = _changes(context, each, ref)
    party, news = _party(context, each.party) if moves else (None, [])
    return [*news, *context.do(ChangeCharacter(ref, skills, details, party)).lines]
