"""`house`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, ValueType
from ledger.world.house import ChangeSetting
from ledger.world.settings import all_settings
from projections import world
from projections.report import Report

TOPIC = Topic.START
SETTING = ValueType("setting", choices=lambda _: list(all_settings()))

house = Group("House rules and other settings.", default="list")


@house.change("set")
def set_(
    context: Context,
    name: Annotated[str, Argument("NAME", SETTING)],
    value: Annotated[str, Argument("VALUE")],
) -> Report:
    """Change a setting, from this entry on."""
    return context.do(ChangeSetting(name, value))


@house.read("list", players=any_player)
def list_(context: Context) -> Report:
    """Every setting, with its value and choices."""
    return world.settings(context.view)
