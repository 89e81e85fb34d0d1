"""A long note in a list: its title and one line of it, and the way to the rest."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from ledger.world.links import LINK
from projections.documents.spans import Prose, Suggestion
from projections.documents.text import Text, Words, spans_of

# A note of no more characters and lines than these is shown whole.
LONGEST_WHOLE, MOST_LINES = 280, 4
# In characters: what is shown of a longer one, and what of that comes before the words that were sought.
SHOWN, LEAD_IN = 160, 40
# So much is enough to find the start among any marks.
READ = 4_000
# Whether some words have one thing that is sought.
Sought = Callable[[str], bool]

_BLOCK_MARKS = (
    r"(?m)^[ \t]*(?:(?:>|#{1,6}[ \t]|[-*+][ \t]|\[![\w-]+][+-]?|```.*|~~~.*|[-=|:*_ ]{3,}$)[ \t]*){0,8}"
)
_EMPHASIS_AND_IDS = r"(?m)\*\*|~~|[ \t]\^[A-Za-z0-9-]+$"


def briefly(
    words: Words, entry: int | None = None, *, gm: bool = False, sought: Sequence[Sought] = ()
) -> Words:
    """With `entry`, it offers the command that shows the whole."""
    spans = spans_of(words)
    if not any(isinstance(each, Prose) and _is_long(each) for each in spans):
        return words
    brief = Text(*(_cut(it, sought) if isinstance(it, Prose) and _is_long(it) else it for it in spans))
    return brief + Text(Suggestion("show", (str(entry),)).given("--gm", gm).aside) if entry else brief


def _is_long(prose: Prose) -> bool:
    return len(prose.source) > LONGEST_WHOLE or prose.source.count("\n") >= MOST_LINES


def _cut(prose: Prose, sought: Sequence[Sought]) -> Prose:
    first, _, rest = prose.source.partition("\n")
    source = rest if prose.title and first.strip("# ") == prose.title else prose.source
    source = source if sought else source[:READ]
    bare = re.sub(_EMPHASIS_AND_IDS, "", re.sub(_BLOCK_MARKS, "", source))
    # A link is never cut, and a word that runs on is cut anywhere.
    pieces = [
        it[0] for it in re.finditer(rf"(?:{LINK.pattern}|\S){{1,{SHOWN // 2}}}\s*", " ".join(bare.split()))
    ]

    def told(run: range) -> str:
        return "".join(pieces[run.start : run.stop])

    def has(wanted: Sought, words: str) -> bool:
        return wanted(Prose(words, links=prose.links).text)

    runs: list[range] = []
    for wanted in sought:
        if not any(has(wanted, each) for each in (prose.title, *map(told, runs))):
            runs += _around(pieces, partial(has, wanted), SHOWN // min(len(sought), 2))
    kept = sorted({at for run in runs or [_run(pieces, 0, SHOWN)] for at in run})
    shown = (
        ("… " if at - before > 1 else "") + pieces[at] for before, at in zip([-1, *kept], kept, strict=False)
    )
    ending = "…" if kept and kept[-1] < len(pieces) - 1 else ""
    return prose._replace(source="".join(shown).rstrip() + ending)


def _run(pieces: Sequence[str], start: int, room: int, step: int = 1) -> range:
    """From `start`, until the room is used up."""
    end = start
    while 0 <= end < len(pieces) and room > 0:
        room, end = room - len(pieces[end]), end + step
    return range(start, end, step)


def _around(pieces: Sequence[str], wanted: Sought, room: int) -> list[range]:
    """The first place that has it, if any has. A phrase may be several pieces, so its end is found, and then its start."""
    every = range(len(pieces))
    last = bisect_left(every, True, key=lambda at: wanted("".join(pieces[: at + 1])))
    if last == len(pieces):
        return []
    first = next(at for at in range(last, -1, -1) if wanted("".join(pieces[at : last + 1])))
    start = _run(pieces, first, LEAD_IN + len(pieces[first]), -1)[-1]
    return [range(start, max(last + 1, _run(pieces, start, room).stop))]
