"""A report's lines as sections of rows, so that any game or report has a page with no code of its own."""

import re
import shlex
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from commands.parser.root import parse_request
from commands.service.catalogue import command_named, member_at
from commands.service.declaring import Command
from commands.web.forms import has_form, titled
from commands.web.html import address
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from projections.documents.text import HEADING

# As `columns` parts them.
_GAP = re.compile(r" {2,}")
_COMMAND = re.compile(r"`campaign ([^`]*)`")
_CLOSING_COMMAND = re.compile(rf" \({_COMMAND.pattern}\)$")
# A game in progress says in its heading which entry began it.
_BEGUN_AT = re.compile(r" \(entry [0-9]+\)|(?<=\()entry [0-9]+, ")


class Button(NamedTuple):
    label: str
    address: str
    for_players: bool


class Row(NamedTuple):
    cells: list[str]
    button: Button | None = None


class Section(NamedTuple):
    title: str
    rows: list[Row]

    @property
    def is_in_progress(self) -> bool:
        return bool(_BEGUN_AT.search(self.title))

    def without(self, *labels: str) -> "Section":
        return self._replace(rows=[each for each in self.rows if each.cells[0] not in labels])

    @property
    def without_buttons(self) -> "Section":
        return self._replace(rows=[each._replace(button=None) for each in self.rows])

    @property
    def runs(self) -> list[list[Row]]:
        """Neighbouring rows that have columns make one table."""
        return [list(run) for _, run in groupby(self.rows, lambda row: len(row.cells) > 1)]


def sections(lines: Iterable[str]) -> list[Section]:
    """Without the "Next:" lines, since moves are buttons here."""
    found, skipping_past = [Section("", [])], None
    for line in lines:
        text, depth = line.strip(), len(line) - len(line.lstrip())
        if not text or (skipping_past is not None and depth > skipping_past):
            continue
        skipping_past = depth if text.startswith(("Next: ", "Then: ")) else None
        if skipping_past is not None:
            continue
        if line.startswith(HEADING) and not re.match(rf"{HEADING}Entry [0-9]+\.", line):
            found.append(Section(text, []))
        else:
            found[-1].rows.append(_row(text))
    return [each for each in found if each.title or each.rows]


def _row(text: str) -> Row:
    closing = _CLOSING_COMMAND.search(text)
    if closing and (offered := button_for(closing[1])):
        return Row(_GAP.split(text[: closing.start()]), offered)
    return Row(_GAP.split(text))


def with_buttons(line: str) -> Iterator[str | Button]:
    """Each command that it names is a button, if it has a form."""
    for at, part in enumerate(_COMMAND.split(line.strip())):
        yield (button_for(part) or f'"campaign {part}"') if at % 2 else part


def button_for(typed: str) -> Button | None:
    """For a command as the ledger prints it."""
    try:
        return button(tuple(shlex.split(typed)))
    except ValueError:
        return None


@lru_cache(maxsize=512)
def button(words: tuple[str, ...]) -> Button | None:
    """Leads to the command's form, filled in as far as the words go. None if it has no form."""
    names = (words[:length] for length in range(1, min(len(words), 3) + 1))
    name = next((" ".join(each) for each in names if isinstance(member_at(each), Command)), None)
    if name is None or not has_form(name):
        return None
    values = _values_in(words, command_named(name))
    return Button(titled(name), address(name, values), has_form(name, for_players=True))


def _values_in(words: tuple[str, ...], command: Command) -> Json:
    if {"--help", "-h"} & set(words):
        return {}
    try:
        request = parse_request(words)
    except BadInput:
        # Some are left out, or are blanks where a number belongs.
        return {}
    blanks = {each.declared.metavar for each in command.parameters} | {"NAME", "TEXT", "CARD", "N"}
    values = {
        name: value
        for name, value in request.arguments.items()
        if not blanks.intersection(value if isinstance(value, list | tuple) else [value])
    }
    return values | {"--party": request.options.party}
