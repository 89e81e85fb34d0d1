"""The rule files that a campaign plays by. Each is stored whole, so an entry replays under the file of its day."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json

PART = "rules"
# After a kind of value, it means one or more of them.
SEVERAL = "..."
# The kinds of value that name something, and what they can name. An entry holds their ids.
NAMED = {"pc": ("pc",), "npc": ("npc",), "character": ("pc", "npc"), "clock": ("clock",)}
NUMBER, MONEY, TEXT, CARD, WORD = "number", "money", "text", "card", "word"
PLAYER = "player"


class RuleFile(Aggregate):
    """Keyed by its name."""

    KIND = "rules.file"

    def __init__(self) -> None:
        self.text = ""
        # The same, as TOML reads it.
        self.document: Json = {}

    @event("Adopted", topic="rules.adopted")
    def adopt(self, text: str, document: Json) -> None:
        self.text, self.document = text, document

    @event("Dropped", topic="rules.dropped")
    def drop(self) -> None:
        self.text, self.document = "", {}


class Taken(NamedTuple):
    """One of the values that a move takes."""

    name: str
    kind: str
    several: bool = False
    # The choices, if its kind is WORD.
    words: tuple[str, ...] = ()


class FileMove(NamedTuple):
    file: str
    name: str
    written: Json

    @property
    def about(self) -> str:
        return str(self.written.get("about", ""))

    @property
    def for_players(self) -> bool:
        return self.written.get("by") == PLAYER

    @property
    def takes(self) -> list[Taken]:
        return [
            Taken(name, kind.removesuffix(SEVERAL), kind.endswith(SEVERAL))
            if isinstance(kind, str)
            else Taken(name, WORD, words=tuple(kind))
            for name, kind in self.written.get("takes", {}).items()
        ]

    @property
    def mover(self) -> Taken | None:
        """G11: the value that says whose move it is, which is the first PC that it takes."""
        return next((each for each in self.takes if each.kind == "pc"), None)

    @property
    def usage(self) -> str:
        """Such as "round NAMES..."."""
        blanks = (
            "|".join(each.words) or each.name.upper() + (SEVERAL if each.several else "")
            for each in self.takes
        )
        return " ".join((self.name, *blanks))


def rule_files(view: View) -> list[RuleFile]:
    """Those in force, in the order of their names."""
    return view.all(RuleFile)


def moves_in(document: Json) -> dict[str, FileMove]:
    return {name: FileMove(document["name"], name, each) for name, each in document.get("moves", {}).items()}


def file_moves(view: View) -> dict[str, FileMove]:
    """Every file's moves, by name."""
    return {name: move for file in rule_files(view) for name, move in moves_in(file.document).items()}


def move_named(view: View, name: str) -> FileMove:
    """Within an action, this makes the entry depend on the move's file."""
    move = file_moves(view).get(name)
    if move is None:
        raise BadInput(f'There is no move "{name}".')
    view.rely_on(RuleFile, move.file)
    return move


def _steps_within(steps: list[Json]) -> Iterator[Json]:
    """However deep."""
    for step in steps:
        yield step
        yield from _steps_within(step.get("steps", []))


def rule_ids(document: Json) -> dict[str, list[Json]]:
    """Each of a file's rule ids, with the steps and guards that cite it."""
    steps = (step for move in moves_in(document).values() for step in _steps_within(move.written["steps"]))
    found: dict[str, list[Json]] = {}
    for each in (*steps, *document.get("guards", ())):
        if "rule" in each:
            found.setdefault(each["rule"], []).append(each)
    return found


def guards_on(view: View, command: str) -> list[Json]:
    """One with no rule id of its own has its file's name."""
    return [
        {"rule": file.key, **guard}
        for file in rule_files(view)
        for guard in file.document.get("guards", ())
        if guard["on"] == command
    ]
