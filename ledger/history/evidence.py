"""What the record says at one entry, for its steps to be held against."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, cast

from ledger.cards.pile import DRAWN, OPENED, Pile
from ledger.engine.aggregate import Aggregate, Reverted
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Header
from ledger.money.purse import DEBITED, Purse
from ledger.store.store import Store

MOVED = "pile.moved"
# The events after which a zone may no longer hold what it did.
LEAVING = frozenset((MOVED, OPENED, "pile.shuffled", "pile.formed"))
PAGE = 20
_TOUCHED = re.compile(r"<(.+)>")

# An aggregate's id, a topic and the event's fields.
Event = tuple[str, str, Json]
Zones = dict[str, list[str]]


def values_at(value: Any, paths: str) -> list[Any]:
    """What paths such as "card|argument.card" lead to, with lists spread out and nulls left out."""
    return [found for path in paths.split("|") for found in _follow(value, path.split("."))]


def _follow(value: Any, path: list[str]) -> list[Any]:
    if isinstance(value, list):
        return [found for item in value for found in _follow(item, path)]
    if value is None:
        return []
    return _follow(value.get(path[0]), path[1:]) if path else [value]


class Evidence:
    """`aggregate` gives each as it is after the entry. `former` has each pile's zones before each of its changes."""

    header: Header

    def __init__(self, store: Store, aggregate: Callable[[str], Aggregate]) -> None:
        self.events: list[Event] = []
        self.former: list[tuple[str, Zones]] = []
        self._store = store
        self._aggregate = aggregate

    def begin(self, header: Header) -> None:
        """Move on to another entry."""
        self.header, self.events, self.former = header, [], []

    def note_zones(self, pile: Pile) -> None:
        self.former.append((pile.id, {name: list(zone) for name, zone in pile.zones.items()}))

    def of(self, topics: str) -> list[Json]:
        """The fields of the entry's events of topics such as "fate.gained|fate.lost"."""
        wanted = topics.split("|")
        return [fields for _, topic, fields in self.events if topic in wanted]

    def ids(self, template: str, values: Json) -> list[str]:
        """{NAME} is a value of the step, and <KIND> the key of any such aggregate that the entry reads or writes."""
        match = _TOUCHED.search(template)
        if not match:
            return [template.format_map(values)]
        touched = dict.fromkeys([*self.header.reads, *(key for key, _, _ in self.events)])
        prefix = f"{match[1]}:"
        return [template.replace(match[0], key[len(prefix) :]) for key in touched if key.startswith(prefix)]

    def arrivals(self, zone: str) -> list[tuple[str, ...]]:
        """Each card that the entry draws or moves: its slot, and its name if the entry turns it up.

        One that goes to another zone has neither, but keeps its place, since one entry can deal to several hands.
        """
        opened = {fields["secret"]: fields["value"] for fields in self.of(OPENED)}
        found: list[tuple[str, ...]] = []
        for fields in self.of(f"{DRAWN}|{MOVED}"):
            slot: str = fields.get("slot") or fields.get("card") or fields["secret"]
            found.append((slot, opened.get(slot) or slot) if fields["to"] == zone else ())
        return found

    def held(self, pile: str, zone: str) -> Iterator[Counter[str]]:
        """What the zone holds at each moment of the entry."""
        yield Counter(cast(Pile, self._aggregate(pile)).zones.get(zone, ()))
        yield from (Counter(zones.get(zone, ())) for key, zones in reversed(self.former) if key == pile)

    def balances(self, purse: str) -> Iterator[tuple[int, int]]:
        """What the purse holds at each moment of the entry, and what it pays out next, which may be 0."""
        balance = cast(Purse, self._aggregate(purse)).balance
        yield balance, 0
        for key, topic, fields in reversed(self.events):
            if key == purse:
                balance += fields["amount"] if topic == DEBITED else -fields["amount"]
                yield balance, 0
                if topic == DEBITED:
                    yield balance, fields["amount"]

    def history(self, key: str) -> Iterator[tuple[str, Json, bool]]:
        """An aggregate's events that are not undone, newest first: topic, fields, and whether it is this entry's."""
        version = self._aggregate(key).version
        before = version - sum(each == key for each, _, _ in self.events)
        while version > 0:
            for row in self._store.events.select_events(key, gt=version - PAGE, lte=version, desc=True):
                fields = decode(row.state)
                if row.topic == Reverted.TOPIC:
                    version = fields["to"]
                    break
                yield row.topic, fields, row.originator_version > before
            else:
                version -= PAGE

    def latest(self, key: str, topics: str, paths: str) -> Iterator[Any]:
        """The values that this entry gives an aggregate, and those that it had until then."""
        for topic, fields, is_new in self.history(key):
            if topic in topics.split("|") and (found := values_at(fields, paths)):
                yield from found
                if not is_new:
                    return
