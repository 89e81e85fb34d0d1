"""What one server holds: the campaign, and who may come in."""

from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from secrets import compare_digest
from threading import RLock

from commands.service.actors import Actor
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.folder import Folder
from commands.service.host import Request
from commands.service.open_campaign import OpenCampaign
from commands.service.stays import Stays
from commands.service.workspace import Workspace, use_tool
from commands.web.links import GM, SCREEN, Seating, Tokens, Viewer, gms_token, new_token, player_viewer
from ledger.errors import BadInput, Damaged, LedgerError, Unusable
from ledger.journal.entry import Head
from ledger.store.lineage import identity_of
from ledger.store.location import Location, locate
from ledger.store.sqlite import Unreadable
from projections.documents.answer import Answer

DAMAGE = (Damaged, Unreadable)


class Replaced(Unusable):
    def __init__(self) -> None:
        super().__init__("Another campaign has taken this one's place.", "Stop the table, and open it again.")


def _match(
    known: Iterable[tuple[Viewer, str]], place: str, offered: Iterable[str]
) -> tuple[Viewer, str] | None:
    typed = [each.encode() for each in offered]
    for viewer, token in known:
        if viewer.place == place and any(compare_digest(token.encode(), each) for each in typed):
            return viewer, token
    return None


class LiveTable:
    """In an empty folder it has no campaign until the GM starts one."""

    def __init__(self, workspace: Workspace, url: str, identity: str = "") -> None:
        self.workspace = workspace
        # As phones reach it.
        self.url = url
        # Whether the GM's screen shows secrets. It always starts with them hidden.
        self.shows_secrets = False
        # The words of the players' requests have a switch of their own too.
        self.shows_requests = False
        # Held for all work on the campaign, so that a form sent twice at once is still recorded once.
        self.lock = RLock()
        self._campaign: OpenCampaign | None = None
        self._stays = Stays()
        # It admits the GM while there is no campaign to tie a link to, and for as long as this server runs.
        self._own_token = new_token()
        self._gms_token: str | None = None
        self._last_tokens: dict[Viewer, str] = {}
        # What tells its campaign from every other, a fork too. It never serves a second.
        self.identity = identity
        self._checked: Head | None = None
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
    def is_public(self) -> bool:
        return self.url.startswith("https:")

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
        # The GM's link is this campaign's from now on.
        self._gms_tokens()

    def open(self, location: Location) -> OpenCampaign:
        with self.lock, ExitStack() as unless_it_opens:
            self.close()
            self.location = location
            # No form can name a file on this computer.
            campaign = OpenCampaign(location, self.workspace.host._replace(local=False))
            unless_it_opens.callback(campaign.close)
            with campaign.reading(Actor()) as context:
                self.identity = self.identity or identity_of(context.view.timeline.store)
            unless_it_opens.pop_all()
            self._campaign = campaign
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
        return [each.viewer for each in self._seated() if each.viewer.player]

    def _seated(self) -> list[Seating]:
        """The players whom a sheet names, and the shared screen."""
        if not self.has_campaign:
            return []
        self.check_identity()
        with self.campaign.reading(Actor()) as context:
            stays = self._stays.now(context.view)
            seated = (Seating(player_viewer(player), began, is_first) for player, began, is_first in stays)
            return [*seated, Seating(SCREEN, self.identity)]

    def check_identity(self) -> None:
        with self.campaign.reading(Actor()) as context:
            view = context.view
            if view.head != self._checked and identity_of(view.timeline.store) != self.identity:
                raise Replaced
            self._checked = view.head

    def tokens(self) -> dict[Viewer, str]:
        """Of the players and the shared screen."""
        seated = self._seated()
        self._last_tokens = tokens = Tokens(self.identity).of(seated) if seated else {}
        return tokens

    def _gms_tokens(self) -> list[str]:
        """The first is the one to give out."""
        if self.has_campaign:
            try:
                self.check_identity()
            except Replaced:
                raise
            except LedgerError:
                # A campaign that cannot be read is for the GM to put right.
                pass
        if self.identity and not self._gms_token:
            self._gms_token = gms_token(self.identity, unless_kept=self._own_token)
        return [self._gms_token or self._own_token, self._own_token]

    def admit(self, place: str, offered: Iterable[str]) -> tuple[Viewer, str] | None:
        """Whoever sits there, and their token, if it is among those offered."""
        known = [(GM, each) for each in self._gms_tokens()] if place == GM.place else self.tokens().items()
        return _match(known, place, offered)

    def recognise(self, place: str, offered: Iterable[str]) -> Viewer | None:
        """By the tokens as they were last read. It never waits, so it can sort a flood, but it lets nobody in."""
        gms = [(GM, each) for each in (self._gms_token, self._own_token) if each]
        found = _match([*gms, *self._last_tokens.items()], place, offered)
        return found[0] if found else None

    def link(self, viewer: Viewer, url: str | None = None) -> str:
        tokens = {GM: self._gms_tokens()[0]} if viewer == GM else self.tokens()
        token = next(token for each, token in tokens.items() if each.place == viewer.place)
        return f"{url or self.url}{viewer.place}/join?token={token}"

    def revoke(self, place: str) -> None:
        for seating in self._seated():
            if seating.viewer.place == place:
                Tokens(self.identity).renew(seating)

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
