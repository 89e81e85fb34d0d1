"""Who gives a command: the GM, or a player (G11)."""

from typing import NamedTuple

from commands.service.options import Options
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, did_you_mean
from ledger.world.names import everyone, fold, name_of
from ledger.world.sheet import Sheet, members
from projections.documents.text import Words

ASK_THE_GM = "Ask the GM."


class Actor(NamedTuple):
    """With no `player`, the GM. Even the GM is shown `secrets` only on asking: the screen may face the table."""

    # The name that the GM's changes are recorded under. A player's is their own.
    author: str | None = None
    player: str | None = None
    secrets: bool = False

    def under(self, options: Options) -> "Actor":
        """This actor, as a command's own options alter them."""
        if options.as_player is not None:
            return Actor(options.author, options.as_player, options.gm)
        author = self.author if options.author is None else options.author
        return Actor(author, self.player, self.secrets or options.gm)


class NotAllowed(Refused):
    """G11, which no overrule passes."""

    def __init__(self, message: Words, hint: Words | Remedy = ASK_THE_GM) -> None:
        super().__init__("G11", message, hint)


class Seat(NamedTuple):
    """A player, and the PCs whose sheets name them."""

    player: str
    pcs: tuple[str, ...]

    def require_own(self, view: View, ref: str) -> None:
        if ref not in self.pcs:
            own = " and ".join(name_of(view, pc) for pc in self.pcs)
            raise NotAllowed(f"{self.player} plays {own}, and cannot act for {name_of(view, ref)}.")

    def require_member(self, view: View, party: str) -> None:
        if not set(self.pcs) & set(members(view, party)):
            raise NotAllowed(f"{self.player} has no PC in {name_of(view, party)}.")


def seats(view: View) -> list[Seat]:
    """One for each player that a PC's sheet names."""
    found: dict[str, Seat] = {}
    for pc in everyone(view, "pc"):
        if player := view.load(Sheet, pc.key).detail("player", "").strip():
            seat = found.get(fold(player), Seat(player, ()))
            found[fold(player)] = seat._replace(pcs=(*seat.pcs, pc.key))
    return list(found.values())


def seat_of(view: View, player: str) -> Seat:
    """Only a whole name will do, in any letter case: a stranger called Ki must not get Kim's seat."""
    known = seats(view)
    for seat in known:
        if fold(seat.player) == fold(player):
            return seat
    guess = did_you_mean(player, [seat.player for seat in known])
    raise BadInput(f'No PC is played by "{player}".', guess or Remedy("character.name_player"))
