"""Commands that make, copy or check whole campaigns, and so do not run inside an open one."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from commands.service.actors import Actor
from commands.service.admission import carry_out, command_for
from commands.service.context import Context
from commands.service.declaring import Kind
from commands.service.folder import Folder
from commands.service.host import Host, Request
from commands.service.options import Options
from commands.service.read_context import reading
from ledger.campaign import StoredCampaign
from ledger.store.files import new_store
from ledger.store.store import Store
from projections.documents.answer import Answer


class Workspace(NamedTuple):
    """What a tool works with, in place of a Context."""

    folder: Folder
    actor: Actor
    options: Options
    host: Host

    @contextmanager
    def reading(self) -> Iterator[Context]:
        """The folder's campaign."""
        location = self.folder.existing()
        with (
            closing(StoredCampaign.open(location)) as stored,
            reading(stored, location, self.actor, self.options, self.host) as context,
        ):
            yield context

    @contextmanager
    def changing(self, store: Store) -> Iterator[Context]:
        with StoredCampaign(store).changing() as work:
            yield Context(work, self.actor, self.options, self.host)


def use_tool(folder: Folder, actor: Actor, request: Request, host: Host) -> Answer:
    """Carry out a command of the kind TOOL or CREATE."""
    command, workspace = command_for(actor, request, host), Workspace(folder, actor, request.options, host)
    if command.kind is Kind.TOOL:
        return command.function(workspace, **request.arguments)
    location = folder.new(request.arguments["name"])
    with new_store(location) as store, workspace.changing(store) as context:
        report = carry_out(context, request)
    return report.add(folder.where_it_is(location))
