"""Which of a file's counters and decks only the GM and the file's own steps can change."""

import re
from collections.abc import Iterator

from ledger.engine.decision import Decision
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.rules.book import moves_in, steps_within
from ledger.world.names import bearer_of, creation_order

# The fields of a step that hold words for people, and name nothing.
PROSE = ("say", "else", "rule", "as", "steps")


def declared_by(decision: Decision, document: Json) -> Iterator[tuple[str, str, Json]]:
    """The id, the name and the terms of each counter and deck in a file."""
    for kind in ("counter", "deck"):
        for name, terms in document.get(f"{kind}s", {}).items():
            if ref := bearer_of(decision, name, kind):
                yield ref, name, terms


def locked_by(decision: Decision, document: Json) -> list[str]:
    acting = _what_acts_without_the_gm(document)
    return [
        ref
        for ref, name, terms in declared_by(decision, document)
        if terms.get("locked", _has_word(acting, name) and _was_made_by(decision, ref, document["name"]))
    ]


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(fold(word))}(?![\w-])", text))


def _words_of(steps: list[Json]) -> list[str]:
    return [str(text) for step in steps_within(steps) for key, text in step.items() if key not in PROSE]


def _what_acts_without_the_gm(document: Json) -> str:
    """The text of its triggers and players' moves, and of the moves and functions that those use."""
    moves = moves_in(document).values()
    words = [text for each in document.get("triggers", ()) for text in _words_of([each])]
    others = {
        rf"(?<![\w-]){re.escape(head.partition('(')[0].strip())}\s*\(": [body]
        for head, body in document.get("functions", {}).items()
    }
    for move in moves:
        own = [*_words_of(move.written["steps"]), *(word for each in move.takes for word in each.words)]
        if move.for_players:
            words += own
        else:
            others[rf"\bdo {re.escape(move.name)}(?![\w-])"] = own
    while used := [use for use in others if re.search(use, fold(" | ".join(words)))]:
        words += [text for use in used for text in others.pop(use)]
    return fold(" | ".join(words))


def _was_made_by(decision: Decision, ref: str, file: str) -> bool:
    """An id holds the number of the entry that made it."""
    number = creation_order(ref)[0]
    if number == decision.number:
        return True
    entry = decision.entry(number)
    return entry.header.action == "rules.add" and entry.steps[0].values["file"] == file
