"""However many notes there are, and however long, a list stays short."""

from pathlib import Path

import pytest

from projections.documents.brief import briefly
from projections.documents.spans import Link, Prose
from projections.documents.text import Text

FILLER = "and so on " * 60
LONG = f"## Past\n\n- The [[Mayor]] keeps a **lamp**. ^lamp\n\n{FILLER}\n\nThe Café werewolf howls. {FILLER} Finis."
UNTOLD = "Something secret is recorded"


def write(campaign, text, options=""):
    Path("Tale.md").write_text(text)
    return campaign(f"note --file Tale.md --title Tale {options}")["entry"]


@pytest.mark.parametrize(
    ("secret", "reads"),
    [
        ("", ["log", "npc show Mayor", "report search tale", "status"]),
        ("--secret", ["log", "npc show Mayor", "report search tale", "report prep", "status", "reveal"]),
    ],
)
def test_a_long_note_is_its_title_its_start_and_the_way_to_the_rest(campaign, secret, reads):
    campaign("npc add Mayor")
    write(campaign, LONG, secret)
    gm = " --gm" if secret else ""
    for read in reads:
        text = campaign.text(read + gm)
        line = next(each for each in text.splitlines() if "lamp" in each)
        assert "Tale: Past The Mayor keeps a lamp. and so on" in line and "Finis" not in text, read
        assert line.endswith(f"… (`campaign show 3{gm}`)"), read
        assert read == "status" or "Finis" in str(campaign(read + gm)), read
    assert "Finis" in campaign.text(f"show 3{gm}")


def test_a_search_shows_the_words_that_it_found(campaign):
    write(campaign, LONG)
    assert "… " in (found := campaign.text("report search cafe were")) and "Café werewolf howls" in found
    both = campaign.text("report search finis lamp")
    assert "Finis" in both and "keeps a lamp" in both and "werewolf" not in both
    assert "werewolf howls" in campaign.text("""report search '"werewolf howls"'""")
    assert "werewolf howls" in campaign.text("log --text 'wolf how'")
    assert "Finis" in campaign.text("report search cafe --csv")


def test_a_link_is_not_cut_and_one_endless_word_is():
    link = Link("old keeper", "Old Keeper", "npc:2")
    for start in range(150, 162):
        cut = briefly(Text(Prose(f"{'x ' * (start // 2)}[[Old Keeper]] {FILLER}", links=(link,))))
        assert "[" not in cut.plain
    assert briefly(Text(Prose("x" * 100_000))).plain == "x" * 160 + "…"


def test_a_run_of_secrets_is_one_line_for_the_players(campaign):
    campaign("pc add Vane --player Kim", "session start", *["note a --secret"] * 3, "note b --to Kim")
    campaign("note c --secret", "undo 8 --gm", "note d --secret", "day next", "note e --secret")
    lines = campaign.text("log -n 6").splitlines()
    assert lines[:2] == ["The latest 9. Add --all for the rest.", f" 4  day 1  {UNTOLD}, in entries 4 to 7."]
    assert lines[2] == f" 8  day 1  {UNTOLD}. [undone by 9]" and lines[-1] == f"12  day 2  {UNTOLD}."
    assert [each["entry"] for each in campaign("log -n 6")["entries"]] == [7, 8, 9, 10, 11, 12]
    assert "in entries 4 to 6." in (own := campaign.text("log --as Kim")) and "Note: b" in own
    assert UNTOLD not in campaign.text("log --gm") + campaign.text("since --as Kim") + campaign.text(
        "report recap"
    )
    campaign("chronicle page.html")
    assert f'<li value="4">{UNTOLD}, in entries 4 to 7.</li>' in Path("page.html").read_text()


def test_the_page_before_a_game_has_only_the_latest_notes(campaign):
    campaign("npc add Zorn --secret", *(f"note 'plot{n}. %% aside{n}. %%' --secret" for n in range(10)))
    page = campaign.text("report prep --gm")
    assert "Zorn" in page and "aside" not in page and "This leaves out 12 secret notes." in page
    assert [n for n in range(10) if f"plot{n}" in page] == list(range(2, 10))
    assert len(campaign("report prep --gm")["unrevealed"]) == 21


@pytest.mark.parametrize("later", [1, 12])
def test_a_dossier_opens_with_its_own_note(campaign, later):
    campaign("npc add Oäke", "note 'Go to [[Oäke]].' --title Home", "note Old. --title Oäke --about Oäke")
    campaign(*["note 'See [[Oäke]].'"] * later)
    notes = [each["entry"] for each in campaign("npc show Oäke")["notes"]]
    assert notes == ([4, 3, 5] if later == 1 else [4, *range(8, 17)])
    campaign("export vault out")
    page = next(Path("out/Characters").glob("*.md")).read_text()
    assert page.index("Oäke (note)") < page.index("[[Home]]")


def test_a_note_is_no_dealing_when_it_is_revealed_or_amended(campaign):
    campaign("pc add Vane", "npc add Mayor", "note '[[Mayor]] [[Vane]]' --secret", "reveal last")
    campaign("amend 4 --text '[[Vane]] met [[Mayor]]' --why typo")
    assert campaign("npc show Mayor")["dealings"] == []
    paid = campaign("pay world Vane 5gp", "pay Vane Mayor 1gp")["entry"]
    assert [each["entry"] for each in campaign("npc show Mayor")["dealings"]] == [paid]


def test_undoing_or_amending_a_public_note_offers_to_redact_it(campaign):
    campaign("pc add Vane --player Kim", "note slip")
    assert "`campaign redact 3` and write it again" in campaign.text("amend 3 --text other")
    assert "`campaign amend 3 --text TEXT`" in campaign.not_understood("amend last --text third")
    assert "`campaign redact 4`" in campaign.text("undo 4")
    assert "`campaign redact 3`" in campaign.text("undo 3")
    campaign("redact 4", "note mine --as Kim")
    assert "The GM can redact it." in campaign.text("undo --as Kim")
    campaign("note hush --secret")
    assert "redact" not in campaign.text("amend last --text more --gm") + campaign.text("undo --gm")
    gone = campaign("note gone")["entry"]
    campaign("redact last")
    assert "look up" not in campaign.text(f"undo {gone}")


def test_revealing_the_last_note_keeps_its_marked_passages(campaign):
    campaign("note 'The lamp. %% The wolf. %%' --secret", "reveal last")
    assert "lamp" in (log := campaign.text("log")) and "wolf" not in log


def test_a_vault_keeps_callouts_and_has_passages_on_their_notes_page(campaign):
    write(campaign, "Sleep well. ^sleep\n\n> [!warning]- Tide\n> It turns.\n\n%% The wolf. %%")
    campaign("export vault ours", "export vault mine --gm")
    page = Path("ours/Notes/Tale.md").read_text()
    assert "Sleep well.\n\n> [!warning]- Tide\n> It turns." in page and "wolf" not in page
    assert [each.name for each in Path("mine/Notes").iterdir()] == ["Tale.md"]
    assert "## Secret part\n\nThe wolf." in Path("mine/Notes/Tale.md").read_text()


def test_an_export_tells_of_namesakes_once_and_in_a_line(campaign):
    campaign("npc add Mayor", "npc add Oake")
    Path("V/.obsidian").mkdir(parents=True)
    for name in ("Mayor", "Oake"):
        Path(f"V/{name}.md").write_text("Mine.")
    _, line = campaign.text("export vault V/Ledger").splitlines()
    assert "2 files, such as ../Mayor.md" in line
    assert len(campaign.text("export vault V/Ledger").splitlines()) == 1
