"""Every declared command, given by a player."""

import itertools
import re
from contextlib import closing
from pathlib import Path

import pytest
from freezegun import freeze_time

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.catalogue import all_commands
from commands.service.context import Context
from commands.service.declaring import Kind
from commands.service.folder import Folder
from commands.service.host import Host, Request
from commands.service.parameters import REQUIRED
from commands.service.refusals import worded
from commands.service.workspace import use_tool
from ledger.campaign import StoredCampaign
from ledger.errors import LedgerError, Refused
from tests.support.table import Table
from tests.support.terminal import Terminal, seeded_entropy

KIM, HOST = Actor(player="Kim"), Host(parse_request, local=True)
COMMANDS = dict(all_commands())
FOR_PLAYERS = [name for name, command in COMMANDS.items() if command.players]
# Every game is in progress. What is in braces is secret from Kim, and differs between the two campaigns.
PLAYED = """
init Twin
place add Quay --day-rate 5sp
pc add Vane --player Kim --purse 50gp --skill orator=2 --skill foraging=1
pc add Mira --player Ann --purse 5gp
npc add Warden --skill ascetic=2
counter new luck --start 2
npc add {Nightjar|Wardrobe} --secret --purse {1gp|2gp}
place add {Lair|Quarry} --secret
item add {Dagger|Vial} --to {Vane|Quay} --secret
thread add "{the bell|the ransom}" --about {Vane|Warden} --due day:{1|3} --secret
clock new {Poisoning|Siege} --size {6|4} --secret
clock tick {Poisoning|Siege} {2|4} --gm
roll {d20|3d6} --for {ambush|weather} --secret
note "{a spy|a friend}" --secret --about {Nightjar|Mira} --gm
{thread add Omen|roll d6} --secret
npc add Wardrobe
thread add "the lost cat"
item add Dagger --to Vane
note "the {butler|gardener} did it" --secret
deck new omens
deck draw omens --to Vane --face-down --cards 2C
deck draw omens --to Vane --blind --cards {7H|8H}
deck draw omens --to Mira --face-down --cards {9H|KS}
deck peek omens --cards {QD|3C}
consequence add debt Vane Warden --amount 1gp
consequence cancel 1
horror open Case --horror "{Mayor Ashcombe|Werewolf}=Death" --person "{Ida|Nell}=The Sun" --theme cups
horror trigger Death "{a bell tolls|the roof falls}"
faction new Rats --coffers 10gp
faction garrison Vane
faction turn --dice "3 4" --cards "2H 3H 4H 5H 6H 7C AC | {2S 3S 4S 5S 6S 7S 8S|9H 10H 2D 3D 4D 5D AS}"
explore start --stars 1
explore flip --cards 7H
levels test Vane --difficulty 2 --roll 14
crawl start
persuade start Vane Warden --cards "{5H 6D|KS 2C} | 9H 9C"
"""
GUESSES = ["7H", "9H", "2S", "5H", "AS", "2H"]
SECRET_NAMES = ["Nightjar", "Qua", "Vial"]
# What to try for a parameter whose type has no list of choices, by how its help writes it.
SAMPLES = {
    "CARD": GUESSES,
    "ACE": ["AS", "AC"],
    "AMOUNT": ["1gp"],
    "DICE": ["d6"],
    "WHAT": [f"1-{len(PLAYED.strip().splitlines())}"],
    "WORDS": ["butler", "Nightjar", "Werewolf", "salt"],
    "TEXT": ["butler", "ambush", "Ashcombe"],
    "FOE": ["M", "W", "Werewolf"],
    "COMMAND": [
        "deck draw omens --cards 7H",
        "horror defeat M --blow Vane",
        "persuade play 9H 9C",
        "npc add Nightjar --secret",
        "reveal 7",
    ],
    "QUERY": ["select * from steps"],
}
HASH = re.compile(r"\b[0-9a-f]{64}\b")


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    made = []
    for which in (1, 2):
        folder = tmp_path_factory.mktemp("twin")
        lines = re.sub(r"\{([^|}]*)\|([^}]*)}", lambda either, which=which: either[which], PLAYED)
        with seeded_entropy(0), freeze_time("2026-03-14"):
            Terminal(folder / "twin.campaign")(
                *(f"{line} --author gm" for line in lines.strip().splitlines())
            )
        made.append(Table(folder / "twin.campaign"))
    yield made
    for table in made:
        table.close()


def values_for(parameter, view):
    kind, metavar = parameter.declared.type, parameter.declared.metavar
    if parameter.typed_as is bool:
        return [True]
    if parameter.typed_as is int:
        return range(1, view.head.number + 1) if metavar == "ENTRY" and not parameter.flags else [1]
    choices = kind.choices(view) if kind and kind.choices else ()
    found = SAMPLES.get(metavar) or ([*choices[:3], *SECRET_NAMES] if choices else ["1"])
    return [[each] for each in found] if parameter.typed_as == list[str] else found


def requests_for(name, view):
    """Each value of each parameter in turn, with the first of each of the others that is needed."""
    values = {each.name: values_for(each, view) for each in COMMANDS[name].parameters}
    needed = [each.name for each in COMMANDS[name].parameters if each.default is REQUIRED]
    plain = {each: values[each][0] for each in needed}
    varied = ({**plain, each: value} for each in values for value in values[each])
    yield from (Request(name, arguments) for arguments in itertools.chain([plain], varied))
    if name == "whatif":
        for number, instead in itertools.product(values["number"][-14:], values["instead"]):
            yield Request(name, {"number": number, "instead": instead})


def output_of(table, request, actor=KIM):
    """All that the actor is told. Nothing is saved, and what a move turns up is no longer a secret."""
    try:
        if COMMANDS[request.command].kind is Kind.READ:
            report = table.open.view(actor, request)
        else:
            stored = StoredCampaign.open(table.open.location)
            with seeded_entropy(1), closing(stored), stored.changing(save=False) as work:
                context = Context(work, actor, request.options, HOST)
                report = carry_out(context, request)
                if any(each.header.opens for each in context.performed):
                    return "accepted"
    except LedgerError as error:
        return type(error), error.rule, error.message, worded(error).hint, error.entry
    return HASH.sub("", repr((report.data, report.blocks)))


@pytest.mark.parametrize("name", [name for name in COMMANDS if name not in FOR_PLAYERS])
def test_a_command_that_is_not_declared_for_players_is_the_gms_alone(twins, name):
    campaign, request = twins[0].open, Request(name, {})
    give = {Kind.READ: campaign.view, Kind.CHANGE: campaign.perform}.get(
        COMMANDS[name].kind, lambda actor, request: use_tool(Folder(Path()), actor, request, HOST)
    )
    with pytest.raises(Refused) as refused:
        give(KIM, request)
    assert refused.value.rule == "G11"


# The vault's own tests compare the files that it writes.
@pytest.mark.parametrize("name", [name for name in FOR_PLAYERS if name != "export vault"])
def test_a_player_is_told_the_same_whatever_the_secrets_are(twins, name):
    with twins[0].open.reading(KIM) as context:
        requests = list(requests_for(name, context.view))
    for request in requests:
        assert output_of(twins[0], request) == output_of(twins[1], request), request


@pytest.mark.parametrize(
    "command",
    [
        "log --all",
        "deck show omens",
        "persuade show",
        "horror show",
        "faction show",
        "npc list",
        "place list",
        "item list",
        "thread list",
        "clock list",
        "status",
    ],
)
def test_the_gm_can_tell_the_two_campaigns_apart(twins, command):
    first, second = (HASH.sub("", table.text(f"{command} --gm")) for table in twins)
    assert first != second


@pytest.mark.parametrize(
    "command",
    [
        "npc add Nightjar",
        "npc add Nightjar --secret",
        "place add Lair",
        "place enter Qua",
        "item add Vial --secret",
        "thread add more",
        "thread close 10",
        "clock tick Poisoning",
        "pay Vane Night 1gp",
        "pc retire Vane --heir Mira",
        "day next 2",
        "roll d20",
        "undo 7",
        "undo 11",
    ],
)
def test_the_gm_is_told_the_same_whatever_the_secrets_are_unless_they_ask(twins, command):
    first, second = (output_of(table, parse_request(command.split()), Actor("gm")) for table in twins)
    assert first == second


def test_no_player_reaches_a_file_but_at_this_computer():
    assert COMMANDS["export vault"].local
    for name in set(FOR_PLAYERS) - {"export vault"}:
        paths = [each for each in COMMANDS[name].parameters if each.typed_as is Path]
        assert all(each.declared.gm_only and COMMANDS[name].read_files for each in paths), name
