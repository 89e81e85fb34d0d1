"""What people guess works, or the error gives the exact command. Nothing is quietly taken for something else."""

import re

import pytest

from commands.service.catalogue import all_commands
from tests.docs.transcripts import ROOT


@pytest.fixture
def party(campaign):
    campaign("pc add Vane --purse 100gp --skill orator=2", "pc add Mira", "account add Kitty --purse 500gp")
    return campaign


@pytest.mark.parametrize(
    ("guess", "command"),
    [
        ("pc new Oto", "pc add Oto"),
        ("npc create 'Old Tom'", 'npc add "Old Tom"'),
        ("pc delete Mira", "pc retire Mira"),
        ("deck create omens", "deck new omens"),
        ("search rope", "report search rope"),
        ("recap", "report recap"),
        ("history", "log"),
        ("session show", "session list"),
        ("give Vane Mira 1gp", "pay Vane Mira 1gp"),
        ("roll d20 Vane", "roll d20 --by Vane"),
        ("split 100gp", "split world 100gp"),
        ("note list", "log --kind note"),
        ("pay Vane 5gp", "pay Vane world 5gp"),
        ("npc add Old Tom --skill ascetic=1", 'npc add "Old Tom" --skill ascetic=1'),
        ("counter add xp 300", "counter new xp"),
        ("clock tick Doom", "clock new Doom"),
        ("pay Vane Smith 1gp", "npc add Smith"),
    ],
)
def test_a_guess_is_answered_with_the_command(party, guess, command):
    result = party.run(guess)
    assert (result.code, f"`campaign {command}`" in result.err) == (2, True), result.err


def test_last_means_the_latest_entry(party):
    assert (
        party("show last")["entry"]
        == party("replay")["entries"][0]["entry"]
        == party("undo last")["undone"]
        == 4
    )


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("day next soon", "DAYS takes a whole number."),
        ("log -n 0", "--last must be at least 1."),
        ("pc show Vane Mira", '"Mira" is left over'),
        ("place set", "NAME is missing."),
        ("roll d6 --by Vane --by=Mira", "--by is given twice"),
        ("pay Vane Mira -5gp", "-5gp"),
        ("split 250gp 40sp", "Loot comes from world."),
    ],
)
def test_a_mistake_is_named_in_plain_words(party, command, cause):
    assert cause in party.not_understood(command)


def test_an_option_without_its_value_says_so(party):
    assert "--day needs a value." in party.run("log --day").err


def test_a_tier_can_be_raised_and_a_plus_alone_is_remarked_on(party):
    assert party("pc set Vane --skill orator+=2")["skills"] == {"orator": 4}
    assert party("pc set Vane --skill orator-=1")["skills"] == {"orator": 3}
    assert "That sets orator to 1" in party.text("pc set Vane --skill orator=+1")


def test_each_hand_that_is_named_is_dealt_to(party):
    party("deck new d", "deck draw d 2 --to Vane --to Mira --cards '2C 3C 4C 5C'")
    hands = party("deck show d")["hands"]
    assert (hands["Vane"]["cards"], hands["Mira"]["cards"]) == (["2C", "3C"], ["4C", "5C"])


@pytest.mark.parametrize(
    "gift",
    [
        "arrows to Mira --count 5",
        "--count 5 arrows Mira",
        "arrows 5 to Mira",
        "arrows Mira 5",
    ],
)
def test_an_obvious_flag_can_be_left_out(party, gift):
    party("item add '20 arrows' --to Vane", "item add '10 foot pole' --to Mira", f"item give {gift}")
    held = {(each["holder"], each["name"]): each["count"] for each in party("item list")["items"]}
    assert held == {("Vane", "arrows"): 15, ("Mira", "arrows"): 5, ("Mira", "10 foot pole"): 1}


def test_a_guessed_flag_is_answered_with_the_commands_own(party):
    assert "Did you mean --count?" in party.not_understood("item add Arrow --qty 5")
    assert "Did you mean --why?" in party.not_understood("undo --reason slip")


def test_the_guide_names_each_flag_that_can_be_left_out():
    guide = (ROOT / "docs/guide.md").read_text("utf-8")
    rows = re.findall(r"^\| `(--\w+)` \| (.*?) \|", guide, re.MULTILINE)
    assert {(flag, name) for flag, names in rows for name in re.findall("`(.*?)`", names)} == {
        (each.flags[0], name)
        for name, command in all_commands()
        for each in command.parameters
        if each.declared.bare
    }


def test_a_number_needs_no_flag_where_it_can_mean_only_one_thing(party):
    party("item add Arrow 20 --to Vane", "item use Arrow 3", "clock new Doom 8")
    assert party("item show Arrow")["held"] == {"Vane": 17}
    assert party("clock list")["clocks"][0]["size"] == 8
    assert party("pay world Mira 10gp", "amend last 15gp")["balances"]["Mira"] == 1500
    assert '"Doom" is left over' in party.not_understood("clock new The Doom")
    assert "left over" in party.not_understood("item add Arrow 2 3")


def test_a_counters_number_may_come_after_the_names(party):
    party("counter new hp --start 9", "counter spend hp Vane Mira 2", "counter add hp Vane 1 --for rest")
    assert [party(f"pc show {name}")["counters"] for name in ("Vane", "Mira")] == [{"hp": 8}, {"hp": 7}]


def test_one_of_several_does_not_read_as_all_of_them(party):
    party("item add '3 torches' --to Vane")
    assert "Vane uses up 1 x torches." in party.text("item use torches")
    assert "Now held: Vane 1, Mira 1." in party.text("item give torches Mira")


def test_part_of_a_debt_can_follow_its_number(party):
    party("debt add Vane Mira 9gp", "debt pay 1 5gp")
    assert party("debt list")["debts"][0]["amount"] == 400


def test_an_amount_in_two_words_is_one_amount(party):
    assert party("split Kitty 20gp 4sp")["share"] == 1020
    assert party("split Kitty 20gp 4sp Mira")["share"] == 2040


def test_a_negative_number_is_no_option(party):
    assert party("day label 30 December -1")["date"]["year"] == -1
    assert party("note -5 and falling", "show last")["text"] == "Note: -5 and falling"


def test_the_first_screen_is_short_and_leads_to_the_rest(terminal):
    first = terminal.text("help")
    assert first == terminal.text("--help")
    assert len(first.splitlines()) <= 45
    assert "horror" not in first
    assert "horror" in terminal.text("help games") and "horror" in terminal.text("help all")
    assert "--json" in terminal.text("help options")
    assert terminal.text("help deck draw") == terminal.text("deck draw --help")


def test_an_unknown_option_is_answered_with_the_commands_own(party):
    said = party.not_understood("item buy Hook --to Vane --for 2gp")
    assert "--by" in said and "--price" in said and "--author" not in said
    assert "Did you mean --json?" in party.run("seal --jsno").err
