"""G16: the passages of a note that are marked as the GM's. Where the marks can be read in two ways, both count."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from commands.formats.labels import GMS_OWN, Span, bracketed, labelled
from commands.formats.privacy import MARK, is_banner, is_mark

# Obsidian's comments, HTML's, and Foundry's secret sections. One that is never closed runs to the end.
_OPENING = re.compile(r"%%|<!--|<(section|div|span|p)\b[^<>]{0,200}class=[\"'][^\"'<>]*\bsecret[^<>]*>", re.I)
_CALLOUT = re.compile(r"\\?\[\s*!\s*([^][\n]{1,60}?)\s*\\?][+-]?")
# The quotes and list items that a line is inside.
_WITHIN = re.compile(r"(?:[ \t]*(?:>|(?:[-*+]|[0-9]{1,9}[.)])(?=[ \t])))*[ \t]*")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_FENCE = re.compile(r"(`{3,}|~{3,})[ \t]*(?:ad-)?([\w -]{0,40})")
# Where a mark may be only spoken of.
_LITERAL = re.compile(r"^ {0,3}(`{3,}+|~{3,}+).*?(?:^ {0,3}\1|\Z)|`[^`\n]+`|\\[%<]", re.DOTALL | re.MULTILINE)
_SECRET_TYPE = re.compile(
    r"(?i)(?:^|[^a-z])(?:secrets?|[gd]m(?:only|notes?|secrets?)?|spoilers?)(?:[^a-z]|$)"
)
_PLAIN_MARK = re.compile(rf"(?i)(?<!\S)%%|[(\[](?:(?:{MARK}):|{GMS_OWN} ?[-–—])")
_LONGEST_LABEL = 200
# Taking a passage out can bring the halves of another mark together.
_MOST_ROUNDS = 8
_FOOTNOTE = re.compile(r"(?m)^\[\^([^][\s]+)]:.*(?:\n+(?: {2,}|\t).*|\n(?![\[#>*+-])\S.*)*")
_CALL = re.compile(r"\[\^([^][\s]+)](?!:)")


class Parted(NamedTuple):
    public: str
    # Without their marks, in the order written.
    passages: tuple[str, ...]


# An import reads each note's words several times in a row.
@lru_cache(maxsize=8)
def parted(markdown: str) -> Parted:
    """What everyone may read of a note or its title, and what only the GM may."""
    return _parted(
        markdown,
        lambda text, kept: _marked(text) or [*bracketed(text)] or [*labelled(text)] or _footnotes(text, kept),
    )


def parted_in_a_move(markdown: str) -> Parted:
    """A move is replayed from its words, so the marks that it knows can never widen. Labels are not among them."""
    return _parted(markdown, lambda text, _: _marked(text))


def plain_mark_in(text: str) -> str | None:
    """For words that are not Markdown, where "100%%" or a pair of bars may mean nothing."""
    marks = (
        *(start for start, end in (("%%", "%%"), ("<!--", "-->")) if end in text.partition(start)[2]),
        *(each[0] for each in _PLAIN_MARK.finditer(text)),
        *(each[0] for each in _CALLOUT.finditer(text) if _is_secret_type(each[1])),
    )
    return marks[0] if marks else None


def _parted(markdown: str, find: Callable[[str, list[str]], list[Span]]) -> Parted:
    text = re.sub(r"\r\n?|[\x85\u2028\u2029]", "\n", markdown).removeprefix("\ufeff")
    passages: list[str] = []
    for _ in range(_MOST_ROUNDS):
        if not (spans := _merged(find(text, passages))):
            return Parted(_trimmed(text), tuple(filter(None, passages)))
        passages += (_unmarked(text[start:end]) for start, end in spans)
        text = _without(text, spans)
    return Parted("", tuple(filter(None, [*passages, text.strip()])))


def _footnotes(text: str, passages: list[str]) -> list[Span]:
    """Those that only a passage calls, and the calls to any that are in a passage."""
    if "[^" not in text:
        return []
    kept = "\n\n".join(passages)
    called = set(_CALL.findall(kept)) - set(_CALL.findall(text))
    gone = set(_FOOTNOTE.findall(kept)) - set(_FOOTNOTE.findall(text))
    return [
        *(each.span() for each in _FOOTNOTE.finditer(text) if each[1] in called),
        *(each.span() for each in _CALL.finditer(text) if each[1] in gone),
    ]


def _marked(text: str) -> list[Span]:
    """A stray `%%` in code or in another passage would turn the real comments inside out.

    And a heading in code or in a comment would end a section early.
    """
    blocks = list(_blocks(text))
    code = [each.span() for each in _LITERAL.finditer(text)]
    readings = {text, _blanked(text, blocks), _blanked(text, code)}
    comments = [span for reading in readings for span in _comments(reading)]
    longer = _blocks(_blanked(text, _merged([*code, *comments]))) if blocks and (code or comments) else ()
    return [*blocks, *longer, *comments]


def _comments(text: str) -> Iterator[Span]:
    at = 0
    while opening := _OPENING.search(text, at):
        if opening[0] == "%%":
            closing = text.find("%%", opening.end())
            at = len(text) if closing < 0 else closing + 2
        else:
            marks = rf"(<{opening[1]}\b)|</{opening[1]}\s*>" if opening[1] else "(<!--)|-->"
            at = _end_of_nested(text, opening.end(), re.compile(marks, re.I))
        yield opening.start(), at


def _end_of_nested(text: str, start: int, marks: re.Pattern[str]) -> int:
    depth = 1
    for mark in marks.finditer(text, start):
        depth += 1 if mark[1] else -1
        if not depth:
            return mark.end()
    return len(text)


def _blocks(text: str) -> Iterator[Span]:
    """Callouts, fenced admonitions, and what is under a heading such as "GM only"."""
    lines = text.split("\n")
    at = start = 0
    while at < len(lines):
        column, end = _block_at(lines, at) or (None, at + 1)
        following = start + sum(len(line) + 1 for line in lines[at:end])
        if column is not None:
            yield start + column, following - 1
        at, start = end, following


def _block_at(lines: list[str], at: int) -> tuple[int, int] | None:
    """The column where one starts in this line, and the first line after it."""
    line, later = lines[at], range(at + 1, len(lines))
    within = _within(line)
    if (heading := _HEADING.match(line)) and is_banner(heading[2][:_LONGEST_LABEL]):
        ends = (
            it for it in later if (other := _HEADING.match(lines[it])) and len(other[1]) <= len(heading[1])
        )
        return 0, next(ends, len(lines))
    if (fence := _FENCE.match(line, len(within))) and _is_secret_type(fence[2]):
        return 0, next((it + 1 for it in later if lines[it].strip(" \t>") == fence[1]), len(lines))
    for mark in _CALLOUT.finditer(line):
        opens_line = mark.start() == len(within)
        if _is_secret_type(mark[1]) or (
            opens_line and is_banner(line[mark.end() :][:_LONGEST_LABEL].strip())
        ):
            column = 0 if opens_line else len(line[: mark.start()].rstrip(" \t>"))
            return column, _end_of_callout(lines, at)
    return None


def _end_of_callout(lines: list[str], first: int) -> int:
    """It has the lines that are quoted as deeply, and those that run on from its last paragraph."""
    opening = _within(lines[first])
    depth, runs_on = opening.count(">"), True
    before_quote = opening.partition(">")[0]
    for at in range(first + 1, len(lines)):
        within = _within(line := lines[at])
        is_next_item = (
            before_quote and (item := within.partition(">")[0]).strip() and _indent(item) < len(before_quote)
        )
        is_inside = within.count(">") >= max(depth, 1)
        has_words = bool(line[len(within) :].strip())
        if is_next_item or not (is_inside or (runs_on and has_words and not _HEADING.match(line))):
            return at
        runs_on = has_words
    return len(lines)


def _is_secret_type(name: str) -> bool:
    return bool(name) and (
        bool(_SECRET_TYPE.search(name)) or is_mark(re.sub("[_-]", " ", name.split("|")[0]))
    )


def _within(line: str) -> str:
    found = _WITHIN.match(line)
    return found[0] if found else ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _merged(spans: Iterable[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start < found[-1][1]:
            found[-1] = found[-1][0], max(found[-1][1], end)
        else:
            found.append((start, end))
    return found


def _blanked(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    at = 0
    for start, end in spans:
        pieces += text[at:start], " " * (end - start)
        at = end
    return "".join([*pieces, text[at:]])


def _without(text: str, spans: list[Span]) -> str:
    """With no gap to show where each was."""
    starts, ends = zip(*spans, strict=True)
    kept, *rest = (text[start:end] for start, end in zip((0, *ends), (*starts, len(text)), strict=True))
    for piece in rest:
        before, after = kept.rstrip(" \t\n"), piece.lstrip(" \t\n")
        gaps = kept[len(before) :], piece[: len(piece) - len(after)]
        # The wider of the two is what parts its neighbours. The later one has the next line's indent.
        kept = before + max(reversed(gaps), key=lambda gap: (gap.count("\n"), bool(gap))) + after
    return kept


def _unmarked(passage: str) -> str:
    if _CALL.fullmatch(passage):
        return ""
    if passage.startswith(("||", ">!")) and passage.endswith(("||", "!<")):
        return passage[2:-2].strip()
    if opening := _OPENING.match(passage):
        return re.sub(r"(?:%%|-->|</\w+\s*>)\Z", "", passage[opening.end() :]).strip()
    lines = passage.strip().split("\n")
    if _FENCE.match(lines[0]):
        return "\n".join(line for line in lines if not _FENCE.match(line)).strip()
    if not _CALLOUT.search(lines[0]):
        return passage.strip()
    quoted = re.compile(rf"^(?:[ \t]*> ?){{0,{_within(lines[0]).count('>')}}}")
    title = _CALLOUT.sub("", lines[0][len(_within(lines[0])) :], count=1).strip()
    return "\n".join([title, *(quoted.sub("", line) for line in lines[1:])]).strip()


def _trimmed(text: str) -> str:
    """The first line keeps its indent only if that makes it code."""
    text = text.rstrip().lstrip("\n")
    return text if text.startswith(("    ", "\t")) else text.lstrip()
