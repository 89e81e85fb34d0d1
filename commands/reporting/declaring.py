"""Declaring a report gives it the filters and the forms that all reports share."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from commands.framework.context import Context
from commands.framework.guests import GUEST
from commands.framework.verbs import Noun
from ledger.errors import BadInput
from ledger.money.purse import coinage
from projections.log import Filter
from projections.report import Report
from projections.reports import formats
from projections.reports.document import Document
from projections.reports.scope import Scope

commands = Noun()
reporting = commands.noun("report", "Tables of what happened, for the terminal, a spreadsheet or a chat.")

AsCsv = Annotated[bool, Option("--csv", help="Print CSV.")]
AsMarkdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]


def form_asked(context: Context, csv: bool, markdown: bool) -> formats.Form | None:
    if csv + markdown + context.shared.as_json > 1:
        raise BadInput("Give only one of --csv, --markdown and --json.")
    if context.shared.as_json:
        return None
    return formats.spreadsheet if csv else formats.markdown if markdown else formats.terminal


def rendered(context: Context, document: Document, form: formats.Form | None) -> Report:
    """With no form, only the data is wanted. A program gets the data beside any form."""
    data = formats.as_data(document) if form is None or GUEST.get() else None
    return Report(data, form(document, coinage(context.view)) if form else ())


def whole_campaign(context: Context) -> Scope:
    if context.party:
        raise BadInput("This covers every party, so it takes no --party.")
    return Scope(context.view, context.model, gm=context.gm)


def report(name: str) -> Callable[[Callable[..., Document]], None]:
    """The function's first parameter is the Scope. The others are typer's, and its docstring is the help."""

    def declare(build: Callable[..., Document]) -> None:
        def run(
            context: Context,
            character: Annotated[
                list[str] | None, Option(metavar="NAME", help="Only what involves them.")
            ] = None,
            day: Annotated[str | None, Option(metavar="N[-M]", help="A game day, or a range.")] = None,
            session: Annotated[
                str | None, Option(metavar="N[-M]", help="A game session, or a range.")
            ] = None,
            csv: AsCsv = False,
            markdown: AsMarkdown = False,
            **own: Any,
        ) -> Report:
            form = form_asked(context, csv, markdown)
            wanted = Filter(
                tuple(map(context.holder, character or ())), day=day, session=session, party=context.party
            )
            document = build(Scope(context.view, context.model, wanted, gm=context.gm), **own)
            return rendered(context, document, form)

        context, *shared, _ = inspect.signature(run).parameters.values()
        _, *own = inspect.signature(build).parameters.values()
        vars(run)["__signature__"] = inspect.Signature([context, *own, *shared])
        run.__doc__ = build.__doc__
        reporting.read(name)(run)

    return declare
