"""What the ledger has to say of the campaign as a whole, beside a command's own answer."""

from ledger.unit_of_work import UnitOfWork
from projections.documents.answer import Answer
from projections.documents.blocks import under
from projections.documents.templates import say
from projections.documents.text import join
from projections.engine.formatting import Formatter

WAITS_FOR_THE_GM = "Two copies of this campaign have parted. Nothing can be changed until the GM chooses one."
EFFECTS_ARE_ON = (
    "From here on, what a rule or a table's row says is gained or lost really is. Earlier entries stay as they were. "
    'The GM can turn that off with `house set "effects" "recorded"`.'
)


def preliminaries_notice(work: UnitOfWork) -> Answer:
    """The ledger's own entries, if the change has added one after them. Only then are they saved."""
    if not work.preliminaries or work.last_seen != work.head.number:
        return Answer()
    told = [
        (
            say("Before that, in entry {:entry}: {}", entry.number, Formatter.of(work).headline(entry.steps)),
            say(EFFECTS_ARE_ON) if header.action == "setting.turn_on_effects" else "",
        )
        for entry, _, header in work.preliminaries
    ]
    notice = join(" ", (line for lines in told for line in lines))
    return Answer({"notice": notice}, *(under(meaning, lead=lead) for lead, meaning in told))
