"""`discord`: the bot, which the front door supplies."""

from typing import Annotated

from commands.service.declaring import Topic, tool
from commands.service.parameters import Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput
from projections.documents.answer import Answer

TOPIC = Topic.START


@tool("author")
def discord(
    workspace: Workspace,
    set_up: Annotated[
        bool, Option(help="Print a new code, to choose another channel, server or account for the GM.")
    ] = False,
) -> Answer:
    """Run the bot that brings the campaign to your group's Discord.

    It takes the bot's token from CAMPAIGN_DISCORD_TOKEN.
    """
    folder, actor, options, host = workspace
    if host.run_bot is None:
        raise BadInput("The bot can be started only from the command line.")
    host.run_bot(folder, actor, options, set_up)
    return Answer(None, "The bot has stopped.")
