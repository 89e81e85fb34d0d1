"""`fork`."""

from pathlib import Path
from typing import Annotated

from commands.service.declaring import Topic, tool
from commands.service.folder import SUFFIX
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.history.forking import Fork, copy_past
from ledger.secrets.redactions import redactions_owed
from ledger.store.files import mode_like, new_store
from ledger.world.wording import Wordings
from projections.documents.answer import Answer

TOPIC = Topic.FILES


@tool("at", "author")
def fork(
    workspace: Workspace,
    file: Annotated[Path, Argument("FILE")],
    name: Annotated[str | None, Option(metavar="NAME", help="Default: the file's name.")] = None,
) -> Answer:
    """Make a separate campaign from this one's past, with new seeds. It holds the GM's secrets too."""
    path = file if file.suffix else file.with_name(file.name + SUFFIX)
    with workspace.reading() as origin, new_store(path, mode=mode_like(workspace.folder.existing())) as store:
        copy_past(
            origin.view.timeline.store, store, origin.view.head.number, workspace.host.progress("Copying")
        )
        with workspace.changing(store) as context:
            report = context.do(Fork(name or path.stem))
            for redaction in redactions_owed(context.view, Wordings.of(origin.view).withheld):
                report.note(*context.do(redaction).blocks)
            context.sealed(report)
    return report.add(workspace.folder.where_it_is(path))
