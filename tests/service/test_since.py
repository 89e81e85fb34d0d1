from pathlib import Path

import pytest


@pytest.fixture
def kim(table):
    table("pc add Vane --player Kim --purse 9gp", "pc add Mira --player Sam --purse 9gp", "npc add Widow")
    kim = table.seat("Kim")
    catch_up(kim)
    return kim


def catch_up(seat):
    return seat(f"since --read {seat('since')['entry']}")


def test_it_tells_what_happened_and_what_waits_until_it_is_read(table, kim):
    table(
        "session start --title Fog", "pay Widow Vane 2gp", "pay Mira Widow 1gp", "pay Mira Widow 5gp", "undo"
    )
    table(
        "debt add Vane Widow 3gp --due +4", "debt add Vane Widow 4gp --due +40", "day next 2", "session end"
    )
    table("npc add Wraith --secret")
    kim("pay Vane Mira 1sp")
    for found in (kim("since"), kim("since"), table("since --as Kim")):
        assert found["overview"] == [
            "2 days went by. It is now day 3.",
            "Game session 1, Fog, was played.",
            "Vane is 1gp 9sp up, and has 10gp 9sp.",
        ]
        assert (found["yours"][0], len(found["yours"])) == ("Widow pays Vane 2gp.", 3)
        assert found["others"] == ["Mira pays Widow 1gp."]
        assert found["waiting"] == ["Vane owes Widow 3gp. Due on day 5, in 2 days."]
    after = catch_up(kim)
    assert (after["yours"], after["overview"], len(after["waiting"])) == ([], [], 1)
    assert "Nothing has happened." in kim.text("since --read 1")
    assert table.seat("Sam")("since")["yours"]


def test_an_imports_bookkeeping_is_no_news(campaign):
    Path("vault").mkdir()
    Path("vault/Dusk.md").write_text("The bell rang.")
    campaign("pc add Vane --player Kim", "import notes vault --public")
    assert campaign("since --as Kim")["others"][-1] == "Note: Dusk: The bell rang."


def test_a_players_answers_are_theirs_alone(table, kim):
    paid = table("pay Vane Widow 1gp")["entry"]
    kim(
        "request add 'pay world Vane 5gp --for pearls'",
        "request add pay world Vane 1gp",
        f"dispute open {paid} never",
    )
    table("request decline 1 greedy", "dispute rule 1 'you did' --uphold")
    found = kim("since")
    assert [all(word in each for word in ("pearls", "Declined", "greedy")) for each in found["answers"]] == [
        True
    ]
    assert found["rulings"] == [f'Entry {paid} is upheld. You said: "never" The GM said: "you did"']
    assert found["waiting"] == ["The GM has yet to answer 1 request of yours."]
    told = table.seat("Sam").text("since")
    assert not any(word in told for word in ("pearls", "greedy", "Your requests", "Your disputes"))
    assert catch_up(kim)["answers"] == []


def test_a_move_in_a_game_waits_for_its_player(table, kim):
    table(
        "place add Quay --day-rate 1sp",
        "pc set Vane --skill orator=1",
        "persuade start Vane Widow --cards '9H | 2S'",
    )
    assert kim("since")["waiting"][0].startswith("Your move")
    assert table.seat("Sam")("since")["waiting"] == []


def test_a_long_absence_is_told_as_briefly(table, kim):
    evening = ["session start", f"note '{'rain ' * 900}'", *["pay Widow Vane 1cp"] * 20, "session end"]
    table(*evening * 8)
    told = kim.text("since")
    assert len(told) < 4000 and "There were 5 more" in told and "latest of" in told
    assert "Vane is 1gp 6sp up" in told


def test_only_a_player_has_a_bookmark_and_only_at_an_entry(table, kim):
    assert "--as" in table.not_understood("since")
    assert "no entry 99" in kim.not_understood("since --read 99")


def test_a_whisper_is_told_to_its_player_and_a_revealed_note_once(table, kim):
    table("note pearls --to Kim", f"reveal {table('note smuggler --secret')['entry']}")
    assert [kim.text("since").count(word) for word in ("pearls", "smuggler")] == [1, 1]
    assert "pearls" not in table.seat("Sam").text("since")


def test_an_undo_of_what_they_saw_says_what_it_was(table, kim):
    kim("request add 'pay world Vane 2gp'")
    table("request grant 1")
    catch_up(kim)
    table("undo")
    (told,) = kim("since")["yours"]
    assert "is undone. It was: world pays Vane 2gp." in told


def test_a_move_that_can_be_made_at_any_time_is_not_waiting(table, kim):
    table("rules add blackjack")
    assert kim("moves")["moves"] and kim("since")["waiting"] == []


def test_an_undone_grant_stays_among_the_answers_however_much_follows(table, kim):
    kim("request add 'pay world Vane 2gp'")
    assert kim("since")["answers"] == []
    table("request grant 1")
    catch_up(kim)
    undo = table("undo")["entry"]
    table(*["pay world Vane 1sp"] * 7)
    (told,) = kim("since")["answers"]
    assert told.endswith(f"Its grant was undone in entry {undo}, so it is open again.")
    assert catch_up(kim)["answers"] == []


def test_what_is_due_from_their_party_waits_for_them(table, kim):
    table("debt add 'The party' Widow 4gp --due +2", "thread add Oath --about 'The party' --due +3")
    assert kim("since")["waiting"] == [
        "The party owes Widow 4gp. Due on day 3, in 2 days.",
        "Oath. Due on day 4, in 3 days.",
    ]
