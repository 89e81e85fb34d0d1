"""A report's lines as sections of rows, so that any game or report has a page with no code of its own."""

import re
import shlex
from collections.abc import Iterable, Sequence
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
from projections.chronicle.layouts import row as card_row
from projections.text import CARD, END, HEADING, plain

_A_CARD = f"{CARD}([^{END}]*){END}"
_FACE_DOWN = r"([0-9]{1,2}) (?:cards? )?face down"
# Such as "6D and 1 card face down", or "On the table: The Moon, 4 of Swords."
_HAND = re.compile(
    rf"(?:(?P<label>[^{CARD}]*?)(?::| ) +)?(?P<cards>(?:{_A_CARD}(?:,| face down)?(?: and)? ?)*)(?:{_FACE_DOWN})?"
    rf"(?P<note>, [^{CARD}]*)?\.?"
)
# As `columns` parts them.
_GAP = re.compile(r" {2,}")
_COVERED = "##"
_CLOSING_COMMAND = re.compile(r" \(`campaign ([^`]*)`\)$")
# Such as "Next: the faction leads, with `campaign faction play CARD`."
_WHOSE_TURN = re.compile(r"Next: ([^`]+?)(?:, with `|\.$)")
# A game in progress says in its heading which entry began it.
_BEGUN_AT = re.compile(r" \(entry [0-9]+\)|(?<=\()entry [0-9]+, ")
LONGEST_HAND_LINE = 400


class Button(NamedTuple):
    label: str
    address: str
    for_players: bool


class Row(NamedTuple):
    cells: list[str]
    # The chronicle's rows of cards, which stand in for the cells where there is a script to draw them.
    layout: Sequence[Json] = ()
    button: Button | None = None


class Section(NamedTuple):
    title: str
    rows: list[Row]

    @property
    def is_in_progress(self) -> bool:
        return bool(_BEGUN_AT.search(self.title))

    @property
    def short_title(self) -> str:
        return _BEGUN_AT.sub("", plain(self.title))

    def without(self, *labels: str) -> "Section":
        return self._replace(rows=[each for each in self.rows if each.cells[0] not in labels])

    @property
    def without_buttons(self) -> "Section":
        return self._replace(rows=[each._replace(button=None) for each in self.rows])

    @property
    def runs(self) -> list[list[Row]]:
        """Neighbouring rows that have columns make one table."""
        return [list(run) for _, run in groupby(self.rows, lambda row: len(row.cells) > 1 and not row.layout)]


def sections(lines: Iterable[str], *, whole_cards: bool = False) -> list[Section]:
    """With `whole_cards`, hands and grids are laid out. "Next:" lines are left out, since moves are buttons here."""
    found, skipping_past = [Section("", [])], None
    for line in lines:
        text, depth = line.strip(), len(line) - len(line.lstrip())
        if not text or (skipping_past is not None and depth > skipping_past):
            continue
        skipping_past = depth if text.startswith(("Next: ", "Then: ")) else None
        if skipping_past is not None:
            if whole_cards and (turn := _WHOSE_TURN.match(text)):
                # As a hand is written, so that a card which awaits an answer is drawn whole.
                words = re.sub(f" (?={CARD})", "  ", turn[1], count=1)
                found[-1].rows.append(_row(words[0].upper() + words[1:], whole_cards))
            continue
        if line.startswith(HEADING) and not re.match(rf"{HEADING}Entry [0-9]+\.", line):
            found.append(Section(text, []))
        else:
            found[-1].rows.append(_row(text, whole_cards))
    if whole_cards:
        found = [each._replace(rows=_with_grids(each.rows)) for each in found]
    return [each for each in found if each.title or each.rows]


def _row(text: str, whole_cards: bool) -> Row:
    closing = _CLOSING_COMMAND.search(text)
    if closing and (offered := button_for(closing[1])):
        return Row(_GAP.split(text[: closing.start()]), button=offered)
    hand = _HAND.fullmatch(text) if whole_cards and len(text) < LONGEST_HAND_LINE else None
    if hand is None or _COVERED in text:
        return Row(_GAP.split(text))
    cards: list[Json] = [
        {"name": name, "down": "face down" in group}
        for group in hand["cards"].split(f"{END} and ")
        for name in re.findall(_A_CARD, group + END)
    ]
    cards += [{}] * int(hand[4] or 0)
    label = plain((hand["label"] or "").strip() + (hand["note"] or ""))
    return Row(_GAP.split(text), [card_row(label.strip(" ,."), cards)] if cards else ())


def _with_grids(rows: list[Row]) -> list[Row]:
    """A line of column letters, over numbered lines of as many places, is a grid."""
    for at, top in enumerate(rows):
        if len(top.cells) < 2 or not all(re.fullmatch("[A-Z]", cell) for cell in top.cells):
            continue
        end = at + 1
        while end < len(rows) and rows[end].cells[0].isdecimal():
            end += 1
        layout = [
            card_row("", map(_place, (letter + number for letter in top.cells), places), grid=True)
            for number, *places in (each.cells for each in rows[at + 1 : end])
        ]
        text = "\n".join(" ".join(each.cells) for each in rows[at:end])
        return [*rows[:at], Row([text], layout), *rows[end:]]
    return rows


def _place(name: str, text: str) -> Json:
    card = re.search(_A_CARD, text)
    return {"name": card and card[1], "note": name, "won": text.endswith("*")}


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
