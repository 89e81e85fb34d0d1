"""The entry that follows a restore, a salvage or the import of a journal."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.journal.entry import Head
from ledger.play.founding import Charter
from ledger.play.renewing_seeds import replace_seeds

RESTORE, KEEP = "restore", "keep"


class Recovered(NamedTuple):
    given_up: list[str]


@action("campaign.recover", permanent=True)
class Recover(Action):
    """The entries that are lost may have shown the players what the seeds give next, so every seed changes."""

    # RESTORE, KEEP, or the way in which the file was rescued.
    how: str
    # Of each side that is given up: the last entry that it shares with this one, and its last seal.
    sides: tuple[tuple[int, str], ...] = ()
    # The start of the hash of each of their entries. Another computer's last seal may be any of them.
    lost: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Recovered:
        decision.rely_on(Charter).recover(decision.number)
        decision.announce("campaign.recovered", how=self.how, entry=decision.head.number)
        for shared, seal in self.sides:
            decision.explain(
                "campaign.gave_up", first=shared + 1, last=Head.from_seal(seal).number, seal=seal
            )
        replace_seeds(decision)
        return Recovered([seal for _, seal in self.sides])
