"""`backup`."""

from pathlib import Path
from typing import Annotated

from commands.service.core._copies import COPYING, if_ambiguous, saved
from commands.service.declaring import Topic, tool
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput
from ledger.safekeeping import copies
from projections.documents.answer import Answer
from projections.documents.quoting import quote
from projections.documents.templates import say

TOPIC = Topic.FILES


@tool()
def backup(
    workspace: Workspace,
    file: Annotated[Path, Argument("FILE")],
    replace: Annotated[bool, Option(help="Write over an earlier backup of this campaign.")] = False,
) -> Answer:
    """Write a verified copy of the campaign, with the GM's secrets. It is safe while others are writing."""
    if file.is_dir():
        raise BadInput(
            f"{file} is a folder.", f"Name a file in it, such as {quote(str(file / 'today.backup'))}."
        )
    if file.exists() and not replace:
        raise BadInput(f"{file} already exists.", say("Choose another name, or add --replace."))
    head = copies.back_up(
        workspace.folder.existing(), file, workspace.host.progress(COPYING), replace=replace
    )
    return saved("Backed up", head, file).say(*if_ambiguous(workspace.folder, file))
