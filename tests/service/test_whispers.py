"""G16: a note that only some players are told, and a player's own secret note."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from freezegun import freeze_time

from commands.service.catalogue import all_commands
from commands.service.declaring import Kind
from tests.support.live_table import Running
from tests.support.table import Table
from tests.support.terminal import Terminal, seeded_entropy
from tests.support.verifiers import standalone

SEATS = ("pc add Vane --player Kim", "pc add Mira --player Ann", "pc add Oto --player Bo", "npc add Gellan")
# Of the first entry after those.
FIRST = 6
# And the keys of forms, and the folder.
SEALS = re.compile(r"[0-9a-f]{12,}|/[ab]/")
READS = (
    "log",
    "log --text opal",
    "log --about Gellan",
    "log --kind note",
    "log --kind whisper",
    "report search opal",
    "npc show Gellan",
    f"show {FIRST}",
    "since",
)


@pytest.fixture
def seated(table):
    table(*SEATS)
    return table


def readers(table, word, read="log"):
    """Who finds the word, with "" for the screen that faces the table."""
    return {
        who
        for who in ("Kim", "Ann", "Bo", "")
        if word in json.dumps(table(f"{read} --as {who}" if who else read.replace("since", "log")))
    }


def test_a_whisper_reaches_its_players_and_no_others(seated, campaign):
    seated("note '[[Gellan]] hid an opal here. %% It is glass. %%' --to kim --to Mira")
    for read in READS:
        assert readers(seated, "hid an opal", read) == {"Kim", "Ann"}, read
        assert readers(seated, "glass", read) == set(), read
    assert "Whisper to Kim and Ann" in seated.text("log --gm")
    seated("session start", "note opal --to Kim")
    assert "opal" not in json.dumps(seated("report recap --as Kim"))
    campaign("export journal players.jsonl", "verify players.jsonl --deep")
    assert standalone("players.jsonl")[0]
    for file in ("players.jsonl", f"{campaign.path}.cache"):
        assert b"opal" not in Path(file).read_bytes()


def test_a_players_secret_note_is_theirs_and_the_gms(seated):
    seated("note 'I pocket the opal' --about Gellan --secret --as Kim", "note 'Hello. %% I lie. %%' --as Ann")
    for read in READS[:-1]:
        assert readers(seated, "pocket", read) == {"Kim"}, read
    assert readers(seated, "I lie") == {"Ann"}
    assert "Whisper from Kim" in seated.text("log --gm") and "Kim whispers to the GM." in seated.text("log")
    assert seated("status")["whispers"][0] == {"entry": FIRST, "by": "Kim"}
    seated.refused(f"undo {FIRST} --as Bo", "G11")
    seated("undo --as Kim")
    assert readers(seated, "pocket") == set()


def test_only_the_gm_whispers_to_a_player_and_only_to_a_known_one(seated):
    seated.refused("note psst --to Ann --as Kim", "G11")
    seated.not_understood("request add 'note psst --to Ann' --as Kim")
    assert 'No PC is played by "Ki"' in seated.not_understood("note psst --to Ki")
    assert "nothing to tell" in seated.not_understood("note '%% psst %%' --to Kim")
    assert "no secret" in seated.not_understood("reveal 2 --to Kim")
    seated("note psst --to 'Kim, Bo'")
    assert readers(seated, "psst") == {"Kim", "Bo"}


def test_any_secrets_words_can_be_told(seated):
    seated("item add Opal --to Vane --secret", "npc add Nightjar --secret", "note Later --secret")
    seated(f"reveal {FIRST} --to Kim", "note Beware --about Nightjar --to Ann --gm")
    for read in ("log", "report search opal", "pc show Vane", "show 9"):
        assert readers(seated, "Opal", read) == {"Kim"}, read
    assert readers(seated, "Opal", "item list") == readers(seated, "Later") == set()
    assert readers(seated, "Nightjar") == {"Ann"}
    seated.not_understood("undo 9")
    seated(f"undo {FIRST} --gm")
    assert readers(seated, "Opal") == set()


def test_an_amendment_reaches_those_it_was_written_to_but_not_those_told_later(seated):
    seated("note 'an opal' --about Gellan --to Kim", f"reveal {FIRST} --to Ann")
    seated(f"amend {FIRST} --text 'a ruby' --gm")
    for read in ("log", "npc show Gellan"):
        assert (readers(seated, "ruby", read), readers(seated, "opal", read)) == ({"Kim"}, {"Ann"})
    seated(f"reveal {FIRST}")
    for who in ("Kim", "Ann", "Bo"):
        assert [each["text"] for each in seated(f"npc show Gellan --as {who}")["notes"]] == ["a ruby"]
    seated(f"redact {FIRST}")
    assert readers(seated, "ruby") == readers(seated, "opal") == set()


def test_undo_takes_a_whisper_back_and_redaction_holds_in_the_past_too(seated):
    seated("note opal --to Kim", "roll d6")
    assert readers(seated, "opal", f"log --at {FIRST - 1}") == set()
    assert (
        readers(seated, "opal", f"log --at {FIRST}") == readers(seated, "opal", "log --at day:1") == {"Kim"}
    )
    seated(f"redact {FIRST}", f"reveal {FIRST} --to Ann")
    assert readers(seated, "opal", f"log --at {FIRST}") == set()
    assert readers(seated, "opal") == {"Ann"} and "opal" in seated.text(f"show {FIRST} --gm")
    seated("undo --gm")
    assert readers(seated, "opal") == set()


def test_a_whisper_stays_with_the_player_when_a_pc_changes_hands(seated):
    seated("note opal --to Vane", "pc set Vane --player Ann", "pc add Wren --player Kim")
    assert readers(seated, "opal") == readers(seated, "opal", f"log --at {FIRST}") == {"Kim"}


def test_a_secret_note_of_the_first_release_can_be_told(tmp_path):
    with closing(
        Table(Path(shutil.copy(Path(__file__).parents[1] / "released/format-1.campaign", tmp_path)))
    ) as old:
        (entry,) = (it["entry"] for it in old("reveal --gm")["unrevealed"] if "still secret" in it["text"])
        old("pc add Wren --player Zed", f"reveal {entry} --to Zed")
        assert "still secret" in old.text("log --as Zed") and "still secret" not in old.text("log")


def test_a_seats_own_vault_has_its_whispers(seated):
    seated("note '[[Gellan]] hid an opal. %% It is glass. %%' --to Kim", "item add Ruby --to Vane --secret")
    seated(f"reveal {FIRST + 2} --to Kim")
    for folder, options in (("kim", "--as Kim"), ("ann", "--as Ann"), ("all", "")):
        seated(f"export vault {folder} {options}")
        pages = "".join(each.read_text("utf-8") for each in Path(folder).rglob("*.md"))
        assert ("opal" in pages) == ("Ruby" in pages) == (folder == "kim") and "glass" not in pages


def test_on_a_server(served):
    served(*SEATS, "note opal --to Kim")
    assert "opal" in served.text("log --as Kim") and "opal" not in served.text("log --as Ann")
    served("verify --deep")


def _twin(folder, words):
    """All that Ann and the shared screen can see, by where it is."""
    folder.mkdir()
    terminal, seen = Terminal(folder / "twin.campaign"), {}
    with seeded_entropy(0), freeze_time("2026-03-14"):
        terminal("init Twin", *SEATS, "session start", f"note '{words}' --to Kim")
        terminal(f"note '{words}' --secret --as Kim", f"note '{words}' --secret", "reveal 9 --to Kim")
        terminal(f"amend 7 --text '{words} again' --gm")
    for_players = [
        name for name, it in all_commands() if it.kind is Kind.READ and it.players and not it.local
    ]
    reads = [
        *for_players,
        *READS,
        "pc show Vane",
        *(f"{it} {n}" for it in ("show", "replay") for n in range(7, 12)),
    ]
    for read in reads:
        seen[read] = str(terminal.run(f"{read} --as Ann --json"))
    seen["log"] += terminal.text("log") + terminal.text("status") + terminal.text("audit")
    with closing(Running(terminal.path)) as live:
        ann = live.client("Ann")
        seen["screen"], seen["gm"] = (live.client(who).get().text for who in ("screen", "gm"))
        pages = ["", "since", "record", "record?words=opal", "about?ref=npc:5", "do?_command=note"]
        seen |= {
            f"/{page}": ann.get(page).text for page in (*pages, *(f"why?entry={n}" for n in range(7, 12)))
        }
        assert words.split()[-1] in live.client("Kim").get().text
    return {key: SEALS.sub("", text) for key, text in seen.items()}


def test_twins_that_differ_in_kims_whispers_are_the_same_for_everyone_else(tmp_path):
    one, other = _twin(tmp_path / "a", "[[Gellan]] has an opal"), _twin(tmp_path / "b", "Run")
    assert len(one) > 50
    for key in one:
        assert one[key] == other[key], key


def test_overturning_a_secret_promises_no_undo(campaign):
    campaign("pc add Ash --player Lee", "note Psst --to Lee", "dispute open 3 No --as Lee")
    assert "undo 3" not in campaign.text("dispute rule 1 Right --overturn")
