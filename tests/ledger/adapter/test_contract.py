"""What ledger/adapter assumes of eventsourcing. If one of these fails after an upgrade, mend the adapter."""

import ast
import inspect
from contextlib import closing
from pathlib import Path

import pytest
from eventsourcing.domain import event
from eventsourcing.persistence import StoredEvent

import ledger
from ledger.adapter.domain import UncreatedAggregate, event_methods
from ledger.engine.aggregate import Fact
from ledger.journal.row import EventRow, as_stored
from ledger.store.files import open_store

PUBLIC = {
    "eventsourcing.domain": {"event", "CanMutateAggregate"},
    "eventsourcing.persistence": {"ApplicationRecorder", "StoredEvent"},
}


class Lamp(UncreatedAggregate):
    class Event(Fact):
        pass

    def __init__(self):
        self.hours, self.triggered = 0, []

    @event("Filled", topic="contract.filled")
    def fill(self, hours, oil="fish"):
        self.hours += hours

    def trigger_event(self, event_class, **fields):
        self.triggered.append((event_class, fields))


@pytest.fixture
def store(anywhere):
    with closing(open_store(anywhere.path)) as opened:
        yield opened


def test_only_the_adapter_imports_the_insides():
    root = Path(ledger.__file__).parent
    for path in set(root.rglob("*.py")) - set(root.glob("adapter/*")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("eventsourcing"):
                assert {name.name for name in node.names} <= PUBLIC.get(node.module, set()), path


def test_an_aggregate_can_be_made_with_no_event():
    lamp = Lamp.at_version_zero("lamp:1")
    assert (lamp.id, lamp.version, lamp.collect_events(), lamp.triggered) == ("lamp:1", 0, [], [])
    assert {name for name in vars(lamp) if not name.startswith("_")} == {"hours", "triggered"}


def test_the_decorator_gives_up_its_topic_its_event_class_and_its_method():
    ((topic, event_class, apply),) = event_methods(Lamp)
    assert topic == event_class.TOPIC == "contract.filled"
    assert str(inspect.signature(event_class)) == "(hours, oil='fish')"
    apply(lamp := Lamp.at_version_zero("lamp:1"), 2)
    assert (lamp.hours, lamp.triggered) == (2, [])


def test_a_decorated_method_only_triggers_its_event_with_every_field_named():
    (method,) = event_methods(Lamp)
    (lamp := Lamp.at_version_zero("lamp:1")).fill(3)
    assert (lamp.hours, lamp.triggered) == (0, [(method.event_class, {"hours": 3, "oil": "fish"})])


def test_the_journals_columns_are_those_of_the_file_format(store):
    with store.connection.transaction(commit=False) as cursor:
        columns = [column[0] for column in cursor.execute("SELECT * FROM stored_events").description]
    assert columns in (list(EventRow._fields), [*EventRow._fields, "notification_id"])


def test_a_recorder_takes_plain_rows_and_stays_in_our_transaction(store):
    with pytest.raises(InterruptedError), store.connection.transaction(commit=True):
        store.events.insert_events(as_stored([EventRow("lamp:1", n, "lit", b"{}") for n in (1, 2, 3)]))
        found = store.events.select_events("lamp:1", gt=0, lte=2, desc=True, limit=1)
        assert found == [StoredEvent("lamp:1", 2, "lit", b"{}")]
        raise InterruptedError
    assert store.events.select_events("lamp:1") == []


def test_dropping_a_recorder_leaves_the_connection_open(store):
    store.connection.journal()
    assert store.head().number == 1


def test_a_file_keeps_its_rollback_journal(fragile):
    with closing(open_store(fragile.path)) as store:
        assert store.connection.query("PRAGMA journal_mode") == [("delete",)]


def test_saving_does_not_lock_the_journals_table(served):
    with closing(open_store(served.path)) as store, store.connection.transaction(commit=True):
        store.events.insert_events(as_stored([EventRow("lamp:1", 1, "lit", b"{}")]))
        locks = store.connection.query("SELECT mode FROM pg_locks WHERE relation = 'stored_events'::regclass")
        assert locks == [("RowExclusiveLock",)]
