"""What the ledger has to say of the campaign as a whole, beside a command's own answer."""

from ledger.unit_of_work import UnitOfWork
from projections.documents.report import Report
from projections.engine.formatting import Formatter

WAITS_FOR_THE_GM = "Two copies of this campaign have parted. Nothing can be changed until the GM chooses one."
EFFECTS_ARE_ON = (
    "From here on, what a rule or a table's row says is gained or lost really is. Earlier entries stay as they were. "
    "The GM can turn that off with `campaign house set effects recorded`."
)


def preliminaries_notice(work: UnitOfWork) -> Report:
    """The ledger's own entries, if the change has added one after them. Only then are they saved."""
    if not work.preliminaries or work.last_seen != work.head.number:
        return Report()
    lines = []
    for entry, _, header in work.preliminaries:
        lines.append(f"Before that, in entry {entry.number}: {Formatter.of(work).headline(entry.steps)}")
        if header.action == "setting.turn_on_effects":
            lines.append(f"  {EFFECTS_ARE_ON}")
    return Report({"notice": " ".join(map(str.strip, lines))}, lines)
