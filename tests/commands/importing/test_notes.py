"""`import notes`: a vault as a GM keeps it."""

import os
import shlex
from contextlib import closing
from pathlib import Path

import pytest

from commands.formats.notes import folder
from tests.support.questions import asked, bring
from tests.support.table import Table
from tests.support.terminal import Terminal

PUBLISHED = "---\npublish: true\n---\n"
LONG = "The lamp went out at midnight again. Nobody saw the keeper leave the rock. The boats stayed in."


def write(files, root="Vault"):
    for name, text in files.items():
        (path := Path(root, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


def brought(table, files, options="", answers=()):
    write(files)
    return bring(table, "notes", "Vault", None, answers, options)


@pytest.fixture
def in_the_open(table, campaign):
    """All that the players can get at: their copy, the log and the cache."""

    def read():
        Path("players.jsonl").unlink(missing_ok=True)
        campaign("export journal players.jsonl")
        table("report search anything")
        cache = Path(f"{campaign.path}.cache").read_bytes().decode(errors="ignore")
        return (Path("players.jsonl").read_text() + table.text("log --all") + cache).lower()

    return read


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    """For dry runs."""
    made = Terminal(tmp_path_factory.mktemp("blank") / "blank.campaign")
    made("init Blank --author gm")
    with closing(Table(made.path)) as opened:
        yield opened


def notes_on(table, name, options=""):
    return [each["text"] for each in table(f"npc show {shlex.quote(name)} {options}")["notes"]]


@pytest.mark.parametrize(
    ("name", "start", "options", "is_public"),
    [
        ("a.md", "", "", False),
        ("a.md", "", "--public", True),
        ("a.md", PUBLISHED, "", True),
        ("a.md", '---\npublish: "true"\n---\n', "", True),
        ("a.md", '---\n{"publish": true}\n---\n', "", True),
        ("a.md", "---\nPublish: Yes\n---\n", "", True),
        ("a.md", "---\npublish: false\n---\n", "--public", False),
        ("a.md", '\n--- \npublish: "False"\n---\n', "--public", False),
        ("a.md", "---\npublish: later\n---\n", "--public", False),
        ("a.md", "---\npublish:false\n---\n", "--public", False),
        ("a.md", "---\npublish: false\n\n", "--public", False),
        ("a.md", "---\npublish: false\npublish: true\n---\n", "", False),
        ("a.md", "---\npublish: true\nwho: [unclosed\n---\n", "", False),
        ("a.md", "---\npublish: true\nsecret: true\n---\n", "", False),
        ("a.md", "---\nsecret: false\ntags: [session, trap-door]\nstatus: alive\n---\n", "--public", True),
        ("a.md", "---\ngm-only: yes\n---\n", "--public", False),
        ("a.md", "---\nvisibility: GM only\n---\n", "--public", False),
        ("a.md", "---\ndraft: true\n---\n", "--public", False),
        ("a.md", "---\ntags:\n  - npc\n  - dm/plots\n---\n", "--public", False),
        ("a.md", "#spoiler\n", "--public", False),
        ("03 GM notes/a.md", "", "--public", False),
        ("GM notes/a.md", PUBLISHED, "", True),
        ("a (secret).md", "", "--public", False),
        ("a.md", "# Plot\n\nHe did it.\n\n#secret\n\n", "--public", False),
        ("a.md", PUBLISHED + "Rain.\n## GM notes\n#npc #spoiler\n", "", False),
        ("a.md", "See [[b#Secrets]] and [below](#secrets). ", "--public", True),
        ("GM Prep/a.md", "", "--public", False),
        ("DM Screen/a.md", "", "--public", False),
        ("Session Prep/a.md", "", "--public", False),
        ("Session 04 prep.md", "", "--public", False),
        ("Mayor GM notes.md", "", "--public", False),
        ("Hidden Shrine/a.md", "", "--public", True),
    ],
)
def test_who_may_read_a_note(blank, name, start, options, is_public):
    write({name: start + "Zorn keeps the light."})
    told = blank.text(f"import notes Vault --dry-run {options}")
    assert f"Would add 1 {'public' if is_public else 'secret'} note" in told


WITH_THE_GMS_PARTS = [
    "---\ntrue name: Zorn\naliases: [Zorn the Pale]\n---\nClerk. Tolls.",
    "Clerk. %% Zorn %% <!-- Zorn --> Tolls.\n\n> [!gm]- Later\n> Zorn",
    "Clerk.\n## Secrets\nZorn\n### More\nZorn\n## Work\nTolls.",
    "Clerk.\n## Past (GM only)\nZorn\n## Work\nTolls.",
    "Clerk.\n\nSecrets\n---\nZorn\n\n# Work\nTolls.",
    "- Clerk.\n- **Secret:** he is\n  - Zorn\n- Tolls.",
    "Clerk.\n\nsecret:: Zorn\n\nTolls.",
    "Clerk. ||Zorn|| Tolls. (GM: Zorn)",
    "Clerk.\n\n| Who | DM notes |\n|--|--|\n| He | Zorn |\n\nTolls.",
    "Clerk.\n<details><summary>Spoilers</summary>\n\nZorn\n</details>\n\nTolls.",
    "Clerk. ![[Zorn's plan]] Tolls.",
]


def test_the_gms_parts_of_a_public_note_are_kept_back(table, in_the_open):
    brought(table, {f"{at}.md": text for at, text in enumerate(WITH_THE_GMS_PARTS)}, "--public")
    assert "zorn" not in in_the_open()
    for words in ("clerk tolls", "zorn --gm"):
        assert table(f"report search {words}")["matches"] == len(WITH_THE_GMS_PARTS)


def test_no_name_or_path_of_a_secret_note_is_in_the_open(table, in_the_open):
    table('npc add "Gellan Marsh"')
    write(
        {
            "Zorn's lair/Zorn.md": "---\naliases: [Gellan Marsh]\n---\nServes [[Yaga]].",
            "Recap.md": PUBLISHED + "[[Zorn|A stranger]] left [[Zorn's lair/Tower#Zorn]], [he](Zorn's%20lair/Zorn.md) said. ![[Zorn/map.png]]",
        },
        root="Zorn vault",
    )  # fmt: skip
    told = table.text("import notes 'Zorn vault' --dry-run") + table.text("import notes 'Zorn vault'")
    assert "Tower" in told and "Zorn" not in told and "Yaga" not in told
    assert "zorn" not in in_the_open() and "yaga" not in in_the_open()
    assert "A stranger left [[Tower]], he said." in table.text("log")
    assert notes_on(table, "Gellan") == []
    assert len(notes_on(table, "Gellan", "--gm")) == 2


def test_a_note_is_about_whoever_it_is_named_after_or_links_to(table):
    table('npc add "Gellan Marsh"', "npc add Wraith --secret")
    files = {
        "People/Gellan Marsh.md": "---\naliases: Gel\n---\n# Gellan Marsh\nA pilot.",
        "Old/gellan marsh.md": "A boy.",
        "Session 10.md": "[[Gel]] lied.",
        "Session 2.md": "[Gellan](People/Gellan%20Marsh.md) came.",
        "Wraith.md": "It waits.",
    }
    assert brought(table, files)["unknown_names"] == []
    shown = table.text("npc show Gellan --gm")
    places = [shown.index(each) for each in ("A boy.", "A pilot.", "Gellan came.", "Gel lied.")]
    assert places == sorted(places)
    assert "It waits." in table.text("npc show Wraith --gm")
    table("npc rename Gellan Marsh")
    assert brought(table, {})["known"] == 5


def test_an_unknown_name_is_offered_and_stops_nothing(table, in_the_open):
    files = {"a.md": PUBLISHED + "[[Old Tom]] and [[b]] `[[code]]` ![[x.png]] %%[[Zorn]]%%", "b.md": "[[Yaga|She]] [[Yaga]]", "Old Quay.md": "Wet."}  # fmt: skip
    assert brought(table, files)["unknown_names"] == ["Old Tom", "b"]
    assert "npc add" in table.text("import notes Vault")
    assert table("import notes Vault --gm")["unknown_names"] == ["b", "Yaga", "Old Tom", "Zorn"]
    table("import notes Vault --gm --answer 'name Old Tom=npc' --answer 'name yaga=npc'")
    assert len(notes_on(table, "Old Tom")) == 1 and "b: She Yaga" in notes_on(table, "Yaga", "--gm")
    assert "yaga" not in in_the_open()
    table("place add 'Old Quay'")
    assert brought(table, {})["amended"] == 1
    assert "Wet." in table.text("place show Quay --gm")


def test_what_is_no_note_is_counted(table):
    write({"outside.md": "Zorn"}, root="Elsewhere")
    files = {
        ".obsidian/templates.json": '{"folder": "Meta/Forms"}',
        ".trash/old.md": "Zorn",
        ".DS_Store": "",
        "Meta/Forms/npc.md": "Zorn",
        "_templates/npc.md": "Zorn",
        "map.png": b"\x89PNG",
        "plot.canvas": "{}",
        "a.excalidraw.md": "Zorn",
        "sketch.md": "---\nexcalidraw-plugin: parsed\n---\n" + "Zorn" * 300_000,
        "Out/Index.md": "---\nledger_page: index\n---\nZorn",
        "Untitled.md": "",
        "Note.MD": "Rain.",
    }
    write(files)
    Path("Vault/away").symlink_to(Path("Elsewhere").absolute())
    Path("Vault/away.md").symlink_to(Path("Elsewhere/outside.md").absolute())
    os.mkfifo("Vault/pipe.md")
    done = brought(table, {})
    assert done["added"] == 1 and "Zorn" not in table.text("log --gm")
    assert done["passed_over"] == {
        "dot folder": 2,
        "hidden file": 1,
        "template": 2,
        "attachment": 5,
        "exported page": 1,
        "empty note": 1,
        "symbolic link": 2,
    }


def test_a_file_saved_another_way_is_the_same_note(table):
    text = PUBLISHED + "Zoë’s café\n\n- is shut"
    brought(table, {"a.md": text})
    head = table.open.head()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert brought(table, {"a.md": text.replace("\n", "\r\n").encode(encoding)})["known"] == 1
    assert table.open.head() == head


def test_an_unreadable_or_overlong_file_is_a_doubt_that_is_asked_once(table):
    write(
        {
            "a.md": "Rain.",
            "bad.md": b"\x89PNG\0\0\x01\xff",
            "long.md": "x" * 100_001,
            "most.md": "y" * 100_000,
        }
    )
    causes = [each.cause.plain for each in asked(table, "import notes Vault").values()]
    assert "bad.md is not plain text" in causes[0] and "long.md has more than 100,000" in causes[1]
    assert table("import notes Vault --answer unreadable=leave")["added"] == 2
    assert brought(table, {"bad.md": "Mended."})["added"] == 1


def test_a_folder_past_the_limit_is_refused_by_name(table, monkeypatch):
    monkeypatch.setattr(folder, "MOST_NOTES", 2)
    write({f"{each}.md": "Rain." for each in "abc"})
    assert "Vault has more than 2 notes" in table.not_understood("import notes Vault")
    assert "is a file" in table.not_understood("import notes Vault/a.md")
    assert "no folder" in table.not_understood("import notes Nowhere")


def test_a_changed_note_is_amended_and_a_secret_one_secretly(table, in_the_open):
    table("npc add Tom")
    brought(table, {"a.md": PUBLISHED + "[[Tom]] rows. %%Yaga%%", "b.md": "[[Tom]] is Yaga."})
    done = brought(table, {"a.md": PUBLISHED + "[[Tom]] sails. %%Zorn%%", "b.md": "[[Tom]] is Zorn.", "c.md": "New."})  # fmt: skip
    assert (done["added"], done["amended"]) == (1, 2)
    assert "zorn" not in in_the_open()
    shown = table.text("npc show Tom --gm")
    assert "Tom sails." in shown and "Tom is Zorn." in shown and "Yaga" not in shown and "rows" not in shown


def test_a_file_is_known_when_it_is_moved_or_renamed(table):
    brought(table, {"A/Lamp.md": LONG, "B/Lamp.md": "Another lamp."})
    Path("Vault/A").rename("Vault/C")
    assert brought(table, {})["known"] == 2
    assert table("import notes Vault/C")["known"] == 1
    assert brought(table, {})["known"] == 2
    Path("Vault/C/Lamp.md").rename("Vault/Light.md")
    assert brought(table, {})["amended"] == 1
    Path("Vault/Light.md").unlink()
    done = brought(table, {"Dark.md": LONG + " Until dawn."}, answers=["moved 2=same"])
    assert (done["added"], done["amended"], done["gone"]) == (0, 1, [])


def test_a_namesake_in_another_folder_is_asked_about(table):
    brought(table, {"Session 1.md": LONG})
    write({"Session 1.md": "Another tale."}, root="Other")
    assert table("import notes Other --as-read")["added"] == 1
    write({"Session 1.md": "---\nparty: second\n---\n" + LONG}, root="Third")
    assert table("import notes Third --answer moved=new")["added"] == 1
    assert brought(table, {})["known"] == 1


def test_a_removed_files_note_stays_unless_it_is_taken_back(table):
    brought(table, {"a.md": "Zorn.", "b.md": "Rain."})
    Path("Vault/a.md").unlink()
    assert brought(table, {})["gone"] == [2]
    table("import notes Vault --answer gone=undo")
    assert table("show 2")["undone"] and brought(table, {})["gone"] == []


def test_publishing_later_reveals_only_the_latest_words(table, in_the_open):
    brought(table, {"a.md": "Zorn did it.", "b.md": "Rain. %%Yaga%%"})
    assert brought(table, {"a.md": PUBLISHED + "Somebody did it."})["published"] == 1
    assert brought(table, {}, "--public", ["publish=keep"])["published"] == 0
    assert "rain." not in in_the_open()
    brought(table, {})
    assert brought(table, {}, "--public", ["publish=reveal"])["published"] == 1
    seen = in_the_open()
    assert "somebody did it" in seen and "rain." in seen and "zorn" not in seen and "yaga" not in seen
    assert brought(table, {"a.md": PUBLISHED + "Nobody did it."})["amended"] == 1


@pytest.mark.parametrize("answer", ["redact", "keep"])
@pytest.mark.parametrize("now", ["---\npublish: false\n---\nTolls. Zorn.", "Tolls. Zorn.", PUBLISHED + "%% Tolls. Zorn. %%"])  # fmt: skip
def test_a_note_that_is_no_longer_published(table, in_the_open, now, answer):
    brought(table, {"a.md": PUBLISHED + "Tolls."})
    brought(table, {"a.md": now}, answers=[f"unpublished={answer}"])
    assert ("tolls." in in_the_open()) == (answer == "keep") and "zorn" not in in_the_open()
    assert brought(table, {})["known"] == 1
    assert brought(table, {"a.md": PUBLISHED + "Fees."})["published"] == 1
    assert "fees." in in_the_open() and "zorn" not in in_the_open()


def test_new_words_in_a_revealed_note_are_not_published_unasked(table, in_the_open):
    brought(table, {"a.md": "Tolls."})
    table("reveal 2")
    assert brought(table, {"a.md": "Tolls. %%Yaga%%"})["amended"] == 1
    brought(table, {"a.md": "Tolls. Zorn."}, answers=["changed=secret"])
    assert "zorn" not in in_the_open() and "yaga" not in in_the_open()


def test_what_was_undone_or_redacted_stays_out(table, in_the_open):
    brought(table, {"a.md": PUBLISHED + "Zorn.", "b.md": "Rain."})
    table("redact 2", "undo 3 --gm")
    assert brought(table, {})["kept_out"] == [2, 3]
    assert brought(table, {"a.md": PUBLISHED + "Zorn!"}, answers=["withdrawn=secret"])["added"] == 1
    assert brought(table, {}, "--restore")["added"] == 1
    assert "zorn" not in in_the_open()


def test_a_folder_that_was_published_by_mistake_is_taken_back(table, in_the_open):
    brought(table, {"a.md": "Zorn. %%Yaga%%", "GM/b.md": "Rain."}, "--public")
    assert table("import notes Vault --undo")["withdrawn"] == 2
    assert "zorn" not in in_the_open() and table("reveal --gm")["unrevealed"] == []
    assert brought(table, {}, "--restore")["added"] == 2


def test_a_vault_that_was_exported_into_the_folder_is_not_brought_back(table):
    table("npc add Tom")
    brought(table, {"a.md": PUBLISHED + "[[Tom]] rows."})
    table("export vault Vault/Ledger")
    done = brought(table, {})
    assert (done["added"], done["known"]) == (0, 1) and done["passed_over"]["exported page"] > 1


def test_on_a_server(served):
    write({"a.md": PUBLISHED + "Rain. %%Zorn%%", "b.md": "Yaga."})
    assert served("import notes Vault")["added"] == 2
    write({"b.md": "Baba Yaga."})
    assert served("import notes Vault")["amended"] == 1
    served("verify --deep")


def test_a_question_about_a_published_note_points_to_where_the_players_read_it(table):
    brought(table, {"a.md": LONG})
    brought(table, {"a.md": PUBLISHED + LONG})
    (note,) = (each["entry"] for each in table("log")["entries"] if "The lamp" in each["text"])
    write({"a.md": "---\npublish: false\n---\n" + LONG})
    assert f"see entry {note})" in table.not_understood("import notes Vault")
