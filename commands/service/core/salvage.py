"""`salvage`."""

from pathlib import Path
from typing import Annotated, NamedTuple

from commands.service.context import Sealed
from commands.service.core._copies import (
    COPYING,
    NEW_SEEDS_COME,
    entries_from,
    if_ambiguous,
    saved,
    still_redacted,
)
from commands.service.declaring import Topic, tool
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.safekeeping.salvage import salvage as save
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.FILES


class Loss(NamedTuple):
    lost: int
    problem: str | None
    redacted: list[int]


@tool()
def salvage(
    workspace: Workspace,
    file: Annotated[Path, Argument("NEW", help="The new campaign file to write.")],
    deep: Annotated[bool, Option(help="Stop where `@verify` with --deep would.")] = False,
) -> Answer:
    """Save what is still good in a damaged campaign into a new file. The damaged one is left as it is."""
    origin = workspace.folder.existing()
    head, seen, problem, redacted, seal = save(origin, file, workspace.host.progress(COPYING), deep=deep)
    report = saved("Saved", head, file).add(
        Answer(Loss(seen - head.number, problem, redacted), NEW_SEEDS_COME)
    )
    if redacted:
        report.add(Answer(Sealed(seal), *still_redacted(redacted), f"With that recorded, the seal is {seal}"))
    if problem is None:
        report.say(f"Nothing was wrong with the entries in {origin}.")
    else:
        report.say(problem)
        if seen > head.number:
            verb = "was" if seen == head.number + 1 else "were"
            report.say(f"{entries_from(head.number + 1, seen).capitalize()} {verb} not saved.")
        report.say(
            "To see how much is missing, compare the seal with the players' latest. A backup may hold more."
        )
        report.say(say("Put the new file in the campaign's place with `restore {}`.", file))
    return report.say(*if_ambiguous(workspace.folder, file))
