"""Telling a disputed outcome step by step, and whether it comes out the same again."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from ledger.cards.pile import OPENED
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.history.replay import Replayed, replay
from ledger.registry import rules_of
from ledger.world.calendar import Moment
from projections.entries import account_of
from projections.report import Report
from projections.text import HEADING, counted

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel

# The longest message that Discord takes, in UTF-16 units.
LONGEST_MESSAGE = 2000


def entries_meant(view: View, model: Callable[[], "ReadModel"], text: str) -> list[int]:
    """An entry, a range, a day or a game session, with the rest of each contest, turn or combat in it."""
    if match := re.fullmatch(r"([0-9]{1,18})(?:(?:-|\.\.)([0-9]{1,18}))?", text.strip()):
        first, last = (view.entry(int(end)).number for end in (match[1], match[2] or match[1]))
        numbers: Iterable[int] = range(first, last + 1)
    elif text.strip().lower().startswith(("day", "session")):
        from projections.log import Filter, log

        moment = Moment.read(text)
        moment.check_past(view)
        wanted = (
            Filter(day=str(moment.number)) if moment.unit == "day" else Filter(session=str(moment.number))
        )
        numbers = [item["entry"] for item in log(view, model(), wanted, None).data["entries"]]
    else:
        raise BadInput(f'"{text}" is not something to replay.', "Write 41, 41-45, day:3 or session:12.")
    found = set(numbers)
    if not found:
        raise BadInput(f"There is no entry in {text}.")
    wholes = {view.entry(number).header.within for number in found}
    return sorted(found.union(*(view.linked("within", whole) for whole in wholes if whole)))


def replay_report(view: View, numbers: list[int], *, gm: bool) -> Report:
    results = [replay(view.timeline.store, number) for number in numbers]
    opened = {
        fields["secret"]: fields["value"] for result in results for _, fields in result.entry.facts(OPENED)
    }
    accounts, lines = [], []
    for result in results:
        told = account_of(view, result.entry, gm=gm, opened=opened)
        matches = result.difference is None
        accounts.append(
            told.data
            | {"matches": matches, "difference": result.difference, "rules_changed": result.rules_changed}
        )
        lines += [*told.lines, *_difference(result), ""]
    matches, ok = (
        all(account["matches"] for account in accounts),
        not any(result.failed for result in results),
    )
    if matches:
        verdict = f"Performed again with the same cards and dice: {counted(len(results), 'entry', 'entries')}, no difference."
    else:
        verdict = (
            "The rules have changed since. The recorded outcome stands."
            if ok
            else "The record does not hold up."
        )
    return Report({"matches": matches, "entries": accounts}, [*lines, verdict], ok=ok)


def _difference(result: Replayed) -> list[str]:
    if result.difference is None:
        return []
    if result.failed:
        return [f"  DOES NOT MATCH: {result.difference}."]
    header = result.entry.header
    return [f"  Recorded under rules {header.rules}. Under {rules_of(header.action)}, {result.difference}."]


def as_messages(report: Report) -> Report:
    """The same, in Markdown, cut into chat messages between entries wherever it can be."""
    blocks = "\n".join(map(_markdown, report.lines)).split("\n\n")
    messages = list(_packed(blocks, "\n\n"))
    lines = []
    for number, message in enumerate(messages, 1):
        lines += ["", f"--- message {number} of {len(messages)} ---"] * (len(messages) > 1) + message.split(
            "\n"
        )
    return Report(report.data | {"messages": messages}, lines, ok=report.ok)


def _markdown(line: str) -> str:
    from projections.markdown import escape

    text = escape(" ".join(line.split()))
    return f"**{text}**" if line.startswith(HEADING) else f"- {text}" if line.startswith(" ") else text


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _packed(pieces: Iterable[str], joint: str) -> Iterator[str]:
    """Join pieces into messages. One that is too long by itself is cut at lines, then words, then letters."""
    message = ""
    for piece in pieces:
        if message and _length(message + joint + piece) > LONGEST_MESSAGE:
            yield message
            message = ""
        if _length(piece) > LONGEST_MESSAGE:
            finer = {"\n\n": "\n", "\n": " ", " ": ""}[joint]
            # A backslash stays with the letter that it escapes.
            yield from _packed(piece.split(finer) if finer else re.findall(r"\\?.", piece), finer)
        else:
            message += joint * bool(message) + piece
    if message:
        yield message
