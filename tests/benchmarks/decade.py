"""A long campaign of every game, one evening after another: `python -m tests.benchmarks.decade FILE ENTRIES`."""

import shlex
import sys
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context, supply_for
from commands.service.host import Host
from ledger.campaign import StoredCampaign
from tests.support.terminal import Terminal

SETUP = [
    "init Decade",
    "place add Gelgelim --day-rate 5sp",
    "account add Kitty",
    "pc add Vane --skill orator=3 --skill grokist=1 --skill foraging=2 --purse 1000gp",
    "pc add Mira --skill orator=2 --skill mechanist=1 --skill bellringer=1 --purse 1000gp",
    "pc add Oto --purse 1000gp",
    "npc add Warden --skill ascetic=2",
    "npc add Judge --skill ascetic=2",
    "deck new main",
    "faction new Rats",
    "faction garrison Oto",
]
ERRANDS = [
    "pay world Kitty 30gp --for loot",
    "split Kitty 30gp Vane Mira Oto",
    "pay Vane world 7sp --for rope",
    "pay Mira Vane 2sp",
    "pay Oto world 1gp --for rations",
    "roll 1d20 --by Vane",
    "roll 2d6+1",
    "roll 4d6kh3 --dice '6 2 5 1'",
    "note 'they go down to the river'",
    "levels test Vane --difficulty 15 --roll 22",
]
EVENING = [
    "session start",
    "day next 9",
    *ERRANDS * 4,
    "persuade start Vane Judge --cards '9H 9D | JH 7D 2C'",
    "persuade play JH 2C",
    "persuade resolve",
    "consequence cancel {consequence}",
    "contest start Mira mechanist --difficulty 1 --cards '4C | 9C'",
    "contest play 9C",
    "contest resolve",
    "deck draw main 2 --to Vane --face-down",
    "deck shuffle main --all",
    "note 'the Judge is in on it' --secret",
    "pay Vane world 70gp",
    "undo",
    "horror open Case{entry} --horror 'Werewolf=The Moon' --theme swords",
    "horror throw Werewolf --cards '3 of Swords'",
    "horror defeat Werewolf --blow Vane",
    "fate claim Vane '3 of Swords'",
    "horror close",
    "faction turn --dice '1 1' --cards '9H 8H 7H 6H 5H | 2H 3H 4H 2S 3S 4S 5S'",
    "faction play 9H 2H 8H 3H 7H 4H 6H 2S 5H 3S",
    "pay world Rats 20gp",
    "crawl start --ringer Mira",
    "crawl step --cards '3 of Cups'",
    "crawl end",
    "explore start --stars 1",
    "explore flip --cards 7H",
    "explore resolve Vane --stat foraging --category protein --dice '14 3'",
    "explore end",
    *ERRANDS * 3,
    "session end",
]
EVENINGS_A_SAVE = 100
HOST = Host(parse_request, local=True)


@lru_cache(maxsize=100)
def _parsed(line):
    return parse_request(shlex.split(line))


def _play_evening(work):
    latest = {}
    for line in EVENING:
        request = _parsed(line.format(consequence=latest.get("id"), entry=work.head.number))
        context = Context(work, Actor("gm"), request.options, HOST)
        context.supply = supply_for(request.options, deal=True)
        data = carry_out(context, request).data
        latest = (data.get("consequences") or [{}])[0]


def build(path: Path, entries: int):
    """With 0 entries, it is the new campaign that the long one is compared with: the set-up and one evening."""
    Terminal(path)(*SETUP)
    with closing(StoredCampaign.open(path)) as campaign:
        while True:
            with campaign.changing() as work:
                for _ in range(EVENINGS_A_SAVE):
                    _play_evening(work)
                    if work.head.number >= entries:
                        return


if __name__ == "__main__":
    build(Path(sys.argv[1]), int(sys.argv[2]))
