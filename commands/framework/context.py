"""What a command works with: the campaign, the shared options, and ways to read what was typed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from commands.framework.options import Options
from ledger.chance.supply import Supply
from ledger.engine.action import Action
from ledger.engine.decision import Call
from ledger.engine.unit_of_work import Performed, UnitOfWork
from ledger.engine.view import View
from ledger.money.purse import coinage
from ledger.world.names import HOLDERS, find
from projections.entries import just_made
from projections.report import Report

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


class Context:
    def __init__(
        self,
        view: View,
        shared: Options,
        supply: Supply | None = None,
        model: Callable[[], "ReadModel"] | None = None,
    ) -> None:
        self.view = view
        self.shared = shared
        self.gm = shared.gm
        self.supply = supply or Supply()
        self.done: list[Performed] = []
        self._model = model

    @property
    def model(self) -> "ReadModel":
        if self._model is None:
            raise RuntimeError("Only a read command has the read model.")
        return self._model()

    @cached_property
    def party(self) -> str | None:
        """The party named with --party."""
        return None if self.shared.party is None else self.find(self.shared.party, "party")

    def find(self, typed: str, *kinds: str) -> str:
        return find(self.view, typed, *kinds)

    def holder(self, typed: str) -> str:
        return self.find(typed, *HOLDERS)

    def money(self, typed: str) -> int:
        return coinage(self.view).parse(typed)

    def do(self, action: Action, party: str | None = None) -> Report:
        """Perform one action, for the party named with --party, or else for `party`."""
        if not isinstance(self.view, UnitOfWork):
            raise RuntimeError("A read command cannot perform an action.")
        shared = self.shared
        call = Call(shared.who(), self.party or party, shared.overrule, shared.corrects, shared.happened)
        entry, outcome, _ = done = self.view.perform(action, call, self.supply)
        self.done.append(done)
        report = just_made(self.view, entry, outcome, gm=self.gm)
        if shared.overrule is not None and not entry.header.overrule:
            report.say("  No rule stood in the way, so no overrule is recorded.")
        return report

    def sealed(self, report: Report) -> Report:
        seal = self.view.head.seal
        return report.add(Report({"seal": seal}, [f"Seal, for the players to keep: {seal}"]))
