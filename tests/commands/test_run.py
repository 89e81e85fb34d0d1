from pathlib import Path

import pytest

from commands.service.command_file import split

EVENING = """\
# Tuesday
campaign pc add Élodie --purse 5gp

pay Élodie world 2gp --for "a room"   # at the inn
balance
roll 2d6 \\
    --dice "3 4"
"""


def run(campaign, text, options="", encoding="utf-8"):
    Path("evening.txt").write_bytes(text.encode(encoding))
    return campaign(f"run evening.txt {options}")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EVENING, "utf-8"),
        (EVENING.replace("\n", "\r\n"), "utf-8-sig"),
        (EVENING.replace("\n", "\r\n"), "utf-16"),
        (EVENING.replace("\n", "\r"), "utf-8"),
        (
            EVENING.replace('"a room"', "“a room”").replace("--for", "–for").replace(" 2gp", "\xa02gp"),
            "cp1252",
        ),
    ],
)
def test_a_file_is_read_as_people_save_it(campaign, text, encoding):
    done = run(campaign, text, encoding=encoding)
    assert [(each["line"], each["entry"]) for each in done["entries"]] == [(2, 2), (4, 3), (6, 4)]
    assert done["entries"][1]["text"] == "Élodie pays world 2gp for a room."
    assert done["skipped"] == [5]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note O'Brien's dog", ["note", "O'Brien's", "dog"]),
        ("note room #3 # a comment", ["note", "room", "#3"]),
        ("""note "a \\"b\\" # c" 'd "e"' ""  """, ["note", 'a "b" # c', 'd "e"', ""]),
        ("""note 'it'"'"'s' --for='a b'""", ["note", "it's", "--for=a b"]),
        ('note ‘the King’s men’ "“kept”"', ["note", "the King’s men", "“kept”"]),
        (r"import table C:\games\loot.csv", ["import", "table", r"C:\games\loot.csv"]),
    ],
)
def test_a_line_is_split_as_its_writer_meant(line, words):
    assert split(line) == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pay Élodie Nobody 1gp", "Nobody"),
        ("pay Élodie", "TO is missing"),
        ('note "unclosed', "not closed"),
        ("roll d6", "--deal"),
        ("run evening.txt", "cannot be used"),
        ("pay --help", "cannot be used"),
        ("-c other.campaign day next", "starts with a command"),
        ("init Again", "started already"),
    ],
)
def test_an_error_names_its_line_and_nothing_is_recorded(campaign, line, cause):
    Path("evening.txt").write_text(f"{EVENING}{line}\nday next\n", "utf-8")
    error = campaign.not_understood("run evening.txt")
    assert error.startswith("evening.txt, line 8: ")
    assert cause in error


def test_a_refusal_keeps_its_rule(campaign):
    Path("evening.txt").write_text(f"{EVENING}pay Élodie world 4gp", "utf-8")
    assert "line 8" in campaign.refused("run evening.txt", "G2")


def test_a_dry_run_records_nothing_and_foretells_no_deal(campaign):
    before = campaign.path.read_bytes()
    told = [
        each["text"]
        for each in run(campaign, "day next\nroll 9d100\nday next", "--dry-run --deal")["entries"]
    ]
    assert told[0] == "Day 2 begins."
    assert all("not shown" in text for text in told[1:])
    assert campaign.path.read_bytes() == before


def test_a_dry_run_does_not_turn_over_a_card_that_is_face_down(campaign):
    campaign("deck new main", "deck draw main --cards QH --face-down")
    assert "QH" not in str(run(campaign, "deck reveal main --from table", "--dry-run"))
    assert "QH" in str(run(campaign, "deck reveal main --from table", "--dry-run --gm"))


def test_a_dry_run_shows_the_face_down_cards_that_the_file_itself_names(campaign):
    text = "deck new main\ndeck draw main --cards QH --face-down\ndeck reveal main --from table"
    assert "QH" in run(campaign, text, "--dry-run")["entries"][-1]["text"]


def test_a_refusal_does_not_tell_what_an_unsaved_line_turned_over(campaign):
    campaign("deck new main", "deck draw main --cards QH --face-down")
    Path("probe.txt").write_text("deck reveal main --from table\ndeck draw main --cards QH")
    discreet, full = (campaign.run(f"run probe.txt{flag}") for flag in ("", " --gm"))
    assert (discreet.code, full.code) == (1, 1)
    assert "line 2" in discreet.err and "--gm" in discreet.err
    assert "QH" in full.err and "QH" not in discreet.err


def test_a_file_is_not_run_twice_by_mistake_even_if_saved_differently(campaign):
    run(campaign, "day next\nday next 2\n")
    Path("copy.txt").write_bytes(b"# again\r\ncampaign day  next\r\nday next 2")
    assert "--again" in campaign.refused("run copy.txt", "G6")
    campaign("run copy.txt --again")
    assert campaign("day")["day"] == 7


def test_lines_added_to_a_file_can_be_run_alone(campaign):
    run(campaign, "day next\n")
    Path("evening.txt").write_text("day next\nday next 10\n")
    assert "--new" in campaign.refused("run evening.txt", "G6")
    campaign("run evening.txt --new")
    assert campaign("day")["day"] == 12


def test_new_lines_are_not_looked_for_in_a_file_whose_old_lines_were_edited(campaign):
    run(campaign, "day next\nday next 2\n")
    Path("evening.txt").write_text("day next\nday next 3\nday next 10\n")
    assert "edited" in campaign.not_understood("run evening.txt --new")


def test_a_file_can_undo_its_own_entries(campaign):
    run(campaign, "pc add Ada --purse 1gp\nundo\nnpc add Ada\npay Ada world 1gp\nundo 5")
    assert campaign("balance Ada")["balances"] == {"Ada": 0}


def test_a_file_that_starts_a_campaign_leaves_no_trace_if_it_fails(terminal, tmp_path):
    Path("new.txt").write_text("init Fresh\npay world Nobody 1")
    terminal.not_understood("run new.txt")
    Path("new.txt").write_text("init Fresh\nday next")
    terminal("run new.txt --dry-run")
    assert [path.name for path in tmp_path.iterdir()] == ["new.txt"]
    assert terminal("run new.txt")["file"] == "fresh.campaign"
    terminal.refused("run new.txt", "G6")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "no command"), (b"PK\x03\x04\x14\x00", "not plain text"), (b"\x00\x01", "not plain text")],
)
def test_what_is_not_a_command_file_is_refused(campaign, data, cause):
    Path("evening.txt").write_bytes(data)
    assert cause in campaign.not_understood("run evening.txt")
