"""G20: how a file says that something is not for the players."""

import re
from collections.abc import Iterable

from ledger.folding import fold

# The role of a column that only the GM may read.
SECRET = "secret"
GM = r"(?:gm|dm|referee|game ?master|dungeon ?master)(?:['’]?s)?"
MARK = (
    r"secrets?|hidden|private|spoilers?|unrevealed|confidential|not for players"
    rf"|{GM}(?:[ -](?:eyes )?only| notes?| info| secrets?)?"
)
_HAS_MARK = re.compile(rf"\b(?:{MARK}|(?:true|real) (?:name|identity))\b")
# A "Hidden Shrine" is a place, and "Hidden loot" is not.
_THINGS = r"notes?|info|stuff|section|loot|items?|treasures?|npcs?|characters?|results?|rows?|from (?:the )?(?:players|party)"
_IS_MARK = re.compile(
    rf"\W*(?:for (?:the )?)?(?:{MARK})(?: (?:{_THINGS}))?\W*|.*(?:[(\[#]|[-–—:] )(?:{MARK})\W*|(?:{MARK})(?::| [-–—(]).*"
)
_TAG = re.compile(rf"(?i)\s*(?:[(\[](?:{MARK})[)\]]|(?<!\S)#(?:{MARK})(?!\S)| [-–—] (?:{MARK})$)(?!:)")
_BANNER = re.compile(rf"\W*(?:(?:{MARK})(?: (?:{_THINGS}))?\W*|(?:{GM}(?:[ -]eyes)?[ -]only|spoilers?)\b.*)")
_IS_OPEN = re.compile(
    r"(?:is )?(?:public|revealed|visible|shown?|shared?|published|known (?:to|by)"
    r"|(?:players?|party|pcs) (?:knows?|can see|visible|facing))"
    r"(?: (?:to |by |with )?(?:the )?(?:players?|party|pcs))?\W*"
)
_STANDING = re.compile(
    r"visibility|visible to|audience|access|privacy|secrecy|status|tags?|flags?|notes?|comments?"
)
YES = ("yes", "y", "true", "x", "1", "✓", "✔", "✔️", "✅", "☑", "[x]", "ja", "oui")
NO = ("no", "n", "false", "0", "✗", "✘", "❌", "☐", "[ ]", "nein", "non")
_EVERYONE = (
    "",
    "-",
    "–",
    "—",
    "public",
    "visible",
    "all",
    "everyone",
    "players",
    "party",
    "revealed",
    "known",
    "open",
)
# Obsidian's and HTML's comments, which may run over many lines.
COMMENT = re.compile(r"%%(.*?)%%|<!--(.*?)-->", re.DOTALL)
# Those, the spoilers of chats, and what follows a label such as "GM:".
_ASIDE = re.compile(
    rf"(?is){COMMENT.pattern}|\|\|(.+?)\|\||>!(.+?)!<|[(\[](?:{MARK}):((?:[^][()]|\([^()]*\))+)[)\]]"
    rf"|(?:^|(?<=[.!?;,\n])|\s[-–—])\s*(?:{MARK}):(.+)|(?<!^the)\s(?:{GM})(?: only| notes?)?:(.+)"
)
# A quick look, since nearly every row of a long sheet has no aside.
MAY_HAVE_ASIDE = re.compile(r"%%|<!--|\|\||>!|:(?<![0-9]:)")


def is_private(header: str) -> bool:
    """Whether a column's header keeps it from the players."""
    return bool(_HAS_MARK.search(fold(header.replace("_", " "))))


def is_mark(text: str) -> bool:
    """Whether a heading or a cell says that what it stands over, or beside, is secret."""
    return bool(_IS_MARK.fullmatch(fold(text)))


def is_banner(text: str) -> bool:
    """Whether a line is no row, and only says that what follows is secret."""
    return bool(_BANNER.fullmatch(fold(text)))


def row_marks(header: str, cells: Iterable[str], *, told: bool = False) -> set[str] | None:
    """If all that a column does is to mark rows, those of its cells that make a row private. `told` says that it does."""
    name, written = fold(header.replace("_", " ")), {cell: fold(cell) for cell in cells}
    marked = {cell for cell in written if is_mark(cell)}
    is_a_choice = all(word in (*YES, *NO, *_EVERYONE) or cell in marked for cell, word in written.items())
    if _IS_OPEN.fullmatch(name) and (is_a_choice or told):
        # Beside a yes, an empty cell is a no.
        shown = (*YES, *_EVERYONE[4:]) if set(written.values()) & set(YES) else _EVERYONE
        return {cell for cell, word in written.items() if word not in shown}
    if is_a_choice and marked and _STANDING.fullmatch(name):
        return marked
    if told or (is_a_choice and is_private(header)):
        return {cell for cell, word in written.items() if word not in (*NO, *_EVERYONE)}
    return None


def tells_standing(header: str) -> bool:
    """Whether a cell such as "private" under it can only be about who may see the row."""
    return bool(_STANDING.fullmatch(fold(header)))


def without_tag(text: str) -> str:
    """Less a tag such as "(secret)" or "#gm"."""
    return _TAG.sub("", text).strip()


def as_remark(words: str) -> str:
    """A remark such as "false" is quoted, since a bare yes or no is what "Private: yes" leaves."""
    return f'"{words}"' if fold(words) in (*YES, *NO) else words


def _aside(found: re.Match[str]) -> str:
    words = found[found.lastindex or 0].strip()
    is_a_mark = re.match(rf"(?i)\W*(?!{GM}\b)[\w ]+:", found[0])
    return words if is_a_mark else as_remark(words)


def apart_from_asides(cell: str) -> tuple[str, list[str]]:
    """What everyone may read of it, and what only the GM may."""
    asides = list(map(_aside, _ASIDE.finditer(cell)))
    return re.sub("  +", " ", _ASIDE.sub("", cell)).strip() if asides else cell, list(filter(None, asides))
