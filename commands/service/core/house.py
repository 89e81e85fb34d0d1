"""`house`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, ValueType
from ledger.errors import Remedies
from ledger.play.house import ChangeSetting
from ledger.world.settings import all_settings
from projections.documents.answer import Answer
from projections.play import house as world

TOPIC = Topic.START
SETTING = ValueType("setting", choices=lambda _: list(all_settings()))

house = Group("House rules and other settings.", default="list")


@house.change("set")
def set_(
    context: Context,
    name: Annotated[str, Argument("NAME", SETTING)],
    value: Annotated[str, Argument("VALUE")],
) -> Answer:
    """Change a setting, from this entry on."""
    return context.do(ChangeSetting(name, value))


@house.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Every setting, with its value and choices."""
    return world.settings(context.view)


REMEDIES: Remedies = {
    "setting.players_chance": "Let the ledger roll. The GM can allow it with `house set players.chance table`.",
}
