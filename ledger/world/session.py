"""A game session's party, title and entries. Many views read these, and few start or end one."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate


class Session(Aggregate):
    KIND = "session"

    def __init__(self) -> None:
        self.party = ""
        self.title = ""
        self.first_entry: int | None = None
        self.last_entry: int | None = None

    @event("Started", topic="session.started")
    def start(self, party: str, entry: int) -> None:
        self.party, self.first_entry = party, entry

    @event("Titled", topic="session.titled")
    def entitle(self, title: str) -> None:
        self.title = title

    @event("Ended", topic="session.ended")
    def end(self, entry: int) -> None:
        self.last_entry = entry
