"""`serve`: the live table, which the front door supplies."""

from typing import Annotated

from commands.service.declaring import Topic, tool
from commands.service.host import USUAL_PORT, Serving
from commands.service.parameters import Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput, within
from projections.documents.answer import Answer

TOPIC = Topic.START
LAST_PORT = 65535


@tool("author")
def serve(
    workspace: Workspace,
    lan: Annotated[bool, Option(help="Let phones on the same network in.")] = False,
    port: Annotated[
        int, Option(metavar="N", help="The port to listen on. 0 takes any free one.")
    ] = USUAL_PORT,
    address: Annotated[
        str | None, Option(metavar="NAME", help="This computer's name or address, for the players' links.")
    ] = None,
    no_browser: Annotated[bool, Option(help="Only print the link to the GM's screen.")] = False,
) -> Answer:
    """Open the live table: the GM's screen in a browser, the players' phones and a shared screen."""
    folder, actor, options, host = workspace
    if host.serve is None:
        raise BadInput("The live table can be opened only from the command line.")
    host.serve(
        Serving(folder, actor, options, within(port, 0, LAST_PORT, "The port"), lan, address, not no_browser)
    )
    return Answer(None, "The table is closed.")
