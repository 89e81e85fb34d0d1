"""Everything that is printed goes through here, so that nobody's text can act on the terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO, TypeVar

import typer

from commands.parser.wording import harmless, worded
from ledger.cards.playing import RED, STANDARD, SYMBOLS
from ledger.errors import LedgerError
from ledger.journal.encoding import Json
from projections.documents.report import Report
from projections.documents.text import HEADING, UNSAFE, plain, styled

T = TypeVar("T")
LONG_WORK = 2000


def _colour(mark: str, text: str) -> str:
    if mark != HEADING and text in STANDARD:
        return typer.style(text[:-1] + SYMBOLS[text[-1]], fg="red" if text[-1] in RED else None, bold=True)
    return typer.style(text, bold=True)


def print_lines(lines: Iterable[str], stream: TextIO) -> None:
    colourful = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    for line in lines:
        safe = harmless(line)
        _write(styled(safe, _colour) if colourful else plain(safe), stream)


def print_json(data: Json) -> None:
    unicode = (sys.stdout.encoding or "utf-8").lower().startswith("utf")
    text = json.dumps(data, ensure_ascii=not unicode)
    _write(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text), sys.stdout)


def _write(line: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    stream.write(line.encode(encoding, "backslashreplace").decode(encoding) + "\n")


def print_report(report: Report, *, as_json: bool) -> None:
    if as_json:
        print_json(report.data)
    else:
        print_lines(report.lines[1:] if report.lines[:1] == [""] else report.lines, sys.stdout)


def print_error(error: LedgerError, *, as_json: bool) -> None:
    error = worded(error)
    if as_json:
        print_json(
            {
                "error": {
                    "rule": error.rule,
                    "message": error.message,
                    "hint": error.hint,
                    "entry": error.entry,
                }
            }
        )
        return
    hints = (error.hint or "").splitlines()
    if error.entry and not re.search(rf"ntr(y|ies) {error.entry}\b", f"{error.message} {error.hint}"):
        hints.insert(0, f"See entry {error.entry}.")
    message = f"{error.message.removesuffix('.')} (rule {error.rule})." if error.rule else error.message
    print_lines([message, *(f"  {hint}" for hint in hints)], sys.stderr)


def with_progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    if length < LONG_WORK or not sys.stderr.isatty():
        yield from items
        return
    with typer.progressbar(
        items, length=length, label=label, file=sys.stderr, update_min_steps=length // 200
    ) as bar:
        yield from bar
