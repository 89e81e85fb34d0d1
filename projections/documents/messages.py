"""Markdown cut into a chat's messages: between parts where it can be, else between lines, words or letters."""

import re
from collections.abc import Iterable, Iterator

from projections.documents.answer import Answer
from projections.documents.blocks import Block, Verbatim
from projections.documents.door import Door
from projections.documents.markdown import Bold, Line, Markdown, Whole, opened, written

# The longest message that Discord takes.
LONGEST_MESSAGE = 2000


def messages(blocks: Iterable[Block], size: int = LONGEST_MESSAGE, door: Door | None = None) -> list[str]:
    """None is longer than `size`, in UTF-16 units. An address or a link is cut only if no message could hold it."""
    found: list[str] = []
    for part in Markdown(door, for_chat=True).parts(blocks):
        lines = [piece for line in part for piece in _fitted(line, size)]
        is_short = _length(whole := "\n".join(lines)) <= size
        for at, piece in enumerate([whole] if is_short else lines):
            joint = "\n" if at else "\n\n"
            if found and _length(found[-1] + joint + piece) <= size:
                found[-1] += joint + piece
            else:
                found.append(piece)
    return found


def as_messages(answer: Answer) -> Answer:
    """The same, as messages to paste. Where there are several, a line says where each begins."""
    found = messages(answer.blocks)
    lines: list[str] = []
    for number, message in enumerate(found, 1):
        if len(found) > 1:
            lines += ["", f"--- message {number} of {len(found)} ---"]
        lines += message.split("\n")
    shown = Verbatim(lines[1:] if len(found) > 1 else lines)
    return Answer(answer.data | {"messages": found}, shown, ok=answer.ok)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _fitted(line: Line, size: int) -> Iterator[str]:
    """The line, or if it is too long, lines that read as it does."""
    if _length(written(line)) <= size:
        yield written(line)
        return
    # Each may need the marks of bold, and a backslash at its start.
    room = size - (5 if isinstance(line, Bold) else 1)
    cut: list[Line] = [[]]
    used = 0
    for word in _words(line, room):
        if used + _length(word) > room:
            cut.append([])
            used = 0
        if cut[-1] or not word.isspace():
            cut[-1].append(word)
            used += _length(word)
    for at, words in enumerate(filter(None, cut)):
        text = "".join(opened(words) if at else words).rstrip()
        yield f"**{text}**" if isinstance(line, Bold) else text


def _words(line: Line, room: int) -> Iterator[str]:
    for piece in line:
        for word in [piece] if isinstance(piece, Whole) else re.findall(r" +|[^ ]+", piece):
            # A backslash stays with the letter that it escapes.
            yield from [word] if _length(word) <= room else re.findall(r"\\?.", word)
