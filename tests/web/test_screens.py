"""What the screens hold: nothing secret, and nothing out of date."""

import re
import shlex
from contextlib import closing
from pathlib import Path

import pytest
from freezegun import freeze_time

from commands.service.core.demo import examples
from commands.web.links import GM, SCREEN
from commands.web.screens import Screens
from commands.web.shortcuts import commands_with_forms
from tests.support.live_table import Running
from tests.support.table import Table
from tests.support.terminal import Terminal

# They differ between any two campaigns.
HASHES_AND_KEYS = re.compile(r"[0-9a-f]{24,64}")


def seen_with(path, *, note, resistance, hand):
    """All that Kim, the shared screen and a GM with secrets hidden are sent, when the secrets are these."""
    with freeze_time("2026-03-14"):
        Terminal(path)("init Test")
        table = Table(path)
        table(
            "place add Harbour --day-rate 5sp",
            "pc add Vane --player Kim --purse 10gp --skill orator=3",
            "pc add Mira --player Sam",
            "npc add Warden --skill ascetic=2",
            "deck new Omens",
        )
    seen = []
    with closing(table), closing(Running(path)) as live:
        kim, screen, gm = map(live.client, ("Kim", "screen", "gm"))
        with kim.updates() as kims, screen.updates() as screens, gm.updates() as gms:
            seen += map(next, (kims, screens, gms))
            for command in (
                f"note --secret {note}",
                f"deck draw Omens 1 --to Mira --face-down --cards {hand}",
                f'persuade start Vane Warden --cards "{resistance} | 9S 5D 2C"',
            ):
                table(command)
                seen += map(next, (kims, screens, gms))
        names = [name for name, command in commands_with_forms().items() if command.players]
        pages = ["", "commands", *(f"why?entry={n}" for n in (7, 8, 9)), *(f"do?_command={n}" for n in names)]
        pages += ["do?_command=pc+show&name=Mira", "do?_command=deck+show&name=Omens"]
        seen += [kim.get(page).text for page in pages] + [screen.get().text, gm.get().text]
        assert hand in live.client("Sam").get().text
    without_clocks = (re.sub(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:]{5})?", "", str(each)) for each in seen)
    return [HASHES_AND_KEYS.sub("", each) for each in without_clocks]


def test_two_campaigns_that_differ_only_in_their_secrets_look_the_same(tmp_path):
    one = seen_with(tmp_path / "one.campaign", note="butler", resistance="8S 4D", hand="QH")
    other = seen_with(tmp_path / "other.campaign", note="gardener", resistance="KC 3H", hand="7D")
    assert one == other


@pytest.mark.parametrize("example", examples())
def test_a_screen_that_is_kept_up_is_the_same_as_one_made_afresh(example):
    """Through each example, with a seat for each PC."""
    lines = [
        shlex.split(line, comments=True) for line in examples()[example].replace("\\\n", " ").splitlines()
    ]
    founding, *rest = (words[words[0] == "campaign" :] for words in lines if words)
    path = Path("example.campaign")
    Terminal(path)(shlex.join(founding))
    with closing(Table(path)) as table, closing(Running(path)) as live:
        served = live.server.table
        kept = Screens(served)
        for words in rest:
            is_unplayed = words[:2] == ["pc", "add"] and "--player" not in words
            table([*words, "--player", words[2]] if is_unplayed else words)
            viewers = [GM, SCREEN, *served.players()]
            frames, fresh = kept.frames(viewers), Screens(served).frames(viewers)
            assert [frames[each].regions for each in viewers] == [fresh[each].regions for each in viewers], (
                words
            )
        assert served.players()
