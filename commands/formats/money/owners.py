"""Whose money each row is: by a column, a heading or the user's word."""

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import FUND, IN, MONEY, OUT, Known, MoneyLayout
from commands.formats.money.survey import Survey, way_of_heading
from commands.formats.plan import column_flag
from commands.formats.privacy import is_mark
from commands.formats.source import Source, numbered
from ledger.errors import BadInput
from ledger.world.names import kind_of
from projections.documents.spans import Flag
from projections.documents.templates import say

MOST_OFFERED = 12
PARTY_FUND = "Party fund"
NEW_FUND = Choice(PARTY_FUND, f"It is the party's, in a new account called {PARTY_FUND}.")
_RANKS = {"account": 0, "pc": 1}


class Owners:
    def __init__(
        self, source: Source, known: Known, layout: MoneyLayout, survey: Survey, account: str | None
    ) -> None:
        self._source, self._known, self._layout, self._survey = source, known, layout, survey
        self.account, self._above = account, ""
        self._by_heading: dict[tuple[str, ...], str] = {}
        # A sheet that is named for someone else does not continue this one, though they share some rows.
        self._titled = known.holder(source.sheet_read) or known.holder(source.stem)
        if account:
            source.plan.keep_answer("account", account, self._titled)
        if layout.is_transfers or layout.owners:
            if account:
                raise BadInput(
                    say("{} says whose money each amount is, so --account has no use.", source.name),
                    "Leave it out.",
                )
            return
        if column := next(iter(layout.having("account")), None) or self._column_of_names():
            self._fit(column)
        if "account" not in layout.at:
            self._fit_headings()

    def _column_of_names(self) -> Column | None:
        """One whose cells are mostly holders. Those whom the account paid, or who paid it, are not its owners."""
        roles = {each.role for each in self._layout.having(*MONEY)}
        sides = (
            ["from", "to"]
            if self.account is None
            else ["from"]
            if roles == {OUT}
            else ["to"] * (roles == {IN})
        )
        for column in self._layout.guessed(UNUSED, "for", *sides):
            names = [*filter(None, self._survey.words[column.at].rows)]
            if 2 * sum(bool(self._known.holder(name)) for name in names[:50]) > len(names[:50]):
                return column
        return None

    def _fit(self, column: Column) -> None:
        names = {*map(label, self._survey.words[column.at].rows)}
        others = names - {label(self.account or ""), ""}
        # The account serves for the rows that name nobody, if there are any.
        is_plain = column.at in self._layout.settled or (column.role == "account" and "" in names)
        if self.account and others and not is_plain and not self._goes_by(column):
            self._layout.give(column, "for" if column.role == "for" else UNUSED)
        elif others:
            self._layout.give(column, "account")

    def _goes_by(self, column: Column) -> bool:
        choices = [
            Choice(
                "column",
                f'It is the money of whoever "{column.name}" names.',
                [column_flag("account", column.name)],
            ),
            Choice("account", f"All of it is {self.account}'s."),
        ]
        cause = f'"{column.name}" names others than {self.account}. Whose money is it?'
        return (
            self._source.plan.ask("whose", cause, choices if column.role == "account" else choices[::-1])
            == "column"
        )

    def _fit_headings(self) -> None:
        sections = self._survey.sections
        named = {over: [each for each in map(self._known.holder, over) if each] for over in sections}
        if not (self.account or any(named.values())):
            self._by_heading = {over: each for over in sections for each in over if FUND.fullmatch(each)}
        if not any(named.values()) or (self.account and len(sections) == 1):
            return
        for over, holders in named.items():
            last = over[-1] if over else ""
            is_other = not last or way_of_heading(last) or is_mark(last) or any(map(str.isdecimal, last))
            # Among holders' headings, another may be the name of someone new. A note's levels show whether it is.
            if holders and (is_other or self._source.over or self._source.tabs or self._known.holder(last)):
                self._by_heading[over] = holders[-1]
            elif self._source.tabs and not self.account:
                self._by_heading[over] = over[0]
            elif not is_other and last not in self._survey.titles:
                self._by_heading[over] = last

    def of(self, line: Line) -> str:
        """Empty if nothing says."""
        if self._layout.is_transfers:
            return self._layout.cell(line, "to")
        if name := self._layout.cell(line, "account"):
            self._above = name
        return (
            name or (self._by_heading and self._by_heading.get(self._survey.over(line))) or self.account or ""
        )

    def ask(self, line: Line) -> str:
        """For a row with money that names nobody."""
        holders, titled = self._known.holders, self._titled
        names = sorted(
            holders, key=lambda name: (name != titled, _RANKS.get(kind_of(holders[name]), len(_RANKS)))
        )
        choices = [
            Choice(name, f"It is {name}'s.", [Flag("--account", name)]) for name in names[:MOST_OFFERED]
        ]
        if not self._known.holder(PARTY_FUND):
            # Money that is nobody's is most often the party's, unless there is only one PC.
            kinds = [kind_of(holders[name]) for name in names]
            is_likely = not titled and "account" not in kinds and kinds.count("pc") != 1
            choices.insert(0 if is_likely else len(choices), NEW_FUND)
        rows = (
            self._survey.words[self._layout.at["account"]].rows.get("", [])
            if "account" in self._layout.at
            else []
        )
        if rows and self._above:
            choices.insert(0, Choice("above", "Each is the money of the last one named above it."))
        cause = (
            f"Nobody is named in {numbered(rows)}. Whose money is it?"
            if rows
            else "The file does not say whose money it is."
        )
        answer = self._source.plan.ask("account", cause, choices, rows, about=titled)
        if answer != "above":
            self.account = answer
        return self.account or self._above
