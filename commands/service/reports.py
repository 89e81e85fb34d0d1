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
from projections.documents.answer import Answer
from projections.documents.blocks import Verbatim
from projections.documents.markdown import Markdown
from projections.documents.messages import as_messages
from projections.documents.spreadsheet import csv_lines
from projections.documents.templates import say
from projections.history.log import Filter
from projections.reports.scope import Scope

AsCsv = Annotated[bool, Option("--csv", help="Print CSV.")]
AsMarkdown = Annotated[bool, Option("--markdown", help="Print Markdown.")]


def in_form(context: Context, report: Answer, *, csv: bool, markdown: bool, for_chat: bool = False) -> Answer:
    """With --csv or --markdown, the answer's document is that file's text."""
    if csv:
        lines = csv_lines(report.tables[0], coinage(context.view))
    elif markdown and for_chat:
        return as_messages(report)
    elif markdown:
        lines = Markdown().lines(report.blocks)
    else:
        return report
    return report.shown_as(Verbatim(lines))


def check_form(context: Context, *, csv: bool, markdown: bool) -> None:
    if csv + markdown + context.options.as_json > 1:
        raise BadInput(say("Give only one of --csv, --markdown and --json."))


def whole_campaign(context: Context) -> Scope:
    if context.party:
        raise BadInput(say("This covers every party, so it takes no --party."))
    return Scope(context.view, context.model, gm=context.gm)


def report_command(build: Callable[..., Answer], *, for_chat: bool = False) -> Command:
    """The function takes a Scope, then its own parameters. Any player may read a report.

    With `for_chat`, its Markdown is cut into messages.
    """

    def run(
        context: Context,
        character: Annotated[
            list[str] | None, Option(metavar="NAME", type=HOLDER, help="Only what involves them.")
        ] = None,
        day: Annotated[
            str | None, Option(metavar="N[-M]", help="A game day, or a range such as 3-5 or 3-.")
        ] = None,
        session: Annotated[
            str | None, Option(metavar="N[-M]", help="A game session, or a range such as 3-5 or 3-.")
        ] = None,
        csv: AsCsv = False,
        markdown: AsMarkdown = False,
        **own: Any,
    ) -> Answer:
        check_form(context, csv=csv, markdown=markdown)
        wanted = Filter(tuple(character or ()), day=day, session=session, party=context.party)
        report = build(Scope(context.view, context.model, wanted, gm=context.gm), **own)
        return in_form(context, report, csv=csv, markdown=markdown, for_chat=for_chat)

    run.__doc__ = inspect.getdoc(build)
    return Command(run, Kind.READ, READING, players=any_player, more=parameters_of(build))
