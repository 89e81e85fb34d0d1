"""Remembering which command files have been run, so that none is run twice by mistake."""

import hmac
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.journal.encoding import encode
from ledger.play.founding import Charter


class Script(Aggregate):
    """Keyed by fingerprint."""

    KIND = "script"

    def __init__(self) -> None:
        self.entry: int | None = None

    @event("Ran", topic="script.ran")
    def run(self, entry: int) -> None:
        self.entry = entry


def fingerprints(view: View, commands: Iterable[Sequence[str]]) -> list[str]:
    """One for the first command, one for the first two, and so on.

    They are keyed with a secret, since players could otherwise test guesses at a face-down card in the file.
    """
    running = hmac.new(view.secret(view.load(Charter).pepper).value.encode(), digestmod="sha256")
    found = []
    for words in commands:
        running.update(encode(list(words)))
        found.append(running.hexdigest()[:32])
    return found


def already_run(view: View, prints: Sequence[str]) -> tuple[int, int] | None:
    """How many of the first commands were once run as a file, and the entry that says so."""
    known = set(view.timeline.ids(f"{Script.KIND}:"))
    for count in range(len(prints), 0, -1):
        if f"{Script.KIND}:{prints[count - 1]}" in known and (
            entry := view.load(Script, prints[count - 1]).entry
        ):
            return count, entry
    return None


def marks(view: View, fingerprint: str, deeds: Iterable[str]) -> list[str]:
    """One for each command, as the run with that fingerprint would have marked it. No two are alike."""
    key = (view.secret(view.load(Charter).pepper).value + fingerprint).encode()
    times, found = Counter[str](), []
    for deed in deeds:
        times[deed] += 1
        found.append(hmac.digest(key, f"{times[deed]} {deed}".encode(), "sha256").hex()[:12])
    return found


def earlier_runs(view: View) -> Iterator[tuple[str, dict[str, int]]]:
    """The fingerprint of each file that has been run, and the entry that each of its marks made."""
    for entry in view.entries(each.entry for each in view.all(Script) if each.entry):
        if lines := entry.header.args.get("lines"):
            yield entry.header.args["fingerprint"], dict(lines)


class Ran(NamedTuple):
    first: int
    last: int


@action("script.run", permanent=True)
class RecordRun(Action):
    file: str
    fingerprint: str
    first: int
    # Each command's mark, and the entry that it made.
    lines: tuple[tuple[str, int], ...] = ()

    def perform(self, decision: Decision) -> Ran:
        decision.rely_on(Script, self.fingerprint).run(decision.number)
        decision.announce("script.ran", file=self.file, first=self.first, last=decision.number - 1)
        return Ran(self.first, decision.number - 1)
