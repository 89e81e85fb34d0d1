"""Drawing all that people look at. None of it may fail, and `failed_views` sees what a page outlives."""

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.catalogue import all_commands
from commands.service.folder import Folder
from commands.service.host import Host
from commands.service.options import Options
from commands.service.workspace import Workspace
from commands.web.links import GM, SCREEN, player_viewer
from commands.web.live_table import LiveTable
from commands.web.screens import Screens
from tests.support.terminal import Terminal
from tests.support.vaults import check_links, pages_in

VIEWERS = [GM, player_viewer("Kim"), SCREEN]
STATUS = parse_request(["status"])


class Views:
    """A live table with no server, at which Kim has a seat."""

    def __init__(self, path):
        workspace = Workspace(Folder(path.parent, path), Actor("gm"), Options(), Host(parse_request))
        self.path, self.table = path, LiveTable(workspace, "http://127.0.0.1/")
        self.screens = Screens(self.table)
        self.drawn = 0

    def draw_screens(self):
        """Returns the JSON of `status`. The GM's Secrets switch is on every other time."""
        self.drawn += 1
        self.table.shows_secrets = self.drawn % 2 == 0
        frames = self.screens.frames(VIEWERS)
        assert all(any(frames[viewer].regions.values()) for viewer in VIEWERS)
        return self.table.campaign.view(self.table.actor(GM), STATUS).data

    def draw_reports(self):
        """Every report, each recap, the chronicle and the vault, with secrets and without."""
        campaign, page = Terminal(self.path), self.path.with_suffix(".html")
        pc = campaign("pc list --all")["pcs"][0]["name"]
        arguments = {
            "report asset": [f"'{each['name']}'" for each in campaign("report assets")["assets"][:2]],
            "report card": ["KH", "Fool"],
            "report history": [pc],
            "report recap": [each["session"] for each in campaign("session list")["sessions"]],
            "report search": ["pays"],
            "report statement": [pc],
            # It would hide what is wrong with the read model.
            "report rebuild": [],
        }
        for name, _ in all_commands(("report",)):
            for argument in arguments.get(name, [""]):
                assert campaign.text(f"{name} {argument}") and campaign(f"{name} {argument} --gm")
        for secrets in ("", "--gm"):
            campaign(f"chronicle '{page}' --replace {secrets}")
            assert pc in page.read_text("utf-8")
            campaign(f"export vault '{(vault := self.path.with_suffix('.vault'))}' --replace {secrets}")
            check_links(pages_in(vault))

    def close(self):
        self.table.close()
