"""Whether each row counts, and whether it is the GM's alone: by its status, its ticks, its words and its headings."""

import re
from collections.abc import Sequence

from commands.formats.doubts import Choice
from commands.formats.grid import Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.lists import is_all_secret
from commands.formats.money.columns import MONEY, SECRET, MoneyLayout, way_in_phrase
from commands.formats.money.survey import Survey
from commands.formats.plan import IGNORE, PRIVATE, column_flag
from commands.formats.privacy import is_mark, row_marks, without_tag
from commands.formats.source import Source, numbered

COUNT, SKIP = "count", "skip"
TICKS = {"x", "y", "yes", "true", "1", "✓", "✔", "✔️", "✅", "☑", "☒", "[x]"}
CROSSES = {"", "-", "n", "no", "false", "0", "✗", "✘", "❌", "☐", "[ ]"}
_DONE = re.compile(
    r"(?i)paid|done|ok|cleared|completed?|settled|confirmed|final|collected|posted|reconciled|approved"
)
_UNPAID = (
    r"cancell?ed|void(ed)?|pending|planned|unpaid|unsold|uncollected|promised|iou|tbd|wish ?list"
    r"|retcon(ned)?|duplicate|example|mistake|not (yet|paid|received|collected|sold)"
)
_IS_UNPAID = re.compile(
    rf"\b({_UNPAID}|owe[ds]?|owing|due|outstanding|upcoming|future|to (buy|sell|pay)|maybe|estimated?|expected)\b"
)
_SAYS_UNPAID = re.compile(rf"\b({_UNPAID}|owes|still owed|owed to)\b|^owed|\(owed")
# Nearly every row has none of these, and needs no closer look.
_ANY_HINT = re.compile(
    r"cancel|void|pend|plan|un[psc]|promis|not |iou|tbd|wish|owe|retcon|dupl|example|mistake|[(\[#]"
)
_CHOICES = (Choice(COUNT, "The money counts like the rest."), Choice(SKIP, "It is left out."))
_AS_SECRET = Choice(SECRET, "It comes in as a secret, and counts once it is revealed.")


class Marks:
    def __init__(self, source: Source, layout: MoneyLayout, survey: Survey) -> None:
        self._source, self._layout, self._survey, self._plan = source, layout, survey, source.plan
        self._is_all_secret = is_mark(source.sheet_read) or is_all_secret(source)
        # For a column's place, what some of its cells make of their rows.
        self._by_cell: dict[int, dict[str, str]] = {}
        for column in layout.guessed(UNUSED):
            if column.at not in layout.set_apart:
                self._fit(column)
        for column in layout.having(PRIVATE):
            marked = row_marks(column.name, survey.words[column.at].rows, told=True) or ()
            self._by_cell[column.at] = dict.fromkeys(marked, SECRET)
        self._prose = [
            each.at for each in layout.guessed(UNUSED, "for", "notes") if each.at not in self._by_cell
        ]
        self._prose += [each.at for each in layout.having("for", "notes") if each.at not in self._prose]
        self._by_heading = {over: self._of_headings(over) for over in survey.sections}

    def _fit(self, column: Column) -> None:
        words = self._survey.words[column.at]
        labels = {*map(label, words.rows)}
        if (labels <= TICKS | CROSSES and labels & CROSSES and labels - {"", "-", "0", "1"}) or labels == {
            "0",
            "1",
        }:
            self._by_cell[column.at] = self._of_ticks(column, list(words.rows))
        elif len(labels) <= 20 and any(labels):
            is_status = column.says(
                "status", "state", "outcome", "result", "paid", "done", "settled"
            ) or bool(re.fullmatch(r"\w+\?", column.name))
            self._by_cell[column.at] = {
                cell: self._of_cell(column, cell, is_status=is_status) for cell in words.rows
            }

    def _of_ticks(self, column: Column, cells: Sequence[str]) -> dict[str, str]:
        ticked = [cell for cell in cells if label(cell) in TICKS]
        crossed = [cell for cell in cells if cell not in ticked]
        outcomes = {
            IGNORE: ("Every row counts.", {}),
            "yes": ("Only the rows that say yes count.", dict.fromkeys(crossed, SKIP)),
            "no": ("The rows that say yes are left out.", dict.fromkeys(ticked, SKIP)),
            "direction": ("It says which way the money went.", {}),
            PRIVATE: ("The rows that say yes come in as secrets.", dict.fromkeys(ticked, SECRET)),
            "public": ("The other rows come in as secrets.", dict.fromkeys(crossed, SECRET)),
        }
        if "direction" in self._layout.at or len({each.role for each in self._layout.having(*MONEY)}) > 1:
            del outcomes["direction"]
        choices = [
            Choice(name, result, [column_flag(name, column.name)] * (name in self._plan.roles))
            for name, (result, _) in outcomes.items()
        ]
        name = label(column.name).strip("?")
        first = (
            "yes"
            if _DONE.fullmatch(name) or name == "received"
            else "no"
            if _IS_UNPAID.search(name)
            else IGNORE
        )
        choices.sort(key=lambda each: each.name != first)
        answer = self._plan.ask(
            "ticks", f'"{column.name}" says yes or no. What does that mean?', choices, which=column.name
        )
        if answer in ("direction", PRIVATE):
            self._layout.settle(column, answer)
        return outcomes[answer][1]

    def _of_cell(self, column: Column, cell: str, *, is_status: bool) -> str:
        if is_mark(cell) and label(cell) not in ("dm", "gm"):
            return SECRET
        is_clear = _DONE.fullmatch(cell) or way_in_phrase(words_in(cell)) or label(cell) in TICKS
        if is_status and not cell:
            # Beside "Paid", an empty cell is not paid. Beside "Cancelled", it is.
            is_clear = not any(map(_DONE.fullmatch, self._survey.words[column.at].rows))
        is_unpaid = (_IS_UNPAID if is_status or " " not in cell else _SAYS_UNPAID).search(label(cell))
        if not is_unpaid and (is_clear or not is_status):
            return COUNT
        rows = self._survey.words[column.at].rows[cell]
        # The rest of a remark may be secret.
        word = is_unpaid[0] if is_unpaid and not is_status else cell
        said, which = self._survey.quoting(column, cell, word)
        cause = f'"{column.name}" is {said} in {numbered(rows)}. Did that money change hands?'
        return self._plan.ask(
            "status",
            cause,
            [*_CHOICES[::-1], _AS_SECRET],
            rows,
            which=which,
            about=None if which in (word, "empty") else word,
        )

    def _of_headings(self, over: Sequence[str]) -> str:
        if self._is_all_secret or any(map(is_mark, over)):
            return SECRET
        for heading in over:
            if _IS_UNPAID.search(label(heading)):
                rows = self._survey.sections[tuple(over)].rows[""]
                cause = f'Did the money under "{heading}" change hands?'
                if self._plan.ask("heading", cause, _CHOICES[::-1], rows, which=heading) == SKIP:
                    return SKIP
        return COUNT

    def of(self, line: Line) -> str:
        """COUNT, SKIP or SECRET."""
        found = {cells.get(line.cell(at)) for at, cells in self._by_cell.items()}
        found.add(self._by_heading.get(self._survey.over(line), SECRET if self._is_all_secret else COUNT))
        if SKIP in found:
            return SKIP
        text = " ".join(map(line.cell, self._prose))
        if _ANY_HINT.search(text.lower()):
            found.add(SECRET if without_tag(text) != text.strip() else COUNT)
            if said := _SAYS_UNPAID.search(text.lower().strip()):
                is_veiled = not self._plan.gm and self._survey.may_be_private(line)
                word = "(secret)" if is_veiled else said[0].lstrip("(")
                cause = f'Row {line.number} says "{word}". Did its money change hands?'
                found.add(self._ask("unpaid", line, cause, _CHOICES[::-1]))
        if line.number in self._source.ticked and not self._source.ticked[line.number]:
            cause = "Some rows have a box that is not ticked. Did their money change hands?"
            rows = [number for number, is_ticked in self._source.ticked.items() if not is_ticked]
            found.add(self._plan.ask("unticked", cause, _CHOICES[::-1], rows))
        if line.number in self._source.hidden_rows and SECRET not in found:
            rows = sorted(self._source.hidden_rows)
            cause = f"The workbook hides {numbered(rows)}."
            found.add(self._plan.ask("hidden", cause, [_AS_SECRET, *_CHOICES], rows, about=rows))
        return SKIP if SKIP in found else SECRET if SECRET in found else COUNT

    def _ask(self, topic: str, line: Line, cause: str, choices: Sequence[Choice]) -> str:
        return self._plan.ask(topic, cause, choices, [line.number], which=line.number, about=line.cells)
