"""G16: a secret that some players are told. The record shows neither which secret it is, nor which players."""

from collections.abc import Mapping
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, Hidden, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.engine.whispered import Whispered
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.world.wording import Wordings


class Whisper(Aggregate):
    """Keyed by the entry that told it."""

    KIND = "whisper"

    def __init__(self) -> None:
        # The digest of a `Whispered`.
        self.secret: str | None = None
        # The player, if it is one's own secret note.
        self.by = ""

    @event("Told", topic="whisper.told")
    def tell(self, secret: str, by: str = "") -> None:
        self.secret, self.by = secret, by


def whisper(decision: Decision, told: Hidden) -> Json:
    """Record it, and give the values for its step."""
    digest, by = decision.digest_of(told), decision.call.author if decision.call.seat else ""
    decision.rely_on(Whisper, str(decision.number)).tell(digest, by)
    return {"whisper": digest, "by": by}


class Told(NamedTuple):
    secret: bool


@action("whisper.tell")
class Tell(Action):
    """No rule reads what is told, so the players' copy replays in full."""

    whisper: Hidden

    def perform(self, decision: Decision) -> Told:
        decision.announce("whisper.told", "G16", whisper=whisper(decision, self.whisper)["whisper"])
        return Told(True)


def standing_whispers(view: View) -> list[Whisper]:
    """Those that are neither undone nor redacted, oldest first. This reads no secret."""
    if not view.has_played(Whisper.KIND):
        return []
    withheld = Wordings.of(view).withheld
    found = (each for each in view.all(Whisper) if each.secret and each.secret not in withheld)
    return sorted(found, key=lambda each: int(each.key))


def whispers(view: View) -> dict[str, Whispered]:
    """By digest, oldest first. These are for the GM."""
    digests = [each.secret for each in standing_whispers(view) if each.secret]
    found = view.find_secrets(digests)
    return {each: Whispered.from_stored(found[each].value) for each in digests if each in found}


def heard_by(view: View, player: str) -> Mapping[str, Whispered]:
    """A whisper is the player's, whichever PCs they come to play. Each has the latest words that they were told."""
    theirs = {key: it for key, it in whispers(view).items() if fold(player) in map(fold, it.players)}
    # Undoing a secret leaves blank what its entry made.
    ids = (f"{kind}:{it.secret}" for it in theirs.values() for kind in ("prep", "note"))
    standing = {int(it.key) for it in view.timeline.hold_all(ids) if any(it.state().values())}
    latest = {it.secret: it for it in theirs.values()}
    return {
        key: latest[it.secret]._replace(entry=it.entry) for key, it in theirs.items() if it.secret in standing
    }
