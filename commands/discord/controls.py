"""What the bot sends, as plain values that are within Discord's limits."""

import shlex
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import accumulate
from typing import NamedTuple

from ledger.errors import BadInput
from ledger.journal.entry import Head
from projections.documents.controls import visible
from projections.documents.text import Words, plain

MOST_CHOICES, BUTTONS_IN_A_ROW, MOST_BOXES = 25, 5, 5
LONGEST_ID, LONGEST_CHOICE, LONGEST_BUTTON, LONGEST_TITLE, LONGEST_WRITTEN = 100, 100, 80, 45, 4000


def length(text: str) -> int:
    """Discord counts in UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fitted(words: Words, most: int) -> str:
    """As a label, which Discord draws with no markup."""
    text = visible(" ".join(plain(words).split()))
    if length(text) <= most:
        return text
    return text[: sum(used < most for used in accumulate(map(length, text[:most])))] + "…"


class Verb(StrEnum):
    # Show the reader their own moves.
    MOVES = auto()
    # Go on with a move. With nothing left to ask, STEP shows it and PLAY makes it.
    STEP = auto()
    PLAY = auto()
    # Open the dialog in which the rest of a move is written.
    WRITE = auto()
    # Give a command. LOOK is a read with whatever the reader is entitled to see.
    READ = auto()
    LOOK = auto()
    GIVE = auto()


class Tap(NamedTuple):
    """What a control stands for. All of it is in the control's id, so it outlasts the bot. It never says who acts."""

    verb: Verb
    # A command's words, or a move's key and the answers so far.
    words: Sequence[str] = ()
    # The last entry as the control was made, and the start of its hash. A next page has that of the earlier ones.
    seen: int = 0
    hash: str = ""
    secrets: bool = False
    page: int = 0

    def at(self, head: Head) -> "Tap":
        return self._replace(seen=head.number, hash=head.hash[:8])

    @property
    def id(self) -> str:
        return f"{self.verb} {self.seen} {self.hash} {self.secrets:d} {self.page} {shlex.join(self.words)}".rstrip()

    @property
    def fits(self) -> bool:
        return length(self.id) <= LONGEST_ID

    @classmethod
    def from_id(cls, id: str) -> "Tap":
        try:
            verb, seen, hash, secrets, page, *words = id.split(" ", 5)
            return cls(Verb(verb), shlex.split("".join(words)), int(seen), hash, secrets == "1", int(page))
        except ValueError:
            raise BadInput("That button is from another version of the bot.", "Use /moves.") from None


class Button(NamedTuple):
    label: Words
    tap: Tap
    is_likeliest: bool = False


class Choice(NamedTuple):
    label: Words
    value: str
    note: Words = ""


class Menu(NamedTuple):
    prompt: Words
    tap: Tap
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


Row = Menu | Sequence[Button]


class Message(NamedTuple):
    # Markdown, from the renderer.
    text: str
    rows: Sequence[Row] = ()


class Box(NamedTuple):
    name: str
    label: str
    value: str
    required: bool
    has_lines: bool


class Dialog(NamedTuple):
    title: Words
    tap: Tap
    boxes: Sequence[Box]


MY_MOVES = Button("My moves", Tap(Verb.MOVES))
REQUESTS = Button("Requests", Tap(Verb.LOOK, ["request", "list"]))


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    """Without any whose command is too long for an id."""
    kept = [each for each in buttons if each.tap.fits]
    return [kept[at : at + BUTTONS_IN_A_ROW] for at in range(0, len(kept), BUTTONS_IN_A_ROW)]


def with_rows(messages: Sequence[Message], *rows: Row) -> list[Message]:
    """They go under the last message."""
    *before, last = messages
    return [*before, last._replace(rows=[*last.rows, *rows])]
