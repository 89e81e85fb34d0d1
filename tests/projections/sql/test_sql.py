import itertools
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from projections.sql import query
from projections.sql.tables import published
from tests.docs.transcripts import ROOT


def rows(campaign, sql, options=""):
    return [tuple(row.values()) for row in campaign(f'sql "{sql}" {options}')["rows"]]


def test_g2_postings_add_up_to_the_balances(played):
    sums = dict(rows(played, "select holder, sum(amount) from postings group by 1"))
    assert sums == {"Vane": 700, "Mira": 800, "world": -1500}
    assert rows(played, "select entry, payer, amount from Payments where not live") == [
        (12, "Vane", 700),
        (13, "Mira", 700),
    ]


def test_a_query_can_be_asked_of_the_past(played):
    assert rows(played, "select max(entry), count(undone_by) from entries", "--at 12") == [(12, 0)]
    assert rows(played, "select balance from names where name = 'Mira'", "--at 12") == [(1500,)]


def test_a_steps_values_can_be_reached_as_json(played):
    sql = "select value from steps, json_each(data, '$.against') where step = 'cardplay.played'"
    assert rows(played, sql) == [("8S",), ("4D",)]


@pytest.mark.parametrize(
    "sql",
    [
        "delete from entries",
        "with x as (select 1) update payments set amount = 0",
        "drop table entries",
        "create temp table t (a)",
        "attach 'other.db' as other",
        "vacuum into 'other.db'",
        "pragma query_only = off",
    ],
)
def test_a_query_can_only_read(campaign, sql):
    assert "only reads" in campaign.not_understood(f'sql "{sql}"')
    assert not Path("other.db").exists()


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("select * from payment", "Did you mean payments"),
        ("select amont from payments", "Did you mean amount"),
        ("selec 1", "syntax error"),
        ("select 1; select 2", "one statement"),
        ("", "not a query"),
        (
            "with recursive n(i) as (select 1 union all select i + 1 from n) select i from n",
            "more than 50 rows",
        ),
    ],
)
def test_a_bad_query_is_explained(campaign, monkeypatch, sql, said):
    monkeypatch.setattr(query, "MOST_ROWS", 50)
    assert said in campaign.not_understood(f'sql "{sql}"')


def test_every_value_survives_json_and_csv(campaign):
    sql = "select 1 as a, '=2' as a, x'00ff' as b, 1e999 as c, null as d, -3 as e"
    assert campaign(f'sql "{sql}"')["rows"] == [
        {"a": 1, "a_2": "=2", "b": "00ff", "c": "inf", "d": None, "e": -3}
    ]
    assert campaign.text(f'sql "{sql}" --csv') == "a,a_2,b,c,d,e\n1,'=2,00ff,inf,,-3\n"


def test_an_export_has_every_table_and_can_be_searched(played):
    counts = played("export sqlite out.db")["tables"]
    assert (counts["entries"], counts["payments"], counts["sessions"], counts["contests"]) == (18, 7, 2, 1)
    with closing(sqlite3.connect("out.db")) as db:
        assert db.execute("select rowid from entries_fts('salvage')").fetchall() == [(8,)]
        assert db.execute("pragma foreign_key_check").fetchall() == []
    assert "already exists" in played.not_understood("export sqlite out.db")
    assert "never written over" in played.not_understood(f"export sqlite {played.path} --replace")


def test_only_the_gms_export_holds_secrets_and_neither_holds_a_seed(played):
    played("deck new tarot --kind tarot", "deck draw tarot --to Vane --face-down --cards 'The Hanged Man'")
    played("export sqlite players.db", "export sqlite gm.db --gm")
    players, gm = Path("players.db").read_bytes(), Path("gm.db").read_bytes()
    for secret in (b"smuggler", b"Hanged"):
        assert secret in gm
        assert secret not in players
    with played.view() as view:
        pepper = view.entry(1).secrets[0].value
        seeds = [secret.value for secret in view.entry(9).secrets]
    assert seeds
    assert not any(value.encode() in players + gm for value in [pepper, *seeds])


def test_a_face_down_card_is_named_once_it_has_been_turned_up(played):
    sql = "select card from cards where move = 'drawn' and face_down"
    assert rows(played, sql, "--at 14") == [(None,), (None,)]
    assert rows(played, sql) == rows(played, sql, "--at 14 --gm") == [("8S",), ("4D",)]


def test_the_manual_lists_exactly_the_tables_and_their_columns():
    page = (ROOT / "docs" / "reports.md").read_text("utf-8").partition("## The tables")[2]
    listed = re.findall(r"^\| `(\w+)` \| ([\w, ]+) \|", page, re.MULTILINE)
    assert dict(listed) == {name: ", ".join(table.columns) for name, table in published().items()}


def test_an_endless_query_is_stopped_at_its_time_limit(table, monkeypatch):
    monkeypatch.setattr(query, "monotonic", itertools.count().__next__)
    endless = "with recursive n(i) as (select 1 union all select i from n) select count(*) from n"
    assert "after 10 seconds. If it does have an end" in table.not_understood(f"sql '{endless}'")
    assert "after 60 seconds" in table.not_understood(f"sql '{endless}' --seconds 60")
