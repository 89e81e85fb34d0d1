import os
import zipfile
from pathlib import Path

import pytest

from projections.vault import folder
from tests.support.terminal import Terminal
from tests.support.vaults import check_links, pages_in

OUT = Path("out")
WIDOW = OUT / "Characters/Widow.md"


def edit(page):
    page.write_text(text := page.read_text("utf-8") + "\nMy own words.\n", "utf-8")
    return text


def test_exporting_again_rewrites_only_what_has_changed(town):
    town("export vault out")
    WIDOW.write_bytes(WIDOW.read_bytes().replace(b"\n", b"\r\n"))
    before = {path: (OUT / path).stat().st_ino for path in pages_in(OUT)}
    assert town("export vault out")["written"] == 0
    town("day next", "pay world Mira 1gp", "export vault out")
    changed = {path for path in before if (OUT / path).stat().st_ino != before[path]}
    assert changed == {"Index.md", "Characters/Mira.md"}


def test_a_page_follows_a_rename_and_goes_with_an_undo(town):
    town("npc add Osk", "export vault out", "undo", "npc rename Widow Dame")
    assert town("export vault out")["removed"] == ["Characters/Osk.md", "Characters/Widow.md"]
    check_links(pages := pages_in(OUT))
    assert "[[Vane]] pays [[Dame|Widow]] 2gp" in pages["Sessions/Session 1.md"]


@pytest.mark.parametrize("change", ["pay Vane Widow 1gp", "npc rename Widow Dame", "npc rename Widow WIDOW"])
def test_an_edited_page_is_kept_and_named(town, change):
    town("export vault out", change)
    mine = edit(WIDOW)
    assert town("export vault out")["kept"] == ["Characters/Widow.md"]
    assert "Characters/Widow.md" in town.text("export vault out")
    assert WIDOW.read_text("utf-8") == mine
    assert not (OUT / "Characters/WIDOW (NPC).md").exists()


def test_an_edited_page_does_not_stand_for_whoever_takes_its_name(town):
    town("export vault out", "npc rename Widow Dame", "npc add Widow")
    edit(WIDOW)
    town("export vault out")
    assert "[[Widow (NPC)|Widow]]" in pages_in(OUT)["Index.md"]


def test_a_copy_of_a_page_is_its_makers(town):
    town("export vault out")
    (copy := OUT / "Characters/Widow 1.md").write_bytes(WIDOW.read_bytes())
    assert town("export vault out")["removed"] == [] and copy.exists()


@pytest.mark.parametrize("own", ["vault/Ledger/Characters/Widow.md", "vault/People/widow.md"])
def test_a_name_that_the_vault_has_is_left_to_its_owner(town, own):
    for each in (Path("vault/.obsidian"), Path(own).parent):
        each.mkdir(parents=True)
    Path(own).write_text("Mine")
    (named,) = town("export vault vault/Ledger")["namesakes"]
    assert Path("vault/Ledger", named).samefile(own) and Path(own).read_text() == "Mine"
    assert "[[Widow (NPC)|Widow]]" in Path("vault/Ledger/Index.md").read_text("utf-8")
    assert town("export vault vault/Ledger")["written"] == 0


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege.")
def test_nothing_is_written_through_a_link(town):
    town("export vault elsewhere")
    before = pages_in("elsewhere")
    WIDOW.parent.mkdir(parents=True)
    WIDOW.symlink_to(Path("elsewhere/Characters/Widow.md").resolve())
    (OUT / "Index.md").symlink_to(Path("nowhere.md").resolve())
    (OUT / "Places").symlink_to(Path("elsewhere/Places").resolve())
    town("pay Vane Widow 1gp", "place set Quay --day-rate 1gp")
    assert "Places" in town.not_understood("export vault out")
    (OUT / "Places").unlink()
    town("export vault out")
    assert pages_in("elsewhere") == before and WIDOW.is_symlink() and not Path("nowhere.md").exists()


def test_the_players_view_leaves_no_secret_of_the_gms_behind(town):
    town("npc add Wraith --secret", "note poison --about Widow --secret", "export vault out --gm")
    assert "poison" in WIDOW.read_text("utf-8")
    edit(WIDOW)
    before = pages_in(OUT)
    assert "Characters/Widow.md" in town.not_understood("export vault out --replace")
    assert pages_in(OUT) == before
    WIDOW.unlink()
    assert "GM's view that were there are gone" in town.text("export vault out")
    assert not [path for path, text in pages_in(OUT).items() if "poison" in text or "Wraith" in text]


@pytest.mark.parametrize(
    ("first", "then"), [("", "--gm"), ("", "--as Kim"), ("--as Kim", "--as Sam"), ("--as Kim", "--gm")]
)
def test_secrets_come_into_anothers_folder_only_on_asking(town, first, then):
    town(f"export vault out {first}")
    before = pages_in(OUT)
    assert "--replace" in town.not_understood(f"export vault out {then}")
    assert pages_in(OUT) == before
    town(f"export vault out {then} --replace", f"export vault out {then}")
    assert os.name == "nt" or WIDOW.stat().st_mode & 0o077 == 0


def test_secrets_do_not_come_into_a_folder_within_the_players(town):
    town("export vault out")
    for inside in ("out/mine", "out/Characters/mine.zip"):
        assert "players' view" in town.not_understood(f"export vault {inside} --gm")
        assert not Path(inside).exists()


def test_another_campaigns_vault_is_not_swept_away(town, tmp_path):
    town("export vault out")
    (other := Terminal(tmp_path / "other.campaign"))("init Other")
    assert "another campaign" in other.not_understood("export vault out")
    assert WIDOW.exists()


def test_an_interrupted_export_is_finished_by_the_next(town, monkeypatch):
    town("export vault whole")
    move, moved = folder.move, []

    def until_the_disk_is_full(draft, file):
        if len(moved) == 3:
            raise OSError(28, "No space left on device")
        moved.append(move(draft, file))

    with monkeypatch.context() as patched:
        patched.setattr(folder, "move", until_the_disk_is_full)
        town.run("export vault out")
    (OUT / folder.DRAFT).write_text("half a pa")
    assert town("export vault out")["written"] == len(pages_in("whole")) - 3
    assert pages_in(OUT) == pages_in("whole")


def test_a_zip_file_has_the_same_pages(town):
    town("export vault out", "export vault out.zip")
    with zipfile.ZipFile("out.zip") as archive:
        assert {name: archive.read(name).decode() for name in archive.namelist()} == pages_in(OUT)
    assert "already exists" in town.not_understood("export vault out.zip")
    assert "not a folder" in town.not_understood("export vault out/Index.md")
    assert "no folder" in town.not_understood("export vault no/such")


def test_a_vault_can_be_imported_and_exported_into_in_turn(town):
    Path("vault/.obsidian").mkdir(parents=True)
    Path("vault/Widow.md").write_text("She owes [[Vane]] her life.")
    town("import notes vault", "export vault vault/Ledger --gm")
    edit(Path("vault/Ledger/Characters/Vane.md"))
    assert town("import notes vault")["added"] == 0
    assert town("export vault vault/Ledger --gm")["written"] == 0
    assert "She owes [[Vane]] her life." in pages_in("vault/Ledger")["Notes/Widow (note).md"]
