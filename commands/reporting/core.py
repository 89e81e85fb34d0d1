"""The reports that every campaign has."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import names_of
from commands.framework.context import Context
from commands.framework.verbs import Kind
from commands.reporting.declaring import report, reporting
from ledger.errors import BadInput
from ledger.world.names import HOLDERS, find
from projections.report import Report
from projections.reports.document import Document
from projections.reports.scope import Scope
from projections.text import counted

Holder = Annotated[str | None, Argument(metavar="NAME", autocompletion=names_of(*HOLDERS))]
Undone = Annotated[bool, Option("--undone", help="Show undone entries, and their undos, too.")]


def _subject(scope: Scope, name: str | None) -> str:
    """Whom a report is about: its argument, or else the first --character."""
    if name is not None:
        return find(scope.view, name, *HOLDERS)
    if not scope.wanted.about:
        raise BadInput("Name a character, account or faction.", "`campaign balance` lists them.")
    return scope.wanted.about[0]


@report("recap")
def recap(
    scope: Scope,
    number: Annotated[str | None, Argument(metavar="SESSION", help="Default: the latest.")] = None,
) -> Document:
    """A game session in brief, to paste in the group's chat."""
    from projections.reports.story import recap

    if number is not None and scope.wanted.session is not None:
        raise BadInput("The game session is given twice.", "Leave out --session.")
    return recap(scope if number is None else scope.narrowed(session=number))


@report("statement")
def statement(scope: Scope, name: Holder = None, undone: Undone = False) -> Document:
    """The payments of a character, account or faction, with a running balance."""
    from projections.reports.money import statement

    return statement(scope, _subject(scope, name), undone=undone)


@report("spending")
def spending(
    scope: Scope,
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="NAME", help="Default: every PC, account and faction.", autocompletion=names_of(*HOLDERS)
        ),
    ] = None,
) -> Document:
    """Income and spending by purpose."""
    from projections.reports.money import spending

    return spending(scope, [find(scope.view, name, *HOLDERS) for name in names or ()] or scope.wanted.about)


@report("history")
def history(scope: Scope, name: Holder = None, undone: Undone = False) -> Document:
    """Everything that a character, account or faction took part in."""
    from projections.reports.story import history

    return history(scope, _subject(scope, name), undone=undone)


@report("standing")
def standing(scope: Scope) -> Document:
    """Each NPC's standing with the party: attempts, money, grudges and debts."""
    from projections.reports.people import standing

    return standing(scope)


@report("consequences")
def consequences(
    scope: Scope, everything: Annotated[bool, Option("--all", help="Those that are over too.")] = False
) -> Document:
    """Pending consequences."""
    from projections.reports.people import consequences

    return consequences(scope, past=everything)


@report("contests")
def contests(scope: Scope) -> Document:
    """Each contest, combat, turn and journey: how it began, and where it got to."""
    from projections.reports.story import contests

    return contests(scope)


@report("card")
def card(scope: Scope, name: Annotated[list[str], Argument(metavar="CARD")]) -> Document:
    """The life of one card, in every deck and game."""
    from projections.reports.cards import life_of_card

    return life_of_card(scope, " ".join(name))


@report("search")
def search(
    scope: Scope,
    words: Annotated[
        list[str], Argument(metavar="WORDS", help="Each must start a word of the entry, in any order.")
    ],
    last: Annotated[int, Option("--last", "-n", metavar="N", min=1, help="How many to show.")] = 50,
    everything: Annotated[bool, Option("--all", help="Show every match.")] = False,
) -> Document:
    """Search every step of every entry, in any letter case and with or without accents."""
    from projections.reports.search import search

    return search(scope, " ".join(words), None if everything else last)


@reporting.verb("rebuild", Kind.READ, ("as_json", "gm"))
def rebuild(context: Context) -> Report:
    """Build the reports' cache again from the journal. This happens by itself whenever it is needed."""
    model = context.model
    if not model.is_new:
        model.rebuild()
    entries, path = context.view.head.number, model.path and str(model.path)
    kept = (
        f"It is kept in {path}."
        if path
        else "It cannot be saved beside the campaign, so each command builds its own."
    )
    return Report(
        {"entries": entries, "file": path},
        [f"The cache is rebuilt from {counted(entries, 'entry', 'entries')}. {kept}"],
    )
