"""Lookup tables."""

from typing import Annotated

from typer import Argument

from commands.framework.desk import Desk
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
def roll(desk: Desk, name: TableName) -> Report:
    """Roll or draw on a table."""
    return desk.do(RollOnTable(choose(name, table_names(desk.view), "table")))


@table.read("show")
def show(desk: Desk, name: TableName) -> Report:
    """A table's rows."""
    return tables.table(desk.view, choose(name, table_names(desk.view), "table"))


@table.read("list")
def list_(desk: Desk) -> Report:
    """Your own tables, and the house defaults that you can replace."""
    return tables.tables(desk.view)
