"""Keeping what a file marks as the GM's (G20)."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from commands.service.context import Context
from commands.service.core.import_._importing import Import
from commands.service.parameters import Option
from commands.service.secrecy import prepare
from ledger.engine.action import Action
from ledger.engine.aggregate import FOREVER
from ledger.secrets.prep import Prep, plan_of
from ledger.world.notes import WriteNote
from projections.documents.answer import Answer
from projections.documents.templates import say

Secret = Annotated[bool, Option("--secret", help="Keep every row as a secret, until it is revealed.")]


class Secrets:
    """Each is an entry of its own. Without --gm, the report only counts them."""

    def __init__(self, run: Import) -> None:
        self._run = run
        self._report = Answer()
        self.entries: list[int] = []

    def keep(
        self, action: Action, party: str | None = None, *, follows: bool = False, rests: bool = False
    ) -> None:
        """One that `follows` a secret is revealed with it. One that only `rests` on it is revealed later, if at all."""
        context = self._run.context
        if follows:
            report = self._run.in_secret(lambda trial: trial.do(action, party), follows=True)
        else:
            seeing = Context(
                context.view,
                context.actor._replace(secrets=rests or context.gm),
                context.options,
                context.host,
            )
            seeing.supply = context.supply
            report = prepare(seeing, lambda trial: trial.do(action, party))
            self.entries.append(context.view.head.number)
        if context.gm:
            self._report.say(*report.blocks)

    @cached_property
    def _notes(self) -> set[tuple[str, tuple[str, ...]]]:
        view = self._run.context.view
        plans = (plan_of(view, each) for each in view.open(Prep, FOREVER))
        return {
            (each.args["text"], tuple(each.args.get("about", ())))
            for each in plans
            if each.action == "note.write"
        }

    def note(self, texts: Iterable[str], *about: str, rests: bool = False) -> None:
        """Once only, however often its file comes in."""
        if (text := "\n".join(texts)) and (text, about) not in self._notes:
            self.keep(WriteNote(text, about), rests=rests)

    def note_the_rest(self) -> None:
        """The comments that belong to no row."""
        self.note(text for asides in self._run.source.asides.values() for text in asides)

    def report(self) -> Answer:
        told = Answer({"secret": len(self.entries)}, *self._report.blocks)
        if self.entries:
            told.note(
                say("Kept until revealed: {:#secret}. `report prep --gm` shows them.", len(self.entries))
            )
        return told
