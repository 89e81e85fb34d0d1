"""The automatic backup after a game session."""

from typing import NamedTuple

from commands.service.folder import file_trouble
from commands.service.host import Host
from ledger.errors import LedgerError
from ledger.store.location import Location
from ledger.unit_of_work import UnitOfWork
from projections.documents.answer import Answer
from projections.documents.blocks import under
from projections.documents.templates import say


class Backup(NamedTuple):
    backup: str | None
    backup_problem: str | None


def session_ended(work: UnitOfWork) -> int | None:
    """The last game session to end in a unit of work that is not yet saved."""
    ending = work.timeline.last_unsaved.get("session.end")
    return None if ending is None else ending.header.session


def backed_up(location: Location, session: int | None, host: Host) -> Answer:
    """The game session's entry is saved by now, so nothing here may fail the command."""
    if session is None:
        return Answer()
    # It brings the verifier, which no other change needs.
    from ledger.safekeeping.rotation import back_up_session

    try:
        made = back_up_session(location, session, host.progress("Backing up"))
    except LedgerError as error:
        problem = error.message
    except OSError as error:
        problem = file_trouble(error).message
    except KeyboardInterrupt:
        problem = "It was stopped."
    else:
        return (
            Answer(Backup(str(made), None), f"Backed up to {made}.") if made else Answer(Backup(None, None))
        )
    problem = problem.removesuffix(" Nothing was changed.")
    lead = "That is recorded, but the automatic backup was not made."
    return Answer(Backup(None, problem), under(problem, say("Make one with `backup FILE`."), lead=lead))
