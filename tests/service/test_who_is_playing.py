"""G7: what names no party is for the one that is playing. G11: how far a player's undo reaches."""

import pytest


@pytest.fixture
def parted(table):
    table("pc add Vane --player Kim --purse 100gp", "pc add Mira --player Ann --purse 5gp", "party add Shore")
    table("pc add Pip --party Shore --player Lee", "counter new xp", "counter new fame --of party")
    return table


def test_awards_splits_finds_and_notes_go_to_the_party_that_is_playing(parted):
    parted("session start --party Shore", "counter add xp 300", "counter add fame 2", "split world 7gp")
    parted("item add Opal", "note Landfall")
    assert parted("counter show xp")["values"] == {"Vane": 0, "Mira": 0, "Pip": 300}
    assert parted("counter show fame")["values"] == {"The party": 0, "Shore": 2}
    assert parted("balance Pip")["balances"] == {"Pip": 700}
    assert parted("item list")["items"][0]["holder"] == "Shore"
    assert (parted("show last")["party"], parted("status")["session"]) == ("Shore", 1)
    assert "Landfall" in parted.text("report recap")


def test_an_acting_pc_and_a_player_keep_their_own_party(parted):
    parted("session start --party Shore", "split Vane 10gp")
    assert parted("balance Mira")["balances"] == {"Mira": 1000}
    parted.seat("Kim")("note Meanwhile")
    assert parted("show last")["party"] == "The party"


def test_a_late_award_is_for_the_party_whose_session_it_was(parted):
    parted("session start --party Shore", "session end", "counter add xp 5 --happened session:1")
    assert parted("counter show xp")["values"]["Pip"] == 5


@pytest.mark.parametrize(
    "command",
    [
        "counter add xp 1",
        "counter add fame 1",
        "split world 2gp",
        "item add Opal",
        "effect apply gain 1 item Rope",
    ],
)
def test_with_two_sessions_under_way_it_must_say_whose(parted, command):
    parted("session start --party Shore", "session start")
    assert "--party" in parted.refused(command, "G7")
    parted(f"{command} --party Shore")


@pytest.mark.parametrize(
    ("payee", "since", "reason"),
    [
        ("Mira", ["day next"], "another day"),
        ("Mira", ["session start"], "game session"),
        ("Mira", ["session start", "session end"], "game session"),
        ("Mira", ["item give Sword --to Vane"], "Mira, who has acted"),
        ("Mira", ["roll d6 --as Ann"], "Mira, who has acted"),
        ("world", ["item add Shield --to Vane"], "world, who has acted"),
    ],
)
def test_a_player_cannot_undo_once_play_has_moved_on(parted, payee, since, reason):
    parted("item add Sword --to Mira", f"pay Vane {payee} 50gp --as Kim", *since)
    assert reason in parted.refused("undo --as Kim", "G11")


def test_what_others_do_elsewhere_leaves_a_player_their_undo(parted):
    parted("pay Vane Mira 50gp --as Kim", "roll d6 --as Lee", "counter add xp 5", "pay Mira Pip 1gp", "undo")
    parted("undo --as Kim")
    assert parted("balance Vane")["balances"] == {"Vane": 10000}


def test_a_late_award_or_split_goes_to_those_who_were_at_that_game_session(parted):
    parted("session start --absent Mira", "session end", "pc add Newcomer")
    assert parted("counter add xp 300 --happened session:1")["values"] == {"Vane": 300}
    assert parted("split world 6gp --happened session:1")["share"] == 600


def test_a_recap_gives_a_purse_as_the_session_ended_whatever_another_party_paid_into_it(parted):
    parted("session start", "session start --party Shore", "pay Mira world 1gp")
    parted("pay world Mira 3gp --party Shore", "session end --party 'The party'", "pay world Mira 9gp")
    assert parted("report recap 1")["purses"] == [{"name": "Mira", "change": -100, "balance": 700}]


def test_a_late_split_knows_who_was_at_a_session_from_earlier_in_its_file(parted, campaign, tmp_path):
    lines = "session start --absent Vane\nsession end\nsplit world 6gp --happened session:1\n"
    (tmp_path / "evening.txt").write_text(lines, "utf-8")
    campaign("run evening.txt")
    assert parted("balance Vane Mira")["balances"] == {"Vane": 10000, "Mira": 1100}


@pytest.mark.parametrize("command", ["note Oath", "thread add Oath"])
def test_with_two_sessions_under_way_words_about_a_pc_go_to_theirs(parted, command):
    parted("session start", "session start --party Shore", f"{command} --about Pip")
    assert [
        "Oath" in parted.text(f"report recap {number}").partition("Still open")[0] for number in (1, 2)
    ] == [False, True]


def test_a_pcs_wages_are_their_partys_whoever_let_the_days_pass(parted):
    parted("schedule add world Pip 2gp --every 7", "day next 14")
    assert parted("report statement Pip --party Shore")["closing"] == 400
    assert parted("report spending Pip --party Shore")["income"] == 400
    assert parted("report spending Pip --party 'The party'")["income"] == 0
