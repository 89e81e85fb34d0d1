"""One campaign in which every game is played at once, checked as it goes."""

from ledger.registry import games
from tests.simulation.players import core
from tests.simulation.simulator import Simulator

CHECKED_EVERY = 60
SETTINGS = {
    "tarot.heart_card": ["penalty", "loses"],
    "persuasion.trump": ["any", "outrank"],
    "persuasion.spades": ["post", "table"],
    "faction.gm_rolls": ["false", "true"],
    "faction.ante": ["per_hand", "per_trick"],
    "faction.diamonds": ["false", "true"],
    "levels.borderline": ["pass", "stalemate"],
    "levels.numerology": ["false", "true"],
    "explore.hearts_bonus": [0, 3, 11],
    "explore.tier_penalty": [0, 2, 5],
}


def changed_setting(rng):
    name = rng.choice(list(SETTINGS))
    return f"house set {name} {rng.choice(SETTINGS[name])}"


def next_command(simulator, step):
    rng = simulator.rng
    kinds = {
        simulator.next_command: 20,
        lambda: core.next_command(rng, simulator.ask): 5,
        lambda: changed_setting(rng): 1,
        # Early on, an undo could take away the set-up that the players rely on.
        lambda: "undo --gm": 2 * (step > CHECKED_EVERY),
    }
    return rng.choices(list(kinds), list(kinds.values()))[0]()


def test_all_games_together_keep_the_invariants_the_record_and_the_projection(tmp_path, long):
    simulator, steps = Simulator(tmp_path / "all.campaign", 1), 6000 if long else 240
    with simulator.watched():
        for step in range(1, steps + 1):
            if simulator.step(next_command(simulator, step)):
                simulator.check()
                # Each catches up a part of the read model, which deep verification compares with a new one.
                simulator.campaign(
                    simulator.rng.choice(["balance", "report search Vane", "report history Vane"])
                )
            if step % CHECKED_EVERY == 0:
                assert simulator.campaign("verify --deep")["rebuilt"] == []
    accepted = simulator.accepted
    assert steps / 4 < accepted.total() < steps
    assert accepted["undo --gm"] > 2 and accepted["house set"] > 2
    with simulator.campaign.view() as view:
        played = {entry.header.action.partition(".")[0] for entry in view.timeline.store.entries()}
    assert all(played & set(game.parts) for _, game in games())
