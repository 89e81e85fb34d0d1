"""Each game is played at random, with the players making their own moves as a seat's page sends them."""

import random
from contextlib import closing

import pytest

from commands.service.stirring import ON_REQUEST, StirWanted
from tests.simulation.simulator import AREAS, Simulator
from tests.simulation.test_moves import GAMES, any_choice
from tests.support.table import Table
from tests.support.verifiers import standalone


def send(rng, seat, words):
    """Once the stir has been sent, nothing may refuse the change. Returns the stir, if one was wanted."""
    seen = seat.open.head()
    try:
        seat.report(words, stir=ON_REQUEST, after=seen.number)
    except StirWanted as wanted:
        assert seat.open.head() == seen
        seat.report(words, stir=(stir := f"{wanted.after}:{rng.randbytes(16).hex()}"), after=seen.number)
        return stir
    return None


@pytest.mark.parametrize("name", GAMES)
def test_all_that_a_seat_is_dealt_is_stirred_and_verifies(name, tmp_path, long):
    rng, sent = random.Random(2), []
    campaign = Simulator(tmp_path / "stirred.campaign", 2, [name]).campaign
    with closing(Table(campaign.path)) as table:
        table("pc set Mira --player Ann", "pc set Oto --player Ann", "session start")
        for _ in range(400 if long else 25):
            seat = table.seat(rng.choice(["Kim", "Ann"]))
            if rng.random() < 0.15:
                sent.append(send(rng, seat, rng.choice(["roll 4d6kh3", "roll d6!", f"cut {rng.random()}"])))
            elif not (offers := table.moves(gm=True)):
                AREAS[name].begin(rng, table)
            elif own := seat.moves():
                sent.append(send(rng, seat, any_choice(rng, rng.choice(own))))
            else:
                weights = [0.02 if offer.command.endswith("abandon") else 1 for offer in offers]
                table(any_choice(rng, rng.choices(offers, weights)[0]))
        table("session end", "export journal players.jsonl", "export journal gm.jsonl --gm")
    with campaign.view() as view:
        entries = list(view.timeline.store.entries())
    assert all(it.header.stir for it in entries if it.header.seat and it.facts("chance.spent"))
    carried = [it.header.stir for it in entries if it.header.stir and it.header.stir.count(":") == 1]
    assert carried == list(filter(None, sent)) != []
    for copy in ("players.jsonl", "gm.jsonl"):
        assert campaign(f"verify {copy} --deep")["ok"]
        assert standalone(copy)[0]
