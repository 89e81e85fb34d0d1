"""A trigger runs steps when something has happened, in the same entry. Its steps set no trigger off."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import groupby, islice
from typing import Any

from ledger.counters.counter import standing
from ledger.engine.action import Action, Outcome
from ledger.engine.decision import Decision
from ledger.engine.supply import Missing
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError, Unusable
from ledger.journal.encoding import Json
from ledger.journal.row import EventRow
from ledger.journal.steps import Step, step
from ledger.rules.book import RuleFile
from ledger.rules.expressions import TooMuch, filled
from ledger.rules.moving import Names, Play
from ledger.rules.objection import of_its_own_accord
from ledger.rules.rewinding import Rewinder
from ledger.world.calendar import Almanac
from ledger.world.names import bearer_of, kind_of, name_of

# In one entry: the days on which a trigger is set off, and the work of all triggers together.
MOST_DAYS = 400
MOST_COMMANDS = 10_000
MOST_OPERATIONS = 2_000_000
# How many steps are told in the entry's line in the log.
MOST_ANNOUNCED = 5
DAYS_IN_AN_UNDATED_MONTH = 30


def firsts_of_months(view: View, first: int, last: int) -> Iterator[int]:
    """The days from `first` to `last` that begin a month. A festival is no month."""
    dated = view.rely_on(Almanac).date_on(first - 1)
    if dated is None:
        yield from range(first + (1 - first) % DAYS_IN_AN_UNDATED_MONTH, last + 1, DAYS_IN_AN_UNDATED_MONTH)
        return
    reckoning, eve = dated
    date = eve
    while True:
        date = reckoning.months_after(date, 1, 0)
        if (day := first - 1 + reckoning.days_between(eve, date)) > last:
            return
        yield day


class Triggers:
    """Those of one entry."""

    def __init__(self, decision: Decision, rewinder: Rewinder, files: Sequence[RuleFile]) -> None:
        self.decision, self.rewinder = decision, rewinder
        self.view = View(decision.timeline)
        self._all = [(file, each) for file in files for each in file.each("triggers")]
        # What each holder had of each counter, before the entry changed it.
        self._had: dict[tuple[str, str], int] = {}
        self._is_running = self._has_marked_the_end = False
        self._commands = self._operations = self._announced = 0

    def _on(self, *occasions: str) -> list[tuple[RuleFile, Json]]:
        return [(file, each) for file, each in self._all if each["on"] in occasions]

    def on_days(self, first: int, last: int) -> list[tuple[int, Callable[[], None]]]:
        daily = range(first, last + 1) if self._on("day") else ()
        monthly = firsts_of_months(self.decision, first, last) if self._on("month") else ()
        in_order = merge(((day, "day") for day in daily), ((day, "month") for day in monthly))
        by_day = ((day, [on for _, on in group]) for day, group in groupby(in_order, lambda each: each[0]))
        days = list(islice(by_day, MOST_DAYS + 1))
        if len(days) > MOST_DAYS:
            raise BadInput(
                f"The rule files would act on more than {MOST_DAYS} days, which is too many for one entry.",
                f"Let at most {days[-1][0] - first:,} days pass at once.",
            )
        return [(day, partial(self._on_day, day, occasions)) for day, occasions in days]

    def _on_day(self, day: int, occasions: list[str]) -> None:
        steps = self.decision.steps
        first = len(steps)
        self._run(self._on(*occasions), {})
        if told := steps[first:]:
            is_announced = any(each.main and each.key != "rules.more" for each in told)
            heading = step("rules.day", day=day)._replace(main=is_announced)
            steps[first:] = [each._replace(day=day) for each in (heading, *told)]

    def on_session(self) -> None:
        self._run_last(self._on("session"), {})

    def _on_counter(self, ref: str) -> list[tuple[RuleFile, Json]]:
        return [
            (file, each)
            for file, each in self._all
            for kind, _, name in [each["on"].partition(" ")]
            if kind == kind_of(ref) and bearer_of(self.view, name, kind) == ref
        ]

    def watch(self, row: EventRow) -> None:
        """To be called before an event of a holder's count is applied."""
        ref, _, holder = row.originator_id.partition(":")[2].partition("/")
        if not self._is_running and (ref, holder) not in self._had and self._on_counter(ref):
            self._had[ref, holder] = standing(self.view, ref, holder).value

    def on_counters(self) -> None:
        """Once for each holder whose value the entry has changed."""
        changes = [(*key, was, standing(self.view, *key).value) for key, was in self._had.items()]
        for ref, holder, was, now in changes:
            if now != was:
                self._run_last(
                    self._on_counter(ref), {"who": name_of(self.view, holder), "was": was, "now": now}
                )

    def _run_last(self, triggers: list[tuple[RuleFile, Json]], names: Names) -> None:
        """A step marks where the action's own end, so that only those can be amended."""
        steps = self.decision.steps
        first = len(steps)
        self._run(triggers, names)
        if steps[first:] and not self._has_marked_the_end:
            steps.insert(first, step("rules.triggered"))
            self._has_marked_the_end = True

    def _run(self, triggers: list[tuple[RuleFile, Json]], names: Names) -> None:
        decision = self.decision
        first, self._is_running = len(decision.steps), True
        with of_its_own_accord(decision):
            for file, trigger in triggers:
                play = TriggerPlay(decision, file, self.rewinder, trigger.get("rule", file.key))
                play.run(trigger, dict(names))
                self._commands += play.commands
                self._operations += play.evaluator.spent
                if self._commands > MOST_COMMANDS or self._operations > MOST_OPERATIONS:
                    raise BadInput(
                        f"The triggers of one entry can give at most {MOST_COMMANDS:,} commands, "
                        f"and take {MOST_OPERATIONS:,} operations.",
                        "Let fewer days pass at once.",
                    )
        self._is_running = False
        if len(decision.steps) > first:
            for file, _ in triggers:
                decision.rely_on(RuleFile, file.key)
        decision.steps[first:] = self._with_few_announced(decision.steps[first:])

    def _with_few_announced(self, steps: list[Step]) -> Iterator[Step]:
        for each in steps:
            self._announced += each.main
            if each.main and self._announced == MOST_ANNOUNCED + 1:
                yield step("rules.more")._replace(main=True)
            yield each._replace(main=each.main and self._announced <= MOST_ANNOUNCED)


class TriggerPlay(Play):
    """Nobody is there to be refused. So a step that fails leaves a pending consequence, and the rest goes on."""

    def __init__(self, decision: Decision, file: RuleFile, rewinder: Rewinder, rule: str) -> None:
        super().__init__(decision, file)
        self._rewinder, self._rule = rewinder, rule
        # A move that one of its steps makes is whole or not at all, as ever.
        self._is_in_a_command = False

    def run(self, trigger: Json, names: Names) -> None:
        first = len(self.decision.steps)
        try:
            self._steps("", [{key: trigger[key] for key in ("if", "steps") if key in trigger}], names)
        except TooMuch as error:
            self._leave_pending(f"the rest of rule {self._rule}, which is too much work", error, {})
        steps = self.decision.steps
        if "rule" in trigger:
            steps[first:] = [self._citing(each) for each in steps[first:]]

    def _citing(self, step: Step) -> Step:
        is_the_ledgers = step.rule is None or step.rule[1:].isdigit()
        return step._replace(rule=self._rule) if is_the_ledgers else step

    def perform(self, step: Action) -> Outcome:
        if step.NAME == "calendar.next":
            raise BadInput("A trigger cannot let days pass.")
        if step.NAME == "item.use":
            # Nobody is there to empty it first. Only a trigger that uses things up needs this.
            from ledger.items.item import spill

            spill(self.decision, vars(step)["item"])
        return super().perform(step)

    def _steps(self, place: str, steps: list[Json], names: Names) -> None:
        """A condition that is not met, or a value that cannot be worked out, ends its list of steps."""
        if self._is_in_a_command:
            return super()._steps(place, steps, names)
        try:
            super()._steps(place, steps, names)
        except (Unusable, Missing, TooMuch):
            raise
        except LedgerError as error:
            self._leave_pending(f"the rest of rule {self._rule}", error, names)

    def _command(self, numbered: str, values: list[Any], names: Names) -> Json | None:
        if self._is_in_a_command:
            return self._carry_out(numbered, values)
        mark, self._is_in_a_command = self._rewinder.mark(), True
        stopped: LedgerError | None
        try:
            result, stopped = self.decision.attempt(partial(self._carry_out, numbered, values))
        except (Unusable, Missing):
            raise
        except LedgerError as error:
            self._rewinder.take_back(mark)
            if isinstance(error, TooMuch):
                raise
            result, stopped = None, error
        finally:
            self._is_in_a_command = False
        if stopped:
            self._leave_pending(filled(self.decision, numbered, values), stopped, names)
        return None if stopped else result
