"""Making a file's move: one entry, whole or not at all.

The entry holds only the move's name and its values. So a replay runs the stored file again, and a step that the
file would not have made shows as a difference. This package knows no command: it hands each `do` to whoever has
provided COMMANDS, and performs the actions that come back, all in the move's one Decision.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, NamedTuple

from ledger.cards.pile import Pile
from ledger.chance.seeds import Chance
from ledger.engine.action import Action, Outcome, action
from ledger.engine.decision import Decision
from ledger.engine.supply import HiddenConflict
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError, Unusable, within
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.providers import command_giver
from ledger.rules.book import MONEY, NAMED, NUMBER, WORD, FileMove, RuleFile, Taken, move_named
from ledger.rules.expressions import Evaluator, TooMuch, filled
from ledger.rules.objection import Unmet
from ledger.rules.rewinding import CHANCE_STEPS
from ledger.rules.values import Money, as_list, as_number, as_text, size_of
from ledger.values import Inline
from ledger.world.names import PEOPLE, bearer_of, kind_of, require
from ledger.world.sheet import in_play

MOST_OPERATIONS = 200_000
MOST_COMMANDS = 200
MOST_STEPS_TOLD = 2000
MOST_EVENTS = 5000
# Moves within moves, and steps within steps, together.
DEEPEST_STEPS = 8
# How many of the things that a move did are told in its line in the log.
MOST_ANNOUNCED = 8
# The starts of the keys of the steps that are told there only if it did nothing else.
MEANS = ("deck.", "chance.")
REPEAT = re.compile(r"\s*(\w+)\s+in\s+(.+)", re.DOTALL)

# Where a result goes that has no `as`. No expression can name it.
UNNAMED = ""

Names = dict[str, Any]


class MoveMade(NamedTuple):
    move: str
    gives: Inline[Json]


class Failure(NamedTuple):
    rule: str | None
    message: str
    hint: str | None
    entry: int | None


class MoveFailed(NamedTuple):
    move: str
    error: Failure


@action("rules.move")
class MakeMove(Action):
    move: str
    # One for each value that it takes: an id, a number or a text, or several of those.
    values: tuple[Any, ...] = ()

    def perform(self, decision: Decision) -> MoveMade | MoveFailed:
        file = decision.load(RuleFile, move_named(decision, self.move).file)
        with decision.house.with_keys(file.declared) if decision.house else nullcontext():
            return self._play(decision, Play(decision, file))

    def _play(self, decision: Decision, play: "Play") -> MoveMade | MoveFailed:
        try:
            made = play.make(self)
            if decision.rules >= 2:
                _tell_what_it_did(decision)
            return made
        except Unusable:
            raise
        except LedgerError as error:
            if not _has_shown_something(decision, error):
                raise
            _keep_only_chance(decision)
            # A built-in refusal's words are not stored, since they may be improved.
            reason = error.message if isinstance(error, Unmet) else ""
            decision.announce(
                "rules.failed", error.rule, **self.step_values(decision), at=play.at, reason=reason
            )
            decision.steps.insert(0, decision.steps.pop())
            return MoveFailed(self.move, Failure(error.rule, error.message, error.hint, error.entry))

    def step_values(self, view: View) -> Json:
        """The values of a step that tells of it."""
        move = move_named(view, self.move)
        given = [
            [each.kind, list(value) if each.several else [] if value is None else [value]]
            for each, value in zip(move.takes, self.values, strict=True)
        ]
        return {"file": move.file, "move": move.name, "given": given}


def names_for(view: View, move: FileMove, values: Sequence[Any]) -> Names:
    """A move's values as its expressions see them: names, not ids."""
    return {
        each.name: [_seen(view, each, item) for item in value] if each.several else _seen(view, each, value)
        for each, value in zip(move.takes, values, strict=True)
    }


def _seen(view: View, taken: Taken, value: Any) -> Any:
    if value is None and taken.optional:
        return None
    size_of(value)
    if taken.kind in NAMED:
        return require(view, value, *NAMED[taken.kind]).name
    if taken.kind == WORD and value not in taken.words:
        raise BadInput(f'"{value}" is not one of {", ".join(taken.words)}.')
    if taken.kind == MONEY:
        return Money(as_number(value))
    return as_number(value) if taken.kind == NUMBER else as_text(value)


class Play:
    """One move as it is played, with any moves that its steps make."""

    def __init__(self, decision: Decision, file: RuleFile) -> None:
        self.decision, self.file = decision, file
        self.evaluator = Evaluator(decision, decision.party, MOST_OPERATIONS, file.document)
        # The number of the step in hand, such as "3", or "3.1" for the first one within that.
        self.at = ""
        self.commands = 0
        self._depth = 0
        self._began_with = len(decision.steps), len(decision.events)

    def make(self, asked: MakeMove) -> MoveMade:
        decision, move = self.decision, move_named(self.decision, asked.move)
        names = names_for(decision, move, asked.values)
        for ref in movers_of(move, asked.values):
            in_play(decision, ref, "pc")
        decision.announce("rules.moved", **asked.step_values(decision))
        self._steps(f"The move {move.name}", move.written["steps"], names)
        with _located(f"The move {move.name}, in what it gives"):
            gives = move.written.get("gives", {})
            return MoveMade(
                move.name, {key: self.evaluator.value(each, names) for key, each in gives.items()}
            )

    def perform(self, step: Action) -> Outcome:
        """Perform an action that a step's command has come to."""
        if isinstance(step, MakeMove):
            return self.make(step)
        if step.PERMANENT:
            raise BadInput("A step cannot do what can never be undone.")
        outcome = step.perform(self.decision)
        # G8: what a move brings about is played out, even by a command that would otherwise declare it.
        self.decision.declared = False
        return outcome

    def _steps(self, place: str, steps: list[Json], names: Names) -> None:
        self._depth = within(
            self._depth + 1, 1, DEEPEST_STEPS, "The depth of steps and moves within each other"
        )
        outer = self.at
        try:
            for number, step in enumerate(steps, 1):
                self.at = f"{outer}.{number}".lstrip(".")
                with _located(f"{place}, step {number}"):
                    self._step(place, step, names)
        finally:
            self._depth -= 1
        self.at = outer

    def _step(self, place: str, step: Json, names: Names) -> None:
        """With `for`, its `as` is a list of the results. A step that is passed over leaves its `as` as it was."""
        label = step.get("as", UNNAMED)
        if "for" not in step:
            if self._applies(step, names):
                names[label] = self._act(place, step, names)
            names.setdefault(label, None)
            return
        name, source = repeat_in(step["for"])
        results = []
        for item in as_list(self.evaluator.value(source, names)):
            names[name] = item
            if self._applies(step, names):
                results.append(self._act(place, step, names))
        names[label] = results

    def _applies(self, step: Json, names: Names) -> bool:
        self.evaluator.spend(1)
        return "if" not in step or self.evaluator.holds(step["if"], names)

    def _act(self, place: str, step: Json, names: Names) -> Any:
        decision, rule, result = self.decision, step.get("rule"), None
        if "require" in step:
            self._require(step, rule or self.file.key, names)
        elif "do" in step:
            result = self._give(step["do"], rule, names)
        elif "let" in step:
            result = self.evaluator.value(step["let"], names)
        elif "say" in step:
            decision.announce("rules.said", rule, text=self.evaluator.words(step["say"], names))
        elif "lay" in step:
            self._lay(step, names)
        else:
            self._steps(place, step["steps"], names)
        told, recorded = self._began_with
        if len(decision.steps) - told > MOST_STEPS_TOLD or len(decision.events) - recorded > MOST_EVENTS:
            raise TooMuch(
                f"A move can tell at most {MOST_STEPS_TOLD:,} things, and record {MOST_EVENTS:,} events."
            )
        return result

    def _lay(self, step: Json, names: Names) -> None:
        cards, under = (
            [as_text(each) for each in as_list(self.evaluator.value(step[key], names))]
            for key in ("lay", "names")
        )
        if len(cards) != len(under):
            raise BadInput(
                f"It lays out {len(cards)} cards, with {len(under)} names.", "Give a name for each card."
            )
        self.decision.explain("rules.laid", None, cards=cards, names=under)

    def _require(self, step: Json, rule: str, names: Names) -> None:
        objection = self.evaluator.objection(step, names)
        if objection is None:
            if "rule" in step and self.decision.rules < 2:
                self.decision.explain("rules.met", rule)
        elif self.decision.call.overrule is None:
            raise Unmet(rule, objection)
        else:
            self.decision.refuse(rule, objection)

    def _give(self, command: str, rule: str | None, names: Names) -> Json | None:
        self.commands += 1
        if self.commands > MOST_COMMANDS:
            raise TooMuch(f"A move can give at most {MOST_COMMANDS} commands.")
        numbered, values = self.evaluator.blanks(command, names)
        steps = self.decision.steps
        first = len(steps)
        result = self._command(numbered, values, names)
        steps[first:] = [
            each._replace(rule=rule or each.rule, main=self._is_announced(each)) for each in steps[first:]
        ]
        return result

    def _is_announced(self, step: Step) -> bool:
        if self.decision.rules < 2:
            return step.key == "rules.said"
        return step.main and step.key != "rules.moved"

    def _command(self, numbered: str, values: list[Any], names: Names) -> Json | None:
        """Once the ledger has dealt, the roll stands, and a change that a guard or a limit stops is left pending."""
        decision = self.decision
        if not (decision.house and decision.house.has_shown):
            return self._carry_out(numbered, values)
        result, stopped = decision.attempt(partial(self._carry_out, numbered, values))
        if stopped:
            self._leave_pending(filled(decision, numbered, values), stopped, names)
        return result

    def _carry_out(self, numbered: str, values: list[Any]) -> Json | None:
        return command_giver()(self, numbered, values)

    def _leave_pending(self, what: str, error: LedgerError, names: Names) -> None:
        """It is for `who`, if the steps have given someone that name."""
        # Few moves are ever stopped.
        from ledger.rules.putting_right import leave_pending

        who = names.get("who")
        ref = bearer_of(self.decision, who, "pc") if isinstance(who, str) else None
        leave_pending(self.decision, what, error, ref if ref and kind_of(ref) in PEOPLE else None)


def _tell_what_it_did(decision: Decision) -> None:
    """A move's line in the log is the move, what its file says, and the first few things that it changed."""
    steps = decision.steps
    told = [place for place, step in enumerate(steps) if step.main][1:]
    ends = [place for place in told if not steps[place].key.startswith(MEANS)] or told
    did = [place for place in ends if steps[place].key != "rules.said"]
    for place in {*told} - {*ends} | {*did[MOST_ANNOUNCED:]}:
        steps[place] = steps[place]._replace(main=False)
    if did[MOST_ANNOUNCED:]:
        decision.announce("rules.more")


def movers_of(move: FileMove, values: Sequence[Any]) -> list[str]:
    """The ids of the PCs whose move it is."""
    if move.mover is None:
        return []
    value = values[move.takes.index(move.mover)]
    return list(value) if move.mover.several else [value] if value else []


def repeat_in(text: str) -> tuple[str, str]:
    """The name and the expression of a `for`."""
    match = REPEAT.fullmatch(text)
    if not match:
        raise BadInput(f'"{text}" is not a name and a list.', 'Write it like for = "who in pcs()".')
    return match[1], match[2]


@contextmanager
def _located(place: str) -> Iterator[None]:
    """A fault of the file's names its place. A refusal is part of the game, and needs none."""
    try:
        yield
    except BadInput as error:
        if type(error) in (BadInput, TooMuch):
            error.locate(f"{place}: ")
        raise


def _has_shown_something(decision: Decision, error: LedgerError) -> bool:
    """Whether a failure that left no trace would be a free look at the ledger's chance, or at a hidden card."""
    supply = decision.supply
    if supply.cards is not None or supply.dice is not None:
        return False
    has_shown = decision.house.has_shown if decision.house else supply.dealt or bool(decision.opened)
    return has_shown or (decision.call.seat and isinstance(error, HiddenConflict))


def _keep_only_chance(decision: Decision) -> None:
    """Take back all but the draws and rolls. Each pile then goes back to how it was, as it does in an undo."""
    kinds = (f"{Chance.KIND}:", f"{Pile.KIND}:")
    decision.timeline.forget([row for row in decision.events if not row.originator_id.startswith(kinds)])
    decision.events[:] = [row for row in decision.events if row.originator_id.startswith(kinds)]
    before: dict[str, int] = {}
    for row in decision.events:
        if row.originator_id.startswith(f"{Pile.KIND}:"):
            before.setdefault(row.originator_id, row.originator_version - 1)
    for pile, version in before.items():
        decision.revert(pile, version)
    decision.steps[:] = [
        step._replace(main=False, day=None) for step in decision.steps if step.key in CHANCE_STEPS
    ]
    if decision.house:
        decision.house.start_afresh()
