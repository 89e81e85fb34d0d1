"""What one server holds: the campaign, who may come in, and the answers that it has given lately."""

from contextlib import closing
from threading import RLock

from commands.service.actors import Actor, seats
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.host import Request
from commands.service.open_campaign import OpenCampaign
from commands.service.workspace import Workspace, use_tool
from commands.web.links import GM, SCREEN, Tokens, Viewer, player_viewer
from ledger.errors import BadInput
from ledger.store.location import Location, locate
from projections.report import Report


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
        if workspace.folder.named or workspace.folder.campaigns():
            self._open(workspace.folder.existing())

    @property
    def has_campaign(self) -> bool:
        return self._campaign is not None

    @property
    def campaign(self) -> OpenCampaign:
        if self._campaign is None:
            raise BadInput("There is no campaign yet.")
        return self._campaign

    def start(self, request: Request) -> None:
        """Make the folder's first campaign, with `init` or `demo`."""
        if self.has_campaign:
            raise BadInput("This table has its campaign already.")
        folder, actor, _, host = self.workspace
        self._open(locate(use_tool(folder, actor, request, host).data["file"]))

    def _open(self, location: Location) -> None:
        # No form can name a file on this computer.
        campaign = OpenCampaign(location, self.workspace.host._replace(local=False))
        with campaign.reading(Actor()) as context:
            self.identity = context.view.entry(1).hash
        self._tokens, self._campaign = Tokens(self.identity), campaign

    def give_locally(self, request: Request, *, secrets: bool = False) -> Report:
        """Give the GM's command on a connection of its own. Any file in it must be one that this server chose."""
        command, location = command_named(request.command), self.campaign.location
        actor = self.workspace.actor._replace(secrets=secrets)
        if command.kind is Kind.TOOL:
            # With the table's host, so that no line of a command file can name a file on this computer.
            folder = self.workspace.folder._replace(chosen=location)
            workspace = Workspace(folder, actor, request.options, self.campaign.host)
            return command.function(workspace, **request.arguments)
        with closing(OpenCampaign(location, self.workspace.host)) as local:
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
