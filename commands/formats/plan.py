"""How one file is to be read: the roles and answers that were given or remembered, and the doubts that are left."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, Protocol

from commands.formats.doubts import Choice, Doubt, Role
from ledger.errors import BadInput, choose
from ledger.folding import fold
from projections.documents.spans import Flag
from projections.documents.templates import say
from projections.documents.text import Words

# Every import has these two roles: a column that is left out, and one that marks rows as the GM's.
IGNORE, PRIVATE = "ignore", "private"
ROWS_REMEMBERED = 20
ROWS_SEARCHED = 200
SAMPLES = 3
KEYS_NAMED = 5
# Past so many doubts of one topic, one answer covers the rest.
MOST_ASKED = 100


class Cells(Protocol):
    """A row of a sheet."""

    @property
    def number(self) -> int: ...

    @property
    def cells(self) -> list[str]: ...


class Memory(NamedTuple):
    """How an earlier sheet was read. Its header and some of its rows are kept as marks."""

    header: str
    rows: Sequence[str]
    columns: Mapping[str, str]
    answers: Mapping[str, str]


def label(cell: str) -> str:
    """A column's name, whatever its case and spacing."""
    return fold(cell.replace("_", " ")).strip(":* ")


def mark(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _mark_of(cells: Iterable[str]) -> str:
    return mark(*map(label, filter(None, cells)))


def column_flag(role: str, header: str) -> Flag:
    return Flag("--skip", header) if role == IGNORE else Flag("--column", f"{role}={header}")


class Plan:
    def __init__(
        self,
        roles: Sequence[str] = (),
        column: Sequence[str] = (),
        skip: Sequence[str] = (),
        answer: Sequence[str] = (),
        *,
        as_read: bool = False,
        gm: bool = False,
        memories: Sequence[Memory] = (),
    ) -> None:
        """`roles` are those that a column can have. `memories` come oldest first."""
        self.roles = tuple(dict.fromkeys((*roles, IGNORE)))
        # The role that the user gave to a column, now or for this sheet before, by its label.
        self.told = dict(map(self._role_given, column)) | {label(each): IGNORE for each in skip}
        self._asked: dict[str, Doubt] = {}
        self._counts = Counter[str]()
        self.columns: list[Role] = []
        self._typed = dict(map(_answer_given, answer))
        self._used: set[str] = set()
        self._as_read, self._memories = as_read, memories
        # The sheet that this one continues, and the latest that had its headers.
        self._continued: Memory | None = None
        self._alike: Memory | None = None
        self._answers: dict[str, str] = {}
        self._header, self._rows = "", list[str]()
        # The rows that are known to be the GM's, whose figures a question shows only to a `gm`.
        self.private: set[int] = set()
        self.gm = gm

    def _role_given(self, typed: str) -> tuple[str, str]:
        role, _, header = typed.partition("=")
        if not label(header):
            raise BadInput(
                f'"{typed}" is not a role and a column.', say("Write it as `--column ROLE=HEADER`.")
            )
        return label(header), choose(role, self.roles, "role of a column")

    @property
    def doubts(self) -> list[Doubt]:
        return list(self._asked.values())

    @property
    def open(self) -> list[Doubt]:
        return [each for each in self.doubts if each.answer is None]

    def veiled(self, figure: str, row: int | None = None) -> str:
        """For a question, which the players may see. With no `row`, every row has gone into the figure."""
        is_private = bool(self.private) if row is None else row in self.private
        return "(secret)" if is_private and not self.gm else figure

    def goes_on_with(self, name: str) -> bool:
        """Whether some question has that answer, or has it first."""
        return any((each.answer or each.choices[0].name) == name for each in self._asked.values())

    def knows_header(self, cells: Iterable[str]) -> bool:
        return bool(self._memories) and _mark_of(cells) in {each.header for each in self._memories}

    def recall(self, lines: Iterable[Cells]) -> None:
        """Takes up the roles and answers of any sheet that these rows continue. Call it before `told` is used."""
        marks = [_mark_of(line.cells) for line in islice(lines, ROWS_SEARCHED)]
        for memory in self._memories:
            if memory.header in marks:
                self._alike = memory
            if memory.header in (*marks, _mark_of(())) and not set(memory.rows).isdisjoint(marks):
                self._continued = memory
        if self._continued:
            taken = set(self.told.values()) - {IGNORE}
            self.told = {
                at: role for at, role in self._continued.columns.items() if role not in taken
            } | self.told

    def note_sheet(self, header: Cells, rows: Iterable[Cells]) -> None:
        """What it will be known by next time. A list with no header has an empty one."""
        below = [_mark_of(row.cells) for row in islice(rows, ROWS_SEARCHED) if any(map(_has_word, row.cells))]
        self._header, self._rows = _mark_of(header.cells), below[:ROWS_REMEMBERED]

    def show_columns(self, columns: Iterable[tuple[int, str, str]], rows: Iterable[Cells]) -> None:
        """Each column's place, header and role, for a preview. Give only rows that anyone may see."""
        top = [row.cells for row in islice(rows, ROWS_SEARCHED)]
        self.columns = []
        for at, header, role in columns:
            # A column that is left out may be so because it is the GM's.
            is_shown = role != "secret" and self.told.get(label(header)) != IGNORE
            cells = dict.fromkeys(row[at] for row in top if is_shown and at < len(row) and row[at])
            self.columns.append(
                Role(
                    header,
                    role if role in self.roles else IGNORE,
                    list(cells)[:SAMPLES],
                    label(header) in self.told,
                )
            )

    def ask(
        self,
        topic: str,
        cause: Words,
        choices: Sequence[Choice],
        rows: Sequence[int] = (),
        *,
        which: object = None,
        about: object = None,
        given: str | None = None,
        default: str | None = None,
    ) -> str:
        """The name of the choice to go on with. While the doubt is open, that is the first.

        `which` tells apart several doubts of one topic. `given` is an option's choice, unless this very doubt is answered.
        With `about`, such as the cells in doubt, the answer is remembered for just those. Without, it is for the sheet.
        One that has a `default` is never open.
        """
        key = topic if which is None else f"{topic} {label(str(which))}"
        if key not in self._asked and key not in self._typed and self._counts[topic] >= MOST_ASKED:
            key = f"{topic} rest"
            cause = say("{} The answer covers all that follow, too.", cause)
        if asked := self._asked.get(key):
            return asked.answer or asked.choices[0].name
        kept_as = _kept_as(key, topic, about)
        names = [each.name for each in choices]
        answer = given
        if typed := self._typed.get(key):
            answer = choose(typed, names, f'answer to "{key}" called')
            self._used.add(key)
        if self._typed.get(topic) in names:
            answer = answer or self._typed[topic]
            self._used.add(topic)
        if (
            answer is None
            and key != f"{topic} rest"
            and self._continued
            and self._continued.answers.get(kept_as) in names
        ):
            answer = self._continued.answers[kept_as]
        choices = sorted(choices, key=lambda each: not self._was_chosen(kept_as, each))
        is_by_default, answer = answer is None and default is not None, answer or default
        if answer is None and self._as_read:
            answer = choices[0].name
        if answer is not None and key != f"{topic} rest":
            self._answers[kept_as] = answer
        self._asked[key] = Doubt(key, cause, rows, choices, answer, is_by_default)
        self._counts[topic] += 1
        return answer or choices[0].name

    @property
    def unused_answers(self) -> list[Words]:
        """Each is a warning and no error, so that a command can be given again once its questions are settled."""
        asked = say(" Its questions include {:said}.", _some_of(self._asked)) if self._asked else ""
        return [
            say(
                '"{:said}={:said}" answers no question of this import, so it was not used.{}',
                key,
                name,
                asked,
            )
            for key, name in self._typed.items()
            if key not in self._used
        ]

    def keep_answer(self, topic: str, answer: str, about: object = None) -> None:
        """For a question that did not arise, since an option or another answer settled it, but will next time."""
        self._answers[_kept_as(topic, topic, about)] = answer

    def last_answer(self, topic: str, about: object) -> str | None:
        """For a question that comes before any row is read, when it is not yet known which sheet this continues."""
        kept_as = _kept_as(topic, topic, about)
        given = (
            each.answers[kept_as]
            for each in reversed(self._memories)
            if each.rows and kept_as in each.answers
        )
        return next(given, None)

    def was_asked(self, topic: str, which: str | None = None) -> bool:
        """Whether there is an answer to that question, typed or remembered."""
        key = topic if which is None else f"{topic} {label(which)}"
        return key in self._typed or bool(self._continued and key in self._continued.answers)

    def _was_chosen(self, kept_as: str, choice: Choice) -> bool:
        """Whether it was the answer for another sheet with these headers."""
        if self._alike is None:
            return False
        roles = {_plainly(column_flag(role, at)) for at, role in self._alike.columns.items()}
        by_role = bool(choice.flags) and roles.issuperset(map(_plainly, choice.flags))
        return by_role or self._alike.answers.get(kept_as) == choice.name

    def to_remember(self) -> Memory | None:
        """None if the campaign knows all that there is to know."""
        before = self._continued or Memory("", (), {}, {})
        answers = dict(chain(before.answers.items(), self._answers.items()))
        has_moved_on = 2 * len(set(before.rows) - set(self._rows)) > len(before.rows)
        if not self._rows or ((self.told, answers) == (before.columns, before.answers) and not has_moved_on):
            return None
        return Memory(self._header, self._rows, self.told, answers)


def _some_of(keys: Iterable[str]) -> str:
    return ", ".join(f'"{each}"' for each in islice(keys, KEYS_NAMED))


def _kept_as(key: str, topic: str, about: object) -> str:
    return key if about is None else f"{topic} {mark(about)}"


def _plainly(flag: Flag) -> tuple[str, str]:
    return flag.flag, label(flag.value if isinstance(flag.value, str) else "")


def _has_word(cell: str) -> bool:
    """A row of zeros is in many sheets."""
    return bool(cell.strip("0.,-"))


def _answer_given(typed: str) -> tuple[str, str]:
    key, _, name = typed.rpartition("=")
    if not (key and name):
        raise BadInput(
            f'"{typed}" is not a question and its answer.', say("Write it as `--answer QUESTION=ANSWER`.")
        )
    return label(key), name
