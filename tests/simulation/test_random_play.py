import pytest

from tests.simulation.simulator import AREAS, Simulator, play


@pytest.mark.parametrize("area", AREAS)
def test_cards_and_money_are_conserved_and_every_view_is_drawn(area, tmp_path):
    assert play(tmp_path / "played.campaign", 1, 70, [area]).accepted.total() > 20


@pytest.mark.parametrize("area", AREAS)
def test_an_action_followed_by_undo_restores_every_read(area, tmp_path, long):
    for seed in range(5 if long else 1):
        simulator, undone = Simulator(tmp_path / f"{seed}.campaign", seed, [area]), 0
        for _ in range(30):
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
