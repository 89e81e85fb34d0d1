"""G20: what is no plain mark, but gives reason to ask before a note becomes public."""

import re
from collections.abc import Iterable, Iterator

from commands.formats.labels import (
    HEADING,
    LONGEST_LABEL,
    PLAYERS_DO_NOT_KNOW,
    TAG,
    UNDERLINE,
    table_rows,
)
from commands.formats.privacy import GM

_SPEAKS = re.compile(
    rf"(?i)(?<![^\W_])(?:secrets?|spoilers?|unrevealed|confidential|prep|{GM}|{PLAYERS_DO_NOT_KNOW})(?![^\W_])|🔒|🤫"
)
# Bold words that open a line or end in a colon, a few words before a colon, and the titles of callouts and of HTML.
_LABEL = re.compile(
    r"^[\W\d]{0,12}?(?:\*\*|__)([^*\n]{1,60})(?:\*\*|__)|\*\*([^*\n]{1,60})(?::\*\*|\*\*:)"
    r"|(?:^|[.!?(\[])[^\w\n]{0,12}((?:[\w'’&-]{1,30} ){0,2}[\w'’-]{1,30})[*_]*:"
    r"|(\[![^]\n]{1,60}].*)|<(?:h\d|summary|t[hd]|b|strong)\b[^<>]{0,200}>([^<]+)"
)


def speaking_of_secrets(names: Iterable[str]) -> list[str]:
    """Those that speak of secrets, the GM or prep, once each."""
    found = (" ".join(each.split())[:LONGEST_LABEL] for each in names if _SPEAKS.search(each))
    return list(dict.fromkeys(found))


def signposts(text: str) -> Iterator[str]:
    """A note's headings, labels, cells and tags. Its prose may speak of a secret door."""
    if not _SPEAKS.search(text):
        return
    lines = text.split("\n")
    rows = set(table_rows(lines))
    for at, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if heading := HEADING.match(line.lstrip("> \t")):
            yield heading[2]
        elif at in rows:
            yield from line.split("|")
        elif UNDERLINE.fullmatch(below):
            yield line
        else:
            yield from (each[each.lastindex or 0] for each in _LABEL.finditer(line))
        yield from (f"#{tag}" for tag in TAG.findall(line))
