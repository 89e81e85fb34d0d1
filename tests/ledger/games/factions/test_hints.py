"""With several factions, a hinted command names the one that it is about."""

import re

import pytest

TURN = "faction turn --faction Rats --dice '1 1 3' --cards '2C 3C 4C 5C JK | 2H 3H 4H 5H 6H 7H 8H'"


@pytest.mark.parametrize(
    "commands",
    [
        ["faction play 2C --faction Rats"],
        ["faction read Rats"],
        ["faction recall Vane", "faction turn Rats"],
        ["faction asset list --faction Rats"],
        ["faction asset grant Spy JD --faction Rats", "faction asset lose Spy", "faction asset lose Spy"],
        [TURN, TURN],
        [TURN, "faction disband Rats"],
        [TURN, "faction swap"],
        [TURN, "faction auto"],
        [TURN, "faction play 2C", "faction swap"],
        [TURN, "faction play 2C", "faction play KD"],
    ],
    ids=lambda commands: commands[-1][:30],
)
def test_every_hinted_command_names_the_faction(rats, commands):
    rats("faction new Crows", *commands[:-1])
    result = rats.run(commands[-1])
    hints = re.findall(r"`(campaign [^`]+)`", result.out + result.err)
    assert hints
    assert [hint for hint in hints if not hint.endswith("--faction Rats")] == []


def test_a_lone_faction_is_never_asked_for(rats):
    assert "--faction" not in rats.refused("faction play 2C", "F5")
