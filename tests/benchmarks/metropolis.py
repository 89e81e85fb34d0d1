"""A campaign of ten times the usual size: `python -m tests.benchmarks.metropolis FILE`.

It has 50 PCs in 30 seats, 2,000 NPCs, 20,000 items, thirty long notes, and one long game session.
"""

import shlex
import sys
from contextlib import closing
from pathlib import Path

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context, supply_for
from ledger.campaign import StoredCampaign
from tests.benchmarks.decade import HOST
from tests.support.terminal import Terminal

SEATS, PCS, NPCS, ITEMS = 30, 50, 2_000, 20_000
CARRIED_BY_EACH_PC, LONG_NOTES, ERRANDS = 20, 30, 1_000
LINES_A_SAVE = 100
LONG_NOTE = "The road went on through the rain, and nobody spoke of the bell. " * 400


def _lines():
    yield from ("place add Gelgelim --day-rate 5sp", "account add Kitty", "deck new main")
    for n in range(PCS):
        yield f"pc add 'Hero {n}' --player 'Player {n % SEATS}' --skill orator=3 --purse 1000gp"
    for n in range(NPCS):
        yield f"npc add 'Stranger {n}' --skill ascetic=2"
    for n in range(ITEMS):
        holder = f"Hero {n % PCS}" if n < PCS * CARRIED_BY_EACH_PC else f"Stranger {n % NPCS}"
        yield f"item add 'Trinket {n}' --value 1gp --to '{holder}'"
    yield "session start"
    for n in range(ERRANDS):
        yield f"pay 'Hero {n % PCS}' 'Stranger {n}' 1cp --for bread"
        yield f"roll 1d20 --by 'Hero {n % PCS}'"
    yield from ("session end", "session start", "deck draw main 3 --to 'Hero 0' --face-down")
    for n in range(LONG_NOTES):
        yield f"note '{n}. {LONG_NOTE}'"


def build(path: Path):
    Terminal(path)("init Metropolis")
    with closing(StoredCampaign.open(path)) as campaign, campaign.changing() as work:
        for number, line in enumerate(_lines()):
            if number % LINES_A_SAVE == 0:
                work.timeline.save()
            request = parse_request(shlex.split(line))
            context = Context(work, Actor("gm"), request.options, HOST)
            context.supply = supply_for(request.options, deal=True)
            carry_out(context, request)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
