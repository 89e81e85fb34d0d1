"""`demo`: example campaigns, which are command files."""

import re
from contextlib import closing
from importlib.resources import files
from typing import Annotated, NamedTuple

from commands.service.actors import Actor
from commands.service.batch import Batch, Terms
from commands.service.command_file import split
from commands.service.declaring import Topic, tool
from commands.service.folder import SUFFIX
from commands.service.host import Serving
from commands.service.open_campaign import OpenCampaign
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.errors import choose
from ledger.store.location import Location
from projections.documents.answer import Answer
from projections.documents.blocks import Block, Section, Verbatim, under
from projections.documents.spans import Suggestion
from projections.documents.templates import say

TOPIC = Topic.START


class Demo(NamedTuple):
    file: str
    built: bool
    try_: list[str]


def examples() -> dict[str, str]:
    """The text of each, by name."""
    found = sorted(files("campaigns").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".txt"): file.read_text("utf-8")
        for file in found
        if file.name.endswith(".txt")
    }


@tool("author")
def demo(
    workspace: Workspace,
    name: Annotated[str, Argument("EXAMPLE", help="Which example to build.")] = "gelgelim",
    serve: Annotated[
        bool, Option(help="Then open it at the live table, if there is a terminal and a browser.")
    ] = False,
) -> Answer:
    """Build an example campaign, and replay a disputed outcome from it."""
    known = examples()
    name = choose(name, known, "example")
    location = _place_for(workspace, name)
    built = not location.exists()
    if built:
        there = workspace._replace(folder=workspace.folder._replace(chosen=location))
        Batch(there, f"{name}.txt", known[name]).run(Terms())
    chosen = None if workspace.folder.finds(location) else str(location)
    prefix, serving = Suggestion("", campaign=chosen).line, Suggestion("serve", campaign=chosen)
    others = ", ".join(other for other in known if other != name)
    opening = f"Built {location}." if built else f"{location} is here already."
    tour: list[Block] = [opening, say("Other examples, for `demo NAME`: {}.", others)]
    to_try = []
    with closing(OpenCampaign(location, workspace.host)) as campaign:
        # An example says in comments what to tell, what to show, and what to suggest.
        for directive, rest in re.findall(r"^# (say|show|try): ?(.*)$", known[name], re.MULTILINE):
            if directive == "show":
                request = workspace.host.parse(split(rest))
                shown = campaign.view(Actor().under(request.options), request)
                tour.append(Section("shown", f"$ {prefix} {rest}", shown.blocks, apart=True, flush=True))
            elif directive == "try":
                to_try.append(f"{prefix} {rest}")
                tour.append(under(to_try[-1]))
            else:
                tour.append(Verbatim([rest]))
    report = Answer(Demo(str(location), built, to_try), *tour)
    if not serve:
        return report
    folder, actor, options, host = workspace
    later = say("Later, {} opens it again. In another terminal, try:", serving)
    greeting = Answer(None, opening, under(*to_try, lead=later))
    if host.serve and host.serve(
        Serving(folder._replace(chosen=location), actor, options, greeting=greeting)
    ):
        return Answer(report.data)
    return report.say(say("{} opens it at the live table, in a browser.", serving))


def _place_for(workspace: Workspace, name: str) -> Location:
    folder = workspace.folder
    if folder.chosen:
        return folder.new(name)
    path = folder.path / (name + SUFFIX)
    if all(other == path for other in folder.campaigns()):
        return path
    # A second campaign in a GM's own folder would make every plain command there ambiguous.
    (folder.path / "demo").mkdir(exist_ok=True)
    return folder.path / "demo" / path.name
