"""The base of every aggregate.

An aggregate exists from the start, blank, at version 0. So there is no "created" event that names a
class, and undoing a creation is a revert like any other.
"""

import inspect
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, ClassVar, Self

from eventsourcing.domain import CanMutateAggregate

from ledger.adapter.domain import UncreatedAggregate, event_methods
from ledger.errors import MALFORMED, Damaged, TooNew
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.row import EventRow
from ledger.registry import check_home, home_of, load_all_rules, look_up

FOREVER = 2**53


class OnUndo(Enum):
    REVERT = "goes back to its earlier version, unless a later live entry read or changed it"
    REVERT_IF_FREE = "goes back if it can, and is otherwise left as it is"
    KEEP = "never goes back"


class Fact(CanMutateAggregate[str]):
    """An event. Not a dataclass, since generating one for each would slow every command's start."""

    TOPIC: ClassVar[str]
    FIELDS: ClassVar[Mapping[str, Any]]

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("Events never change.")


class Reverted(Fact):
    """The aggregate is again as it was at version `to`."""

    TOPIC = "reverted"
    FIELDS: ClassVar[Mapping[str, Any]] = {"to": inspect.Parameter.empty}
    to: int


_KINDS: dict[str, type["Aggregate"]] = {}
_EVENTS: dict[tuple[str, str], type[Fact]] = {}
_METHODS: dict[tuple[str, str], Callable[..., None]] = {}


class Aggregate(UncreatedAggregate):
    """Subclasses set KIND, give their blank state in `__init__`, and pin a topic on each `@event`.

    State is plain JSON data. The default of an event's field is part of the file format: it is not stored.
    """

    KIND = ""
    ON_UNDO = OnUndo.REVERT
    _on_event: Callable[[EventRow], None]

    class Event(Fact):
        pass

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_home(cls.KIND, cls.__module__, home_of(cls.KIND).aggregates)
        if _KINDS.setdefault(cls.KIND, cls) is not cls:
            raise TypeError(f"{cls.__name__} needs a KIND of its own.")
        _EVENTS[cls.KIND, Reverted.TOPIC] = Reverted
        for topic, event_class, apply in event_methods(cls):
            fields = event_class.__signature__.parameters
            event_class.FIELDS = {name: field.default for name, field in fields.items()}
            _EVENTS[cls.KIND, topic] = event_class
            _METHODS[cls.KIND, topic] = apply

    @classmethod
    def blank(cls, key: str = "") -> Self:
        """The aggregate as it is before its first event."""
        return cls.at_version_zero(f"{cls.KIND}:{key}")

    @property
    def key(self) -> str:
        return self.id.partition(":")[2]

    @property
    def exists(self) -> bool:
        return self.state() != self.blank().state()

    def open_until(self) -> int | None:
        """The last game day on which `View.open` should list this, or None for never."""
        return None

    def state(self) -> Json:
        """Its public attributes, which are what a snapshot keeps."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def restore(self, state: Json, version: int) -> None:
        vars(self).update(state)
        self.version = version

    def notify(self, on_event: Callable[[EventRow], None]) -> None:
        """Hand each new event to this function, before it is applied."""
        self._on_event = on_event

    def trigger_event(self, event_class: type[Any], **fields: Any) -> None:
        given = {
            name: fields[name] for name, default in event_class.FIELDS.items() if fields[name] != default
        }
        row = EventRow(self.id, self.version + 1, event_class.TOPIC, encode(given))
        self._on_event(row)
        # Applying the stored bytes, not the arguments, makes this state equal to any later replay's.
        self.evolve_from(row, decode(row.state))

    def evolve_from(self, row: EventRow, fields: Json) -> None:
        """Apply a stored event, whose bytes hold these fields. It makes no event object, which would be slower."""
        try:
            _METHODS[self.KIND, row.topic](self, **fields)
        except MALFORMED as error:
            # It may be an event of a later release, which this raises as such.
            fact_in(row)
            raise Damaged(f"Version {row.originator_version} of {self.id} cannot be applied.") from error
        self.version = row.originator_version


def all_kinds() -> list[str]:
    """Every kind of aggregate. This imports every game."""
    load_all_rules()
    return list(_KINDS)


def not_always_reverted() -> dict[str, str]:
    """The kinds that an undo "never" or "sometimes" reverts. This imports every game."""
    words = {OnUndo.KEEP: "never", OnUndo.REVERT_IF_FREE: "sometimes"}
    return {kind: words[policy] for kind in sorted(all_kinds()) if (policy := _KINDS[kind].ON_UNDO) in words}


def class_of(aggregate_id: str) -> type[Aggregate]:
    kind = aggregate_id.partition(":")[0]
    return _KINDS.get(kind) or look_up(kind, _KINDS, home_of(kind).aggregates, "kind of record")


def blank(aggregate_id: str) -> Aggregate:
    return class_of(aggregate_id).blank(aggregate_id.partition(":")[2])


def fact_in(row: EventRow) -> Fact:
    """The event that a stored row holds."""
    event_class = _EVENTS.get((class_of(row.originator_id).KIND, row.topic))
    if event_class is None:
        raise TooNew(f'the event "{row.topic}"')
    fields = decode(row.state)
    if unknown := fields.keys() - event_class.FIELDS.keys():
        raise TooNew(f'the field "{min(unknown)}" of the event "{row.topic}"')
    return event_class(**fields, originator_id=row.originator_id, originator_version=row.originator_version)
