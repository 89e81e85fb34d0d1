"""The documented tables, as a SQLite file."""

from commands.exporting import exporting
from commands.framework.context import Context
from commands.framework.new_files import Replace, Target, draft_of
from projections.report import Report
from projections.text import counted


@exporting.read("sqlite")
def sqlite(context: Context, file: Target, replace: Replace = False) -> Report:
    """Write the tables of `campaign sql` to a SQLite file, for Datasette or any other client."""
    from commands.reporting.declaring import whole_campaign
    from projections.sql.export import write_database

    with draft_of(file, replace=replace, secret=context.gm) as draft:
        tables = write_database(whole_campaign(context), draft)
    whose = "It holds the GM's secrets: keep it from the players." if context.gm else "It holds no secret."
    size = f"{counted(len(tables), 'table')} and {counted(tables['entries'], 'entry', 'entries')}"
    return Report({"file": str(file), "tables": tables, "gm": context.gm}, [f"{file} has {size}. {whose}"])
