"""Checking a rule file before it is added. Every fault is told with its place."""

import ast
import inspect
import keyword
import re
from collections.abc import Collection, Mapping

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
from ledger.rules.book import FileMove, moves_in, rule_files, rule_ids
from ledger.rules.expressions import CONSTANTS, blanks_in, names_in, parsed
from ledger.rules.functions import FUNCTIONS
from ledger.rules.moving import repeat_in
from ledger.tables.table import table_names
from ledger.world.names import everyone
from projections.documents.templates import say

# What the first argument of each of these functions names.
NAMES_A = {
    **dict.fromkeys(("counter", "maximum"), "counter"),
    **dict.fromkeys(("cards", "held", "left"), "deck"),
    "clock": "clock",
}
# The GM must always be able to put things right, and a move has conditions of its own.
UNGUARDED = ("rules", "undo", "dispute", "do")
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

    def check(self) -> None:
        for name, move in self.moves.items():
            with at(f"move {name}"):
                self._move(move)
        for name in self.moves:
            with at(f"move {name}"):
                self._no_circle(name)
        for number, guard in enumerate(self.document.get("guards", ()), 1):
            with at(f"guard {number}"):
                self._guard(guard)

    def _move(self, move: FileMove) -> None:
        for other in self.others:
            if move.name in moves_in(other):
                raise BadInput(f"The rule file {other['name']} has a move of that name.")
        if len(move.takes) > len(SLOTS) or any(each.several for each in move.takes[:-1]):
            raise BadInput(f"A move takes at most {len(SLOTS)} values, and only the last can be several.")
        names = {_new_name(each.name) for each in move.takes}
        self._steps(move, move.written["steps"], names)
        for key, expression in move.written.get("gives", {}).items():
            with at(f"gives {key}"):
                if key in OWN_KEYS:
                    raise BadInput("Every move's result has that key already.", "Choose another.")
                self._expression(expression, names)

    def _steps(self, move: FileMove, steps: list[Json], names: set[str]) -> None:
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
        self._terms(guard, {each.name for each in command.parameters})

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
        if name not in FUNCTIONS:
            hint = did_you_mean(name, FUNCTIONS) or f"There is: {', '.join(FUNCTIONS)}."
            raise BadInput(f'There is no function "{name}".', hint)
        signature = inspect.signature(FUNCTIONS[name])
        try:
            signature.bind(None, *arguments)
        except TypeError:
            usage = f"{name}({', '.join(list(signature.parameters)[1:])})"
            raise BadInput(
                say("{:code} is given the wrong number of values.", name), f"It is written {usage}."
            ) from None
        if name in NAMES_A and isinstance(arguments[0], ast.Constant):
            self._exists(NAMES_A[name], str(arguments[0].value))

    def _command(self, move: FileMove, step: Bound) -> None:
        """Each word that has no blank can be checked now."""
        if step.command == "do":
            self._call_of_move(move, step.words)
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

    def _call_of_move(self, move: FileMove, words: Mapping[str, list[str]]) -> None:
        (name,) = words["move"]
        if name not in self.moves:
            raise BadInput(f'This file has no move "{name}".', did_you_mean(name, self.moves))
        self.calls[move.name].add(name)

    def _exists(self, kind: str, name: str) -> None:
        if fold(name) not in map(fold, self.known[kind]):
            hint = did_you_mean(name, self.known[kind]) or f"Declare it in the file, under [{kind}s.NAME]."
            raise BadInput(f'There is no {kind} "{name}".', hint)

    def _no_circle(self, name: str) -> None:
        reached, waiting = set(), list(self.calls[name])
        while waiting:
            if (other := waiting.pop()) not in reached:
                reached.add(other)
                waiting += self.calls[other]
        if name in reached:
            raise BadInput(
                "It calls itself, so it might never end.", say("Repeat a step with `=for` instead.")
            )


def _new_name(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or name in CONSTANTS:
        raise BadInput(f'"{name}" cannot name a value.', "Use another word, of small letters, digits and _.")
    return name
