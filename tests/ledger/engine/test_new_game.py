"""The architecture page's steps for adding a game, followed to the letter."""

import commands.games
import ledger.games
import projections.games

FILES = {
    "ledger/highcard/__init__.py": """
from ledger.registry import Game

GAME = Game(rules=1, parts=("duel",))
""",
    "ledger/highcard/duel.py": """
from eventsourcing.domain import event

from ledger.cards.dealing import draw, fresh_pile
from ledger.cards.playing import value_of
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.world.sheet import acting_pc


class Score(Aggregate):
    KIND = "duel"

    def __init__(self):
        self.wins = 0

    @event("Won", topic="duel.won")
    def win(self):
        self.wins += 1


@action("duel.fight")
class Fight(Action):
    pc: str

    def perform(self, decision):
        acting_pc(decision, self.pc)
        score = decision.rely_on(Score, self.pc)
        if score.wins:
            decision.refuse("D1", "A winner retires.")
        own, other = draw(decision, fresh_pile(decision, f"duel:{decision.party}", "standard"), 2, "table", "the duel")
        if value_of(own) > value_of(other):
            score.win()
        decision.announce("duel.fought", "D2", pc=self.pc, card=own, against=other)
        return {"wins": score.wins}
""",
    "projections/highcard/__init__.py": "",
    "projections/highcard/duel.py": """
from ledger.games.highcard.duel import Score
from projections.report import Report

PHRASES = {"duel.fought": "{pc:name} turns {card:card} against {against:card}."}


def status(view, gm):
    return Report({"duels_won": sum(score.wins for score in view.all(Score))})
""",
    "commands/highcard/__init__.py": 'NOUNS = {"duel": "duel"}',
    "commands/highcard/duel.py": """
from commands.framework.arguments import Pc
from commands.framework.verbs import Noun
from ledger.games.highcard.duel import Fight

commands = Noun()


@commands.change("duel", chance=True)
def duel(context, pc: Pc):
    "Cut for the high card."
    return context.do(Fight(context.find(pc, "pc")))
""",
}


def test_a_new_game_gets_undo_replay_log_and_the_rest(fragile, tmp_path, monkeypatch):
    for name, source in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
    for package in (ledger.games, projections.games, commands.games):
        monkeypatch.setattr(
            package, "__path__", [*package.__path__, str(tmp_path / package.__name__.partition(".")[0])]
        )
    ledger.games.GAMES.append("highcard")
    try:
        entry = fragile("pc add Ada", "duel ada --cards 'KH 2C'")["entry"]
        assert fragile("status")["duels_won"] == 1
        assert [each["text"] for each in fragile("log --kind duel --character Ada")["entries"]] == [
            "Ada turns KH against 2C."
        ]
        assert fragile(f"replay {entry}")["matches"]
        assert fragile(f"whatif {entry} --cards '2C KH'")["alternative"]["wins"] == 0
        fragile.refused("duel ada", "D1")
        fragile("duel ada --overrule 'one more'", "undo", "undo")
        assert [fragile(f"status {at}")["duels_won"] for at in ("", f"--at {entry}")] == [0, 1]
        assert fragile("verify --deep")["ok"]
    finally:
        ledger.games.GAMES.remove("highcard")
