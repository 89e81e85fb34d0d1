"""Notes as Markdown: titles, links, files and marked passages."""

import json
import shlex
from pathlib import Path

import pytest

from commands.api import Campaign
from ledger.errors import BadInput
from tests.support.terminal import Terminal

MARKED = "We met [[Gellan Marsh|Gellan]].\n\n%% a smuggler, like [[Oto]] %%\n\n> [!secret]\n> a wraith"


def note(text, *more):
    return shlex.join(["note", text, *more])


def notes_on(campaign, name, more=""):
    return [each["text"] for each in campaign(f"npc show {name} {more}")["notes"]]


def what_players_get(campaign):
    campaign("export journal p.jsonl --replace", "verify p.jsonl --deep", "chronicle p.html --replace")
    return Path("p.jsonl").read_text() + Path("p.html").read_text() + campaign.text("log --all --json")


def test_a_note_keeps_the_keys_that_programs_read(campaign):
    assert campaign("note 'The bell rang.' --title Dusk") == {"entry": 2, "secret": False}
    shown = campaign("show 2")
    assert (shown["action"], shown["text"]) == ("note.write", "Note: Dusk: The bell rang.")
    assert (shown["args"]["text"], shown["args"]["title"]) == ("The bell rang.", "Dusk")
    assert "bell" not in json.dumps(shown["events"])


def test_marked_passages_are_a_secret_of_their_own_and_so_are_their_links(campaign):
    campaign("npc add 'Gellan Marsh'", "npc add Oto")
    assert campaign(note(MARKED, "--title", "Dusk <!-- a trap -->")) == {
        "entry": 5,
        "secret": False,
        "passages": 4,
    }
    assert notes_on(campaign, "Gellan") == ["Dusk: We met Gellan."]
    assert notes_on(campaign, "Oto") == campaign("log --about Oto --kind note")["entries"] == []
    assert not {"smuggler", "wraith", "trap"} & set(what_players_get(campaign).replace("\\n", " ").split())
    (kept,) = notes_on(campaign, "Oto", "--gm")
    assert kept == "Dusk\na trap\n\na smuggler, like Oto\n\na wraith"
    assert kept in notes_on(campaign, "Gellan", "--gm")
    campaign("reveal 4")
    assert notes_on(campaign, "Oto") == [kept]


@pytest.mark.parametrize(
    "commands",
    [
        ["note 'plain %% wraith %%' --secret", "reveal 3"],
        ["note 'plain %% wraith %%' --as Kim"],
        ["note first", "amend 3 --text 'plain <!-- wraith -->'"],
        ["note plain", "amend 3 --title '[!gm] wraith'"],
        ["note first --secret", "amend 3 --text 'plain %%wraith' --gm", "reveal 3"],
        ["note wraith --secret", "amend 3 --text plain --gm", "reveal 3"],
        ["npc add Shade --secret", "note 'plain %% wraith %%' --gm"],
        ["note '%% wraith %%'", "note plain"],
        ["run evening.txt"],
        ["note 'plain. **Secret:** wraith'"],
        ["note 'plain ||wraith||' --as Kim"],
        ["note first", "amend 3 --text 'plain (GM: wraith)'"],
        ["note 'wraith #secret'", "note plain"],
        ["note '[[wraith|plain]] words'", "npc add Other"],
    ],
)
def test_however_a_note_comes_its_passages_stay_back(campaign, commands):
    Path("evening.txt").write_text("note 'plain %% wraith %%'\n")
    campaign("pc add Vane --player Kim", *commands)
    given = what_players_get(campaign)
    assert "plain" in campaign.text("log") and "wraith" not in given
    assert "wraith" in campaign.text("log --gm")


def test_a_moves_note_keeps_its_passage_out_of_the_log(campaign):
    Path("omens.toml").write_text(
        'name = "omens"\n[moves.omen]\nabout = "An omen."\ntakes = { words = "text" }\n'
        "steps = [{do = \"note 'crows {words} %% wraith %%'\"}]\n"
    )
    assert "players can read a rule file" in campaign.text("rules add omens.toml")
    assert "only a note can keep" in campaign.not_understood("do omen 'fly %% south %%'")
    entry = campaign("do omen fly")["entry"]
    assert "crows fly" in (shown := campaign.text(f"show {entry} --events")) and "wraith" not in shown
    assert "wraith" in campaign.text(f"show {entry} --gm")
    campaign("export journal p.jsonl", "verify p.jsonl --deep")


@pytest.mark.parametrize(
    "link", ["Gellan", "gellan|the keeper", "Gellan#Past", "People/Gellan.md", "Gellan\\|x"]
)
def test_a_link_makes_a_note_about_someone_through_a_rename(campaign, link):
    campaign("npc add Gellan", note(f"Saw [[{link}]]."), "npc rename Gellan Marsh", "npc add Gellan")
    assert notes_on(campaign, "Marsh") == [f"Saw {link.partition('|')[2] or 'Marsh'}."]
    assert notes_on(campaign, "Gellan") == []
    assert [each["entry"] for each in campaign("log --about Marsh --kind note")["entries"]] == [3]


def test_places_items_and_names_that_come_later_are_linked_too(campaign):
    campaign("pc add Vane", "place add Quay", "item add Ring --to Vane")
    campaign(note("[[Quay]], [[Ring]], [[Jay]]"), "npc add Jay", "npc rename Jay Nightjar")
    for name in ("Quay", "Ring", "Nightjar"):
        assert [each["entry"] for each in campaign(f"log --about {name} --kind note")["entries"]] == [5]
    assert notes_on(campaign, "Nightjar") == ["Quay, Ring, Nightjar"]


def test_an_amendment_changes_whom_a_note_is_about(campaign):
    campaign("npc add Ann", "npc add Bo", "note '[[Ann]] did it'", "amend 4 --text '[[Bo]] did it'")
    assert (notes_on(campaign, "Ann"), notes_on(campaign, "Bo")) == ([], ["Bo did it"])
    campaign("undo 5")
    assert (notes_on(campaign, "Ann"), notes_on(campaign, "Bo")) == (["Ann did it"], [])


def test_twins_that_differ_in_a_secret_name_and_in_passages_look_the_same(tmp_path):
    seen = []
    for name, passage in (("Jay", "he lies"), ("Crow", "[[Ann]] lies\n\nat length")):
        twin = Terminal(tmp_path / f"{name}.campaign")
        twin("init T", "npc add Ann", f"npc add {name} --secret")
        told = [twin(note(f"Who is [[Jay]]? %%{passage}%%", "--gm"))]
        twin(f"export journal {name}.jsonl")
        lines = [json.loads(line) for line in Path(f"{name}.jsonl").read_text().splitlines()[1:]]
        told += [[secret["value"] for secret in line["secrets"]] for line in lines]
        told += [len(json.loads(line["events"][0]["data"]).get("secrets", ())) for line in lines]
        seen.append([*told, *map(twin.text, ("log", "npc show Ann", "report search Jay", "log --about Ann"))])
    assert seen[0] == seen[1]


def test_a_secret_note_looks_like_any_other_secret(campaign):
    campaign("roll d6 --secret", "npc add Jay --secret", "note hush --secret")
    assert campaign("show 3")["args"].keys() == campaign("show 4")["args"].keys()
    assert campaign.not_understood("amend 4 --text x") == campaign.not_understood("amend 3 --text x").replace(
        "3", "4"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(campaign, encoding):
    Path("The Café.md").write_bytes("Zoë *sang*.\r\n\r\n> [!gm]\r\n> badly\r\n".encode(encoding))
    campaign("note --file 'The Café.md'")
    assert campaign("show last")["text"] == "Note: The Café: Zoë *sang*."


@pytest.mark.parametrize("command", ["note", "note -", "note --file -", "note - --gm", "note - --as Kim"])
def test_standard_input(campaign, command):
    campaign("pc add Vane --player Kim", "roll d6 --secret")
    campaign(command, stdin="- one\n- two\n")
    assert campaign("show 4")["args"]["text"] == "- one\n- two"


def test_only_the_gm_at_this_computer_has_files(campaign):
    Path("diary.md").write_text("private")
    campaign("pc add Vane --player Kim")
    assert "Only the GM" in campaign.refused("note --file diary.md --as Kim", "G11")
    assert "private" not in campaign.run(["whatif", "2", "note --file diary.md"]).out
    with pytest.raises(BadInput, match="command line"):
        Campaign.open(campaign.path).do("note", "--file", "diary.md", author="gm")


def test_bad_files_and_long_notes_are_refused_by_name(campaign):
    Path("empty.md").write_text(" \n")
    Path("lens.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0")
    Path("long.md").write_text("x" * 100_001)
    assert "empty.md is empty" in campaign.not_understood("note --file empty.md")
    assert "lens.png is not plain text" in campaign.not_understood("note --file lens.png")
    assert "no file gone.md" in campaign.not_understood("note --file gone.md")
    assert "not both" in campaign.not_understood("note hello --file empty.md")
    assert "long.md is too long. A note can have at most 100,000" in campaign.not_understood(
        "note --file long.md"
    )
    Path("long.md").write_text('"\n' * 49_999 + "x.")
    campaign("note --file long.md", "note --file long.md --secret", "amend 2 --title Longest")


def test_a_files_properties_give_its_title_and_can_keep_it_secret(campaign):
    Path("a.md").write_text("---\ntitle: Dusk\nvillain: Oto\n---\nWe met.\n\n**GM:** he lies\n")
    Path("b.md").write_text("---\npublish: false\n---\nThe plan.")
    assert campaign("note --file a.md") == {"entry": 3, "secret": False, "passages": 2}
    assert campaign("note --file b.md") == {"entry": 4, "secret": True}
    assert campaign("show 3")["text"] == "Note: Dusk: We met."
    assert "villain: Oto" in (kept := campaign.text("show 2 --gm")) and "he lies" in kept


def test_the_last_entry_is_the_note_and_not_its_passages(campaign):
    entry = campaign("note 'a slip %% hush %%'")["entry"]
    amendment = campaign("amend last --text 'another slip %% more %%'")["entry"]
    assert campaign("undo")["undone"] == amendment
    assert campaign(f"undo {entry}")["undone"] == entry
    assert campaign("note 'a third %% hush %%'", "redact last")["redacted"] == entry + 6


@pytest.mark.parametrize("more", ["", "--secret"])
def test_with_secrets_shown_an_undo_takes_a_notes_passages_too(campaign, more):
    entry = campaign(f"note 'a slip %% hush %%' {more}")["entry"]
    assert campaign(f"undo {entry} --gm")["undone"] == entry
    assert campaign("reveal --gm")["unrevealed"] == []


def test_sql_has_a_notes_words_as_they_stand(campaign):
    campaign("note first", "amend 2 --text second")
    query = "select json_extract(data, '$.text') as words from steps where step = 'note.written'"
    assert campaign(shlex.join(["sql", query]))["rows"] == [{"words": "second"}]


def test_a_link_behind_other_words_never_comes_to_lead_to_a_secret_name(campaign):
    campaign("npc add Zorn --secret", "note '[[Zorn|A stranger]] left.'", "reveal 2")
    assert notes_on(campaign, "Zorn") == []
    assert notes_on(campaign, "Zorn", "--gm") == ["“A stranger” is Zorn."]


def test_a_tag_or_its_folder_makes_a_file_secret(campaign):
    Path("GM").mkdir()
    Path("GM/a.md").write_text("He did it.")
    Path("b.md").write_text("# Plot\n\nHe did it.\n\n#secret\n")
    campaign("note --file GM/a.md", "note --file b.md", "note plain")
    assert "Nothing public would be left" in campaign.not_understood("amend last --text 'He did it. #gm'")
    assert "did it" not in what_players_get(campaign)


def test_a_files_name_is_not_taken_for_the_note(campaign):
    Path("f.md").write_text("Rain.")
    assert "note --file f.md" in campaign.not_understood("note f.md")
    campaign("note 'See f.md'", f"note {'x' * 5000}.md")


def test_a_move_knows_only_the_marks_that_it_was_played_with(campaign):
    Path("omens.toml").write_text(
        'name = "omens"\n[moves.omen]\nabout = "An omen."\nsteps = [{do = "note \'Hidden: a crow\'"}]\n'
    )
    campaign("rules add omens.toml", "do omen")
    assert "Hidden: a crow" in campaign.text("log")


def test_a_files_links_and_embeds_do_not_name_what_they_hide(campaign):
    campaign("npc add Zorn --secret")
    Path("E.md").write_text("We saw [a man](Zorn.md) go. ![[Zorn|a shape]] ![[Plan]]")
    campaign("note --file E.md", "export journal j.jsonl")
    assert "We saw a man go." in campaign.text("log")
    assert not any(word in Path("j.jsonl").read_text() for word in ("Zorn", "Plan"))
    assert "Plan" in campaign.text("show 3 --gm")


def test_a_line_that_looks_like_a_links_address_is_drawn(campaign):
    campaign("note 'He lied.[^1]\n\n[^1]: Twice.\n\n[Mayor]: Run!' --title F", "export vault out")
    assert all(word in Path("out/Notes/F.md").read_text() for word in ("Twice.", "Run!"))


def test_an_amendment_that_uses_a_new_name_frees_the_old_one(campaign):
    campaign("npc add Mayor", "note '[[Mayor]] is kind'", "npc rename Mayor Aldous", "npc add Mayor")
    assert "Aldous is so kind" in campaign.text("amend 3 --text '[[Mayor]] is so kind'") + campaign.text(
        "log"
    )
    campaign("amend 3 --text '[[Mayor]] replaced [[Aldous]]'")
    assert "Mayor replaced Aldous" in campaign.text("npc show Mayor")


def test_a_redacted_whisper_is_not_said_to_be_in_the_journal(campaign):
    campaign("pc add Vane --player Kim", "note Psst --secret", "reveal 3 --to Kim", "redact 4")
    assert "still_held" not in campaign("export journal j.jsonl")


def test_an_imported_note_about_a_secret_npc_names_them_to_the_gm(campaign):
    Path("V").mkdir()
    Path("V/Zorn.md").write_text("He is the lich.")
    campaign("npc add Zorn --secret", "import notes V")
    assert "Note on Zorn" in campaign.text("show 3 --gm")


def test_a_file_that_may_hold_secrets_is_public_only_if_it_says_so(campaign):
    words = "We met Tom.\n\n## Prep for next session\nTom betrays them."
    Path("S.md").write_text(words)
    assert '"Prep for next session"' in campaign.not_understood("note --file S.md")
    campaign("note --file S.md --secret")
    assert "betrays" not in campaign.text("log")
    Path("S.md").write_text(f"---\npublish: true\n---\n{words}")
    assert "betrays" in campaign.text("note --file S.md")
