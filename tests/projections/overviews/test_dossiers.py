import pytest

from tests.projections.test_long_campaigns import steps_taken


@pytest.fixture
def town(table):
    table(
        "place add Quay",
        "place add Crypt",
        "pc add Vane --purse 9gp --player Kim",
        "npc add Widow",
        "npc add Osk",
    )
    return table


def texts(found, key):
    return [each["text"] for each in found[key]]


@pytest.mark.parametrize(("kind", "name"), [("pc", "Vane"), ("npc", "Widow"), ("place", "Crypt")])
def test_a_dossier_gathers_things_debts_threads_and_notes_of_its_subject_alone(town, kind, name):
    for each in (name, "Osk"):
        town(f"item add '{each} bell' --to {each}", f"debt add {each} world 2gp")
        town(f"thread add '{each} riddle' --about {each}", f"note '{each} is damp' --about {each}")
    found = town(f"{kind} show {name}")
    assert [each["name"] for each in found["items"]] == [f"{name} bell"]
    assert [each["debtor"] for each in found["debts"]] == [name]
    assert texts(found, "threads") == [f"{name} riddle"]
    assert texts(found, "notes") == [f"{name} is damp"]


def test_a_secret_note_is_shown_only_to_the_gm_until_it_is_revealed(town):
    first = town("note 'a spy' --about Widow --secret")["entry"]
    second = town("note 'a poisoner' --secret --about Widow")["entry"]
    for reader in (town, town.seat("Kim")):
        assert reader("npc show Widow")["notes"] == []
        assert "spy" not in reader.text("npc show Widow") and "poisoner" not in reader.text("npc show Widow")
    assert "spy" in town.text("npc show Widow --gm") and "poisoner" in town.text("npc show Widow --gm")
    town(f"reveal {first}", f"reveal {second}")
    assert texts(town("npc show Widow"), "notes") == ["a spy", "a poisoner"]


def test_notes_are_as_they_stand_and_secret_ones_do_not_crowd_out_the_rest(town):
    kept = town("note tall --about Widow")["entry"]
    town(
        "note wrong --about Widow",
        "undo",
        *["note hush --about Widow --secret"] * 12,
        f"amend {kept} --text short",
    )
    assert texts(town("npc show Widow"), "notes") == ["short"]
    assert texts(town(f"npc show Widow --at {kept + 1}"), "notes") == ["tall", "wrong"]
    assert "There are earlier ones" in town.text("npc show Widow --gm")


def test_dealings_are_the_latest_five_with_the_players_side(town):
    town(*(f"pay Vane Widow {n}cp" for n in range(1, 8)), "undo", "pay Osk Widow 1gp", "pay Vane Osk 1gp")
    assert texts(town("npc show Widow"), "dealings") == [f"Vane pays Widow {n}cp." for n in range(2, 7)]


def test_an_npc_shows_only_the_counters_that_they_have_been_given(town):
    town("counter new luck --start 1 --max 1", "counter new hp", "counter set hp 7 Widow --max 7")
    assert town("npc show Widow")["counters"] == {"hp": 7}
    assert town("place show Quay")["counters"] == {}


def test_a_dossier_takes_no_more_work_as_the_entries_pile_up(campaign, monkeypatch, tmp_path):
    campaign("pc add Vane", "npc add Widow", "note old --about Widow")
    (tmp_path / "year.txt").write_text("pay Widow Vane 1gp\nnote rain --about Vane\n" * 120)
    work = []
    for years in (1, 3):
        campaign(*["run year.txt --again"] * years, "npc show Widow")
        work.append(steps_taken(campaign, "npc show Widow", monkeypatch))
    assert 0 < work[1] <= 1.25 * work[0]
    assert texts(campaign("npc show Widow"), "notes") == ["old"]


@pytest.mark.parametrize("name", ["Widow", "Crypt", "'The party'"])
def test_the_log_finds_whatever_a_note_can_be_about(town, name):
    written = town(f"note damp --about {name}", f"note dry --about {name}")["entry"]
    assert [each["entry"] for each in town(f"log --kind note --about {name}")["entries"]] == [
        written - 1,
        written,
    ]


def test_a_factions_page_is_a_dossier_too(town):
    town("faction new Guild", "item add Seal --to Guild", "note rich --about Guild", "pay Vane Guild 1gp")
    found = town("faction show Guild")
    assert [each["name"] for each in found["items"]] == ["Seal"]
    assert texts(found, "notes") == ["rich"]
    assert texts(found, "dealings")[-1] == "Vane pays Guild 1gp."
