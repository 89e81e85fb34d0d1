"""`import notes`: what it must not give away, overwrite or misplace."""

from pathlib import Path

import pytest

from tests.commands.importing.test_notes import PUBLISHED, brought, in_the_open, notes_on, write  # noqa: F401
from tests.support.questions import asked


@pytest.fixture
def seen(in_the_open):  # noqa: F811
    return in_the_open


@pytest.mark.parametrize("start", ["---\n", "---\npublish: true\n"])
def test_an_alias_ties_a_note_to_someone_only_for_the_gm(table, seen, start):
    table("npc add Mayor", "npc add Zorn")
    files = {
        "Mayor.md": start + "aliases: [The Masked Killer]\n---\nFat.",
        "Clerk.md": start + "aliases: [Zorn]\n---\nThin.",
        "Recap.md": PUBLISHED
        + "We chased [[The Masked Killer]] and [[Clerk]]. [[Mayor|the masked killer]] fled.",
    }
    brought(table, files)
    assert "chased" not in table.text("npc show Mayor") and notes_on(table, "Zorn") == []
    assert "mayor|" not in seen() and "zorn|" not in seen()
    assert "“The Masked Killer” is Mayor." in table.text("npc show Mayor --gm")


@pytest.mark.parametrize("how", ["revealed", "added", "answered"])
def test_shown_words_go_on_hiding_a_name_that_the_players_learn_later(table, how):
    text = PUBLISHED + "[[Zorn Vale|A stranger]] left."
    if how == "revealed":
        table("npc add 'Zorn Vale' --secret")
    files = {"a.md": text, "b.md": PUBLISHED + "[[Zorn Vale]] rows, and [[Zorn Vale|Zorn]] sings."}
    brought(table, files, "--answer 'name Zorn Vale=npc'" * (how == "answered"))
    if how != "answered":
        table("reveal 2" if how == "revealed" else "npc add 'Zorn Vale'")
    for now in (text, text + " It rained."):
        brought(table, {"a.md": now})
        assert notes_on(table, "Zorn") == ["b: Zorn Vale rows, and Zorn sings."]


@pytest.mark.parametrize("chosen", ["Vault/GM", "Vault/GM/People"])
def test_the_chosen_folder_and_those_above_it_count(table, chosen):
    write({"GM/People/a.md": "Zorn."})
    assert table(f"import notes {chosen} --public")["public"] == []


def test_a_whole_vault_of_the_gms_is_only_asked_about(table):
    write({"a.md": "Rain.", ".obsidian/app.json": "{}"}, root="private/DM notes")
    assert table("import notes 'private/DM notes' --public --answer doubtful=public")["public"] == ["a"]


DOUBTFUL = {
    "a.md": "## The secret of the well\nZorn",
    "b.md": "- **Secret weakness:** Zorn",
    "c.md": "| Who | What |\n|--|--|\n| Ask the GM first | Zorn |",
    "d.md": "Zorn #needs-prep",
    "e.md": "---\ntags: [secret-plot]\n---\nZorn",
    "Prep/f.md": "Zorn",
    "The secret war.md": "Zorn",
    "g.md": "> [!tip] For a kind DM\n> Zorn",
}


def test_a_note_that_still_speaks_of_secrets_is_a_question(table, seen):
    write(DOUBTFUL | {"plain.md": "The secret door opened, and the GM laughed."})
    (doubt,) = asked(table, "import notes Vault --public").values()
    assert "8 notes" in doubt.cause.plain
    doubts = asked(table, "import notes Vault --public --gm")
    assert len(doubts) == len(DOUBTFUL)
    assert table("import notes Vault --public --as-read")["public"] == ["plain"]
    assert brought(table, {}, "--public")["held"] == 8 and "zorn" not in seen()
    key = next(key for key, each in doubts.items() if "“The secret of the well”" in each.cause.plain)
    assert table("import notes Vault --public --answer doubtful=public")["public"] == []
    key = key.replace("doubtful", "held")
    assert key in table.text("import notes Vault --public --gm")
    assert table(f"import notes Vault --public --answer '{key}=public'")["public"] == ["a"]
    assert brought(table, {"b.md": "Tall. %% Yaga %%"}, "--public", ["publish=reveal"])["public"] == ["b"]


def test_an_answer_covers_only_the_words_that_were_asked_about(table, seen):
    text = PUBLISHED + "## The secret door\nOpen."
    brought(table, {"a.md": text}, answers=["doubtful=public"])
    assert brought(table, {"a.md": text + " Wide."})["amended"] == 1
    brought(table, {"a.md": text + "\n## Its secret purpose\nZorn"}, answers=["doubtful=keep"])
    assert "wide" in seen() and "zorn" not in seen()


@pytest.mark.parametrize("answer", ["redact", "keep"])
@pytest.mark.parametrize("now", ["%% He is the wolf. %%", "He is the %%wolf%%.", "\n**Secret:** He is the wolf."])  # fmt: skip
def test_words_that_were_public_and_are_now_marked(table, campaign, seen, now, answer):
    brought(table, {"a.md": PUBLISHED + "The mayor sells tolls. He is the wolf."})
    brought(table, {"a.md": PUBLISHED + f"The mayor sells tolls. {now}"}, answers=[f"hidden={answer}"])
    assert ("wolf" in seen()) == (answer == "keep")
    assert table("report search tolls")["matches"] and brought(table, {})["known"] == 1
    campaign("verify --deep")


@pytest.mark.parametrize("start", [PUBLISHED, ""])
@pytest.mark.parametrize(("answer", "stands"), [("ledger", "a: We chased somebody."), ("file", "a: We chased Zorn. Rain.")])  # fmt: skip
def test_a_note_that_changed_on_both_sides(table, start, answer, stands):
    table("npc add a")
    brought(table, {"a.md": start + "We chased Zorn."})
    table("amend 3 --text 'We chased somebody.' --gm")
    assert brought(table, {})["known"] == 1
    brought(table, {"a.md": start + "We chased Zorn. %% Yaga %%"})
    assert "a: We chased somebody." in notes_on(table, "a", "--gm")
    brought(table, {"a.md": start + "We chased Zorn. Rain."}, answers=[f"both={answer}"])
    assert notes_on(table, "a", "--gm") == [stands] and brought(table, {})["known"] == 1


def test_publishing_a_file_does_not_bring_back_what_was_amended_away(table, seen):
    brought(table, {"a.md": "We chased Zorn."})
    table("amend 2 --text 'We chased somebody.' --gm")
    assert brought(table, {"a.md": PUBLISHED + "We chased Zorn."})["published"] == 1
    assert "somebody" in seen() and "zorn" not in seen()


def test_a_preview_names_every_note_that_would_be_public(table):
    paths = [f"Part {each}/Tam.md" for each in range(30)]
    write({path: f"Page {path}" for path in paths})
    told = table.text(command := "import notes Vault --public --dry-run --gm")
    assert all(path in told for path in paths) and table(command)["public"] == paths


def test_a_note_is_in_the_game_session_that_it_names_and_no_other(table, campaign):
    table("pc add Vane", *["session start", "session end"] * 2, "session start")
    files = {
        "The Wreck.md": "---\nsession: 1\n---\nMasts. %% Zorn %%",
        "2026-03-15 Session 02.md": "Gulls.",
        "NPCs/Tides.md": "Lore. %% Yaga %%",
        "Session 10.md": "Finale.",
    }
    assert brought(table, files, "--public --answer names=add", ["doubtful=keep"])["held"] == 1
    for number, words in ((1, {"Masts", "Zorn"}), (2, {"Gulls"}), (3, set())):
        told = table.text(f"report recap {number} --gm")
        assert {it for it in ("Masts", "Zorn", "Gulls", "Tides", "Yaga", "Finale") if it in told} == words
    brought(table, {"New.md": "Boats."}, "--public --happened session:3")
    assert "Boats" in table.text("report recap")
    campaign("verify --deep", "export journal p.jsonl", "verify p.jsonl --deep", "export vault out")


def test_names_with_a_page_are_offered_first_and_can_all_be_added(table, seen):
    files = {
        "r.md": PUBLISHED + "[[Nofile]] [[Nofile]] met [[Tam]] in [[Session 1]].",
        "Tam.md": "---\npublish: true\ntype: npc\n---\nA monk.",
        "02 Locations/Quay.md": PUBLISHED + "Wet.",
        "NPCs/Zorn.md": "Waits.",
        "PCs/Vane.md": PUBLISHED + "A thief.",
    }
    assert brought(table, files)["unknown_names"] == ["Tam", "Quay", "Nofile"]
    assert table("import notes Vault --gm --answer names=add")["unknown_names"] == ["Nofile"]
    assert len(notes_on(table, "Tam")) == 2 and "Wet." in table.text("place show Quay")
    assert notes_on(table, "Zorn", "--gm") == ["Zorn: Waits."] and "zorn" not in seen()


@pytest.mark.parametrize("command", ["notes Vault", "items items.csv"])
def test_an_answer_to_no_question_is_named(table, command):
    write({"a.md": PUBLISHED + "[[Tam]]"})
    Path("items.csv").write_text("Item,Holder\nRope,Vane\n")
    table("pc add Vane")
    warnings = table(f"import {command} --answer 'name Tma=npc' --answer name=ghost")["warnings"]
    assert ["name tma=npc" in warnings[0], "name=ghost" in warnings[1]] == [True, True]
