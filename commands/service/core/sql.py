"""Asking the campaign anything, in SQL."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Argument, Option
from commands.service.reports import (
    AsCsv,
    AsMarkdown,
    check_form,
    in_form,
    whole_campaign,
)
from projections.documents.answer import Answer
from projections.past.hindsight import noted
from projections.sql.query import SECONDS, run_query, table_list

TOPIC = Topic.HISTORY


@read(players=any_player, local=True)
def sql(
    context: Context,
    query: Annotated[
        str | None, Argument(metavar="QUERY", help="One SELECT. Without it, the tables are listed.")
    ] = None,
    seconds: Annotated[
        int, Option(metavar="N", min=1, gm_only=True, help="How long the query may run.")
    ] = SECONDS,
    csv: AsCsv = False,
    markdown: AsMarkdown = False,
) -> Answer:
    """Run a read-only SQLite query over the documented tables."""
    check_form(context, csv=csv, markdown=markdown)
    report = table_list() if query is None else run_query(whole_campaign(context), query, seconds)
    return in_form(context, noted(report, context.view), csv=csv, markdown=markdown)
