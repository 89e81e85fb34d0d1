"""The documented tables, as a SQLite file."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from commands.service.new_files import Replace, Target, draft_of
from commands.service.reports import whole_campaign
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted
from projections.sql.export import write_database


class Exported(NamedTuple):
    file: str
    tables: dict[str, int]
    gm: bool


@read()
def sqlite(context: Context, file: Target, replace: Replace = False) -> Answer:
    """Write the tables of `sql` to a SQLite file, for Datasette or any other client."""
    with draft_of(file, replace=replace, secret=context.gm) as draft:
        tables = write_database(whole_campaign(context), draft)
    whose = "It holds the GM's secrets: keep it from the players." if context.gm else "It holds no secret."
    size = f"{counted(len(tables), 'table')} and {counted(tables['entries'], 'entry', 'entries')}"
    return Answer(Exported(str(file), tables, context.gm), say("{:file} has {}. {}", file, size, whose))
