"""Each game is started, and then played to its end from `moves` alone.

A module of `players` that has a game adds these to what the simulator asks of it:

    begin(rng, table)   starts a game as the GM, on top of SETUP
    plays(rng, table)   random plays in that game, legal or not, as (command, arguments). The arguments are
                        under the names of the command's parameters, and spelt as the choices would be.

Vane is Kim's, and Mira and Oto are Ann's.
"""

import random
from collections import Counter
from contextlib import closing

import pytest

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Host
from commands.service.suggestions import suggest
from ledger.campaign import StoredCampaign
from ledger.errors import BadInput, Refused, Unusable
from tests.simulation.simulator import AREAS, Simulator
from tests.support.table import Table
from tests.support.terminal import seeded_entropy

GAMES = [name for name, area in AREAS.items() if hasattr(area, "begin")]
GM = Actor("gm", secrets=True)
SEATS = [Actor(player="Kim"), Actor(player="Ann")]
MOST_MOVES = 300
MOST_TRIED = 6


def objection(stored, actor, words):
    """Why the words would not be accepted, or None. Nothing is saved."""
    request = parse_request(words)
    try:
        with stored.changing(save=False) as work:
            carry_out(Context(work, actor, request.options, Host(parse_request)), request)
    except Unusable:
        raise
    except (Refused, BadInput) as error:
        return error
    return None


def any_choice(rng, offer):
    """The offer's words, with each of its choices made at random."""
    arguments = dict(offer.arguments)
    for name, choices in offer.choices.items():
        several = isinstance(arguments.get(name), list | tuple)
        arguments[name] = rng.sample(list(choices), len(arguments[name])) if several else rng.choice(choices)
    return suggest(offer.command, arguments, party=offer.party).words


def is_offered(offer, command, arguments):
    """Whether a play is among an offer's choices. What has no list of choices must be as in the example."""

    def fits(name):
        value, example = arguments.get(name), offer.arguments.get(name)
        if name not in offer.choices:
            return value == example
        if isinstance(value, list | tuple):
            return len(value) == len(example or ()) and not Counter(value) - Counter(offer.choices[name])
        return value in offer.choices[name] or value == example

    return command == offer.command and all(map(fits, {*arguments, *offer.arguments}))


def check_offers(rng, table, stored, offers):
    for offer in offers:
        assert offer.label
        for words in {offer.example, any_choice(rng, offer)}:
            assert (error := objection(stored, GM, words)) is None, (words, error and error.message)
    for actor in SEATS:
        own = table.open.moves(actor)
        for offer in rng.sample(own, min(len(own), MOST_TRIED)):
            assert objection(stored, actor, any_choice(rng, offer)) is None, (actor, offer)
        others = [offer for offer in offers if offer not in own]
        for offer in rng.sample(others, min(len(others), MOST_TRIED)):
            assert getattr(objection(stored, actor, offer.example), "rule", None) == "G11", (actor, offer)


def play_one_game(rng, area, table, stored, seen, views):
    area.begin(rng, table)
    for _ in range(MOST_MOVES):
        views.draw_screens()
        offers = table.moves(gm=True)
        if not offers:
            return
        check_offers(rng, table, stored, offers)
        for command, arguments in area.plays(rng, table):
            offered = any(is_offered(offer, command, arguments) for offer in offers)
            error = objection(stored, GM, suggest(command, arguments).words)
            assert offered == (error is None), (command, arguments, error and error.message)
            seen["offered" if offered else "refused"] += 1
        # Giving up is always legal, and would cut most games short.
        weights = [0.02 if offer.command.endswith("abandon") else 1 for offer in offers]
        table(any_choice(rng, rng.choices(offers, weights)[0]))
        seen["played"] += 1
    raise AssertionError("The game did not end.")


@pytest.mark.parametrize("name", GAMES)
def test_what_is_offered_is_accepted_and_nothing_else_is(name, tmp_path, long):
    rng, seen = random.Random(1), Counter()
    with seeded_entropy(1):
        simulator = Simulator(tmp_path / "moves.campaign", 1, [name])
        path = simulator.campaign.path
        with (
            closing(Table(path)) as table,
            closing(StoredCampaign.open(path)) as stored,
            simulator.watched() as views,
        ):
            table("pc set Mira --player Ann", "pc set Oto --player Ann")
            for _ in range(1000):
                play_one_game(rng, AREAS[name], table, stored, seen, views)
                simulator.check()
                if seen["played"] >= (400 if long else 25):
                    break
    assert min(seen["offered"], seen["refused"], seen["played"]) >= 5, seen
    assert simulator.campaign("verify --deep")["ok"]
