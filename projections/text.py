"""Building lines of text. Cards and headings are marked, so that each medium can style them its own way."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

# Noncharacters, which Unicode sets aside for a program's own use.
CARD, HEADING, END = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKED = re.compile(f"([{CARD}{HEADING}])([^{CARD}{HEADING}{END}]*){END}")
# Controls, line separators, the overrides that reorder text, and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def card(name: str) -> str:
    return f"{CARD}{name}{END}"


def cards(names: Iterable[str]) -> str:
    listed = list(names)
    return (", " if any(" " in name or len(name) > 3 for name in listed) else " ").join(map(card, listed))


def heading(text: str) -> str:
    return f"{HEADING}{text}{END}"


def styled(line: str, style: Callable[[str, str], str]) -> str:
    return _MARKED.sub(lambda match: style(match[1], match[2]), line)


def plain(line: str) -> str:
    return styled(line, lambda _, text: text)


def visible(line: str) -> str:
    """With whatever could act on a terminal spelled out instead."""
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], line)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def width(text: str) -> int:
    letters = (
        letter for letter in visible(plain(text)) if unicodedata.category(letter) not in ("Mn", "Me", "Cf")
    )
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)


def columns(rows: Iterable[Sequence[object]], *, right: Sequence[int] = (), indent: str = "") -> list[str]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(at: int, cell: str) -> str:
        gap = " " * (widths[at] - width(cell))
        return gap + cell if at in right else cell + gap

    return [
        indent + "  ".join(padded(at, cell) for at, cell in enumerate(row) if widths[at]).rstrip()
        for row in cells
    ]


def section(title: str, lines: Sequence[str]) -> list[str]:
    return ["", heading(title), *(f"  {line}" for line in lines)] if lines else []
