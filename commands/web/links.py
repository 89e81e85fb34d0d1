"""Who is looking, and the tokens in their links. Tokens are kept in the user's data folder, never in the campaign."""

import json
import secrets
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from platformdirs import user_data_path

from ledger.folding import fold


class Viewer(NamedTuple):
    """The GM, a player, or the shared screen."""

    # The first word in the address of each of their pages. Each has its own cookie, so one browser can hold several.
    place: str
    player: str | None = None


GM, SCREEN = Viewer("gm"), Viewer("screen")


def player_viewer(player: str) -> Viewer:
    return Viewer(f"seat-{sha256(fold(player).encode()).hexdigest()[:12]}", player)


def kept_file(name: str) -> Path:
    return user_data_path("campaign-ledger", appauthor=False) / "table" / name


class Tokens:
    """A random token for each place, made when it is first asked for. They survive a restart."""

    def __init__(self, name: str) -> None:
        self._file = kept_file(f"{name}.json")
        self._tokens: dict[str, str] = json.loads(self._file.read_bytes()) if self._file.exists() else {}

    def of(self, viewer: Viewer) -> str:
        if viewer.place not in self._tokens:
            self.renew(viewer)
        return self._tokens[viewer.place]

    def renew(self, viewer: Viewer) -> None:
        """The old token stops working."""
        self._tokens = {**self._tokens, viewer.place: secrets.token_urlsafe(18)}
        self._file.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is its owner's alone, and taking the other's place is one step.
        with NamedTemporaryFile("w", dir=self._file.parent, delete=False) as draft:
            json.dump(self._tokens, draft)
        Path(draft.name).replace(self._file)

    def admit(self, place: str, token: str) -> bool:
        known = self._tokens.get(place)
        return known is not None and secrets.compare_digest(known.encode(), token.encode())
