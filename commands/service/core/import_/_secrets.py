"""Keeping what a file marks as the GM's (G20)."""

from collections.abc import Iterable
from typing import Annotated

from commands.service.core.import_._importing import Import, plain_note
from commands.service.parameters import Option
from commands.service.secrecy import follow
from ledger.engine.action import Action
from projections.documents.answer import Answer
from projections.documents.templates import say

Secret = Annotated[bool, Option("--secret", help="Keep every row as a secret, until it is revealed.")]


class Secrets:
    """Each is an entry of its own. Without --gm, the report only counts them."""

    def __init__(self, run: Import) -> None:
        self._run = run
        self._report = Answer()
        self.entries: list[int] = []
        # The first entry that the next secret may rest on. To perform every earlier secret for each row is slow.
        self.since = 0

    def keep(
        self, action: Action, party: str | None = None, *, follows: bool = False, rests: bool = False
    ) -> None:
        """One that `follows` a secret is revealed with it. One that only `rests` on it is revealed later, if at all."""
        context = self._run.context
        if follows:
            report = follow(context, lambda trial: trial.do(action, party), self.since)
        else:
            report = self._run.in_secret(lambda trial: trial.do(action, party), rests=rests, since=self.since)
            self.entries.append(context.view.head.number)
        if context.gm:
            self._report.say(*report.blocks)

    def note(self, texts: Iterable[str], *about: str, rests: bool = False) -> None:
        """Once only, however often its file comes in."""
        if (text := "\n".join(texts)) and self._run.is_new_note(text, about):
            self.keep(plain_note(text, about), rests=rests)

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
