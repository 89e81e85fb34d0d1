"""Lookup tables."""

from typing import Annotated

from typer import Argument

from commands.framework.context import Context
from commands.framework.verbs import Noun
from ledger.errors import choose
from ledger.tables.actions import RollOnTable
from ledger.tables.table import table_names
from projections import tables
from projections.report import Report

commands = Noun()
table = commands.noun("table", "Lookup tables, by card or by dice.", default="list")

TableName = Annotated[str, Argument(metavar="NAME")]


@table.change("roll", chance=True)
def roll(context: Context, name: TableName) -> Report:
    """Roll or draw on a table."""
    return context.do(RollOnTable(choose(name, table_names(context.view), "table")))


@table.read("show")
def show(context: Context, name: TableName) -> Report:
    """A table's rows."""
    return tables.table(context.view, choose(name, table_names(context.view), "table"))


@table.read("list")
def list_(context: Context) -> Report:
    """Your own tables, and the house defaults that you can replace."""
    return tables.tables(context.view)
