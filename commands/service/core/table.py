"""`table`."""

from typing import Annotated

from commands.service.arguments import PERSON
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from ledger.errors import choose
from ledger.tables.actions import RollOnTable
from ledger.tables.table import table_names
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.tables import tables

TOPIC = Topic.CHANCE
TABLE = ValueType("table", lambda view, typed: choose(typed, table_names(view), "table"), table_names)
TableName = Annotated[str, Argument("NAME", TABLE)]

table = Group("Lookup tables, by card or by dice.", default="list")


@table.change("roll", chance=True)
def roll(
    context: Context,
    name: TableName,
    by: Annotated[
        str | None,
        Option(metavar="NAME", type=PERSON, help="Whom the row's effects befall. Default: the party."),
    ] = None,
) -> Answer:
    """Roll or draw on a table, and apply the row's effects."""
    rolled = context.perform(RollOnTable(name, by))
    if context.gm:
        rolled.report.add(tables.secret_part(context.view, rolled.outcome))
    return rolled.report


@table.read("show", players=any_player)
def show(context: Context, name: TableName) -> Answer:
    """A table's rows."""
    return tables.table(context.view, name, gm=context.gm)


@table.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Your own tables, and the house defaults that you can replace."""
    report = tables.tables(context.view)
    return report if report.blocks else report.say(say("No tables yet. Bring one in with `import table`."))
