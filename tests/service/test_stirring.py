"""A player's own roll or draw, with fresh randomness from their phone."""

import hmac
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from commands.service.changes import MovedOn
from commands.service.stirring import ON_REQUEST, StirWanted
from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.engine.supply import Stir, Supply
from ledger.errors import BadInput, Refused
from ledger.play.free_roll import Roll
from tests.support import forgery
from tests.support.verifiers import standalone

RULES = """
name = "omens"
about = "Chance, wherever a player can come by it."
counters = { luck = { start = 5, locked = false } }

[moves.scry]
about = "Read the omens."
by = "player"
takes = { who = "pc" }
steps = [{ do = "roll 2d1000" }, { do = "deck draw main 2 --to {who} --face-down" }, { do = "table roll weather" }]

[moves.fail]
about = "Roll, and then fail."
by = "player"
takes = { who = "pc" }
steps = [{ do = "roll d1000" }, { require = "1 > 2", else = "No." }]

[[triggers]]
on = "counter luck"
steps = [{ do = "roll d1000" }]
"""
DEALING = ["roll 3d1000", "do scry Vane", "do fail Vane", "counter spend luck 1 Vane"]


@pytest.fixture
def kim(table):
    Path("omens.toml").write_text(RULES)
    Path("weather.csv").write_text("d6,Sky\n1-3,Rain\n4-6,Sun\n")
    table("pc add Vane --player Kim --purse 1gp", "deck new main", "import table weather.csv")
    table("rules add omens.toml")
    return table.seat("Kim")


def fresh(seat, digit="a"):
    return f"{seat.open.head().number}:{digit * 32}"


def latest(seat):
    with seat.open.reading(seat.actor) as context:
        return context.view.entry(context.view.head.number)


@pytest.mark.parametrize("command", DEALING)
def test_whatever_deals_asks_for_a_stir_and_then_carries_it(table, kim, command):
    before, stir = kim.open.head(), fresh(kim)
    with pytest.raises(StirWanted) as wanted:
        kim.report(command, stir=ON_REQUEST)
    assert (kim.open.head(), wanted.value.after) == (before, before.number)
    kim.report(command, stir=stir)
    assert (latest(kim).number, latest(kim).header.stir) == (before.number + 1, stir)
    assert "a" * 32 not in table.text("log --all") and "stir" not in table.text("log --all")
    assert table(f"replay {before.number + 1}")["matches"]


def test_what_needs_no_chance_is_not_asked_for_one(table, kim):
    kim.report("pay Vane world 1sp", stir=ON_REQUEST)
    assert latest(kim).header.stir is None
    with pytest.raises(Refused):
        kim.report("pay Vane world 100gp", stir=ON_REQUEST)
    with pytest.raises(BadInput, match="is not a roll"):
        kim.report("roll twenty", stir=ON_REQUEST)
    table("house set players.chance table")
    assert kim.report("roll d6 --dice 4", stir=ON_REQUEST).data["total"] == 4
    assert latest(kim).header.stir is None


def test_the_gm_has_none(table):
    table.report("roll d6", stir=fresh(table))
    assert latest(table).header.stir is None


def test_the_dice_follow_from_the_seed_the_stir_and_the_standing_cut(table, kim):
    table("session start")
    kim("cut salt")
    stir = fresh(kim)
    # A roll that is slipped in changes nothing.
    table("roll 5d6")
    stirred, plain = kim.report("roll 2d1000", stir=stir).data["dice"], table("roll d1000")["total"]
    table("session end")
    seed = bytes.fromhex(
        next(it["value"] for _, it in latest(kim).facts("chance.published") if it["seed"] == 1)
    )

    def face(key, counter):
        return int.from_bytes(hmac.digest(key, b"%d:salt" % counter, "sha256")) % 1000 + 1

    key = hmac.digest(seed, f"stir:{stir}".encode(), "sha256")
    assert (stirred, plain) == ([face(key, 0), face(key, 1)], face(seed, 7))


def test_two_entries_of_one_command_are_not_dealt_the_same(kim):
    supply = Supply()
    supply.stir = Stir(stir := fresh(kim))
    with closing(StoredCampaign.open(kim.open.location)) as stored, stored.changing() as work:
        first, second = (work.perform(Roll("3d1000"), Call("Kim", seat=True), supply) for _ in range(2))
    assert (first.header.stir, second.header.stir) == (stir, f"{stir}:1")
    assert first.outcome != second.outcome


def test_a_stir_serves_once_even_if_its_roll_is_undone(table, kim):
    kim.report("roll d20", stir=(stir := fresh(kim)))
    number = latest(kim).number
    kim.refused("undo", "G11")
    table(f"undo {number}")
    with pytest.raises(BadInput, match=f"recorded already, as entry {number}"):
        kim.report("roll d20", stir=stir)


@pytest.mark.parametrize("stir", ["a" * 32, f"99:{'a' * 32}", f"2:{'a' * 32}:1", f"02:{'a' * 32}", "2:é"])
def test_an_unreadable_stir_is_refused(kim, stir):
    with pytest.raises(BadInput, match="unreadable"):
        kim.report("roll d20", stir=stir)


def test_a_refusal_after_the_deal_is_no_second_try(kim):
    first = fresh(kim)
    with (
        mock.patch("commands.service.open_campaign.check_still", side_effect=MovedOn(1)),
        pytest.raises(MovedOn),
    ):
        kim.report("roll d20", stir=first, after=1)
    kim.report("roll d20", stir=fresh(kim, "b"))
    assert latest(kim).header.stir == first
    kim.report("roll d20", stir=(third := fresh(kim, "c")))
    assert latest(kim).header.stir == third


def test_a_stale_tap_is_refused_before_any_stir_is_sent(table, kim):
    seen = kim.open.head().number
    table("deck draw main")
    with pytest.raises(MovedOn):
        kim.report("do scry Vane", stir=ON_REQUEST, after=seen)


def test_a_total_that_might_be_too_large_tells_nothing_of_the_next_roll(table, kim):
    for _ in range(10):
        assert "could be larger" in kim.not_understood(f"roll d20*{2**53 // 19}")
        table("roll d20")


def test_a_whatif_plays_a_stirred_roll_with_its_own_dice(table, kim):
    total = kim.report("roll d1000", stir=fresh(kim)).data["total"]
    assert f"{total + 1}" in table.text(f"whatif {latest(kim).number} 'roll d1000+1'").replace(",", "")


@pytest.mark.parametrize("copy", ["", "--gm"])
def test_all_three_verifiers_work_a_stirred_entry_out_again(table, kim, terminal, copy):
    table("session start", "roll 3d6", "cut salt")
    numbers = []
    for command in DEALING:
        kim.report(command, stir=fresh(kim))
        numbers.append(latest(kim).number)
    table("deck shuffle main --all", "session end", f"export journal true.jsonl {copy}")
    assert terminal("verify true.jsonl --deep")["ok"] and standalone("true.jsonl")[0]
    changes = [{"stir": f"1:{'b' * 32}"}, {"stir": None}, {"stir": ""}, {"stir": 7}, {"seat": False}]
    for number, change in [
        *((numbers[0], each) for each in changes),
        *((it, changes[0]) for it in numbers[1:]),
    ]:
        lines = forgery.read("true.jsonl")
        forgery.edit_header(lines, number, lambda _, change=change: change)
        forgery.write("forged.jsonl", forgery.rechain(lines))
        holds, why = standalone("forged.jsonl")
        result = terminal.run("verify forged.jsonl")
        assert not holds and result.code, change
        assert f"ntry {number}" in why and f"ntry {number}" in result.out + result.err, change
