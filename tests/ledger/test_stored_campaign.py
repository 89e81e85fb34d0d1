from contextlib import closing, suppress

import pytest

from ledger.campaign import StoredCampaign
from ledger.consequences.consequence import Consequence
from ledger.engine import timeline
from ledger.engine.decision import Call
from ledger.engine.supply import Supply
from ledger.history.replay import action_of
from ledger.money.purse import Purse, balance_of
from ledger.unit_of_work import UnitOfWork, rehearse
from ledger.world.names import everyone

GM = Call("gm")


@pytest.fixture
def stored(anywhere):
    anywhere("pc add Vane")
    anywhere("pay world Vane 1cp")
    with closing(StoredCampaign.open(anywhere.path)) as campaign:
        yield campaign


@pytest.fixture
def payment(stored):
    """1cp to Vane."""
    return action_of(stored.store.entry(3))


def purse(stored):
    with stored.reading() as view:
        return view.load(Purse, "pc:2")


def balance(stored):
    with stored.reading() as view:
        return balance_of(view, "pc:2")


def test_a_reading_holds_no_writer_up_and_sees_nothing_that_is_saved_meanwhile(anywhere, stored):
    anywhere("consequence add debt Vane --amount 5cp")
    with stored.reading() as view:
        for _ in range(25):
            anywhere("pay world Vane 1cp")
        anywhere("pc add Mira")
        anywhere("consequence cancel 1")
        assert balance_of(view, "pc:2") == 1
        assert [pc.name for pc in everyone(view, "pc")] == ["Vane"]
        assert [each.number for each in view.open(Consequence, 1)] == [1]
    assert balance(stored) == 26


def test_aggregates_stay_warm_through_readings_and_own_saves(stored, payment):
    first = purse(stored)
    with stored.changing() as work:
        work.perform(payment, GM)
    assert purse(stored) is first
    assert balance(stored) == 2


def test_no_more_than_the_limit_stay_warm(stored, monkeypatch):
    monkeypatch.setattr(timeline, "MOST_HELD", 0)
    assert purse(stored) is not purse(stored)


def test_what_was_not_saved_does_not_stay_warm(stored, payment):
    with suppress(KeyError), stored.changing() as work:
        work.perform(payment, GM)
        work.timeline.save()
        raise KeyError
    assert balance(stored) == 1
    with stored.changing(save=False) as work:
        work.perform(payment, GM)
    assert balance(stored) == 1
    with stored.reading() as view:
        UnitOfWork(view.timeline).perform(payment, GM)
    assert balance(stored) == 1
    with stored.reading() as view:
        rehearse(view.timeline, payment, GM, Supply(), "")
    assert balance(stored) == 1


def test_a_blank_aggregate_that_is_held_has_not_been_played(stored):
    with stored.reading() as view:
        view.load(Consequence, "1")
        assert view.timeline.ids("consequence:") == []
        assert not view.has_played("consequence")


@pytest.mark.parametrize(("save", "expected"), [(True, 31), (False, 1)])
def test_saving_part_way_frees_the_entries_and_commits_nothing(anywhere, stored, payment, save, expected):
    with stored.changing(save=save) as work:
        for _ in range(30):
            work.perform(payment, GM)
            work.timeline.save()
        assert work.timeline.unsaved == []
        assert work.timeline.last_unsaved["money.pay"].number == 33
        work.timeline.forget(work.entry(33).events)
        assert balance_of(work, "pc:2") == 31
    assert balance(stored) == expected
    assert anywhere("verify --deep")["rebuilt"] == []
