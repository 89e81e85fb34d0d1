"""Looking back."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import EntryNumber, Why
from commands.framework.context import Context
from commands.framework.verbs import Noun
from projections import entries
from projections.report import Report

commands = Noun()


@commands.read("log")
def log(
    context: Context,
    character: Annotated[list[str] | None, Option(metavar="NAME", help="Only what involves them.")] = None,
    kind: Annotated[
        str | None,
        Option("--kind", metavar="KIND", help="Such as pay, roll, note, persuade or persuasion.resolve."),
    ] = None,
    day: Annotated[str | None, Option(metavar="N[-M]", help="A game day, or a range.")] = None,
    session: Annotated[str | None, Option(metavar="N[-M]", help="A game session, or a range.")] = None,
    date: Annotated[
        str | None, Option("--date", metavar="DATE", help="A real date: 2026-03-14, 2026-03, or FIRST..LAST.")
    ] = None,
    text: Annotated[
        str | None, Option("--text", metavar="TEXT", help="Words in any step, in any case.")
    ] = None,
    by: Annotated[str | None, Option("--author", metavar="NAME", help="Only what they recorded.")] = None,
    last: Annotated[int, Option("--last", "-n", metavar="N", min=1, help="How many to show.")] = 30,
    everything: Annotated[bool, Option("--all", help="Show every match.")] = False,
) -> Report:
    """The journal, a line for each entry, latest last."""
    from projections.log import Filter, log

    wanted = Filter(
        tuple(map(context.holder, character or ())), kind, day, session, date, text, context.party, by
    )
    return log(context.view, context.model, wanted, None if everything else last, gm=context.gm)


@commands.read("show")
def show(
    context: Context,
    entry: EntryNumber,
    events: Annotated[bool, Option("--events", help="Its stored events too.")] = False,
) -> Report:
    """One entry in full."""
    return entries.show(context.view, entry, gm=context.gm, events=events)


@commands.change("undo")
def undo(
    context: Context,
    entry: Annotated[
        int | None, Argument(metavar="ENTRY", help="Default: the latest that can be undone.")
    ] = None,
    why: Why = "",
) -> Report:
    """Take an entry back. It stays in the log, marked."""
    from ledger.history.undo import Undo, latest_undoable
    from projections.formatting import Formatter

    number = latest_undoable(context.view, context.shared.who()) if entry is None else entry
    # Told first, while the names in it still exist.
    was = Formatter.of(context.view, gm=context.gm).headline(context.view.entry(number).steps)
    report = context.do(Undo(number, why))
    report.lines.insert(1, f"  It was: {was}")
    return report


@commands.read("replay")
def replay(
    context: Context,
    what: Annotated[
        str, Argument(metavar="WHAT", help="An entry, a range such as 41-45, day:N or session:N.")
    ],
    markdown: Annotated[bool, Option("--markdown", help="As messages short enough for Discord.")] = False,
) -> Report:
    """Tell entries step by step, with the rest of each contest, and perform them again to check them."""
    from projections.replays import as_messages, entries_meant, replay_report

    numbers = entries_meant(context.view, lambda: context.model, what)
    report = Report({"entry": int(what) if what.strip().isdecimal() else None})
    report.add(replay_report(context.view, numbers, gm=context.gm))
    return as_messages(report) if markdown else report
