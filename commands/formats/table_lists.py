"""A table that is pasted as lines of text, with or without a number or a range before each result."""

import re
from collections.abc import Sequence
from itertools import pairwise

from commands.formats.grid import Line, label
from commands.formats.markdown import Block
from commands.formats.source import Source, numbered
from commands.formats.table_keys import dice_in, names_a_key
from ledger.tables.coverage import totals_for

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_KEYED = re.compile(
    r"(?P<key>(?>(?P<low>[-+−]?\d+)(?:(?: ?[-–—−‑,] ?| to | or )(?P<high>[-+−]?\d+))?(?:\+| or (?:less|more|lower|higher))?))"
    r"(?:[.):](?!\d)| [-–—:] | (?!of )|$) *+(?![\t,;|])(?P<text>.*)"
)


def _follows(before: re.Match[str], after: re.Match[str]) -> bool:
    """On a d66, 21 follows 16."""
    last, first = (
        int(number.replace("−", "-")) for number in (before["high"] or before["low"], after["low"])
    )
    return first in (last + 1, last // 10 * 10 + 11) or (first == 0 and last in (9, 99))


def keyed_list(source: Source, lines: Sequence[Line]) -> Block | None:
    """None unless most of the numbers that start lines follow one another. A result may run over several lines."""
    keys: dict[int, re.Match[str]] = {}
    for at, line in enumerate(lines):
        follows_a_lone_key = at - 1 in keys and not keys[at - 1]["text"]
        if (key := _KEYED.fullmatch(line.cell(0))) and not follows_a_lone_key:
            keys[at] = key
    found = list(keys.items())
    for (_, before), (at, key), (_, after) in zip(found, found[1:], found[2:], strict=False):
        if _follows(before, after) and not _follows(before, key):
            del keys[at]
    if len(keys) < 2 or 2 * sum(_follows(*pair) for pair in pairwise(keys.values())) < len(keys) - 1:
        return None
    rows, joined = [], []
    for at, line in enumerate(lines[min(keys) :], min(keys)):
        if at in keys:
            rows.append(Line(line.number, [keys[at]["key"], keys[at]["text"]]))
        else:
            joined += [line.number] if rows[-1].cell(1) else []
            rows[-1].cells[1] = f"{rows[-1].cell(1)} {line.cell(0)}".strip()
    if joined:
        source.warn(
            f"A line with no number of its own continues the result above it: {numbered(joined, 'line', 'lines')}."
        )
    return Block([line.cell(0) for line in lines[: min(keys)]], rows)


def plain_list(source: Source, block: Block, headings: Sequence[str]) -> Block:
    """One result a line, numbered as the dice in its title fall, or else from 1."""
    titles, lines = block.titles, block.lines
    while len(lines) > 1 and _is_a_title(
        lines[0].cell(0), len(lines) - 1, [*headings, label(source.stem)] if not titles else []
    ):
        titles, lines = [*titles, lines[0].cell(0)], lines[1:]
    first = lines[0].cell(0)
    if not titles and (len(lines) - 1 in USUAL_DICE or first.endswith((":", "...", "…")) or dice_in(first)):
        source.warn(
            f'"{first}" is taken for the first of {len(lines)} results. If it is a heading, remove it.'
        )
    fitting = (totals_for(dice, len(lines)) for dice in map(dice_in, reversed(titles)) if dice)
    keys = next(filter(None, fitting), range(1, len(lines) + 1))
    return Block(
        titles, [Line(line.number, [str(key), *line.cells]) for key, line in zip(keys, lines, strict=True)]
    )


def _is_a_title(text: str, results: int, headings: Sequence[str]) -> bool:
    name, dice = label(text), dice_in(text)
    if re.match("#+ ", text) or names_a_key(name) or {name, name.removesuffix("s")} & set(headings):
        return True
    # "1d4 wolves" is a result, however many follow it.
    return bool(dice and totals_for(dice, results) and not re.search(r"\dd\d+ (?!to |for |on )[a-z]", text))
