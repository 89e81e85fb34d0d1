"""Checking entries one after another, and the caches against them."""

from contextlib import suppress
from typing import NamedTuple, cast

from ledger.cards.pile import Pile
from ledger.chance.seeds import Chance
from ledger.engine.aggregate import Aggregate, OnUndo, Reverted, blank, fact_in
from ledger.engine.caches import rebuild_index
from ledger.engine.loading import Loader, snapshot_is_due, snapshot_of
from ledger.engine.timeline import tracks_openness
from ledger.errors import MALFORMED, Damaged
from ledger.history.evidence import LEAVING, Evidence
from ledger.history.invariants import ChanceCheck, ChanceTally, check_items, check_money, check_secrets
from ledger.history.rules_versions import RulesCheck
from ledger.history.snapshot_check import SnapshotCheck
from ledger.history.step_check import StepCheck
from ledger.history.undo_check import UNDO, UndoCheck
from ledger.history.words_check import WordsCheck
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import NO_HASH, Entry, Head
from ledger.journal.secret import Secret
from ledger.store.index import Fingerprint
from ledger.store.store import Store

CHANCE = f"{Chance.KIND}:"
MOST_HELD = 2000
# The events that need more than to be applied.
WATCHED = ChanceCheck.TOPICS | WordsCheck.TOPICS | LEAVING | {Reverted.TOPIC}


class Findings(NamedTuple):
    """What a check that started part-way found of the entries after `start`, up to `head`."""

    start: Head
    head: Head
    chance: ChanceTally
    snapshots: int
    open_until: dict[str, int | None]
    first_rules: int
    # Their share of the index's fingerprint, in digits, since it is too large for a JSON number.
    touches: str

    @classmethod
    def from_json(cls, data: Json) -> "Findings":
        start, head, chance, *others = (data[name] for name in cls._fields)
        return cls(Head(*start), Head(*head), ChanceTally(*chance), *others)


class Check:
    """One that starts `after` an entry believes the caches up to there, which another must then vouch for."""

    def __init__(self, store: Store, *, whole: bool = True, after: int = 0) -> None:
        self.store = store
        self.whole = whole
        self.start = store.head(after) if after else Head(0, NO_HASH)
        # The last entry that was found good.
        self.number, self.hash = self.start
        self.held: dict[str, Aggregate] = {}
        self._idle: dict[str, Aggregate] = {}
        self._holds_only_some = after > 0
        # Until when each aggregate is open. None is kept only for one that may have been open before.
        self._until: dict[str, int | None] = {}
        self.snapshots = SnapshotCheck(store, from_start=not after)
        self.chance = ChanceCheck(self._secret, cast(Chance, self._hold(CHANCE)))
        self.rules = RulesCheck()
        self.words = WordsCheck(self._secret, whole=whole)
        self._undos, self._has_reverted = UndoCheck(store, after), False
        self._evidence = Evidence(store, self._current)
        self._steps = StepCheck(self._evidence)
        # What another check found of the entries after these.
        self.rest: Findings | None = None
        self.touches = Fingerprint()
        # The secrets of a player's copy that no entry has opened yet, and the entries that hold them.
        self.unopened: dict[str, int] = {}

    def take(self, entry: Entry) -> None:
        """Check the entry that follows the last one taken."""
        if not entry.follows(self.hash):
            raise Damaged(f"Entry {entry.number} does not match its hash.")
        try:
            header, evidence = entry.header, self._evidence
            if self.rules.current.get(header.action) != header.rules:
                self.rules.see(header)
            evidence.begin(header)
            self.chance.begin_entry(header)
            openings = self._apply(entry)
            check_money(evidence.events)
            check_items(evidence.events, self.held.__getitem__)
            if self._has_reverted or header.undoes is not None or header.action == UNDO:
                self._has_reverted = False
                self._undos.check(entry)
            if openings or header.opens or header.secrets or entry.secrets:
                check_secrets(entry, openings, whole=self.whole)
                self._check_openings(entry)
            self.chance.end_entry()
            self._steps.check(header.steps, self.rules.latest)
            while self.snapshots.lacking:
                self.store.snapshots.add([snapshot_of(self.held[self.snapshots.lacking.pop()])])
            self.touches.add(entry, header)
        except Damaged as error:
            raise Damaged(f"Entry {entry.number} is wrong. {error.message}") from None
        except MALFORMED as error:
            raise Damaged(f"Entry {entry.number} holds an event that makes no sense.") from error
        self.number, self.hash = entry.number, entry.hash
        if len(self.held) > MOST_HELD:
            self._let_go()

    @property
    def head(self) -> Head:
        return self.rest.head if self.rest else Head(self.number, self.hash)

    def findings(self) -> Findings | None:
        """For the check of the entries before these, unless a snapshot is wrong."""
        if not self.snapshots.sound:
            return None
        return Findings(
            self.start,
            self.head,
            self.chance.tally(),
            self.snapshots.checked,
            self._open_until(),
            self.rules.first,
            str(self.touches.total()),
        )

    def vouch_for(self, rest: Findings, indexed: int) -> bool:
        """Take over the findings of a check that started here, if all that it believed is true.

        `indexed` is the index's fingerprint, up to that check's last entry.
        """
        if not (
            rest.start == self.head
            and rest.snapshots + self.snapshots.checked == self.snapshots.total
            and self.rules.latest <= rest.first_rules
            and self.snapshots.sound
            and self.touches.total() + int(rest.touches) == indexed
        ):
            return False
        self.rest = rest
        self.snapshots.checked += rest.snapshots
        self.chance.add(rest.chance)
        return True

    def mend_caches(self) -> list[str]:
        """After the last entry. Returns the names of those that were wrong."""
        self.snapshots.finish()
        rebuilt = [] if self.snapshots.sound else ["snapshots"]
        index = self.store.index
        if index.reaches(self.head) and self.index_is_right(index.open_on(0)):
            return rebuilt
        rebuild_index(self.store)
        return [*rebuilt, "index"]

    def index_is_right(self, indexed_open: dict[str, int]) -> bool:
        """After the last entry. `indexed_open` is what the index had as open at that entry."""
        until = self._open_until() | (self.rest.open_until if self.rest else {})
        still_open = {key: day for key, day in until.items() if day is not None}
        return bool(self.rest or self._index_agrees()) and indexed_open == still_open

    def _index_agrees(self) -> bool:
        return self.store.index.fingerprint(self.number) == self.touches.total()

    def _open_until(self) -> dict[str, int | None]:
        for aggregate in (*self._idle.values(), *self.held.values()):
            self._note_openness(aggregate)
        return self._until

    def _check_openings(self, entry: Entry) -> None:
        if not self.whole:
            self.unopened.update((secret.digest, entry.number) for secret in entry.secrets)
        for digest in entry.header.opens or ():
            # Leaving it out would hide the draws that rest on it from the check.
            if self._secret(digest) is None:
                raise Damaged("It opens a secret whose part is missing.")
            self.unopened.pop(digest, None)

    def _secret(self, digest: str) -> Secret | None:
        # A damaged part is reported at its own entry, which this check has passed or will reach.
        with suppress(Damaged):
            return self.store.secret(digest)
        return None

    def _current(self, key: str) -> Aggregate:
        return self.held.get(key) or self._hold(key)

    def _hold(self, key: str) -> Aggregate:
        if (aggregate := self._idle.pop(key, None)) is None:
            version = self.store.version_after(key, self.number) if self._holds_only_some else 0
            # This loads through snapshots, but only earlier ones, which are checked or are another check's.
            aggregate = Loader(self.store).load(key, version) if version else blank(key)
            if version and tracks_openness(type(aggregate)):
                self._until[key] = None
            self.snapshots.follow(aggregate)
        self.held[key] = aggregate
        return aggregate

    def _let_go(self) -> None:
        """Of the aggregates that no entry has touched since last time, so that memory does not grow with the years."""
        for key, aggregate in self._idle.items():
            self.snapshots.forget(key)
            self._note_openness(aggregate)
            self._holds_only_some = True
        self._idle, self.held = self.held, {}
        self._hold(CHANCE)

    def _note_openness(self, aggregate: Aggregate) -> None:
        if (day := aggregate.open_until()) is not None or aggregate.id in self._until:
            self._until[aggregate.id] = day

    def _apply(self, entry: Entry) -> list[Json]:
        """Apply an entry's events, and add them to the evidence. Returns the fields of those that open a secret."""
        openings, events, snapshots = [], self._evidence.events, self.snapshots
        for row in entry.events:
            key, version, topic, data = row
            fields = decode(data)
            events.append((key, topic, fields))
            aggregate = self.held.get(key) or self._hold(key)
            if version != aggregate.version + 1:
                raise Damaged(f"An event of {key} is out of sequence.")
            if "salt" in fields:
                openings.append(fields)
            if topic not in WATCHED:
                aggregate.evolve_from(row, fields)
            elif topic == Reverted.TOPIC:
                self._revert(aggregate, cast(Reverted, fact_in(row)).to)
            elif topic in WordsCheck.TOPICS:
                self.words.see(entry, key, topic, fields)
                aggregate.evolve_from(row, fields)
            else:
                if topic in LEAVING:
                    self._evidence.note_zones(cast(Pile, aggregate))
                self.chance.see(row, fields, aggregate)
                aggregate.evolve_from(row, fields)
            if version == snapshots.coming.get(key):
                snapshots.check(aggregate)
            elif snapshot_is_due(row):
                snapshots.lacking.add(key)
        return openings

    def _revert(self, aggregate: Aggregate, to: int) -> None:
        if aggregate.ON_UNDO is OnUndo.KEEP or not 0 <= to <= aggregate.version:
            raise Damaged(f"{aggregate.id} cannot go back to version {to}.")
        self._has_reverted = True
        # This loads through snapshots, but only earlier ones, which have all been checked.
        aggregate.restore(Loader(self.store).load(aggregate.id, to).state(), aggregate.version + 1)
