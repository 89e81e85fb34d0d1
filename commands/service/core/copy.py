"""`copy`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from commands.service.core._copies import COPYING, saved
from commands.service.declaring import Topic, tool
from commands.service.folder import whole_location
from commands.service.parameters import Argument
from commands.service.workspace import Workspace
from ledger.campaign import StoredCampaign
from ledger.errors import BadInput
from ledger.play.founding import CAMPAIGN
from ledger.safekeeping import copies
from ledger.store.files import mode_like, open_store
from ledger.store.location import locate
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.FILES


@tool()
def copy(
    workspace: Workspace,
    source: Annotated[str, Argument("SOURCE", help="A campaign file, or a postgresql:// address.")],
    dest: Annotated[str, Argument("DEST", help="A file or an address that does not exist yet.")],
) -> Answer:
    """Copy a campaign to a server or from one, with the same entries and the same seal."""
    folder = workspace.folder
    if folder.chosen is not None:
        raise BadInput(
            say("`@copy` does not take -c."), say("Name both campaigns after it: `copy SOURCE DEST`.")
        )
    target, origin = locate(dest), whole_location(locate(source))
    with closing(open_store(origin)) as store:
        if not (isinstance(target, Path) or target.name):
            with StoredCampaign(store).reading() as view:
                target = target.named_after(name_of(view, CAMPAIGN))
        head = copies.copy(store, target, workspace.host.progress(COPYING), mode=mode_like(origin))
    report = saved("Copied", head, target).say(folder.how_to_reach(target))
    return report.say("Play on in only one of the two: they cannot be merged.")
