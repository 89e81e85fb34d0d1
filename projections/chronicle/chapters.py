"""The entries, in the story's order and cut into chapters: a game session, or the time between two."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from ledger.journal.encoding import Json
from ledger.registry import part_of
from ledger.world.session import Session
from projections.chronicle.layouts import Layouts
from projections.documents.html import Html
from projections.documents.text import as_text
from projections.history.contest_headlines import contest_headlines
from projections.history.untold import REMEMBERING, is_untold, run_told, runs_of
from projections.money.reports import IMPORTED_ROW
from projections.reports.scope import Scope

# Most of a long campaign is payments, whose steps say no more than their headline.
PLAIN_ACTIONS = ("money.pay", IMPORTED_ROW)
# The step that ends a contest is named so in every game.
OUTCOMES = ("won", "lost", "abandoned", "ended")
KINDS = {
    "chance": "dice",
    "journal": "undo",
    "name": "renaming",
    "script": "command file",
    "calendar": "days",
}


# A line opens when it is tapped, so nothing in it is a link.
HTML = Html()


class _Placed(NamedTuple):
    entry: int
    day: int
    chapter: int
    row: Any


class Chapters:
    def __init__(self, scope: Scope, cast: Sequence[str]) -> None:
        self.scope = scope
        self.cast = {ref: at for at, ref in enumerate(cast)}
        chapters: dict[tuple[int, bool], list[Any]] = defaultdict(list)
        latest = 0
        rows = scope.entries(undone=True)
        self._told = scope.headlines(rows)
        self.headlines = {entry: HTML.text(text) for entry, text in self._told.items()}
        for row in rows:
            session = row["in_session"]
            latest = max(latest, session or 0)
            chapters[session or latest, session is None].append(row)
        self.chapters = [chapters[key] for key in sorted(chapters)]
        ends = scope.view.entries(each.last_entry for each in scope.view.all(Session) if each.last_entry)
        self.seals = {entry.number: entry.head.seal for entry in ends}

    def data(self) -> Json:
        """An entry is a short array, since there may be 100,000. `record.js` names its fields."""
        kinds: dict[str, int] = {}
        authors: dict[str, int] = {}
        mentions, extras = self._mentions(), self._extras()
        entries = []
        for chapter, rows in enumerate(self.chapters):
            for row in rows:
                number, part = row["entry"], part_of(row["action"])
                kind = kinds.setdefault(KINDS.get(part, part), len(kinds))
                author = authors.setdefault(row["author"], len(authors))
                fields = [number, chapter, row["on_day"], kind, author, row["time"][:16], mentions[number]]
                extra = self._marks(row) | extras.get(number, {})
                entries.append([*fields, self.headlines[number], *([extra] if extra else [])])
        chapters = [self._heading(at) for at in range(len(self.chapters))]
        return {"chapters": chapters, "kinds": list(kinds), "authors": list(authors), "entries": entries}

    def latest(self, count: int) -> list[tuple[Json, list[tuple[int, str]]]]:
        """The last entries as HTML, under their chapters' headings, the latest chapter first."""
        placed = (
            _Placed(row["entry"], row["on_day"], at, row)
            for at, rows in reversed(list(enumerate(self.chapters)))
            for row in reversed(rows)
        )
        runs = islice(runs_of(placed, lambda it: self._is_untold(it.row)), count)
        return [
            (self._heading(at), [(run[-1].entry, self._line(run)) for run in own][::-1])
            for at, own in groupby(runs, lambda run: run[0].chapter)
        ]

    def _line(self, run: list[_Placed]) -> str:
        return (
            run_told(run)
            if run[1:]
            else self.headlines[run[0].entry] + HTML.text(self.scope.marks(run[0].row))
        )

    def _heading(self, at: int) -> Json:
        rows = self.chapters[at]
        number, days = rows[0]["in_session"], [row["on_day"] for row in rows]
        span = "D" + self.scope.span(days)[1:]
        if number is None:
            title = "Between game sessions" if at else "The beginning"
            return {"key": f"from-{rows[0]['entry']}", "session": None, "title": title, "days": span}
        session = self.scope.view.load(Session, str(number))
        title = f"Game session {number}: {session.title}" if session.title else f"Game session {number}"
        seal = session.last_entry and self.seals[session.last_entry]
        return {"key": str(number), "session": number, "title": title, "days": span, "seal": seal}

    def _mentions(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for ref, entry in self.scope.model.query(f"SELECT ref, entry FROM mentions WHERE {self.scope.known}"):
            if ref in self.cast:
                found[entry].append(self.cast[ref])
        return found

    def _is_untold(self, row: Any) -> bool:
        is_kept = row["secrets"] or row["action"] == REMEMBERING
        return bool(
            is_kept and is_untold(row["action"], self._told[row["entry"]]) and not self.scope.marks(row)
        )

    def _marks(self, row: Any) -> Json:
        keys = ("within", "undoes", "corrects", "happened", "declared", "overruled")
        marks = {key: value for key in keys if (value := row[key])}
        if self._is_untold(row):
            marks["untold"] = True
        if row["reason"]:
            marks["reason"] = HTML.text(row["reason"])
        if undo := self.scope.undone_by(row):
            marks["undoneBy"] = undo
        return marks

    def _extras(self) -> dict[int, Json]:
        """Each entry's steps with their cards, and the disputes over it."""
        scope = self.scope
        extras: dict[int, Json] = defaultdict(
            dict, {entry: {"gist": HTML.text(gist)} for entry, gist in contest_headlines(scope).items()}
        )
        layouts = Layouts(scope)
        for step in scope.steps_where(f"{scope.so_far} AND action NOT IN (?, ?)", *PLAIN_ACTIONS):
            layout = layouts.of(step)
            if step.main and step.within and (ending := step.key.partition(".")[2]) in OUTCOMES:
                extras[step.entry]["outcome"] = ending
            # A long note is slow to draw, and would be in the file twice.
            text = None if as_text(step.text) == self._told.get(step.entry) else HTML.text(step.text)
            extras[step.entry].setdefault("steps", []).append(
                [step.rule, text, *([layout] if layout else [])]
            )
        disputes: dict[int, Json] = {}
        for step in scope.steps("dispute.opened", "dispute.upheld", "dispute.overturned"):
            number = step.values["id"]
            if number not in disputes:
                disputes[number] = {"id": number, "entries": []}
                extras[step.values["entry"]].setdefault("disputes", []).append(disputes[number])
            disputes[number]["status"] = step.key.partition(".")[2]
            disputes[number]["entries"].append(step.entry)
        return extras
