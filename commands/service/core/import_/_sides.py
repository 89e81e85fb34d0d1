"""Whom the names in a money sheet mean. A name must be whole: "Smith" is not Mira Smith, until the user says so."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from commands.formats.doubts import Choice
from commands.formats.money.owners import MOST_OFFERED, PARTY_FUND
from commands.formats.money.rows import Row
from commands.formats.money.sheet import MoneySheet
from commands.formats.source import some
from commands.service.context import Context
from commands.service.core.import_._knowing import Trace
from ledger.errors import BadInput, choose
from ledger.money.actions import AddAccount
from ledger.money.importing import Leg, holders_of, names_when_imported
from ledger.play.characters import AddCharacter
from ledger.world.names import HOLDERS, WORLD, bearer_of, creation_order, everyone, fold, kind_of, name_of
from projections.documents.spans import Flag
from projections.documents.templates import say

STRANGERS = {
    WORLD: "Outsiders, with no purse here. The name goes into the purpose.",
    "npc": "New NPCs, each with a purse.",
    "account": "New accounts.",
    "pc": "New PCs.",
}
SPLIT, EACH = "split", "each"
_OF_A_FUND = re.compile(r"(?i)\b(party|funds?|kitty|treasury|bank|pot|chest|stash)\b")
_EVERYONE = re.compile(r"(?i)(the )?(all|every(one|body)|each|party|group|split|shared)( pcs| players)?")


class Sides:
    def __init__(
        self, context: Context, sheet: MoneySheet, aliases: Sequence[str], unknown: str | None
    ) -> None:
        self.context, self.sheet, self._plan = context, sheet, sheet.source.plan
        self.added: list[str] = []
        # Those whom the world stands in for. Their names go into the purpose, so that nothing is lost.
        self._outsiders: set[str] = set()
        self._refs = {"": WORLD}
        # For a name such as "All": those whom it means, and whether the amount is split among them.
        self._groups: dict[str, tuple[list[str], bool]] = {}
        self._unknown = unknown and choose(unknown, STRANGERS, "kind of holder")
        self._meant = dict(map(self._alias, aliases))
        self._holders = {
            each.name: each.key
            for each in everyone(context.view, *HOLDERS)
            if each.name and each.key != WORLD
        }
        first_rows: dict[str, int] = {}
        owners: set[str] = set()
        self._public = public = set[str]()
        for row in sheet.rows:
            first_rows.setdefault(row.own, row.number)
            first_rows.setdefault(row.other, row.number)
            owners.add(row.own)
            if not row.is_secret:
                public.update((row.own, row.other))
        self._former = names_when_imported(context.view, sheet.source.name)
        strangers = {}
        for name, number in first_rows.items():
            if ref := self._refs.get(name) or self._known(name, number):
                self._refs[name] = ref
            elif name not in public:
                # A new name in the campaign would give the secret away.
                self._welcome(name, WORLD, number)
            elif self._is_the_new_fund(name):
                self._welcome(name, "account", number)
            elif (name in owners and not sheet.layout.is_transfers) or self._like(name) or self._group(name):
                self._ask_about(name, number)
            else:
                strangers[name] = number
        if strangers:
            self._ask_about_all(strangers)

    def _is_the_new_fund(self, name: str) -> bool:
        """With no account that it could be another name for, there is nothing to ask."""
        if name == PARTY_FUND and self._plan.goes_on_with(name):
            return True
        has_account = any(kind_of(ref) == "account" for ref in self._holders.values())
        return fold(name) == fold(PARTY_FUND) and not (
            has_account or self._unknown or fold(name) in self._meant
        )

    def _alias(self, typed: str) -> tuple[str, str]:
        written, equals, meant = typed.rpartition("=")
        if not equals:
            raise BadInput(f'"{typed}" is not two names.', say('Write it like `--alias "Kitty=Party fund"`.'))
        return fold(written), self.context.holder(meant)

    def _known(self, name: str, row: int) -> str | None:
        """Whoever has the name, or had it when they were last imported."""
        view = self.context.view
        now, (before, was_here) = bearer_of(view, name, "pc"), self._former.get(fold(name), (None, False))
        if meant := self._meant.get(fold(name)):
            # An alias for a stranger is an answer, and is remembered as one.
            return meant if now or before or meant == WORLD else None
        if now and before and was_here and now != before:
            choices = [
                Choice(each, f"It is {name_of(view, ref)}.")
                for each, ref in (("before", before), ("now", now))
            ]
            cause = f'When this file last came in, "{name}" meant the one who is now {name_of(view, before)}.'
            if name not in self._public and not self._plan.gm:
                cause = f"When this file last came in, the name in row {row} meant someone else."
                choices = [
                    Choice("before", "It is the same one as then."),
                    Choice("now", "It is whoever has it now."),
                ]
            which = name if name in self._public else row
            return (
                before if self._plan.ask("renamed", cause, choices, [row], which=which) == "before" else now
            )
        return now or before

    def _like(self, name: str) -> list[str]:
        """The holders that it may be a slip for, or a part of."""
        folded = {fold(each): each for each in self._holders}
        words = set(re.findall(r"\w{3,}", fold(name)))
        parts = [
            each for each in folded if words & set(each.split()) - {"the"} or each.startswith(fold(name))
        ]
        return [
            folded[each]
            for each in dict.fromkeys([*get_close_matches(fold(name), folded, cutoff=0.75), *parts])
        ]

    def _group(self, name: str) -> list[str]:
        if _EVERYONE.fullmatch(name):
            refs = [each.key for each in everyone(self.context.view, "pc") if each.name and not each.retired]
        else:
            found = [
                bearer_of(self.context.view, part, "pc")
                for part in re.split(r" *(?:[,;&+/]|\band\b)+ *", name)
                if part
            ]
            refs = list(filter(None, found)) if all(found) else []
        return refs if len(refs) > 1 else []

    def _ask_about(self, name: str, row: int) -> None:
        view, group, like = self.context.view, self._group(name), self._like(name)
        meant = self._meant.get(fold(name))
        given = name_of(view, meant) if meant else self._unknown
        others = sorted(self._holders, key=lambda each: kind_of(self._holders[each]) not in ("pc", "account"))
        offered = dict.fromkeys([*like, *others[:MOST_OFFERED], *([name_of(view, meant)] if meant else [])])
        names = some([name_of(view, ref) for ref in group])
        choices = [
            *(
                [
                    Choice(SPLIT, f"It is split evenly among {names}."),
                    Choice(EACH, f"Each of {names} has the whole amount."),
                ]
                if group
                else []
            ),
            *(Choice(each, f"It is {each}.", [Flag("--alias", f"{name}={each}")]) for each in offered),
        ]
        own = (each.purpose for each in self.sheet.rows if name in (each.own, each.other))
        if group and any(re.search(r"(?i)\b(each|apiece)\b", purpose) for purpose in own):
            choices[:2] = reversed(choices[:2])
        new = [
            Choice(kind, f"It is a new {kind.upper() if kind != 'account' else kind}.")
            for kind in ("pc", "npc", "account")
        ]
        if _OF_A_FUND.search(name):
            new.reverse()
        new.append(Choice(WORLD, "It is an outsider, with no purse here."))
        choices = [*choices, *new] if like or group else [*new, *choices]
        cause = f'The campaign has nobody called "{name}" (row {row}).'
        answer = self._plan.ask("name", cause, choices, [row], which=name, given=given)
        if answer in STRANGERS:
            self._welcome(name, answer, row)
        elif answer in (SPLIT, EACH):
            self._groups[name] = group, answer == SPLIT
        else:
            self._refs[name] = self._holders[answer]

    def _ask_about_all(self, strangers: dict[str, int]) -> None:
        for name in [
            each for each in strangers if fold(each) in self._meant or self._plan.was_asked("name", each)
        ]:
            self._ask_about(name, strangers.pop(name))
        if not strangers:
            return
        choices = [Choice(kind, result, [Flag("--unknown", kind)]) for kind, result in STRANGERS.items()]
        choices.append(Choice(EACH, "You are asked about each."))
        names = some([f'"{name}" (row {number})' for name, number in strangers.items()])
        cause, rows = f"The campaign has nobody called {names}. Who are they?", list(strangers.values())
        answer = self._plan.ask("names", cause, choices, rows, given=self._unknown)
        for name, number in strangers.items():
            if answer == EACH:
                self._ask_about(name, number)
            else:
                self._welcome(name, answer, number)

    def _welcome(self, name: str, kind: str, row: int) -> None:
        if kind == WORLD:
            self._outsiders.add(name)
        elif not bearer_of(self.context.view, name, "pc"):
            with self.sheet.source.at(row):
                self.context.do(AddAccount(name) if kind == "account" else AddCharacter(kind, name))
            self.added.append(name)
        self._refs[name] = WORLD if kind == WORLD else self.context.holder(name)

    def ref(self, name: str) -> str:
        """The id of the holder that a name in the sheet means."""
        return self._refs.get(name, WORLD)

    def holders(self, *, in_public: bool = False) -> list[str]:
        """Everyone who pays or is paid, besides the world, in the order they joined."""
        names = self._public if in_public else {*self._refs, *self._groups}
        return sorted(
            {ref for name in names for ref, _ in self._shares(name, 0)} - {WORLD}, key=creation_order
        )

    def traces(self) -> Iterator[Trace]:
        """One for each row of the file that moves a purse here. Its amount is its payments."""
        for number, rows in groupby(self.sheet.rows, lambda row: row.number):
            legs: list[Leg] = []
            for row in rows:
                legs += self._legs(row)
            purpose = row.purpose
            if outsiders := [name for name in (row.other, row.own) if name in self._outsiders]:
                purpose = f"{purpose} ({', '.join(outsiders)})" if purpose else ", ".join(outsiders)
            if legs:
                yield Trace(number, holders_of(legs), tuple(legs), row.date, purpose)
            elif row.is_secret:
                self.sheet.asides.setdefault(number, []).append(purpose)
            else:
                self.sheet.skipped.append(number)

    def _legs(self, row: Row) -> Iterable[Leg]:
        if row.own in self._groups or row.other in self._groups:
            legs = [
                (other, own, share)
                for payer, payee, amount in (
                    (row.other, row.own, row.gained),
                    (row.own, row.other, row.spent),
                )
                for other, part in self._shares(payer, amount)
                for own, share in self._shares(payee, part)
            ]
        else:
            own, other = self._refs[row.own], self._refs[row.other]
            legs = [(other, own, row.gained), (own, other, row.spent)]
        return [leg for leg in legs if leg[2] and leg[0] != leg[1]]

    def _shares(self, name: str, amount: int) -> list[tuple[str, int]]:
        """What cannot be split evenly goes to the first of them, a smallest coin each."""
        refs, is_split = self._groups.get(name) or ([self._refs[name]], False)
        share, left = divmod(amount, len(refs)) if is_split else (amount, 0)
        return [(ref, share + (at < left)) for at, ref in enumerate(refs)]
