"""G16: whatever the GM prepares can be secret."""

import hmac
import json
from pathlib import Path

import pytest

from commands.service.actors import Actor
from commands.service.catalogue import all_commands
from commands.service.declaring import Kind
from commands.service.host import Request
from commands.service.parameters import REQUIRED
from ledger.errors import BadInput, Refused, Unusable
from tests.support import forgery
from tests.support.terminal import Terminal
from tests.support.verifiers import standalone

# How each kind is prepared, and the read that then shows it.
KINDS = {
    "npc add Nightjar --secret --purse 1gp": "npc list",
    "place add Nightjar --secret --day-rate 1sp": "place list",
    "item add Nightjar --secret --value 1gp": "item list",
    "thread add Nightjar --secret --due +3": "thread list",
    "clock new Nightjar --secret": "clock list",
    "roll d20 --for Nightjar --secret": "log",
    "note Nightjar --secret --about world": "log",
}


@pytest.mark.parametrize(("prepare", "read"), KINDS.items())
def test_only_the_gm_sees_it_until_it_is_revealed_and_the_players_copy_verifies(
    table, campaign, prepare, read
):
    assert table(prepare) == {"entry": 2, "secret": True}
    for command in (read, "log", "report search Nightjar", "show 2", "replay 2", "sql 'select * from steps'"):
        assert "Nightjar" not in str(table(command)).replace("Search for Nightjar", ""), command
        assert "Nightjar" in table.text(f"{command} --gm").replace("Search for Nightjar", ""), command
    campaign("export journal before.jsonl", "verify before.jsonl --deep", "chronicle open.html")
    campaign("chronicle gm.html --gm")
    assert "Nightjar" not in Path("before.jsonl").read_text() + Path("open.html").read_text()
    assert "Nightjar" in Path("gm.html").read_text()
    table("day next 5")
    assert table("reveal 2")["revealed"] == [2]
    assert "Nightjar" in table.text(read)
    assert "Nightjar" not in table.text(f"{read} --at 3") and "Nightjar" in table.text(f"{read} --at 3 --gm")
    assert table("reveal --gm") == {"unrevealed": []}
    campaign("export journal after.jsonl", "verify after.jsonl --deep")
    assert standalone("before.jsonl")[0] and standalone("after.jsonl")[0]
    table.refused("undo 4", "G6")
    table.refused("undo 2", "G6")
    table.not_understood("reveal 2")


def test_every_read_works_with_the_secrets_in_view(table):
    table(
        "pc add Vane", "session start", *(each.replace("Nightjar", f"N{at}") for at, each in enumerate(KINDS))
    )
    for name, command in all_commands():
        if command.kind is Kind.READ and all(each.default is not REQUIRED for each in command.parameters):
            try:
                table.open.view(Actor("gm", secrets=True), Request(name, {}))
            except (BadInput, Refused) as error:
                assert not isinstance(error, Unusable), name
    assert table("npc show N0 --gm")["unrevealed"][0]["entry"] == 4
    assert table("item show N2 --gm")["name"] == "N2"


def test_the_log_finds_a_secret_entry_by_its_kind_or_subject_only_for_the_gm(table):
    table("pc add Vane", "npc add Nightjar --secret", "note cursed --secret --about Vane")

    def found(command):
        return [each["entry"] for each in table(command)["entries"]]

    assert found("log --character Vane") == [2]
    assert found("log --character Vane --gm") == [2, 4]
    assert found("log --character Nightjar --gm") == [3]
    assert found("log --kind secret") == [3, 4]
    assert found("log --kind npc") == [2]
    assert found("log --kind npc --gm") == [2, 3]


def test_a_change_to_a_secret_thing_is_secret_and_is_revealed_with_it(table):
    table("clock new Poisoning --secret", "clock new Other --secret")
    table.not_understood("clock tick Poisoning")
    ticked = table("clock tick Poisoning 2 --gm")
    assert (ticked["filled"], ticked["secret"]) == (2, True)
    table("clock tick Other --gm", "clock rename Poisoning Venom --gm")
    assert table("clock list") == {"clocks": []}
    assert "entry 2" in table.refused("reveal 4 --gm", "G16")
    assert table("reveal 2")["revealed"] == [2, 4, 6]
    assert [(each["name"], each["filled"]) for each in table("clock list")["clocks"]] == [("Venom", 2)]


def test_a_secret_about_a_secret_stays_secret_when_the_first_is_revealed(table):
    table("npc add Nightjar --secret", "note traitor --secret --about Nightjar --gm")
    table("item add Dagger --to Nightjar --secret --gm")
    assert "entry 2" not in table.refused("reveal 3", "G16")
    assert table("reveal 2")["revealed"] == [2]
    assert "traitor" not in table.text("log") and table("item list")["items"] == []
    assert table("reveal 4", "item list")["items"][0]["holder"] == "Nightjar"


def test_a_change_to_two_secret_things_waits_for_both(table):
    table("npc add Nightjar --secret", "item add Dagger --secret", "item give Dagger --to Nightjar --gm")
    assert table("reveal 3")["revealed"] == [3]
    assert table("reveal 2")["revealed"] == [2, 4]


@pytest.mark.parametrize(
    "command",
    [
        "pay Vane Nightjar 1gp",
        "place enter Lair",
        "note hello --about Nightjar",
        "roll d6 --by Nightjar",
        "item sell Dagger --to world --price 1gp",
        "item buy Dagger --by Vane --price 1gp",
        "item add Rope --to Lair",
        "thread add hello --about Lair",
        "debt add Vane Nightjar 1gp",
    ],
)
def test_using_a_secret_thing_in_the_open_is_refused_until_it_is_revealed(table, command):
    table("pc add Vane --purse 5gp", "npc add Nightjar --secret", "place add Lair --secret")
    table("item add Dagger --to Vane --secret")
    assert "campaign reveal" in table.refused(f"{command} --gm --overrule please", "G16")
    assert not table("reveal 3", "reveal 4", "reveal 5", f"{command} --gm").get("secret")


def test_a_public_change_is_the_same_with_the_secrets_in_view(table):
    table("pc add Vane", "pc add Mira", "item add Curse --to Vane --secret")
    assert table("roll 2d6 --dice '3 4' --gm")["total"] == 7
    assert "secret" not in table("pc retire Vane --heir Mira --gm")
    assert "Curse" not in table.text("log")


def test_play_does_not_start_in_a_secret_place(table):
    assert table("place add Lair --secret", "status --gm")["place"] is None
    assert table("place add Quay", "reveal 2", "status")["place"] == "Quay"


def test_a_secret_whose_name_is_taken_gains_its_entrys_number(table):
    table("npc add Nightjar --secret", "npc set Nightjar --skill ascetic=2 --gm", "npc add Nightjar")
    assert table("npc show 'Nightjar (2)' --gm")["skills"] == {"ascetic": 2}
    table("reveal 2")
    assert table("npc show 'Nightjar (2)'")["skills"] == {"ascetic": 2}
    assert table("npc show Nightjar")["skills"] == {}


def test_a_secret_item_is_not_merged_into_a_later_one_of_its_name(table):
    table("item add Key --secret", "item set Key --note cursed --gm", "item add Key", "reveal 2")
    assert sorted(each["name"] for each in table("item list")["items"]) == ["Key", "Key (2)"]
    assert table("item show 'Key (2)'")["note"] == "cursed"


def test_a_secret_thread_keeps_its_number_and_falls_due_for_the_gm_alone(table):
    table("thread add ransom --due day:3 --secret", "thread add bell --due day:5 --secret")
    assert [table(f"thread add {text}")["id"] for text in "ab"] == [1, 4]
    passed = table("day next 2 --gm")
    assert passed["due"] == [] and passed["secretly"] == ['Day 3: thread 2, "ransom", falls due.']
    assert "bell" not in table.text("day next 2") + table.text("log") + table.text("status")
    assert [each["day"] for each in table("status --gm")["due"]] == [3, 5]
    assert table("thread close ransom --gm")["secret"]
    assert table("reveal 2")["revealed"] == [2, 8]
    assert [each["id"] for each in table("reveal 3", "thread list")["threads"]] == [1, 3, 4]


def test_a_secret_roll_follows_from_a_seed_that_was_fixed_before_the_cut(table, campaign):
    table("npc add Nightjar --secret", "cut salt")
    rolled = table("roll 3d20 --secret --gm")["dice"]
    assert table("cut pepper", "reveal 4")["dice"] == rolled
    with campaign.view() as view:
        ((_, reserved),), ((_, opened),) = (
            view.entry(2).facts("chance.reserved"),
            view.entry(6).facts("prep.seed_opened"),
        )
    assert opened["secret"] == reserved["secret"]
    blocks = (hmac.digest(bytes.fromhex(opened["value"]), f"{at}:salt".encode(), "sha256") for at in range(3))
    assert rolled == [int.from_bytes(block) % 20 + 1 for block in blocks]


def test_a_secret_roll_that_is_never_revealed_holds_up_no_proof(table, campaign):
    table("session start", "roll d20 --secret", "roll 2d6", "session end")
    assert "2 recomputed from published seeds, 0 waiting" in campaign.text("verify")


def test_an_undone_secret_roll_does_not_come_up_again(table):
    first = table("roll 9d20 --secret --gm")["dice"]
    assert table("undo --gm", "roll 9d20 --secret --gm")["dice"] != first


def test_a_fork_does_not_share_the_seed_of_the_next_secret_roll(campaign):
    campaign("npc add Nightjar --secret", "fork other.campaign")
    other = Terminal(Path("other.campaign"))
    assert other("roll 9d20 --secret --gm")["dice"] != campaign("roll 9d20 --secret --gm")["dice"]
    other("reveal 2", "reveal 4", "verify --deep")


def test_the_tables_dice_can_be_kept_secret(table, campaign):
    table.refused("roll d6 --secret --dice 7", "G5")
    table.not_understood("roll d6 --secret --dice '1 2'")
    assert table("roll 2d6+1 --secret --dice '3 4'", "reveal 2")["total"] == 8
    assert "2 from the table" in campaign.text("verify")


@pytest.mark.parametrize(
    ("topic", "change"),
    [
        ("chance.rolled", lambda data: {"faces": [data["faces"][0] % 20 + 1]}),
        ("prep.kept", lambda data: {"cut": "other"}),
        ("chance.reserved", lambda data: {"secret": "0" * 64}),
        ("prep.kept", lambda data: {"secret": "0" * 64}),
    ],
)
def test_both_verifiers_catch_a_forged_secret_roll(campaign, topic, change):
    campaign("roll d20 --secret", "npc add Nightjar --secret", "reveal 2", "export journal copy.jsonl")
    lines = forgery.read("copy.jsonl")
    forgery.edit(lines, topic, change)
    # The steps are made to agree with the dice.
    (face,) = next(json.loads(e["data"]) for e in lines[-1]["events"] if e["topic"] == "chance.rolled")[
        "faces"
    ]
    header = json.loads(lines[-1]["events"][0]["data"])
    header["steps"][1]["values"].update(total=face, faces=[face])
    lines[-1]["events"][0]["data"] = json.dumps(header)
    forgery.write("copy.jsonl", forgery.rechain(lines))
    assert campaign.run("verify copy.jsonl").code != 0
    assert not standalone("copy.jsonl")[0]


def test_undo_takes_a_secret_back(table):
    table("clock new Poisoning --secret", "clock tick Poisoning --gm")
    assert "entry 3" in table.refused("undo 2 --gm", "G6")
    assert table("undo 3 --gm", "clock list --gm")["clocks"][0]["filled"] == 0
    assert table("undo 2 --gm", "clock list --gm")["clocks"] == []
    table.not_understood("reveal 2")


def test_undoing_what_a_secret_rests_on_is_refused_only_with_the_secrets_in_view(table):
    table("place add Quay", "item add Dagger --to Quay --secret")
    table.refused("undo 2 --gm", "G6")
    (stuck,) = table("undo 2", "reveal --gm")["unrevealed"]
    assert stuck["problem"] and "Dagger" in stuck["text"] and "Quay" in stuck["text"]
    assert "no longer holds" in table.refused("reveal 3 --gm", "G16")
    assert table("undo 3 --gm", "reveal --gm")["unrevealed"] == []


def test_a_player_can_keep_no_secret(table):
    table("pc add Vane --player Kim")
    for command in ("roll d6 --by Vane --secret", "reveal 2"):
        table.seat("Kim").refused(command, "G11")


def test_a_command_file_can_prepare_change_and_reveal(campaign):
    Path("prep.txt").write_text(
        "clock new Doom --secret\nclock tick Doom 2 --gm\nreveal 2\nclock tick Doom\n"
    )
    assert campaign("run prep.txt", "clock list")["clocks"][0]["filled"] == 3


def test_a_dry_run_of_a_reveal_shows_nothing_of_it(campaign):
    campaign("npc add Nightjar --secret")
    for text in ("reveal 2\n", "reveal 2\npay world Nightjug 1gp\n"):
        Path("prep.txt").write_text(text)
        assert "Nightjar" not in "".join(campaign.run("run prep.txt --dry-run")[1:])


def test_a_what_if_has_the_secrets_of_its_day_only_for_the_gm(table):
    table("clock new Poisoning --secret", "day next")
    assert "2 of 6" in str(table("whatif 3 'clock tick Poisoning 2' --gm"))
    assert "Poisoning" not in table.not_understood("whatif 3 'reveal 2'")
    table.not_understood("whatif 3 'roll d20 --secret' --gm")


def test_a_note_can_be_about_any_named_thing(table):
    table(
        "place add Quay", "item add Ring", "clock new Doom", "note odd --about Quay --about Ring --about Doom"
    )
    assert "Note on Quay, Ring and Doom: odd" in table.text("log")


def test_secrets_are_kept_and_revealed_on_a_server(served):
    served("clock new Doom --secret", "clock tick Doom 2 --gm", "roll d6 --secret", "reveal 2", "reveal 4")
    assert served("verify --deep", "clock list")["clocks"][0]["filled"] == 2
