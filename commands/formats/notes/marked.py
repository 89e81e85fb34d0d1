"""G20: the parts of a note that its writer has labelled as the GM's, without making them a comment or a callout."""

import re
from collections.abc import Iterator

from commands.formats.passages import Parted, parted
from commands.formats.privacy import MAY_HAVE_ASIDE, apart_from_asides, is_banner, is_mark, is_private

_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
# Such as "- **Secret:** ...", and Dataview's "secret:: ...".
_LABELLED = re.compile(r"([\s>]*)(?:[-*+]\s+|\d+[.)]\s+)?[*_]*([\w '’-]{1,30}(?:\([\w ]{1,20}\))?)[*_]*:")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})\s*")
_TABLE_RULE = re.compile(r"[\s|:]*-[-\s:]*\|[-\s|:]*")
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_DETAILS = re.compile(r"(?i)\s*(?:<details[^>]*>\s*)?<summary[^>]*>(.*?)</summary>")
_EMPTY_CELLS = re.compile(r"\s*\|[^|].*\|\|")
# No note has this in it.
_GONE = "\0"
_FENCE = re.compile(r"\s*(```|~~~)")


def apart_from_labelled(markdown: str) -> Parted:
    """As `parted`, with the labelled parts among the passages."""
    text, passages = parted(markdown)
    lines = text.split("\n")
    for start, end in _marked(list(lines)):
        passages.append("\n".join(lines[start:end]).strip())
        lines[start:end] = [_GONE] * (end - start)
    for at, line in enumerate(lines):
        if MAY_HAVE_ASIDE.search(line) and not _EMPTY_CELLS.match(line):
            lines[at], asides = apart_from_asides(line)
            passages += asides
    return Parted("\n".join(line for line in lines if line != _GONE).strip("\n"), passages)


def _marked(lines: list[str]) -> Iterator[tuple[int, int]]:
    levels, at = list(_levels(lines)), 0
    while at < len(lines):
        end = _end_of_part(lines, levels, at)
        if end:
            yield at, end
        at = end or at + 1


def _levels(lines: list[str]) -> Iterator[int]:
    """Of each line that is a heading. Any other has 0."""
    is_code = False
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        is_code ^= bool(_FENCE.match(line))
        if not is_code and (heading := _HEADING.match(line)):
            yield len(heading[1])
        elif not is_code and line.strip() and (underline := _UNDERLINE.fullmatch(below)):
            yield 1 if underline[1] else 2
        else:
            yield 0


def _end_of_part(lines: list[str], levels: list[int], at: int) -> int | None:
    """If a marked part starts at this line."""
    line, later = lines[at], range(at + 1, len(lines))

    def first(ends: Iterator[int]) -> int:
        return next(ends, len(lines))

    if len(line) < 200 and (levels[at] or not (_ITEM.match(line) or line.lstrip().startswith((">", "|")))):
        words = line.strip("#*_= ")
        if is_mark(words) if levels[at] else is_banner(words):
            return first(each for each in later if 0 < levels[each] <= (levels[at] or 6))
    if (summary := _DETAILS.match(line)) and is_private(summary[1]):
        return first(each + 1 for each in range(at, len(lines)) if "</details>" in lines[each].lower())
    if later and _TABLE_RULE.fullmatch(lines[at + 1]) and any(map(is_private, line.split("|"))):
        return first(each for each in later if "|" not in lines[each])
    if (label := _LABELLED.match(line)) and is_mark(label[2]):
        depth = len(label[1]) if _ITEM.match(line) else -1
        return first(each for each in later if levels[each] or not _goes_on(lines[each], depth))
    return None


def _goes_on(line: str, depth: int) -> bool:
    """Whether a line belongs to the paragraph above it, or to a list item that is so deep."""
    return bool(line.strip()) and not (_ITEM.match(line) and len(line) - len(line.lstrip()) <= depth)
