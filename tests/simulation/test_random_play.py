import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.simulation.simulator import AREAS, Simulator
from tests.support.terminal import seeded_entropy

# A seed does not shrink to a simpler game.
few_games = settings(max_examples=3, phases=[Phase.generate])
seeds = st.integers(0, 2**32)


@contextmanager
def simulated(seed, area):
    with tempfile.TemporaryDirectory() as folder, seeded_entropy(seed):
        yield Simulator(Path(folder, "simulated.campaign"), seed, [area])


@pytest.mark.parametrize("area", AREAS)
@few_games
@given(seed=seeds)
def test_cards_and_money_are_conserved_after_every_step(area, seed):
    with simulated(seed, area) as simulator:
        for _ in range(70):
            if simulator.step():
                simulator.check()
        assert simulator.accepted.total() > 20
        assert simulator.campaign("verify --deep")["rebuilt"] == []


@pytest.mark.parametrize("area", AREAS)
@settings(few_games, max_examples=2)
@given(seed=seeds)
def test_an_action_followed_by_undo_restores_every_read(area, seed):
    with simulated(seed, area) as simulator:
        undone = 0
        for _ in range(24):
            before, command = simulator.reads(), simulator.next_command()
            if command.startswith(("undo", "cut", "session end", "restore")) or not (
                done := simulator.step(command)
            ):
                continue
            if simulator.step(f"undo {done['entry']} --gm"):
                assert simulator.reads() == before, command
                undone += 1
                simulator.step(command)
            else:
                assert "can never be undone" in simulator.campaign.refused(f"undo {done['entry']} --gm", "G6")
        assert undone > 5
        assert simulator.campaign("verify --deep")["rebuilt"] == []
