"""The architecture page's steps for adding a game, followed to the letter."""

FILES = {
    "ledger/games/highcard/__init__.py": """
from ledger.parts import Part
from ledger.registry import Detail, Game

GAME = Game(
    parts={"duel": Part(aggregates=["rules"], actions=["rules"])},
    details=(Detail("weapon", "What they duel with."),),
)
""",
    "ledger/games/highcard/rules.py": """
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.cards.dealing import draw, fresh_pile
from ledger.cards.playing import value_of
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.errors import Remedy
from ledger.world.sheet import acting_pc


class Duel(Aggregate):
    KIND = "duel"

    def __init__(self):
        self.is_open = False
        self.wins = 0

    @event("Called", topic="duel.called")
    def call(self):
        self.is_open = True

    @event("Fought", topic="duel.fought")
    def fight(self, won):
        self.is_open, self.wins = False, self.wins + won


class Score(NamedTuple):
    wins: int


@action("duel.call")
class CallOut(Action):
    pc: str

    def perform(self, decision):
        acting_pc(decision, self.pc)
        duel = decision.rely_on(Duel, self.pc)
        duel.call()
        decision.announce("duel.called", pc=self.pc)
        return Score(duel.wins)


@action("duel.fight")
class Fight(Action):
    pc: str

    def perform(self, decision):
        acting_pc(decision, self.pc)
        duel = decision.rely_on(Duel, self.pc)
        if not duel.is_open:
            decision.refuse("D1", "Nobody has called them out.", Remedy("duel.call"))
        cards = draw(decision, fresh_pile(decision, f"duel:{self.pc}", "standard"), 2, "table", "the duel")
        duel.fight(value_of(cards[0]) > value_of(cards[1]))
        decision.announce("duel.fought", "D2", pc=self.pc, cards=cards)
        return Score(duel.wins)
""",
    "ledger/games/highcard/claims.toml": '"duel.fought" = ["dealt cards table"]',
    "projections/games/highcard/__init__.py": """
from projections.engine.views import Cards, PartViews, Reports, Views


def _duel() -> PartViews:
    from projections.games.highcard import duel

    return PartViews(duel.PHRASES)


def _reports() -> Reports:
    from projections.games.highcard import duel

    return Reports(listings={"duels": duel.LISTING}, routine=("duel.called",))


def _cards() -> Cards:
    from projections.games.highcard import duel

    return Cards(layouts={"duel.fought": duel.blades})


VIEWS = Views(parts={"duel": _duel}, reports=_reports, cards=_cards)
""",
    "projections/games/highcard/duel.py": """
from projections.chronicle.layouts import row
from projections.documents.tables import Column, Table
from projections.reports.listing import Listing

PHRASES = {"duel.called": "{pc:name} is called out.", "duel.fought": "{pc:name} cuts {cards:cards}."}
COLUMNS = [Column("duellist")]


def duels(scope):
    rows = [{"duellist": scope.name(step.values["pc"])} for step in scope.steps("duel.fought")]
    return scope.report("Duels", [Table("duels", COLUMNS, rows)])


def blades(layouts, step):
    return [row("Blade to blade", map(layouts.face, step.values["cards"]))]


LISTING = Listing(COLUMNS, duels)
""",
    "commands/service/games/highcard/__init__.py": """
from commands.service.supplied import PartInPlay, Supplied

REMEDIES = {"duel.call": "Begin with `duel call PC`."}


def _duel() -> PartInPlay:
    from commands.service.games.highcard._moves import moves, status

    return PartInPlay(moves=moves, status=status)


SUPPLIED = Supplied(remedies=lambda part: REMEDIES, parts={"duel": _duel})
""",
    "commands/service/games/highcard/duel.py": """
from commands.service.arguments import Pc
from commands.service.declaring import Group, owner_of
from ledger.games.highcard.rules import CallOut, Fight

duel = Group("Cut for the high card.")


@duel.change("call")
def call(context, pc: Pc):
    "Call a PC out."
    return context.do(CallOut(pc))


@duel.change("fight", players=owner_of("pc"), chance=True)
def fight(context, pc: Pc):
    "Cut the deck."
    return context.do(Fight(pc))
""",
    "commands/service/games/highcard/report/__init__.py": "",
    "commands/service/games/highcard/report/duels.py": """
from commands.service.reports import report_command
from projections.games.highcard import duel

duels = report_command(duel.duels)
""",
    "commands/service/games/highcard/_moves.py": """
from commands.service.moves import Move
from ledger.games.highcard.rules import Duel
from ledger.world.names import name_of
from projections.documents.answer import Answer


def moves(context):
    for duel in context.view.all(Duel):
        if duel.is_open:
            yield Move("duel fight", "Fight", {"pc": name_of(context.view, duel.key)})


def status(context):
    return Answer({"duels_won": sum(duel.wins for duel in context.view.all(Duel))})
""",
}
