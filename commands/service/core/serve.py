"""`serve`: the live table, which the front door supplies."""

import re
from typing import Annotated

from commands.service.declaring import Topic, tool
from commands.service.host import USUAL_PORT, Serving
from commands.service.parameters import Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput, within
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.START
LAST_PORT = 65535
PUBLIC_URL = re.compile(
    r"https://(?P<name>[\w-]+(?:\.[\w-]+)*|\[[0-9a-f:]+\])\.?(?::(?P<port>[0-9]{1,5}))?/?"
)


def _origin(url: str) -> str:
    """As a browser writes it."""
    typed = url.strip().lower()
    remedy = say("Give --public-url as your proxy or tunnel shows it, such as https://table.example.org.")
    if not typed.startswith("https://"):
        raise BadInput(
            "A public address must start with https://, or anyone on the way could take a seat.", remedy
        )
    if not (found := PUBLIC_URL.fullmatch(typed)):
        raise BadInput(
            "A public address is a name and perhaps a port, with no path or anything else.", remedy
        )
    try:
        name = found["name"].encode("idna").decode()
    except UnicodeError:
        raise BadInput(f'"{found["name"]}" cannot be the name of a site.', remedy) from None
    port = within(int(found["port"] or 443), 1, LAST_PORT, "The public address's port")
    return f"https://{name}:{port}".removesuffix(":443")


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
    public_url: Annotated[
        str | None,
        Option(
            metavar="URL", help="Seat players on the internet, at the HTTPS address of your proxy or tunnel."
        ),
    ] = None,
    public_gm: Annotated[
        bool, Option(help="Open the GM's screen at the public address too, with its uploads and downloads.")
    ] = False,
    no_browser: Annotated[bool, Option(help="Only print the link to the GM's screen.")] = False,
) -> Answer:
    """Open the live table: the GM's screen in a browser, the players' phones and a shared screen."""
    folder, actor, options, host = workspace
    if host.serve is None:
        raise BadInput("The live table can be opened only from the command line.")
    public = None if public_url is None else _origin(public_url)
    if public and (lan or address):
        raise BadInput(
            say("--public-url cannot go with --lan or --address."),
            "Phones in the room use the public address too.",
        )
    if public_gm and not public:
        raise BadInput(say("--public-gm needs --public-url."))
    # The GM's screen takes the next port.
    within(port, 0, LAST_PORT - bool(public), "The port")
    host.serve(Serving(folder, actor, options, port, lan, address, not no_browser, None, public, public_gm))
    return Answer(None, "The table is closed.")
