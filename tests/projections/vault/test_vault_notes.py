import json
import shlex
from pathlib import Path

import pytest

from tests.projections.vault.test_vault_pages import WORDS, check_inert, exported
from tests.support.terminal import Terminal
from tests.support.vaults import body, pages_in

LORE = """# The light
**Widow** keeps it, with [[Vane|the thief]] and [[Nobody]]. See [[Tides]].

| Who | Where |
|---|---|
| [[Vane\\|him]] | [[Quay]] |

%% She is a smuggler. %%
"""


def note(campaign, text, more=""):
    return campaign(f"note {shlex.quote(text)} {more}")["entry"]


def test_a_long_note_has_a_page_and_a_short_one_stands_in_place(town):
    town("session start")
    note(town, LORE, "--title 'The light'")
    note(town, "Twice a day.", "--title Tides")
    note(town, "*Never* trust [[Widow]].")
    town("session end")
    note(town, "Bring crisps.")
    town("pc rename Vane Vex")
    pages = exported(town)
    assert body(pages["Notes/The light.md"]).startswith(
        "\n# The light\n\n**Widow** keeps it, with [[Vex|the thief]] and Nobody. See [[Tides]].\n"
    )
    assert "| [[Vex\\|him]] | [[Quay]] |" in pages["Notes/The light.md"]
    for page in ("Sessions/Session 2.md", "Characters/Vex.md", "Places/Quay.md"):
        assert "[[The light]]" in pages[page]
    for page in ("Sessions/Session 2.md", "Characters/Widow.md"):
        assert pages[page].count("*Never* trust [[Widow]].") == 1
    assert "Bring crisps." in pages["Notes/Other notes.md"]
    assert "smuggler" not in str(pages) and "smuggler" in str(exported(town, "--gm", "mine"))


def test_a_note_runs_and_fetches_nothing(town):
    town("session start")
    note(
        town,
        short := WORDS.replace("%% gone %%", "")
        + " ![a](https://x.test/a.png) [<%x%> #b](https://x.test/<%)",
    )
    note(
        town,
        f"{short}\n\n```dataviewjs\n<% tp.x() %>\n```\n\n`= this.x`\n\n<iframe src=x>\n\n[a](Nowhere.md)",
    )
    for text in (pages := exported(town)).values():
        check_inert(text)
    assert "Nowhere.md" not in str(pages)


@pytest.mark.parametrize("reader", ["", "--gm"])
def test_a_redacted_note_leaves_every_page_and_an_edited_one_is_named(town, reader):
    town("session start")
    slips = [
        note(town, "[[Widow]] is the *werewolf*"),
        note(town, "A werewolf is at the mill\nby night", "--title Howls"),
    ]
    exported(town, reader)
    widow = Path("out/Characters/Widow.md")
    for page in (widow, Path("out/Characters/Mira.md")):
        page.write_text(page.read_text("utf-8") + "Mine.", "utf-8")
    town(*(f"redact {each}" for each in slips), "pay world Mira 1gp")
    result = town.run(f"export vault out {reader} --json")
    assert result.code == 1 and json.loads(result.out)["hold_redacted"] == ["Characters/Widow.md"]
    widow.unlink()
    assert town(f"export vault out {reader}")["hold_redacted"] == []
    assert "werewolf" not in str(pages_in("out")) and "Howls" not in str(pages_in("out"))


def test_campaigns_that_differ_only_in_their_secrets_give_the_players_the_same_vault(tmp_path):
    vaults = []
    for name, other, card in (("Wraith", "Widow", "2S"), ("Quay", "Vane", "9H")):
        twin = Terminal(tmp_path / f"{name}.campaign")
        twin(
            "init Twin",
            "pc add Vane --player Kim",
            "pc add Mira --player Sam",
            "npc add Widow",
            "place add Quay",
        )
        twin(
            "deck new main",
            "session start",
            f"npc add {name} --secret",
            f"item add {name} --to {other} --secret",
        )
        twin(
            f"thread add {name} --about {other} --secret",
            f"note '{name} lurks' --title {other} --about {other} --secret",
        )
        twin(
            f"note 'Rain. %% [[{other}]] hides {name} %%'",
            f"deck draw main 1 --to Vane --face-down --cards {card}",
        )
        twin("pay world Vane 1gp", "day next", "session end")
        vaults.append(
            [
                exported(twin, reader, f"{name}{at}")
                for at, reader in enumerate(("", "--as Sam", "--as Kim", "--gm"))
            ]
        )
    assert [first == second for first, second in zip(*vaults, strict=True)] == [True, True, False, False]
    assert "2S" in vaults[0][2]["Characters/Vane.md"] and "Wraith" not in str(vaults[0][2])


def test_a_whisper_is_in_its_players_vault_alone(town):
    town("session start", "note 'She has pearls. %% Stolen. %%' --about Widow --to Kim")
    kims = exported(town, "--as Kim", "kim")
    assert [kims[page].count("pearls") for page in ("Characters/Widow.md", "Sessions/Session 2.md")] == [1, 1]
    assert "Stolen" not in str(kims)
    assert "pearls" not in str([exported(town), exported(town, "--as Sam", "sam")])


def test_a_secret_that_one_player_was_told_is_in_their_vault_alone(town):
    town("npc add Zorn --secret", "reveal last --to Kim")
    for player in ("Kim", "Sam"):
        town(f"export vault {player} --as {player}")
    assert "The NPC Zorn is added." in Path("Kim/Index.md").read_text()
    assert not any("Zorn" in page.read_text() for page in Path("Sam").rglob("*.md"))
