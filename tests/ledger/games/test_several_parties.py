"""G7: a second party is called by its name, and a command hinted to it cannot act on the first."""

import re

import pytest

OWLS = "--party 'Night Owls'"
CASE = "horror open Docks --horror Drowned=Moon --theme cups"
PERSUASION = "persuade start Pim Warden --cards '9C | 2C'"
CONTEST = "contest start Pim mechanist --difficulty 1 --cards '9C | 2C'"


@pytest.fixture
def owls(campaign):
    """Runs commands for the second party, and gives all that the last one printed."""
    campaign("place add Town --day-rate 5sp", "pc add Vane", "npc add Warden", "party add 'Night Owls'")
    campaign(f"pc add Pim --skill orator=1 --skill mechanist=1 {OWLS}")

    def run(*commands):
        for command in commands[:-1]:
            campaign(f"{command} {OWLS}")
        result = campaign.run(f"{commands[-1]} {OWLS}")
        return result.out + result.err

    return run


def hinted(printed):
    return [
        command.replace('"Night Owls"', "'Night Owls'")
        for command in re.findall(r"`(?:campaign )?([a-z]+ [^`]+)`", printed)
    ]


@pytest.mark.parametrize(
    "commands",
    [
        ["horror show"],
        ["horror round"],
        [CASE],
        [CASE, CASE],
        [CASE, "horror end"],
        [CASE, "horror add moon"],
        [CASE, "horror disarm 1"],
        [CASE, "horror trigger sun Dawn"],
        [CASE, "horror throw Drowned --cards sun"],
        [CASE, "horror close"],
        ["pantry show"],
        ["pantry use fruit=1"],
        ["pantry add fruit=1", "pantry use fruit=2"],
        ["explore flip"],
        ["explore start"],
        ["explore start", "explore start"],
        ["explore start", "explore resolve"],
        ["explore start", "explore resolve --cell A1"],
        ["explore start", "explore flip A1", "explore flip A1"],
        ["explore start", "explore flip --cards JH", "explore resolve"],
        ["crawl step"],
        ["crawl list"],
        ["crawl start"],
        ["crawl start", "crawl start"],
        ["persuade resolve"],
        [PERSUASION],
        [PERSUASION, CONTEST],
        [PERSUASION, "persuade resolve"],
        [PERSUASION, "contest resolve"],
        [CONTEST, "contest play 2C", "contest play 2C"],
        ["faction list"],
        ["faction turn"],
    ],
    ids=lambda commands: ", ".join(" ".join(command.split()[:2]) for command in commands),
)
def test_g7_every_hinted_command_names_the_party(owls, commands):
    hints = hinted(owls(*commands))
    assert hints
    assert [hint for hint in hints if not hint.endswith(OWLS)] == []


@pytest.mark.parametrize(
    ("refused", "shown"), [("explore flip", "explore show"), ("crawl step", "crawl show")]
)
def test_g7_a_hint_typed_as_it_stands_acts_on_that_party(campaign, owls, refused, shown):
    (hint,) = hinted(owls(refused))
    entry = campaign(hint)["entry"]
    assert campaign(f"show {entry}")["party"] == campaign(shown)["party"] == "Night Owls"


@pytest.mark.parametrize(
    "commands",
    [
        [CASE, CASE],
        ["explore start", "explore start"],
        ["pc retire Pim", "explore start", "explore flip --cards JH", "explore resolve --outcome passed"],
        [PERSUASION, "persuade play 2C", "persuade resolve"],
        ["pantry show"],
        ["pantry add fruit=2"],
        ["pantry add fruit=2", "pantry use fruit=1"],
        ["pantry add fruit=2", "pantry use fruit=3"],
    ],
    ids=lambda commands: commands[-1],
)
def test_g7_a_second_party_is_called_by_its_name(owls, commands):
    told = re.sub(r"`[^`]+`", "", owls(*commands))
    assert not re.search("The (party|pantry|kitchen)", told)
    assert "Night Owls" in told


def test_g7_a_lone_party_is_never_asked_for(campaign):
    assert "--party" not in campaign.refused("explore flip", "E1") + campaign.text(CASE)
