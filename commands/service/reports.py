"""Declaring a report gives it the filters and the forms that all reports share."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from commands.service.arguments import HOLDER
from commands.service.context import Context
from commands.service.declaring import Command, Kind, any_player
from commands.service.options import READING
from commands.service.parameters import Option, parameters_of
from ledger.errors import BadInput
from ledger.money.purse import coinage
from projections.documents import formats
from projections.documents.document import Document
from projections.documents.report import Report
from projections.history.log import Filter
from projections.reports.scope import Scope

AsCsv = Annotated[bool, Option("--csv", help="Print CSV.")]
AsMarkdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]


def form_asked(context: Context, csv: bool, markdown: bool) -> formats.Form | None:
    """None if only the data is wanted."""
    if csv + markdown + context.options.as_json > 1:
        raise BadInput("Give only one of --csv, --markdown and --json.")
    if context.options.as_json:
        return None
    return formats.spreadsheet if csv else formats.markdown if markdown else formats.terminal


def rendered(context: Context, document: Document, form: formats.Form | None) -> Report:
    data = formats.as_data(document) if form is None or context.host.wants_both else None
    return Report(data, form(document, coinage(context.view)) if form else ())


def whole_campaign(context: Context) -> Scope:
    if context.party:
        raise BadInput("This covers every party, so it takes no --party.")
    return Scope(context.view, context.model, gm=context.gm)


def report_command(build: Callable[..., Document]) -> Command:
    """The function takes a Scope, then its own parameters. Any player may read a report."""

    def run(
        context: Context,
        character: Annotated[
            list[str] | None, Option(metavar="NAME", type=HOLDER, help="Only what involves them.")
        ] = None,
        day: Annotated[str | None, Option(metavar="N[-M]", help="A game day, or a range.")] = None,
        session: Annotated[str | None, Option(metavar="N[-M]", help="A game session, or a range.")] = None,
        csv: AsCsv = False,
        markdown: AsMarkdown = False,
        **own: Any,
    ) -> Report:
        form = form_asked(context, csv, markdown)
        wanted = Filter(tuple(character or ()), day=day, session=session, party=context.party)
        return rendered(
            context, build(Scope(context.view, context.model, wanted, gm=context.gm), **own), form
        )

    run.__doc__ = inspect.getdoc(build)
    return Command(run, Kind.READ, READING, players=any_player, more=parameters_of(build))
