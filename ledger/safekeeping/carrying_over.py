"""G16: giving up entries must not put a redacted note back before the players."""

from collections.abc import Iterable
from contextlib import closing, suppress

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.safekeeping.rotation import backups_of
from ledger.secrets.redactions import redactions_owed
from ledger.store.files import glance_at
from ledger.store.location import Location
from ledger.store.store import Store
from ledger.store.watch import UNREADABLE, Watch
from ledger.world.wording import Wordings


def withheld_nearby(campaign: Location, chosen: Store) -> set[str]:
    """What the copies beside a campaign redact, and its automatic backups, which may be all that is left of it."""
    copies = (each.file for each in Watch(campaign, chosen).copies() if each.file)
    found: set[str] = set()
    for file in (*copies, *(each.path for each in backups_of(campaign))):
        with suppress(*UNREADABLE), closing(glance_at(file)) as other:
            found.update(Wordings.in_store(other).withheld)
    return found


def to_carry_over(store: Store, withheld: Iterable[str]) -> list[int]:
    """The entries that `carry_over` would redact."""
    with StoredCampaign(store).reading() as view:
        return [each.entry for each in redactions_owed(view, withheld)]


def carry_over(store: Store, withheld: Iterable[str], author: str) -> list[int]:
    """Redact those words here too, and give the entries that had them."""
    with StoredCampaign(store).changing() as work:
        owed = redactions_owed(work, withheld)
        for each in owed:
            work.perform(each, Call(author))
    return [each.entry for each in owed]
