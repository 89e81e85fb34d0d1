"""Building lines of text. Cards and headings are marked, so that each medium can style them its own way."""

import re
from collections.abc import Callable, Iterable, Sequence

# Noncharacters, which Unicode sets aside for a program's own use.
CARD, HEADING, END = "\ufdd0", "\ufdd1", "\ufdd2"
_MARKED = re.compile(f"([{CARD}{HEADING}])([^{CARD}{HEADING}{END}]*){END}")
# Controls, line separators, the overrides that reorder text, and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def card(name: str) -> str:
    return f"{CARD}{name}{END}"


def cards(names: Iterable[str]) -> str:
    """Short names are parted by spaces, and longer ones by commas."""
    listed = list(names)
    return (", " if any(" " in name or len(name) > 3 for name in listed) else " ").join(map(card, listed))


def heading(text: str) -> str:
    return f"{HEADING}{text}{END}"


def styled(line: str, style: Callable[[str, str], str]) -> str:
    """With each marked part replaced by `style(mark, text)`."""
    return _MARKED.sub(lambda match: style(match[1], match[2]), line)


def plain(line: str) -> str:
    """Without the marks of cards and headings."""
    return styled(line, lambda _, text: text)


def visible(line: str) -> str:
    """With whatever could act on a terminal spelled out instead."""
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], line)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str]) -> str:
    """Such as "Vane, Mira and Pip"."""
    *most, last = list(items) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    shown = visible(plain(text))
    if shown.isascii():
        return len(shown)
    # Most output is ASCII. rich's table of widths loads much faster than wcwidth's.
    from rich.cells import cell_len

    return cell_len(shown)


def columns(rows: Iterable[Sequence[object]], *, right: Sequence[int] = (), indent: str = "") -> list[str]:
    """Rows as aligned lines. The columns numbered in `right` align right, and an empty one is left out."""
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
    """Indented lines under a heading, or nothing if there are none."""
    return ["", heading(title), *(f"  {line}" for line in lines)] if lines else []
