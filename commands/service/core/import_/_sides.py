"""Whom the names in a money sheet mean. A name must be whole: "Smith" is not Mira Smith."""

from collections.abc import Sequence

from commands.formats.money.sheet import MoneySheet
from commands.formats.money.sums import Row
from commands.formats.packed import Packed
from commands.formats.source import some
from commands.service.context import Context
from ledger.errors import BadInput, choose, did_you_mean
from ledger.money.actions import AddAccount
from ledger.money.importing import ImportRow
from ledger.play.characters import AddCharacter
from ledger.world.names import HOLDERS, WORLD, bearer_of, creation_order, everyone, fold
from projections.documents.templates import say

STRANGERS = ("npc", "account", "pc", WORLD)


class Sides:
    def __init__(
        self, context: Context, sheet: MoneySheet, aliases: Sequence[str], unknown: str | None
    ) -> None:
        self.context, self.sheet = context, sheet
        self.added: list[str] = []
        # Those whom the world stands in for. Their names go into the purpose, so that nothing is lost.
        self._outsiders: set[str] = set()
        self._refs = {"": WORLD}
        meant = dict(map(self._alias, aliases))
        first_rows = {name: row.number for row in reversed(sheet.rows) for name in (row.other, row.own)}
        strangers: dict[str, int] = {}
        for name, number in sorted(first_rows.items(), key=lambda each: each[1]):
            if ref := self._refs.get(name) or meant.get(fold(name)) or bearer_of(context.view, name, "pc"):
                self._refs[name] = ref
            elif unknown is None:
                strangers[name] = number
            else:
                with sheet.source.at(number):
                    self._refs[name] = self._welcome(name, choose(unknown, STRANGERS, "kind of holder"))
        if strangers:
            raise self._unknown(strangers)

    def _alias(self, typed: str) -> tuple[str, str]:
        written, equals, meant = typed.rpartition("=")
        if not equals:
            raise BadInput(f'"{typed}" is not two names.', say('Write it like `--alias "Kitty=Party fund"`.'))
        return fold(written), self.context.holder(meant)

    def _welcome(self, name: str, kind: str) -> str:
        if kind == WORLD:
            self._outsiders.add(name)
            return WORLD
        self.context.do(AddAccount(name) if kind == "account" else AddCharacter(kind, name))
        self.added.append(name)
        return self.context.holder(name)

    def _unknown(self, strangers: dict[str, int]) -> BadInput:
        names = [f'"{name}" (row {number})' for name, number in strangers.items()]
        guess = did_you_mean(
            next(iter(strangers)), (each.name for each in everyone(self.context.view, *HOLDERS))
        )
        hints = (
            guess,
            say('Say whom a name means with `--alias "NAME=KNOWN NAME"`.'),
            say(
                "For all the rest, `--unknown {}` adds them, and --unknown world does not.",
                " or ".join(STRANGERS[:-1]),
            ),
        )
        return BadInput(
            f"{self.sheet.source.name} names someone that the campaign lacks: {some(names)}.",
            list(filter(None, hints)),
        )

    def actions(self) -> Packed[ImportRow]:
        """One for each of the sheet's rows."""
        return Packed(map(self._action, self.sheet.rows))

    def ref(self, name: str) -> str:
        """The id of the holder that a name in the sheet means."""
        return self._refs[name]

    def holders(self) -> list[str]:
        """Everyone who pays or is paid, besides the world, in the order they joined."""
        return sorted(set(self._refs.values()) - {WORLD}, key=creation_order)

    def _action(self, row: Row) -> ImportRow:
        own, other, purpose = self._refs[row.own], self._refs[row.other], row.purpose
        if outsiders := [name for name in (row.other, row.own) if name in self._outsiders]:
            purpose = f"{purpose} ({', '.join(outsiders)})" if purpose else ", ".join(outsiders)
        legs = ((other, own, row.gained), (own, other, row.spent))
        return ImportRow(
            tuple(leg for leg in legs if leg[2]), self.sheet.source.name, row.number, purpose, row.date
        )
