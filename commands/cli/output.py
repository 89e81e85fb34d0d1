"""Everything that is printed goes through here, so that nobody's text can act on the terminal."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO, TypeVar

import typer

from commands.service.refusals import refusal
from ledger.cards.playing import RED, STANDARD, SYMBOLS
from ledger.errors import LedgerError
from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.blocks import Block
from projections.documents.controls import UNSAFE
from projections.documents.terminal import Paint, Terminal

T = TypeVar("T")
LONG_WORK = 2000


def _bold(text: str) -> str:
    return typer.style(text, bold=True)


def _card(name: str) -> str:
    if name not in STANDARD:
        return _bold(name)
    return typer.style(name[:-1] + SYMBOLS[name[-1]], fg="red" if name[-1] in RED else None, bold=True)


def print_blocks(blocks: Iterable[Block], stream: TextIO, *, wraps: bool = False) -> None:
    colourful = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    room = shutil.get_terminal_size((80 if wraps else 110, 24)).columns
    terminal = Terminal(
        Paint(_bold, _card) if colourful else None,
        max(min(room, 110) - 2, 50) if wraps else room,
        wraps=wraps,
    )
    stream.writelines(f"{line}\n" for line in terminal.lines(blocks))


def print_json(data: Json) -> None:
    unicode = (sys.stdout.encoding or "utf-8").lower().startswith("utf")
    text = json.dumps(data, ensure_ascii=not unicode)
    print(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def print_answer(answer: Answer, *, as_json: bool) -> None:
    if as_json:
        print_json(answer.data)
    else:
        print_blocks(answer.blocks, sys.stdout)


def print_error(error: LedgerError, *, as_json: bool) -> None:
    answer = refusal(error)
    if as_json:
        print_json(answer.data)
    else:
        print_blocks(answer.blocks, sys.stderr)


def with_progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    if length < LONG_WORK or not sys.stderr.isatty():
        yield from items
        return
    with typer.progressbar(
        items, length=length, label=label, file=sys.stderr, update_min_steps=length // 200
    ) as bar:
        yield from bar
