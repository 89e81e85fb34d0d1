"""A table that is pasted as lines of text, with or without a number or a range before each result."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label
from commands.formats.source import Source
from commands.formats.table_keys import dice_in, names_a_key
from ledger.tables.coverage import totals_for

MOST_TITLES = 5
USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_RANGE = r"(?P<low>[-+−]?\d{1,9})(?:(?: ?(?:[-–—−‑,~…]|\.{2,3}) ?| to | or )(?P<high>[-+−]?\d{1,9}))?"
_OPEN_END = r"\+| or (?:less|more|lower|higher)"
# After a key: a mark, a space, a capital or the line's end. Not "3 of Cups", nor what parts the cells of a sheet.
_GAP = r"(?:[].):—](?!\d)|[-–](?=[A-Z])| [-–—:=] | (?!of )|(?=[A-Z][a-z ])|$) *+(?![\t,;|])"
_KEYED = re.compile(rf"[(\[]?(?P<key>(?>(?:[<>≤≥]=? ?)?{_RANGE}(?:{_OPEN_END})?)){_GAP}(?P<text>.*)")


class Block(NamedTuple):
    titles: list[str]
    lines: list[Line]


def _number(key: re.Match[str], end: str = "low") -> int:
    return int((key[end] or key["low"]).replace("−", "-"))


def _follows(before: re.Match[str], after: re.Match[str]) -> bool:
    """On a d66, 21 follows 16. On a d10, 0 follows 9."""
    last, first = _number(before, "high"), _number(after)
    on_a_d66 = last > 10 and first == last // 10 * 10 + 11
    return first == last + 1 or on_a_d66 or (last, first) in ((9, 0), (99, 0))


def _are_keys(numbers: dict[int, re.Match[str]], lines: int) -> bool:
    """Whether the numbers that start these lines are keys, and not amounts as in "2 wolves"."""
    titles, found = min(numbers), list(numbers.values())
    has_range = any(each["high"] for each in found)
    if has_range and titles <= 1 and titles + len(found) == lines:
        return True
    is_a_run = 2 * sum(_follows(*pair) for pair in pairwise(found)) >= len(found) - 1
    return is_a_run and (
        has_range or len(found) > 3 or (found[0]["low"] in ("0", "1") and titles < 2) or lines == len(found)
    )


def _second_column(source: Source, rows: list[Line], found: Sequence[re.Match[str]]) -> list[Line]:
    """A book's two columns, pasted side by side: "1 Rain 4 Hail". The first line then holds the key after the last."""

    def keys_inside(key: re.Match[str]) -> list[re.Match[str]]:
        starts = (gap.end() for gap in re.finditer(r"\s", key["text"]))
        return [inner for at in starts if (inner := _KEYED.fullmatch(key["text"], at)) and inner["text"]]

    second: list[re.Match[str]] = []
    for key in found:
        if not (
            inner := next((each for each in keys_inside(key) if _follows((second or found)[-1], each)), None)
        ):
            break
        second.append(inner)
    choices = [Choice("two", "Each line holds two results."), Choice("one", "Each line is one result.")]
    if (
        len(second) < 2
        or source.plan.ask("columns", "It may have two columns side by side.", choices) == "one"
    ):
        return rows
    for row, inner in zip(rows, second, strict=False):
        row.cells[1] = inner.string[: inner.start()].strip()
    return rows + [
        Line(row.number, [inner["key"], inner["text"]]) for row, inner in zip(rows, second, strict=False)
    ]


def keyed_list(source: Source, lines: Sequence[Line]) -> Block | None:
    """None unless its lines start with keys. A result may run over several lines."""
    keys: dict[int, re.Match[str]] = {}
    for at, line in enumerate(lines):
        follows_a_lone_key = at - 1 in keys and not keys[at - 1]["text"]
        if (key := _KEYED.fullmatch(line.cell(0))) and not follows_a_lone_key:
            keys[at] = key
    found = list(keys.items())
    for (_, before), (at, key), (_, after) in zip(found, found[1:], found[2:], strict=False):
        if _follows(before, after) and not _follows(before, key):
            del keys[at]
    if len(keys) < 2:
        return None
    if not _are_keys(keys, len(lines)):
        numbers = map(_number, keys.values())
        if len(keys) < len(lines) - 1 or not all(before < after for before, after in pairwise(numbers)):
            return None
        choices = [
            Choice("text", "They are part of each result."),
            Choice("rolled", "They are what is rolled."),
        ]
        if source.plan.ask("numbers", "The numbers that start these lines skip some.", choices) == "text":
            return None
    rows: list[Line] = []
    for at, line in enumerate(lines[min(keys) :], min(keys)):
        if at in keys:
            rows.append(Line(line.number, [keys[at]["key"], keys[at]["text"]]))
        elif _continues(source, rows[-1], line, is_last=at > max(keys)):
            rows[-1].cells[1] = f"{rows[-1].cell(1)} {line.cell(0)}".strip()
    return Block(
        [line.cell(0) for line in lines[: min(keys)]], _second_column(source, rows, list(keys.values()))
    )


def _continues(source: Source, row: Line, line: Line, *, is_last: bool) -> bool:
    """Whether a line with no number is more of the result above. It surely is in the middle of a sentence."""
    if not row.cell(1) or not line.first[0].isupper():
        return True
    choices = [
        Choice("join", "It continues the result above."),
        Choice("leave", "It is a heading or a remark, and is left out."),
    ]
    is_apart = is_last and line.number > row.number + 1
    cause = f"Line {line.number} has no number of its own."
    return (
        source.plan.ask(
            "line",
            cause,
            choices[:: -1 if is_apart else 1],
            [line.number],
            which=line.number,
            about=line.cells,
        )
        == "join"
    )


def plain_list(source: Source, block: Block, headings: Sequence[str]) -> Block:
    """One result a line, numbered as the dice in its title fall, or else from 1."""
    titles, lines = block.titles, block.lines
    headings = [] if titles else [*headings, label(source.stem)]
    for at, line in enumerate(block.lines[:MOST_TITLES]):
        # A header may stand apart, under a title block.
        is_at_top = line is lines[0] or line.number > block.lines[at - 1].number + 1
        results = len(block.lines) - at - 1 if line is lines[0] else 0
        if is_at_top and _is_a_title(line.cell(0), results, headings):
            titles = [*block.titles, *(each.cell(0) for each in block.lines[: at + 1])]
            lines = source.not_empty(block.lines[at + 1 :])
            if not line.cell(0).startswith("#"):
                headings = []
    first = lines[0].cell(0)
    is_worded_so = first.endswith((":", "...", "…", "?"))
    is_apart = (
        len(lines) > 2
        and [line for line, after in pairwise(lines) if after.number > line.number + 1] == lines[:1]
    )
    if (
        not titles
        and len(lines) > 1
        and (
            len(lines) - 1 in USUAL_DICE
            or is_worded_so
            or is_apart
            or (dice_in(first) and len(lines) not in (3, *USUAL_DICE))
        )
    ):
        choices = [
            Choice("title", "It is left out."),
            Choice("result", f"It is the first of {len(lines)} results."),
        ]
        if (
            source.plan.ask("title", f'"{first}" may be a title.', choices, [lines[0].number], about=first)
            == "title"
        ):
            titles, lines = [first], lines[1:]
    if (
        len(lines) == 1
        and len(
            parts := re.split(
                r"(?:^|[,;]? )\(?\d+[.):] " if re.match(r"\(?1[.):] ", lines[0].first) else "[,;] ",
                lines[0].first,
            )
        )
        > 2
    ):
        choices = [Choice("several", "Each part is a result."), Choice("one", "It is the only result.")]
        if (
            source.plan.ask("parts", "It has only one line, which may hold several results.", choices)
            == "several"
        ):
            lines = [Line(lines[0].number, [each]) for each in parts if each]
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
