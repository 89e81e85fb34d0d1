"""Asking the campaign anything, in SQL."""

from typing import Annotated

from typer import Argument

from commands.framework.desk import Desk
from commands.reporting.declaring import AsCsv, AsMarkdown, commands, form_asked, rendered, whole_campaign
from projections.report import Report


@commands.read("sql")
def sql(
    desk: Desk,
    query: Annotated[
        str | None, Argument(metavar="QUERY", help="One SELECT. Without it, the tables are listed.")
    ] = None,
    csv: AsCsv = False,
    markdown: AsMarkdown = False,
) -> Report:
    """Run a read-only SQLite query over the documented tables."""
    from projections.sql.query import run_query, table_list

    form = form_asked(desk, csv, markdown)
    document = table_list() if query is None else run_query(whole_campaign(desk), query)
    return rendered(desk, document, form)
