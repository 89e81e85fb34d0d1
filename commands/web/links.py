"""Who is looking, and the tokens in their links. Tokens are kept in the user's data folder, never in the campaign."""

import json
import secrets
import sqlite3
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from commands.kept import kept_database, kept_folder
from ledger.folding import fold


class Viewer(NamedTuple):
    """The GM, a player, or the shared screen."""

    # The first word in the address of each of their pages. Each has its own cookie, so one browser can hold several.
    place: str
    player: str | None = None


class Seating(NamedTuple):
    """One unbroken stay at the table. A link is good for one."""

    viewer: Viewer
    # The hash of the entry that began it.
    began: str
    # Whether nobody had sat under that name before.
    is_first: bool = True


GM, SCREEN = Viewer("gm"), Viewer("screen")


def player_viewer(player: str) -> Viewer:
    return Viewer(f"seat-{sha256(fold(player).encode()).hexdigest()[:12]}", player)


def kept_file(name: str) -> Path:
    return kept_folder("table") / name


def new_token() -> str:
    return secrets.token_urlsafe(18)


def cookie_for(token: str) -> str:
    """Its name. Every program on a host shares the cookies, whatever its port, so each link has a name of its own."""
    return f"campaign-ledger-{sha256(token.encode()).hexdigest()[:12]}"


def gms_token(campaign: str, unless_kept: str) -> str:
    """The one that is kept for this campaign. If there is none, that is `unless_kept` from now on."""
    file = kept_file("gm.json")
    kept: dict[str, str] = json.loads(file.read_bytes()) if file.exists() else {}
    if campaign not in kept:
        # One that names no campaign goes to the first that is served.
        kept[campaign] = kept.pop(GM.place, unless_kept)
        file.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is its owner's alone, and taking the other's place is one step.
        with NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            json.dump(kept, draft)
        Path(draft.name).replace(file)
    return kept[campaign]


class Tokens:
    """Those of one campaign's seats and its shared screen. None is held in memory, so all servers agree."""

    def __init__(self, campaign: str) -> None:
        self._campaign = campaign

    def of(self, seatings: list[Seating]) -> dict[Viewer, str]:
        """Each is made when it is first asked for."""
        with self._kept() as database:
            if (found := self._found(database, seatings)).keys() == {each.viewer for each in seatings}:
                return found
            database.execute("BEGIN IMMEDIATE")
            found, untied = self._found(database, seatings), self._take_untied()
            for each in seatings:
                if each.viewer not in found:
                    # Only a first seating can be sure that such a token was given to nobody else.
                    token = untied.get(each.viewer.place) if each.is_first else None
                    self._keep(database, each, token or new_token())
            return self._found(database, seatings)

    def renew(self, seating: Seating) -> None:
        """The old token stops working, and so does any that a restored backup would bring back."""
        with self._kept() as database:
            database.execute(
                "DELETE FROM tokens WHERE campaign = ? AND place = ?", [self._campaign, seating.viewer.place]
            )
            self._keep(database, seating, new_token())

    def _found(self, database: sqlite3.Connection, seatings: list[Seating]) -> dict[Viewer, str]:
        rows = database.execute("SELECT place, began, token FROM tokens WHERE campaign = ?", [self._campaign])
        kept = {(place, began): token for place, began, token in rows}
        return {
            each.viewer: token for each in seatings if (token := kept.get((each.viewer.place, each.began)))
        }

    def _keep(self, database: sqlite3.Connection, seating: Seating, token: str) -> None:
        row = self._campaign, seating.viewer.place, seating.began, token
        database.execute("INSERT INTO tokens VALUES (?, ?, ?, ?)", row)

    def _take_untied(self) -> dict[str, str]:
        """By place, the tokens that release 0.2 gave out, which name no seating."""
        file = kept_file(f"{self._campaign}.json")
        with suppress(FileNotFoundError):
            untied: dict[str, str] = json.loads(file.read_bytes())
            file.unlink()
            return untied
        return {}

    def _kept(self) -> AbstractContextManager[sqlite3.Connection]:
        return kept_database(
            kept_file("links.sqlite"),
            "CREATE TABLE IF NOT EXISTS tokens (campaign, place, began, token, UNIQUE (campaign, place, began))",
        )
