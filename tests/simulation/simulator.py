"""Seeded random play through the command line, with legal and illegal moves.

Each module in `players` plays one area, and has:

    SETUP                     commands run once, after the core's (PCs Vane, Mira and Oto; NPCs Warden and Judge)
    READS                     read commands whose output an undo must restore
    next_command(rng, ask)    a command to try, which may be refused; `ask` gives a read's JSON, or None
    check(view)               optionally, asserts the area's invariants
"""

import json
import pkgutil
import random
from collections import Counter
from contextlib import closing, contextmanager
from importlib import import_module

from ledger.cards.dealing import cards_in, stock_of
from ledger.cards.pile import Pile
from ledger.money.purse import Purse
from tests.simulation import players
from tests.simulation.views import Views
from tests.support.terminal import Terminal

AREAS = {
    found.name: import_module(f"{players.__name__}.{found.name}")
    for found in pkgutil.iter_modules(players.__path__)
}


class Simulator:
    def __init__(self, path, seed, areas=tuple(AREAS)):
        self.campaign = Terminal(path)
        self.rng = random.Random(seed)
        self.players = [AREAS[name] for name in dict.fromkeys(("core", *areas))]
        self.accepted = Counter()
        self.views = None
        self.campaign("init Simulated", *(command for player in self.players for command in player.SETUP))

    @contextmanager
    def watched(self):
        """Draw the screens after each step, and every report at the end."""
        with closing(Views(self.campaign.path)) as self.views:
            yield self.views
            self.views.draw_reports()

    def ask(self, command):
        result = self.campaign.run(f"{command} --json")
        return json.loads(result.out) if result.code == 0 else None

    def next_command(self):
        # The core gets fewer turns, so that a game gets far enough to end.
        weights = [1, *[3] * (len(self.players) - 1)]
        return self.rng.choices(self.players, weights)[0].next_command(self.rng, self.ask)

    def step(self, command=None):
        """Try a command. Returns its JSON if it was accepted."""
        command = command or self.next_command()
        result = self.campaign.run(f"{command} --json")
        output = json.loads(result.out)
        assert (result.code == 0) == ("error" not in output), f"{command}: {result}"
        if self.views:
            self.views.draw_screens()
        if result.code:
            return None
        self.accepted[" ".join(command.split()[:2])] += 1
        return output

    def reads(self):
        found = {command: self.ask(f"{command} --gm") for player in self.players for command in player.READS}
        found["status"] = {
            key: value for key, value in found["status"].items() if key not in ("entries", "seal")
        }
        return found

    def check(self):
        with self.campaign.view() as view:
            purses = view.all(Purse)
            assert sum(purse.balance for purse in purses) == 0
            assert all(purse.balance >= 0 for purse in purses if not purse.key.startswith(("world", "npc")))
            for pile in view.all(Pile):
                placed = [card for zone in pile.zones for card in cards_in(view, pile, zone)]
                assert not Counter(placed) - Counter(pile.cards), f"a card of {pile.key} is in two places"
                assert len(placed) + len(stock_of(view, pile)) == len(pile.cards)
            for player in self.players:
                getattr(player, "check", lambda view: None)(view)


def play(path, seed, steps, areas):
    """A watched campaign of these areas, which keeps the invariants and then verifies. Returns the simulator."""
    simulator = Simulator(path, seed, areas)
    with simulator.watched():
        for _ in range(steps):
            if simulator.step():
                simulator.check()
    assert simulator.campaign("verify --deep")["rebuilt"] == []
    return simulator
