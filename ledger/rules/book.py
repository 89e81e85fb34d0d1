"""The rule files that a campaign plays by. Each is stored whole, so an entry replays under the file of its day."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.world.names import HOLDERS, PEOPLE, WORLD

PART = "rules"
# After a kind of value, it means one or more of them.
SEVERAL = "..."
# The kinds of value that name something, and what they can name. An entry holds their ids.
_SOME = {kind: (kind,) for kind in ("pc", "npc", "account", "faction", "party", "place", "item")}
NAMED = {**_SOME, "character": PEOPLE, "holder": HOLDERS, "clock": ("clock",)}
# What a limit can be for.
EACH = {**_SOME, "character": PEOPLE, WORLD: (WORLD,)}
NUMBER, MONEY, TEXT, CARD, WORD = "number", "money", "text", "card", "word"
PLAYER = "player"
# A file of edition 1 has no triggers, limits or locks, and its guards hold only for the commands that they name.
EDITION = 2

_MOVED = ("name", "count", "purpose")
_NEW = (
    "name",
    "skill",
    "field",
    "purse",
    "player",
    "about",
    "heart",
    "companions",
    "alignment",
    "level",
    "geometry",
    "nemesis",
)
# The commands whose guards hold however the thing is done, and the values that such a guard sees.
DEEDS = {
    "pay": ("payer", "payee", "amount", "purpose"),
    **dict.fromkeys(
        ("item add", "item give", "item use"), (*_MOVED, "origin", "to", "value", "note", "everything")
    ),
    **dict.fromkeys(("pc add", "npc add"), _NEW),
}


class RuleFile(Aggregate):
    """Keyed by its name."""

    KIND = "rules.file"

    def __init__(self) -> None:
        self.text = ""
        # The same, as TOML reads it.
        self.document: Json = {}
        self.edition = 1
        # The ids of its counters and decks, and of those among them that are locked.
        self.declared: list[str] = []
        self.locked: list[str] = []

    @event("Adopted", topic="rules.adopted")
    def adopt(self, text: str, document: Json) -> None:
        self.text, self.document = text, document

    @event("Enforced", topic="rules.enforced")
    def enforce(self, edition: int, declared: list[str], locked: list[str]) -> None:
        self.edition, self.declared, self.locked = edition, declared, locked

    @event("Dropped", topic="rules.dropped")
    def drop(self) -> None:
        self.text, self.document = "", {}
        self.edition, self.declared, self.locked = 1, [], []

    def each(self, kind: str) -> list[Json]:
        """Its "guards", "limits" or "triggers"."""
        return list(self.document.get(kind, ()))

    @property
    def acts_by_itself(self) -> bool:
        """Whether it bears on entries other than its own moves, and the commands that it guards by name."""
        guards_a_deed = any(each["on"] in DEEDS for each in self.each("guards"))
        return self.edition > 1 and bool(
            guards_a_deed or self.locked or self.each("limits") or self.each("triggers")
        )


class Taken(NamedTuple):
    """One of the values that a move takes."""

    name: str
    kind: str
    several: bool = False
    # The choices, if its kind is WORD.
    words: tuple[str, ...] = ()
    optional: bool = False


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
        optional = self.written.get("optional", ())
        return [
            Taken(name, kind.removesuffix(SEVERAL), kind.endswith(SEVERAL), optional=name in optional)
            if isinstance(kind, str)
            else Taken(name, WORD, words=tuple(kind), optional=name in optional)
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
            f"[{blank}]" if each.optional else blank
            for each in self.takes
            for blank in ["|".join(each.words) or each.name.upper() + (SEVERAL if each.several else "")]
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


def steps_within(steps: list[Json]) -> Iterator[Json]:
    """However deep."""
    for step in steps:
        yield step
        yield from steps_within(step.get("steps", []))


def rule_ids(document: Json) -> dict[str, list[Json]]:
    """Each of a file's rule ids, with the steps, guards, limits and triggers that cite it."""
    steps = [step for move in moves_in(document).values() for step in move.written["steps"]]
    steps += [each for kind in ("triggers", "guards", "limits") for each in document.get(kind, ())]
    found: dict[str, list[Json]] = {}
    for each in steps_within(steps):
        if "rule" in each:
            found.setdefault(each["rule"], []).append(each)
    return found


def guards_on(view: View, command: str) -> list[tuple[RuleFile, Json]]:
    """Those that are asked as the command is given. The others are asked of the entry's events."""
    return [
        (file, guard)
        for file in rule_files(view)
        for guard in file.each("guards")
        if guard["on"] == command and not (command in DEEDS and file.edition > 1)
    ]


def locked(view: View) -> set[str]:
    """The ids of the counters and decks that no player can change, except by a file's move."""
    return {ref for file in rule_files(view) for ref in file.locked}
