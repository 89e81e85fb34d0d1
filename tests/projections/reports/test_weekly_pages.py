"""The recap as a story, the page before a game, and the tables of counters, attendance and fields."""

import shlex

import pytest


@pytest.fixture
def party(table):
    table(
        "pc add Vane --purse 10gp --field class=Rogue --player Kim",
        "pc add Mira",
        "pc add Oto",
        "npc add Widow",
    )
    table("counter new xp", "counter new hp --start 9 --max 9 --reset rest")
    return table


def texts(found, key):
    return [each["text"] for each in found[key]]


def test_a_recap_tells_who_came_what_happened_what_was_gained_and_what_is_open(party):
    party("session start --title 'The bell' --absent Mira --absent Oto", "note 'They dive at dawn'")
    party(
        "roll d6 --dice 2", "roll d20 --by Vane --for diving --dice 17", "counter spend hp 3 Vane --for cold"
    )
    party("item add Bell --to Vane", "counter add xp 50", "session arrive Mira", "item give Bell --to Mira")
    party(
        "pay Vane world 2gp --for rope",
        "counter add xp 10",
        "counter reset rest",
        "pc set Vane --field age=9",
    )
    party("thread add 'Who rang it?'", "npc add Nightjar --secret", "debt add Vane Widow 3gp --due day:4")
    assert party.text("report recap").splitlines() == [
        "Game session 1: The bell (day 1)",
        "With Vane and Mira. Mira came late. Oto could not come.",
        "",
        "What happened",
        "- They dive at dawn.",
        "- Vane rolls 17 for diving.",
        "- Vane loses 3 hp (cold).",
        "- Vane gets Bell.",
        "- Vane gives Bell to Mira.",
        "- Vane spends 2gp on rope.",
        "- A new thread: Who rang it?",
        "- Vane now owes Widow 3gp.",
        "",
        "Gained and lost",
        "- Vane: gained 60 xp; lost 2gp (purse now 8gp)",
        "- Mira: gained 10 xp, Bell",
        "",
        "Still open",
        "- Who rang it?",
        "- Vane owes Widow 3gp. Due on day 4, in 3 days.",
    ]
    assert "Nightjar" in party.text("report recap --gm")


def test_a_sealed_recap_keeps_its_story_and_what_was_open_and_the_next_tells_the_undo(party):
    party("session start", "thread add Riddle")
    gift = party("item add Bell --to Vane")["entry"]
    party("session end")
    sealed = party("report recap 1")
    party("session start", "thread close 1", f"undo {gift}")
    later = party("report recap 1")
    assert (texts(sealed, "gains"), texts(later, "gains")) == (["Vane: gained Bell"], [])
    assert texts(later, "open") == ["Riddle."]
    assert texts(later, "story")[-1] == "Vane gets Bell. (This was undone later.)"
    assert texts(party("report recap 2"), "gains") == []
    assert "It was: Vane gets Bell." in party.text("report recap 2")


def test_an_amendment_is_told_only_if_it_reaches_into_an_earlier_evening(party):
    paid = party("session start", "pay world Vane 5gp")["entry"]
    party(f"amend {paid} --amount 6gp")
    assert texts(party("report recap"), "story") == ["Vane gains 6gp."]
    party("session end", "session start", f"amend {paid} --amount 7gp", "amend 8 --title Fog")
    assert texts(party("report recap"), "story") == ["A correction to day 1: Vane gains 7gp."]


def test_a_recap_tells_recurring_rent_once_and_adds_up_what_is_unpaid(party):
    party("schedule add Vane Widow 5gp --every 7 --for rent", "session start", "day next 35")
    found = party("report recap")
    assert texts(found, "story") == [
        "35 days pass. Vane pays Widow 5gp for rent, 2 times. Vane cannot pay Widow 5gp for rent, and owes it, 3 times."
    ]
    assert texts(found, "open") == ["Vane owes Widow 15gp for rent."]


def test_a_recap_reads_out_a_card_that_is_drawn(party):
    party("deck new omens --kind custom", "session start", "deck add omens Storm --text 'Lose a day'")
    party("deck draw omens --to Vane")
    assert texts(party("report recap"), "story") == ["Vane draws Storm from omens. Storm reads: Lose a day."]


def test_attendance_counts_a_pc_only_while_they_are_in_the_party(party):
    party("session start --absent Oto", "session leave Mira", "session end", "pc retire Mira")
    party("session start --absent Oto", "session arrive Oto", "pc add Pip", "pc retire Vane", "session end")
    found = party("report attendance")
    assert [(row["came"], row["absent"], row["late"], row["left_early"]) for row in found["sessions"]] == [
        (["Vane", "Mira"], ["Oto"], [], ["Mira"]),
        (["Vane", "Oto", "Pip"], [], ["Oto"], []),
    ]
    assert party("report attendance --character Oto")["pcs"] == [
        {"pc": "Oto", "came": 1, "missed": 1, "last_session": 2}
    ]


def test_the_page_before_a_game_shows_secrets_only_to_the_gm(party):
    party("clock new Tide --size 6", "clock tick Tide 4", "clock new Slow --size 6", "clock tick Slow 3")
    party(
        "clock new Poison --size 2 --secret",
        "clock tick Poison --gm",
        "thread add Ambush --secret --due day:3",
    )
    party("thread add Bell --due day:40", "schedule add Vane Widow 1gp --every 7")
    party("consequence add grudge Vane Widow --days 5")
    found = party("report prep --gm")
    assert [(row["day"], row["kind"], row["times"], row["secret"]) for row in found["due"]] == [
        (3, "thread", 1, True),
        (8, "payment", 2, False),
    ]
    assert [(row["name"], row["secret"]) for row in found["clocks"]] == [("Tide", False), ("Poison", True)]
    assert len(found["unrevealed"]) == 2
    assert [row["npc"] for row in found["waiting"]] == ["Widow"]
    for reader in (party, party.seat("Kim")):
        shown = reader.text("report prep") + str(reader("report prep"))
        assert "Bell" in shown and "Poison" not in shown and "Ambush" not in shown
    assert "one moment" in party.not_understood("report prep --session 1")


def test_counters_clocks_attendance_and_fields_are_in_sql_and_csv(party):
    party(
        "session start --absent Oto",
        "counter add xp 5",
        "clock new Tide --size 4",
        "clock new Hush --size 4 --secret",
    )

    def rows(query):
        return party.text(f"sql '{query}' --csv").splitlines()[1:]

    assert rows("select holder, value from counters where max is null") == ["Vane,5", "Mira,5", "Oto,0"]
    assert rows("select * from clocks") == ["Tide,0,4,0"]
    assert rows("select pc from attendance where not came") == ["Oto"]
    assert party.text("report fields --csv").splitlines() == ["name,field,text", "Vane,class,Rogue"]


@pytest.mark.parametrize(
    "wrong",
    [
        "counter add xp 7",
        "counter spend hp 2 Vane",
        "clock tick Tide 9",
        "session leave Oto",
        "pc set Vane --field class=Bard",
    ],
)
def test_the_corrections_for_an_overturned_entry_put_things_as_they_were(party, wrong):
    def state():
        return [party(f"report {name}") for name in ("counters", "clocks", "fields", "attendance")]

    party("clock new Tide --size 4", "session start")
    before, entry = state(), party(wrong)["entry"]
    assert state() != before
    party(f"dispute open {entry} wrong")
    for effect in party("dispute rule 1 --overturn yes")["effects"]:
        party(shlex.split(effect["command"])[1:])
    assert state() == before


def test_the_log_finds_the_days_on_which_something_fell_due(party):
    party("thread add 'Find the bell' --due day:3")
    passed = [party("day next")["entry"] for _ in range(3)]
    assert [each["entry"] for each in party("log --kind due")["entries"]] == [passed[1]]


def test_a_place_or_a_thing_has_a_history_too(party):
    party("place add Chapel")
    left, taken = party("item add Bell --to Chapel")["entry"], party("item give Bell --to Vane")["entry"]
    assert [each["entry"] for each in party("report history Bell")["entries"]] == [left, taken]
    assert [each["entry"] for each in party("report history Chapel")["entries"]] == [left - 1, left, taken]
