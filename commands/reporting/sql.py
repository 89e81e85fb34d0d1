"""Asking the campaign anything, in SQL."""

from typing import Annotated

from typer import Argument

from commands.framework.context import Context
from commands.reporting.declaring import AsCsv, AsMarkdown, commands, form_asked, rendered, whole_campaign
from projections.report import Report


@commands.read("sql")
def sql(
    context: Context,
    query: Annotated[
        str | None, Argument(metavar="QUERY", help="One SELECT. Without it, the tables are listed.")
    ] = None,
    csv: AsCsv = False,
    markdown: AsMarkdown = False,
) -> Report:
    """Run a read-only SQLite query over the documented tables."""
    from projections.sql.query import run_query, table_list

    form = form_asked(context, csv, markdown)
    document = table_list() if query is None else run_query(whole_campaign(context), query)
    return rendered(context, document, form)
