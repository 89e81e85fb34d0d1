"""What a command has to say, for programs and for people."""

from collections.abc import Callable, Iterable

from ledger.journal.encoding import Json
from ledger.values import Value, as_json
from projections.documents.text import heading
from projections.engine.failing import or_else


class Report:
    """`data` is the JSON output. `lines` may hold the marks of `projections.documents.text`."""

    def __init__(
        self, data: Value | Json | None = None, lines: Iterable[str] = (), *, ok: bool = True
    ) -> None:
        self.data = as_json(data or {})
        self.lines = list(lines)
        self.ok = ok

    def add(self, other: "Report") -> "Report":
        """Take in another report. Lists under the same key are joined."""
        for key, value in other.data.items():
            known = self.data.get(key)
            self.data[key] = (
                [*known, *value] if isinstance(known, list) and isinstance(value, list) else value
            )
        self.lines += other.lines
        self.ok = self.ok and other.ok
        return self

    def say(self, *lines: str) -> "Report":
        self.lines += lines
        return self


def warning(text: str) -> Report:
    """Something to bear in mind about a change that was made all the same. It is no part of the record."""
    return Report({"warnings": [text]}, [f"Warning: {text}"])


def share_of(part: str, view: Callable[[], Report]) -> Report:
    """One part's share of a page that many add to. If it fails, the page says so and has the rest."""
    return or_else(
        f"its {part} section",
        view,
        lambda apology: Report({"not_shown": [part]}, ["", heading("Not shown"), f"  {apology}"]),
    )
