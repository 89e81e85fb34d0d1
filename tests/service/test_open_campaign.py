import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from commands.service.actors import Actor
from commands.service.changes import HistoryReplaced, MovedOn
from ledger.errors import Refused
from ledger.store.location import locate
from tests.support.table import Table
from tests.support.terminal import Terminal

GM = Actor("gm")


@pytest.fixture
def opened(anywhere):
    anywhere("pc add Vane --player Kim --purse 10gp")
    with closing(Table(locate(str(anywhere.path)))) as table:
        yield table


def test_it_sees_what_others_have_saved_and_keeps_nobody_waiting(anywhere, opened):
    opened("pay Vane world 1gp")
    anywhere("pay Vane world 2gp")
    assert opened("pay Vane world 3gp")["balances"]["Vane"] == 400


def test_a_refusal_leaves_nothing_behind_in_what_is_kept_warm(anywhere, opened):
    opened("pc add Mira", "pay Vane world 1gp")
    with pytest.raises(Refused):
        opened("consequence add loan Mira Vane --amount 50gp --lend")
    assert opened("status") == anywhere("status")
    assert opened("consequence add loan Mira Vane --amount 1gp --lend")["id"] == 1


def test_the_feed_has_every_change_once_and_no_secret(anywhere, opened):
    seen = opened.open.head()
    opened("day next")
    anywhere("note --secret the butler")
    kim = Actor(player="Kim")
    changes = list(opened.open.changes(kim, seen))
    assert [(each.head.number, each.text) for each in changes] == [
        (3, "Day 2 begins."),
        (4, "Something secret is recorded."),
    ]
    assert list(opened.open.changes(kim, changes[-1].head)) == []
    assert "butler" in list(opened.open.changes(GM._replace(secrets=True), seen))[-1].text


def test_the_feed_waits_for_a_change_by_another_connection(opened):
    seen = opened.open.head()
    with ThreadPoolExecutor(1) as pool, closing(Table(opened.open.location)) as other:
        waiting = pool.submit(lambda: list(opened.open.changes(GM, seen, wait=60)))
        other("day next")
        assert [each.action for each in waiting.result()] == ["calendar.next"]


def test_it_holds_no_lock_while_idle(table):
    table("day next", "log")
    with closing(sqlite3.connect(table.open.location, timeout=0)) as db:
        db.execute("BEGIN EXCLUSIVE")


@pytest.mark.parametrize("replace", [shutil.move, shutil.copyfile], ids=["moved over", "written over"])
def test_it_notices_when_its_file_is_replaced(table, tmp_path, replace):
    other = Terminal(tmp_path / "other")
    other("init Other", "pc add Mira --purse 7gp")
    table("pc add Vane --purse 1gp", "balance")
    seen = table.open.head()
    replace(other.path, table.open.location)
    assert table("balance")["balances"]["Mira"] == 700
    assert table("pay Mira world 1gp")["balances"]["Mira"] == 600
    with pytest.raises(HistoryReplaced):
        list(table.open.changes(GM, seen))


def test_a_stale_move_is_refused_and_an_unrelated_entry_disturbs_nobody(table):
    seen = table("pc add Vane", "deck new d")["entry"]
    table("roll d6 --by Vane", "pay world Vane 1gp")
    drawn = table.report("deck draw d", after=seen).data["entry"]
    with pytest.raises(MovedOn) as raised:
        table.report("deck draw d", after=seen)
    assert raised.value.entry == drawn == table.open.head().number


def test_two_campaigns_do_not_wait_for_each_other(table, tmp_path):
    Terminal(tmp_path / "other")("init Other")
    done = threading.Event()
    with closing(Table(tmp_path / "other")) as other, table.open.reading(GM):
        threading.Thread(target=lambda: other("day next") and done.set()).start()
        assert done.wait(60)
