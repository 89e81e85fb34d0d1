"""What a report is about: the campaign as of one entry, narrowed by the filters, for the players or the GM."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.money.purse import coinage
from ledger.values import Value
from ledger.world.calendar import LAST_DAY, Moment, dated_day
from ledger.world.names import Named, everyone, kind_of
from ledger.world.sheet import Sheet
from projections.amending.amendments import Amendments, amended_purposes, amendments
from projections.documents.answer import Answer, report_of
from projections.documents.stored import restored
from projections.documents.tables import Column, Kind, Table
from projections.documents.text import Text, Words
from projections.engine.formatting import Formatter
from projections.history.log import Filter, conditions_of, item_of, marks, number_range
from projections.model.labels import NAMED
from projections.model.partway import last_begun, lines_so_far
from projections.model.read_model import DETAILS, ReadModel
from projections.model.retelling import DIGEST, formatter_at, retold
from projections.past.ends import at_the_end_of
from projections.past.hindsight import KEY, hindsight_of, note_of, noted, subjects_of

# Late entries come after the one that they were placed beside, the earliest of them first.
STORY_ORDER = "position, position != entry, on_day, in_session, entry"
# Its parameter is a JSON list of entries.
AMONG = "entry IN (SELECT value FROM json_each(?))"
EVERYTHING = Filter()
SESSIONS_DIFFER = """session IS NOT (
    SELECT partner.session FROM entries AS partner WHERE partner.entry = coalesce(entries.undoes, entries.undone_by)
)"""


class StepRow(NamedTuple):
    """A step, with where its entry belongs."""

    entry: int
    day: int
    session: int | None
    party: str
    within: int | None
    key: str
    rule: str | None
    main: bool
    text: Words
    values: Json

    @property
    def when(self) -> Json:
        return {"entry": self.entry, "day": self.day, "session": self.session}

    def opening(self, columns: Iterable[Column]) -> Json:
        """A row that begins at this step, and is otherwise blank."""
        return {
            each.key: [] if each.kind in (Kind.LIST, Kind.CARDS) else None for each in columns
        } | self.when


def among(column: str, numbers: Iterable[int]) -> str:
    """An SQL condition."""
    return f"{column} IN ({', '.join(map(str, numbers))})"


def when(row: Any) -> Json:
    """Where a row of `entries` belongs."""
    return {"entry": row["entry"], "day": row["on_day"], "session": row["in_session"]}


class Scope:
    """`so_far`, `live` and `chosen` are SQL conditions on a row of `entries`.

    `lines_so_far` and `live_lines` are the same for a step joined to that row.

    At a day or a game session, `later` has the corrections that count although they were recorded afterwards (G18).
    `known`, `live`, `known_lines` and `postings_so_far` take those in. The others keep to the record as it stood.

    An undo and what it undid cancel out, so neither is `live`. With `as_played` they cancel out only if they
    were recorded in one game session, so that nothing later takes an entry out of a session that was sealed.
    """

    def __init__(
        self,
        view: View,
        model: ReadModel,
        wanted: Filter = EVERYTHING,
        *,
        gm: bool = False,
        as_played: bool = False,
    ) -> None:
        self.view, self.model, self.wanted, self.gm, self.as_played = view, model, wanted, gm, as_played
        self.coins = coinage(view)
        # The plus keeps SQLite from taking this for a narrow range, and passing over a better index.
        self.so_far = f"+entry <= {view.head.number}"
        stood = f"undoes IS NULL AND (undone_by IS NULL OR undone_by > {view.head.number})"
        if as_played:
            stood = f"({stood} OR {SESSIONS_DIFFER})"
        self.lines_so_far = lines_so_far(view)
        self.live_lines = f"{self.lines_so_far} AND {stood}"
        self.hindsight = hindsight_of(view)
        self.later = sorted(self.hindsight.counted) if self.hindsight else []
        self.known, self.begun = self._or_later(self.so_far), self._or_later(f"+entry <= {last_begun(view)}")
        self.known_lines = self._or_later(self.lines_so_far)
        self.postings_so_far = self._or_later(self.lines_so_far, "fell IS NULL")
        self.stands = f"{stood} AND NOT {among('coalesce(undone_by, 0)', self.later)}"
        self.live = f"{self.known} AND {self.stands}"
        conditions = list(conditions_of(view, model, wanted, gm))
        self.chosen = " AND ".join(sql for sql, *_ in conditions) or "1"
        self._names: dict[str, str] = {}
        self._dates: dict[int, str | None] = {}
        self.is_filtered = bool(conditions)
        self.parameters = [value for _, *values in conditions for value in values]
        # The first and the last day that the filters choose.
        self.days = (1, LAST_DAY) if wanted.day is None else number_range(wanted.day, "--day")

    def _or_later(self, condition: str, also: str = "1") -> str:
        return f"({condition} OR {among('entry', self.later)} AND {also})" if self.later else condition

    @cached_property
    def view_at_its_end(self) -> View:
        """G18: the end of the chosen days or game sessions, as it is now known."""
        return at_the_end_of(self.wanted, self.view, self.model, gm=self.gm)

    @cached_property
    def end_for_hindsight(self) -> View:
        """As `view_at_its_end`, for asking what later entries bear on it. If none do, the secrets are not laid over it."""
        if self.gm and not hindsight_of(
            public := at_the_end_of(self.wanted, self.view, self.model, gm=False)
        ):
            return public
        return self.view_at_its_end

    @cached_property
    def uncounted(self) -> set[int]:
        """G18: the later entries that belong by the end of the range, and cannot count yet."""
        hindsight = hindsight_of(self.end_for_hindsight)
        return hindsight.uncounted if hindsight else set()

    def at_its_end(self, *, keep_range: bool = False) -> "Scope":
        """For a report of how things stand, which answers for then."""
        for unit, typed in (("day", self.wanted.day), ("session", self.wanted.session)):
            if typed is not None:
                Moment(unit, max(number_range(typed, f"--{unit}")[0], 1)).check_past(self.view)
        wanted = self.wanted if keep_range else self.wanted._replace(day=None, session=None)
        return Scope(self.view_at_its_end, self.model, wanted, gm=self.gm)

    @cached_property
    def _partys_pcs(self) -> list[str]:
        sheets = self.view.load_each(Sheet, (each.key for each in everyone(self.view, "pc")))
        return [each.key for each in sheets if each.party == self.wanted.party]

    def admits_due(self, entry: int, day: int, *sides: str) -> bool:
        """As `chosen_postings`, for a payment that fell due."""
        if self.wanted.about:
            # An heir's share is theirs, though the wait never named them.
            return set(self.wanted.about) <= set(sides) and self._of_anyone.admits_due(entry, day, *sides)
        pcs = {ref for ref in sides if kind_of(ref) == "pc"}
        is_ours = not pcs.isdisjoint(self._partys_pcs) if pcs and self.wanted.party else self.admits([entry])
        return is_ours and self.of_any_party.admits([entry]) and self.chooses_day(day)

    def admits_between(self, entry: int, *sides: str) -> bool:
        """For what a correction moves at that entry. An heir's share is theirs, though the entry never named them."""
        is_theirs = bool(self.wanted.about) and set(self.wanted.about) <= set(sides)
        return (self._of_anyone if is_theirs else self).admits([entry])

    @property
    def chosen_postings(self) -> tuple[str, list[Any]]:
        """A condition and its parameters. Of a long wait, the filters choose each payment separately."""
        wide, party = self.of_any_party, self.wanted.party
        due = f"{wide.chosen} AND fell BETWEEN ? AND ?" + " AND ? IN (holder, other)" * len(self.wanted.about)
        parameters = [*self.parameters, *wide.parameters, *self.days, *self.wanted.about]
        if party:
            # A PC's wages are their own party's, whichever party let the days pass.
            pcs = "(SELECT value FROM json_each(?))"
            due += f" AND iif(holder GLOB 'pc:*' OR other GLOB 'pc:*', holder IN {pcs} OR other IN {pcs}, party = ?)"
            parameters += [json.dumps(self._partys_pcs), json.dumps(self._partys_pcs), party]
        return f"(fell IS NULL AND {self.chosen} OR fell IS NOT NULL AND {due})", parameters

    @cached_property
    def of_any_party(self) -> "Scope":
        return self.narrowed(party=None) if self.wanted.party else self

    @cached_property
    def _of_anyone(self) -> "Scope":
        return self.narrowed(about=())

    def chooses_day(self, day: int) -> bool:
        return self.days[0] <= day <= self.days[1]

    def narrowed(self, **changes: Any) -> "Scope":
        """The same with other values for some filters."""
        return Scope(
            self.view, self.model, self.wanted._replace(**changes), gm=self.gm, as_played=self.as_played
        )

    @cached_property
    def names(self) -> dict[str, str]:
        """The latest name of everything that has had one."""
        sql = f"SELECT subject, value FROM labels WHERE {self.so_far} AND value IS NOT NULL ORDER BY subject, version"
        rows = self.model.query(sql)
        names = {subject.removeprefix(NAMED): name for subject, name in rows if subject.startswith(NAMED)}
        added = (
            each.removeprefix(NAMED) for each in sorted(subjects_of(self.view)) if each.startswith(NAMED)
        )
        return names | {ref: self.name_of(ref) for ref in added}

    def report(
        self,
        title: Words,
        tables: Sequence[Table],
        facts: Value | Json | None = None,
        notes: Sequence[Words] = (),
        if_empty: Words = "Nothing matches.",
        opening: Sequence[Words] = (),
    ) -> Answer:
        """As `report_of`, in this campaign's coins."""
        return noted(report_of(title, tables, facts, notes, if_empty, opening, coins=self.coins), self.view)

    def noting_left_out(self, answer: Answer, entries: Iterable[int]) -> Answer:
        """Say which of these entries it passes over, because they would leave someone below zero."""
        hindsight = hindsight_of(self.end_for_hindsight)
        if hindsight is None or KEY in answer.data:
            return answer
        return answer.add(note_of([], sorted(hindsight.left_out.keys() & set(entries))))

    def name_of(self, ref: str) -> str:
        """The latest name that it has had."""
        if ref not in self._names:
            sql = f"""SELECT value FROM labels WHERE subject = ? AND {self.so_far} AND value IS NOT NULL
                ORDER BY version DESC LIMIT 1"""
            rows = self.model.query(sql, NAMED + ref)
            # A correction may have brought it in, or have taken back its new name.
            restated = self.hindsight and self.view.load(Named, ref).name
            self._names[ref] = restated or (rows[0][0] if rows else ref)
        return self._names[ref]

    def name(self, ref: str) -> Text:
        return self.formatter.name(ref)

    def name_if(self, ref: str | None) -> Text | None:
        return self.name(ref) if ref else None

    def date(self, day: int) -> str | None:
        """What the campaign's calendar calls a game day, if it has one."""
        if day not in self._dates:
            self._dates[day] = dated_day(self.view, day).date_text
        return self._dates[day]

    def span(self, days: Sequence[int]) -> str:
        first, last = min(days), max(days)
        numbers = f"day {first}" if first == last else f"days {first} to {last}"
        dates = " to ".join(filter(None, map(self.date, dict.fromkeys((first, last)))))
        return f"{numbers}, {dates}" if dates else numbers

    @cached_property
    def formatter(self) -> Formatter:
        return Formatter.of(self.view, gm=self.gm).with_names(self.name_of)

    def fitted(self, columns: Iterable[Column]) -> list[Column]:
        """With one party, people need not be told which."""
        alone = len(everyone(self.view, "party")) == 1
        return [each._replace(quiet=True) if alone and each.key == "party" else each for each in columns]

    def entries(self, condition: str = "1", *parameters: object, undone: bool = False) -> list[Any]:
        """The chosen rows of `entries`, in the story's order."""
        where = f"{self.known if undone else self.live} AND {self.chosen} AND {condition}"
        sql = f"SELECT * FROM entries WHERE {where} ORDER BY {STORY_ORDER}"
        return self.model.query(sql, *self.parameters, *parameters)

    def admits(self, entries: Iterable[int]) -> bool:
        """Whether the filters choose any of these."""
        return not self.is_filtered or not self._admitted.isdisjoint(entries)

    def admits_on(self, entry: int, day: int) -> bool:
        """As `admits`, for one thing that an entry did. In a long wait, each goes by its own day."""
        is_of_a_wait = self.wanted.day is not None and entry in self._waits
        return self.admits([entry]) and (not is_of_a_wait or self.chooses_day(day))

    @cached_property
    def _waits(self) -> set[int]:
        return {entry for (entry,) in self.model.query("SELECT DISTINCT entry FROM fallen")}

    def concerns(self, *refs: str) -> bool:
        """Whether the filters choose an entry that involves all of these."""
        if not self.is_filtered:
            return True
        among = "".join(" AND entry IN (SELECT entry FROM mentions WHERE ref = ?)" for _ in refs)
        sql = f"SELECT 1 FROM entries WHERE {self.live} AND {self.chosen}{among} LIMIT 1"
        return bool(self.model.query(sql, *self.parameters, *refs))

    @cached_property
    def _admitted(self) -> set[int]:
        sql = f"SELECT entry FROM entries WHERE {self.begun} AND {self.chosen}"
        return {row[0] for row in self.model.query(sql, *self.parameters)}

    def headlines(self, rows: Sequence[Any]) -> dict[int, Text]:
        """Of these rows of `entries`, by number."""
        anew = retold(self.view, self.model, rows, self.amended, gm=self.gm)
        recorded = {row["entry"]: restored(row["headline"]) for row in rows}
        return recorded | {entry: told.headline for entry, told in anew.items()}

    @cached_property
    def amended(self) -> Amendments:
        return amendments(self.view)

    @cached_property
    def purposes(self) -> dict[int, str]:
        """By entry, the purposes that stand in place of those in `postings`."""
        return amended_purposes(self.amended)

    def marks(self, row: Any) -> str:
        """Such as " [undone by 9]", to follow an entry's headline."""
        view = self.hindsight.record.view if self.hindsight and row["undone_by"] in self.later else self.view
        return marks(item_of(view, row, "", self.amended))

    def undone_by(self, row: Any) -> int | None:
        """The entry that has undone a row of `entries`, as far as the report knows."""
        undo: int | None = row["undone_by"]
        return undo if undo and (undo <= self.view.head.number or undo in self.later) else None

    def steps(self, *patterns: str, only: tuple[Any, ...] = ("1",)) -> list[StepRow]:
        """The live steps whose keys match, such as "dispute.*". The filters are left to `admits`.

        `only` is a further condition, followed by its parameters.
        """
        keys = " OR ".join(["key GLOB ?"] * len(patterns)) or "0"
        return self.steps_where(f"{self.live_lines} AND ({keys}) AND {only[0]}", *patterns, *only[1:])

    def known_steps(self, pattern: str) -> list[StepRow]:
        """As `steps`, for those of purses, things or counters, to which corrections reach back."""
        return self.steps_where(f"{self.known_lines} AND {self.stands} AND key GLOB ?", pattern)

    @property
    def in_chosen_contest(self) -> tuple[Any, ...]:
        """A condition and its parameters: the entry is part of a contest that has an entry which the filters choose."""
        if not self.is_filtered:
            return ("within IS NOT NULL",)
        return (
            f"within IN (SELECT within FROM entries WHERE {self.so_far} AND {self.chosen})",
            *self.parameters,
        )

    def groups(self, opening: str, *patterns: str) -> list[list[StepRow]]:
        """The steps of each turn, journey or the like that has an `opening` step and an entry that the filters choose."""
        groups = defaultdict(list)
        for step in self.steps(opening, *patterns, only=self.in_chosen_contest):
            groups[step.within].append(step)
        return [
            steps
            for steps in groups.values()
            if any(step.key == opening for step in steps) and self.admits(step.entry for step in steps)
        ]

    def in_story_order(self, rows: Iterable[Json]) -> list[Json]:
        """Rows that each have an `entry`."""
        rows = list(rows)
        sql = f"SELECT entry FROM entries WHERE {AMONG} ORDER BY {STORY_ORDER}"
        found = self.model.query(sql, json.dumps([row["entry"] for row in rows]))
        order = {entry: at for at, (entry,) in enumerate(found)}
        return sorted(rows, key=lambda row: order[row["entry"]])

    def steps_where(self, condition: str, *parameters: object) -> list[StepRow]:
        """In the order that they were recorded, which is the order in which they took effect."""
        sql = f"""SELECT entry, coalesce(fell, on_day), in_session, party, within, key, rule, main, text, data, secrets, line
            FROM steps JOIN entries USING (entry) WHERE {condition} ORDER BY +entry, line"""
        rows = self.model.include(DETAILS).query(sql, *parameters)
        if self.gm:
            self.view.find_secrets(
                digest for row in rows if row["secrets"] for digest in DIGEST.findall(row["data"])
            )
        found = []
        for *place, key, rule, main, text, data, secrets, line in rows:
            values = json.loads(data)
            if amendment := self.amended.get(place[0]):
                values = amendment.values_of(line - 1, values)
                if key == "note.written":
                    wordings = self.formatter.wordings
                    values = wordings.scrubbed(values) | wordings.spelled_out(values)
            if amendment or (self.gm and secrets):
                text = formatter_at(self.view, self.model, place[0], gm=self.gm).tell(Step(key, None, values))
            else:
                text = restored(text)
            found.append(StepRow._make((*place, key, rule, bool(main), text, values)))
        return found
