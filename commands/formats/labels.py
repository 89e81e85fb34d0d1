"""G20: how a note's writer labels a part as the GM's, without making it a comment or a callout."""

import re
from collections.abc import Iterator

from commands.formats.privacy import GM, MARK, is_banner, is_mark, is_private
from ledger.folding import fold

Span = tuple[int, int]

LONGEST_LABEL = 200
HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})\s*")
CODE = re.compile(r"(^(?:```|~~~).*?^(?:```|~~~)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
TAG = re.compile(r"(?<![^\s,*_])#([\w/-]+)")
PLAYERS_DO_NOT_KNOW = r"(?:players?|party|pcs) (?:do(?:es)?|must|should|can|ca|wo) ?n[o'’]?t (?:yet )?know"
_OF_THE_GMS = (
    rf"{MARK}|(?:secret|hidden|true|real) (?:motiv(?:e|ation)|goal|agenda|identity|plan|backstory|past|truth)s?"
    rf"|{GM} (?:prep|screen|stuff|tips?|guidance)|notes? (?:for|to) (?:the )?{GM}|for the {GM}"
)
# These can only be labels, so they need no colon.
GMS_OWN = rf"{GM}(?:[ _-](?:eyes )?only|[ _]notes?|[ _]secrets?)"
_DASH = r"(?: -| ?[–—]) ?"
_NAMES_A_SECRET = re.compile(
    rf"{_OF_THE_GMS}|secrets ?(?:[&/,+]|and ).*|.*(?:[&/,+]| and) ?secrets|.*(?:['’]s|s['’]) secrets?"
    rf"|.* {GM} (?:notes?|only|secrets?|prep)|session ?\d* prep|behind the (?:{GM} )?screen"
    rf"|(?:what )?(?:the )?{PLAYERS_DO_NOT_KNOW}(?: yet)?|unknown to (?:the )?(?:players|party|pcs)"
)
# Numbers, emoji and emphasis.
_ORNAMENT = re.compile(r"^[\W\d]+|\W+$")
# Such as "- **Secret:** ...", and Dataview's "secret:: ...".
_LABELLED = re.compile(
    r"([\s>]*)(?:[-*+]\s+|\d+[.)]\s+)?(?:\[.] )?[^\w(\[|]{0,8}([\w '’&-]{1,40}?(?:\([\w ]{1,20}\))?)"
    rf"[*_=]*(?::(?!//)|{_DASH}(?<= ))"
)
# Such as "He is a spy (GM only)".
_TAGGED = re.compile(rf"(?i)[(\[][*_]*{GMS_OWN}[*_]*[)\]][*_.]* *$")
# In the middle of a sentence, only emphasis or a bare "GM:" makes a label. "He told the secret: ..." has none.
_ASIDE = re.compile(
    r"(?i)>!(?:(?!>!).)+?!<"
    rf"|(?:(?:(?<=[.!?;,…])[ \t]|(?<=[.!?][\"”’)*_])[ \t]|[ \t][-–—])[^\w\n(\[]{{0,8}}|(?<!\w)[*_=]{{1,3}})"
    rf"(?:{_OF_THE_GMS})[*_=]*:.+"
    rf"|(?<!\bthe)(?<!\bour)(?<!\byour)(?<!\bmy)(?<!\ba)[ \t]{GM}(?: only| notes?)?:.+"
    rf"|(?<!\w)(?:[*_=]{{2,3}}{GMS_OWN}[*_=]{{2,3}} |[*_=]*{GMS_OWN}[*_=]*{_DASH}).+"
)
_MAY_HAVE_ASIDE = re.compile(rf"(?i):|>!|{GMS_OWN}")
_IN_BRACKETS = re.compile(rf"(?i)[(\[][*_]*(?:(?:{_OF_THE_GMS})[*_]*:|{GMS_OWN}[*_]*(?::|{_DASH}))")
_SPOILER = re.compile(r"\|\|(?:[^|\n]|\|(?!\|)|\n(?!\n))+\|\|")
_SPOILER_IN_A_CELL = re.compile(r" \|\|[^|\s](?:[^|]*[^|\s])?\|\|")
_TABLE_RULE = re.compile(r"[\s>|:]*-[-\s:]*\|[-\s|:]*")
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_DETAILS = re.compile(r"(?i)\s*(?:<details[^>]*>\s*)?<summary[^>]*>(.*?)</summary>")
_CELLS = re.compile(r"[\s>]*\|[^|]")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})([^`]*)$")


def names_a_secret(words: str) -> bool:
    """Whether a heading, a label or a file's name plainly says that what it stands over is the GM's."""
    words = words[:LONGEST_LABEL].replace("_", " ")
    bare = _ORNAMENT.sub("", fold(words))
    return is_mark(words) or is_mark(bare) or bool(_NAMES_A_SECRET.fullmatch(bare))


def is_private_tag(tag: str) -> bool:
    return any(names_a_secret(part.replace("-", " ")) for part in tag.strip("#").split("/"))


def is_tagged_secret(text: str) -> bool:
    """A tag is the whole note's, wherever it stands."""
    return any(map(is_private_tag, TAG.findall(text)))


def bracketed(text: str) -> Iterator[Span]:
    """Such as "(GM: ...)". One that is never closed runs to the end of its paragraph."""
    if not (openings := [each.start() for each in _IN_BRACKETS.finditer(text)]):
        return
    ends, unclosed = dict[int, int](), {"(": list[int](), "[": list[int]()}
    for each in re.finditer(r"[][()]", text):
        if each[0] in unclosed:
            unclosed[each[0]].append(each.start())
        elif waiting := unclosed["(" if each[0] == ")" else "["]:
            ends[waiting.pop()] = each.end()
    end, closed = 0, f"{text}\n\n"
    for start in (each for each in openings if each >= end):
        end = ends.get(start) or closed.index("\n\n", start)
        yield start, end


def labelled(text: str) -> Iterator[Span]:
    lines = text.split("\n")
    levels, in_tables = list(_levels(lines)), set(table_rows(lines))
    at = start = 0
    while at < len(lines):
        end = _end_of_part(lines, levels, at, at in in_tables)
        following = start + sum(len(line) + 1 for line in lines[at : end or at + 1])
        if end:
            yield start, following - 1
        elif _MAY_HAVE_ASIDE.search(lines[at]):
            yield from ((start + each.start(), start + each.end()) for each in _ASIDE.finditer(lines[at]))
        at, start = end or at + 1, following
    if "||" in text:
        # Two bars in a row of a table may be an empty cell.
        outside = (
            " " * len(line) if at in in_tables and not _SPOILER_IN_A_CELL.search(line) else line
            for at, line in enumerate(lines)
        )
        prose = CODE.sub(lambda code: " " * len(code[0]), "\n".join(outside))
        yield from (each.span() for each in _SPOILER.finditer(prose))


def table_rows(lines: list[str]) -> Iterator[int]:
    is_table = False
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        is_table = "|" in line and (is_table or bool(_CELLS.match(line)) or _is_rule(below))
        if is_table:
            yield at


def _is_rule(line: str) -> bool:
    return len(line) < 10 * LONGEST_LABEL and bool(_TABLE_RULE.fullmatch(line))


def _levels(lines: list[str]) -> Iterator[int]:
    """Of each line that is a heading. Any other has 0."""
    opened = ""
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if (fence := _FENCE.match(line)) and not opened:
            opened = fence[1]
        elif fence and fence[1].startswith(opened) and not fence[2].strip():
            opened = ""
        is_code = bool(opened)
        if not is_code and (heading := HEADING.match(line)):
            yield len(heading[1])
        elif not is_code and line.strip() and (underline := UNDERLINE.fullmatch(below)):
            yield 1 if underline[1] else 2
        else:
            yield 0


def _end_of_part(lines: list[str], levels: list[int], at: int, is_row: bool) -> int | None:
    """If a labelled part starts at this line."""
    line, later = lines[at], range(at + 1, len(lines))

    def first(ends: Iterator[int]) -> int:
        return next(ends, len(lines))

    if not line.strip():
        return None
    if names_a_secret(line) if levels[at] else not is_row and _is_banner(line, alone=len(lines) == 1):
        return first(each for each in later if 0 < levels[each] <= (levels[at] or 6))
    if line.lstrip().startswith(">") and not is_row and _heads_a_quote(line.lstrip("> \t")):
        return first(each for each in later if levels[each] or not lines[each].strip())
    if (summary := _DETAILS.match(line)) and (is_private(summary[1]) or names_a_secret(summary[1])):
        return first(each + 1 for each in range(at, len(lines)) if "</details>" in lines[each].lower())
    if is_row:
        cells = line.split("|")
        if later and _is_rule(lines[at + 1]) and any(is_private(it) or names_a_secret(it) for it in cells):
            return first(each for each in later if "|" not in lines[each])
        if any(map(names_a_secret, cells)):
            return at + 1
    if (label := _LABELLED.match(line)) and names_a_secret(label[2]):
        depth = len(label[1]) if _ITEM.match(line) else -1
        return first(
            each for each in later if levels[each] or not _goes_on(lines[each], lines[each - 1], depth)
        )
    return at + 1 if _TAGGED.search(line[-LONGEST_LABEL:]) else None


def _is_banner(line: str, *, alone: bool) -> bool:
    """A line that stands for a heading. A bare "Secrets" with nothing under it, as in a title, hides nothing."""
    words = line.strip()
    if len(words) > LONGEST_LABEL or _ITEM.match(line) or words.startswith(">") or TAG.match(words):
        return False
    if alone and len(words.split()) < 3:
        return False
    is_set_off = words.endswith((":", "**", "__")) and ":" not in words.rstrip(":*_")
    return is_banner(words.strip("*_= ")) or (is_set_off and names_a_secret(words))


def _heads_a_quote(words: str) -> bool:
    """A callout's title, or a heading in an infobox."""
    if title := re.match(r"\[![^]]*][+-]?(.+)", words):
        return names_a_secret(title[1])
    return names_a_secret(words) if HEADING.match(words) else _is_banner(words, alone=False)


def _goes_on(line: str, above: str, depth: int) -> bool:
    """Whether a line belongs to the paragraph above it, or to a list item that is so deep."""
    if not line.strip():
        return depth >= 0
    is_within = len(line) - len(line.lstrip()) > depth
    return is_within or not (_ITEM.match(line) or not above.strip())
