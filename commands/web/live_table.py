"""What one server holds: the campaign, and who may come in."""

from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import RLock

from commands.service.actors import Actor, seats
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.folder import Folder
from commands.service.host import Request
from commands.service.open_campaign import OpenCampaign
from commands.service.workspace import Workspace, use_tool
from commands.web.links import GM, SCREEN, Tokens, Viewer, player_viewer
from ledger.errors import BadInput, Damaged
from ledger.store.location import Location, locate
from ledger.store.sqlite import Unreadable
from projections.documents.answer import Answer

DAMAGE = (Damaged, Unreadable)


class LiveTable:
    """In an empty folder it has no campaign until the GM starts one."""

    def __init__(self, workspace: Workspace, url: str) -> None:
        self.workspace = workspace
        # As phones reach it.
        self.url = url
        # Whether the GM's screen shows secrets. It always starts with them hidden.
        self.shows_secrets = False
        # Held for all work on the campaign, so that a form sent twice at once is still recorded once.
        self.lock = RLock()
        self._campaign: OpenCampaign | None = None
        self._gm_tokens = Tokens("gm")
        self._tokens: Tokens | None = None
        # The hash of its first entry, which tells this campaign from every other.
        self.identity = ""
        self.location: Location | None = None
        if workspace.folder.named or workspace.folder.campaigns():
            # A damaged one can be salvaged or restored from the GM's screen.
            with suppress(*DAMAGE):
                self.open(workspace.folder.existing())

    @property
    def has_campaign(self) -> bool:
        return self.location is not None

    @property
    def campaign(self) -> OpenCampaign:
        if self.location is None:
            raise BadInput("There is no campaign yet.")
        return self._campaign or self.open(self.location)

    @property
    def folder(self) -> Folder:
        return self.workspace.folder._replace(chosen=self.location)

    @property
    def stem(self) -> str:
        """What the files that are saved from it are called."""
        return Path(self.location.name).stem if self.location else "campaign"

    def start(self, request: Request) -> None:
        """Make the folder's first campaign, with `init` or `demo`."""
        if self.has_campaign:
            raise BadInput("This table has its campaign already.")
        folder, actor, _, host = self.workspace
        self.open(locate(use_tool(folder, actor, request, host).data["file"]))

    def open(self, location: Location) -> OpenCampaign:
        with self.lock, ExitStack() as unless_it_opens:
            self.close()
            self.location = location
            # No form can name a file on this computer.
            campaign = OpenCampaign(location, self.workspace.host._replace(local=False))
            unless_it_opens.callback(campaign.close)
            with campaign.reading(Actor()) as context:
                self.identity = context.view.entry(1).hash
            unless_it_opens.pop_all()
            self._tokens, self._campaign = Tokens(self.identity), campaign
            return campaign

    def give_locally(
        self, request: Request, folder: Folder | None = None, *, secrets: bool = False
    ) -> Answer:
        """Give the GM's command on a connection of its own. Any file in it must be one that this server chose."""
        command, host = command_named(request.command), self.workspace.host
        actor = self.workspace.actor._replace(secrets=secrets)
        if command.kind is Kind.TOOL:
            # No line of a command file may name a file on this computer.
            host = host._replace(local=request.command != "run")
            workspace = Workspace(folder or self.folder, actor, request.options, host)
            return command.function(workspace, **request.arguments)
        with closing(OpenCampaign(self.campaign.location, host)) as local:
            if command.kind is Kind.READ:
                return local.view(actor, request)
            return local.perform(actor, request).report

    def actor(self, viewer: Viewer) -> Actor:
        if viewer == GM:
            return Actor(self.workspace.actor.author, secrets=self.shows_secrets)
        return Actor(player=viewer.player)

    def players(self) -> list[Viewer]:
        if not self.has_campaign:
            return []
        with self.campaign.reading(Actor()) as context:
            return [player_viewer(seat.player) for seat in seats(context.view)]

    def viewer_at(self, place: str, token: str) -> Viewer | None:
        """Whoever that token admits there. A player whom no sheet names any more has no seat."""
        if place != GM.place and self.location and not self._campaign:
            # Its tokens are known only once it has opened.
            self.open(self.location)
        if not self.admits(place, token):
            return None
        if place in (GM.place, SCREEN.place):
            return Viewer(place)
        return next((each for each in self.players() if each.place == place), None)

    def admits(self, place: str, token: str) -> bool:
        return self._tokens_for(place).admit(place, token)

    def link(self, viewer: Viewer, url: str | None = None) -> str:
        with self.lock:
            token = self._tokens_for(viewer.place).of(viewer)
        return f"{url or self.url}{viewer.place}/join?token={token}"

    def revoke(self, viewer: Viewer) -> None:
        with self.lock:
            self._tokens_for(viewer.place).renew(viewer)

    def _tokens_for(self, place: str) -> Tokens:
        """The GM's token is this computer's, so that it works before there is a campaign."""
        return self._gm_tokens if place == GM.place or self._tokens is None else self._tokens

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
