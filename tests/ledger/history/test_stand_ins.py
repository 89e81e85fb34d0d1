"""In the players' copy, a secret excuses only what it decides."""

import json
from pathlib import Path

import pytest

from tests.support import forgery

ADA, BO = "pc:2", "pc:3"
CASE = "horror open Tannery --horror 'Werewolf=The Moon' --theme swords"
THROW = "--cards '4 of Swords, 6 of Swords'"


@pytest.fixture
def played(campaign):
    campaign("pc add Ada --purse 100gp --skill orator=2", "pc add Bo")
    return campaign


def journal(campaign):
    campaign("export journal copy.jsonl --replace")
    return forgery.read("copy.jsonl")


def deep(campaign, lines):
    forgery.write("copy.jsonl", forgery.rechain(lines))
    assert campaign("verify copy.jsonl")["ok"], "Only --deep should be able to tell."
    return json.loads(campaign.run("verify copy.jsonl --deep --json").out)


def why_last_is_excused(campaign):
    lines = journal(campaign)
    found = deep(campaign, lines)
    assert found["ok"], found
    return {each["entry"]: each["why"] for each in found["excused"]}.get(len(lines) - 1)


def make_up_a_secret(lines):
    forgery.edit_header(lines, len(lines) - 1, lambda it: {"secrets": [*it.get("secrets", ()), "ab" * 32]})


def test_a_made_up_secret_is_itself_a_fault(played):
    played("note hello")
    lines = journal(played)
    make_up_a_secret(lines)
    assert deep(played, lines)["problem"].endswith('its "secrets" comes out differently.')


def test_a_made_up_secret_does_not_let_one_opal_arrive_as_a_hundred(played):
    entry = played("item add Opal --to Ada")["entry"]
    lines = journal(played)
    forgery.edit(lines, "item.came", lambda _: {"count": 100})
    lines[entry]["events"][0]["data"] = lines[entry]["events"][0]["data"].replace(
        '"count":1,', '"count":100,'
    )
    forgery.edit_header(lines, entry, lambda it: {"args": it["args"] | {"count": 1}})
    make_up_a_secret(lines)
    assert deep(played, lines)["bad_entry"] == entry


@pytest.mark.parametrize("made_up", [False, True])
@pytest.mark.parametrize(
    ("commands", "why"),
    [
        (["note hello"], None),
        (["note hush --secret"], ["words"]),
        (["npc add Spy --secret"], ["words"]),
        (["roll d20"], ["seed"]),
        (["session start", "session end"], ["new_seed"]),
        (["deck new main", "deck draw main --face-down --cards 5H"], ["card"]),
        (["deck new main", "deck draw main 2 --face-down", "deck draw main"], ["card", "seed"]),
        ([CASE], ["words"]),
    ],
)
def test_no_secret_lets_an_entry_move_money(played, commands, why, made_up):
    entry = played(*commands)["entry"]
    assert why_last_is_excused(played) == why
    lines = journal(played)
    forgery.add_payment(lines, entry, ADA, BO, 5000)
    if made_up:
        make_up_a_secret(lines)
    assert deep(played, lines)["bad_entry"] == entry


def test_the_excused_entries_are_named_with_their_reasons(played):
    played("roll d6", "roll d6", "note open", "roll d6", "note hush --secret")
    journal(played)
    said = played.text("verify copy.jsonl --deep")
    assert "Cards or dice from a seed that is not published: entries 4-5 and 7." in said
    assert "A secret, or a part of one, that is not revealed: entries 1 and 8." in said
    assert played("verify --deep")["excused"] == []


def test_a_published_seed_excuses_nothing(played):
    played("session start", "roll d6", "session end")
    assert [each["entry"] for each in deep(played, journal(played))["excused"]] == [1, 6]


def test_no_card_could_be_face_down_where_every_other_is_in_sight(played):
    played("deck new few --kind custom", "deck add few Sun", "deck add few Moon")
    played("deck draw few --face-down --cards Sun", "deck draw few --cards Moon")
    assert why_last_is_excused(played) == ["card"]


def test_a_case_may_lack_a_horror_only_by_an_overrule(played):
    played("horror open Fog --person 'Ann=The Moon' --theme swords --overrule 'no horror yet'")
    assert why_last_is_excused(played) == ["words"]


@pytest.mark.parametrize("thrower", ["Wolf", "Rat"])
def test_a_private_trigger_may_or_may_not_be_for_the_foe_who_throws(played, thrower):
    played(CASE, "npc add Wolf", "npc add Rat", "horror trigger '4 of Swords' howl --private --foe Wolf")
    assert len(played(f"horror throw {thrower} 2 {THROW}")["triggers"]) == (thrower == "Wolf")
    assert why_last_is_excused(played) == ["words"]


@pytest.mark.parametrize(
    ("hidden", "answer"),
    [
        ("2S 3S 4S 5S 6S 7S 8S", "faction play 2S"),
        ("2C 3S 4S 5S 6S 7S 8S", "faction play 3S --overrule 'it was agreed'"),
        ("KS 2C 9C QC 6D 7D 8H", "faction auto"),
        ("KS AS QS JS KD QD KH", "faction auto"),
    ],
)
def test_the_gms_side_may_play_whatever_some_hand_would_allow(played, hidden, answer):
    played("faction new Rats --coffers 30gp", "faction garrison Ada")
    played(f"faction turn --dice '3 4' --cards '5C 2H 3H 4H 5H 6H 7H | {hidden}'")
    played("faction play 5C", answer)
    assert why_last_is_excused(played) == ["card"]


def test_a_files_move_may_pass_cards_by_name_that_stay_face_down(played):
    Path("swap.toml").write_text(
        """name = "swap"
        moves.swap = { about = "Pass two.", steps = [{ do = "deck pass main 'QS 5H' --from Ada --to Bo" }] }
        """
    )
    played("deck new main", "deck draw main 3 --to Ada --face-down --cards '5H 9D QS'")
    played("rules add swap.toml", "do swap")
    assert why_last_is_excused(played) == ["card"]
