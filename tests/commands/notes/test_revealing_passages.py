"""G16: what marked passages tell of their note, once they are revealed or whispered."""

from pathlib import Path

import pytest

MARKED = "note '[[Mayor]] bites. %% Silver hurts [[Vane]]. %%' --title Werewolf"


@pytest.mark.parametrize("to", ["", "--to Lee"])
@pytest.mark.parametrize(
    ("passages", "commands"),
    [
        (6, [MARKED, "redact 7"]),
        (7, [f"{MARKED} --to Kim --about Smith"]),
        (7, [f"{MARKED} --secret --about Smith"]),
        (7, [f"{MARKED} --secret", "amend 6 --title Dusk --text Quiet --gm", "reveal 6"]),
    ],
)
def test_revealed_passages_tell_nothing_of_a_note_that_cannot_be_read(campaign, passages, commands, to):
    campaign("pc add Vane --player Kim", "pc add Mira --player Lee", "npc add Mayor", "npc add Smith")
    campaign(*commands, f"reveal {passages} {to}", "export journal copy.jsonl")
    log = campaign.text("log --as Lee").partition("Smith is added.")[2]
    assert "Silver hurts Vane" in log and "Silver" in campaign.text("pc show Vane --as Lee")
    assert not [word for word in ("Werewolf", "Mayor", "Smith") if word in log]
    assert "Werewolf" not in Path("copy.jsonl").read_text()


@pytest.mark.parametrize("commands", [[MARKED, "reveal 3"], [f"{MARKED} --secret", "reveal 3", "reveal 4"]])
def test_revealed_passages_keep_the_title_and_subjects_of_a_public_note(campaign, commands):
    revealed = campaign("npc add Mayor", *commands)
    assert revealed["entry"] == 3 + len(commands)
    assert "Werewolf: Silver hurts" in campaign.text("npc show Mayor")


def test_a_player_is_not_told_that_their_passages_were_whispered_on(campaign):
    campaign("pc add Vane --player Kim", "pc add Mira --player Lee", f"{MARKED} --secret --as Kim")
    campaign("reveal 5 --to Lee")
    told = [each for each in campaign("log --as Kim")["entries"] if "Silver" in each["text"]]
    assert [(each["entry"], "Werewolf" in each["text"]) for each in told] == [(5, True)]
