"""Checking a rule file before it is added. Every fault is told with its place."""

import ast
import inspect
import keyword
import re
from collections.abc import Collection, Mapping
from typing import Any

from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.house_rules.binding import Bound, bound, command_in, whole_number
from commands.service.house_rules.shape import at, check_shape
from commands.service.house_rules.taking import SLOTS
from ledger.chance.notation import parse
from ledger.engine.view import View
from ledger.errors import BadInput, did_you_mean
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.rules.book import DEEDS, FileMove, moves_in, rule_files, rule_ids
from ledger.rules.expressions import CONSTANTS, blanks_in, names_in, own_functions, parsed
from ledger.rules.functions import FUNCTIONS
from ledger.rules.moving import DEEPEST_STEPS, repeat_in
from ledger.rules.values import Money
from ledger.tables.table import table_names
from ledger.world.names import everyone
from projections.documents.templates import say

# What the first argument of each of these functions names.
NAMES_A = {
    **dict.fromkeys(("counter", "maximum", "carried"), "counter"),
    **dict.fromkeys(("cards", "held", "left"), "deck"),
    "clock": "clock",
}
# The GM must always be able to put things right, and a move has conditions of its own.
UNGUARDED = ("rules", "undo", "dispute", "request", "do")
# When a trigger can be set off, and the values that its steps then have.
OCCASIONS = {
    "day": (),
    "month": (),
    "session": (),
    **dict.fromkeys(("counter", "clock"), ("who", "was", "now")),
}
# It stands for the trigger in hand, among the names of moves.
TRIGGER = ""
# The keys of every move's JSON.
OWN_KEYS = ("entry", "move", "error", "overruled", "warnings")


def check_file(view: View, document: Json) -> None:
    """Refuse a file that this campaign could not play by."""
    check_shape(document)
    Checker(view, document).check()


class Checker:
    def __init__(self, view: View, document: Json) -> None:
        self.document = document
        self.others = [file.document for file in rule_files(view) if file.key != document["name"]]
        self.moves = moves_in(document)
        self.known = {
            kind: [*document.get(f"{kind}s", ()), *(each.name for each in everyone(view, kind))]
            for kind in ("counter", "clock", "deck")
        }
        self.known["table"] = [*document.get("tables", ()), *table_names(view)]
        # The moves that each move makes.
        self.calls: dict[str, set[str]] = {name: set() for name in self.moves}
        self.functions = own_functions(document)
        # The moves that let days pass.
        self.passing_days: set[str] = set()

    def check(self) -> None:
        if len(self.functions) < len(self.document.get("functions", ())):
            raise BadInput("Two of its functions have the same name.")
        for name in self.functions:
            with at(f"function {name}"):
                self._function(name)
        for name, move in self.moves.items():
            with at(f"move {name}"):
                self._move(move)
        for name in self.moves:
            with at(f"move {name}"):
                self._no_circle(name)
        for kind, check in (("guard", self._guard), ("limit", self._limit), ("trigger", self._trigger)):
            for number, each in enumerate(self.document.get(f"{kind}s", ()), 1):
                with at(f"{kind} {number}"):
                    check(each)

    def _function(self, name: str) -> None:
        takes, body = self.functions[name]
        if _new_name(name) in FUNCTIONS:
            raise BadInput("The ledger has a function of that name.")
        if len(set(takes)) < len(takes):
            raise BadInput("Two of its values have the same name.")
        self._expression(body, [*map(_new_name, takes)])
        reached = {name}
        for _ in range(DEEPEST_STEPS):
            nodes = (node for each in reached for node in ast.walk(parsed(self.functions[each][1])))
            reached = {_called(node) for node in nodes} & self.functions.keys()
        if reached:
            raise BadInput(
                f"A function cannot use itself, and functions can lie at most {DEEPEST_STEPS} deep."
            )

    def _limit(self, limit: Json) -> None:
        self._terms(limit, ("who", "measure", "most"))
        for field in ("measure", "most"):
            with at(f"field {field}"):
                text = str(limit[field])
                self._expression(text, ["who"])
                if not _may_be_a_number(parsed(text)):
                    raise BadInput(
                        f'"{text}" is not a number.', 'Write it like measure = "load(who)" and most = 10.'
                    )

    def _trigger(self, trigger: Json) -> None:
        occasion, _, name = trigger["on"].partition(" ")
        if occasion not in OCCASIONS or bool(name) != bool(OCCASIONS[occasion]):
            raise BadInput(
                f'A trigger cannot be on "{trigger["on"]}".',
                'It is on "day", "month", "session", "counter NAME" or "clock NAME".',
            )
        if name:
            self._exists(occasion, name)
        names = set(OCCASIONS[occasion])
        self._terms(trigger, names)
        self.calls[TRIGGER] = set()
        self._steps(TRIGGER, trigger["steps"], names)
        if self.passing_days & {TRIGGER, *self._reached_from(TRIGGER)}:
            raise BadInput("A trigger cannot let days pass.")

    def _move(self, move: FileMove) -> None:
        for other in self.others:
            if move.name in moves_in(other):
                raise BadInput(f"The rule file {other['name']} has a move of that name.")
        if len(move.takes) > len(SLOTS) or any(each.several for each in move.takes[:-1]):
            raise BadInput(f"A move takes at most {len(SLOTS)} values, and only the last can be several.")
        names = {_new_name(each.name) for each in move.takes}
        optional = move.written.get("optional", [])
        if sorted(optional) != sorted(each.name for each in move.takes[len(move.takes) - len(optional) :]):
            raise BadInput("Only the last of the values that it takes can be optional.")
        if move.for_players and move.mover and move.mover.optional:
            raise BadInput("The PC whose move it is cannot be optional.")
        self._steps(move.name, move.written["steps"], names)
        for key, expression in move.written.get("gives", {}).items():
            with at(f"gives {key}"):
                if key in OWN_KEYS:
                    raise BadInput("Every move's result has that key already.", "Choose another.")
                self._expression(expression, names)

    def _steps(self, move: str, steps: list[Json], names: set[str]) -> None:
        for number, step in enumerate(steps, 1):
            with at(f"step {number}"):
                if "for" in step:
                    name, source = repeat_in(step["for"])
                    self._expression(source, names)
                    names.add(_new_name(name))
                self._terms(step, names)
                if "do" in step:
                    self._command(move, bound(blanks_in(step["do"])[0]))
                self._steps(move, step.get("steps", []), names)
                if "as" in step:
                    names.add(_new_name(step["as"]))

    def _guard(self, guard: Json) -> None:
        name = command_in(guard["on"].split())
        command = command_named(name)
        if name != guard["on"]:
            raise BadInput(say('`=on` is a command\'s name alone: "{}".', name))
        if command.kind is not Kind.CHANGE or command.local or name.split()[0] in UNGUARDED:
            raise BadInput(say("{:code} cannot have a guard.", name))
        self._terms(guard, DEEDS.get(name) or {each.name for each in command.parameters})

    def _terms(self, terms: Json, names: Collection[str]) -> None:
        """The rule id, expressions and blanks of a step or a guard."""
        if "rule" in terms:
            self._rule(terms["rule"])
        blanks = (each for key in ("do", "say", "else") for each in blanks_in(terms.get(key, ""))[1])
        for expression in (
            *(terms[key] for key in ("if", "require", "let", "lay", "names") if key in terms),
            *blanks,
        ):
            self._expression(expression, names)

    def _rule(self, rule: str) -> None:
        if re.fullmatch(r"[A-Za-z][0-9]+", rule):
            raise BadInput(
                f"The rule id {rule} is taken: those of one letter and a number are the ledger's own.",
                "Start yours with two letters, as in HR1.",
            )
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9.-]{1,19}", rule):
            raise BadInput(
                f'"{rule}" cannot be a rule id.', "Write up to 20 letters and digits, such as HR1."
            )
        for other in self.others:
            if fold(rule) in map(fold, rule_ids(other)):
                raise BadInput(f"The rule id {rule} is taken by the rule file {other['name']}.")

    def _expression(self, text: str, names: Collection[str]) -> None:
        for node in ast.walk(parsed(text)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                self._call(node.func.id, node.args)
        for name in sorted(names_in(text).difference(names)):
            here = f"The names here are: {', '.join(sorted(names))}. " if names else ""
            raise BadInput(
                f'There is no name "{name}" in "{text}".',
                did_you_mean(name, names) or f"{here}A text needs quotes.",
            )

    def _call(self, name: str, arguments: list[ast.expr]) -> None:
        if name in self.functions:
            takes = self.functions[name][0]
            fits = len(takes) == len(arguments)
        elif name in FUNCTIONS:
            signature = inspect.signature(FUNCTIONS[name])
            takes, fits = list(signature.parameters)[1:], _fits(signature, arguments)
        else:
            known = [*self.functions, *FUNCTIONS]
            raise BadInput(
                f'There is no function "{name}".',
                did_you_mean(name, known) or f"There is: {', '.join(known)}.",
            )
        if not fits:
            raise BadInput(
                say("{:code} is given the wrong number of values.", name),
                f"It is written {name}({', '.join(takes)}).",
            )
        if name in NAMES_A and isinstance(arguments[0], ast.Constant):
            self._exists(NAMES_A[name], str(arguments[0].value))

    def _command(self, move: str, step: Bound) -> None:
        """Each word that has no blank can be checked now."""
        if step.command == "do":
            self._call_of_move(move, step.words)
        if step.command == "day next":
            self.passing_days.add(move)
        if step.command in ("clock new", "deck new"):
            self.known[step.command.split()[0]] += step.words["name"]
        for each in command_named(step.command).parameters:
            words, kind = step.words.get(each.name), each.declared.type
            if words is None or any("{" in word for word in words):
                continue
            if each.typed_as is int:
                whole_number(words[0], each.declared.metavar or each.name, each.declared.min)
            elif kind and kind.read and kind.name in self.known:
                self._exists(kind.name, words[0])
            elif step.command == "roll" and not each.flags:
                parse(" ".join(words))

    def _call_of_move(self, move: str, words: Mapping[str, list[str]]) -> None:
        (name,) = words["move"]
        if name not in self.moves:
            raise BadInput(f'This file has no move "{name}".', did_you_mean(name, self.moves))
        self.calls[move].add(name)

    def _exists(self, kind: str, name: str) -> None:
        if fold(name) not in map(fold, self.known[kind]):
            hint = did_you_mean(name, self.known[kind]) or f"Declare it in the file, under [{kind}s.NAME]."
            raise BadInput(f'There is no {kind} "{name}".', hint)

    def _reached_from(self, name: str) -> set[str]:
        reached, waiting = set(), list(self.calls[name])
        while waiting:
            if (other := waiting.pop()) not in reached:
                reached.add(other)
                waiting += self.calls[other]
        return reached

    def _no_circle(self, name: str) -> None:
        if name in self._reached_from(name):
            raise BadInput(
                "It calls itself, so it might never end.", say("Repeat a step with `=for` instead.")
            )


def _fits(signature: inspect.Signature, arguments: list[ast.expr]) -> bool:
    try:
        signature.bind(None, *arguments)
    except TypeError:
        return False
    return True


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _may_be_a_number(node: ast.AST) -> bool:
    """As far as can be told without working it out."""
    if isinstance(node, ast.Constant):
        return isinstance(node.value, int)
    if isinstance(node, ast.IfExp):
        return _may_be_a_number(node.body) and _may_be_a_number(node.orelse)
    if function := FUNCTIONS.get(_called(node)):
        return inspect.signature(function).return_annotation in (int, int | None, Money, Any)
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return not (is_negation or isinstance(node, ast.List | ast.ListComp | ast.Compare | ast.Name))


def _new_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or name in CONSTANTS:
        raise BadInput(f'"{name}" cannot name a value.', "Use another word, of small letters, digits and _.")
    return name
