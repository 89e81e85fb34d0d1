"""Expressions, and texts with blanks. simpleeval works them out, over plain values and within a budget."""

import ast
import re
import warnings
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, cast

from simpleeval import (
    MAX_COMPREHENSION_LENGTH,
    EvalWithCompoundTypes,
    InvalidExpression,
    IterableTooLong,
    NameNotDefined,
)

from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.rules.functions import FUNCTIONS, Functions
from ledger.rules.values import OPERATORS, in_words, size_of

LONGEST_EXPRESSION = 500
DEEPEST_EXPRESSION = 30
# A call may read the store, so it counts as this many operations.
CALL_COST = 20
# So many items or characters of a value count as one more.
SIZE_PER_OPERATION = 5
CONSTANTS = {"true": True, "false": False}

_ALLOWED = {
    *(ast.Constant, ast.Name, ast.Load, ast.Store, ast.Attribute, ast.Subscript, ast.Slice, ast.Call),
    *(ast.List, ast.ListComp, ast.comprehension, ast.IfExp, ast.BoolOp, ast.And, ast.Or),
    *(ast.UnaryOp, ast.BinOp, ast.Compare, *OPERATORS),
}
_BLANK = re.compile(r"\{\{|}}|\{([^{}]*)}|[{}]")


class TooMuch(BadInput):
    """A limit of work has been passed."""


def own_functions(document: Json) -> dict[str, tuple[list[str], str]]:
    """Each expression that a file has named, with the names of the values that it takes."""
    found = {}
    for head, body in document.get("functions", {}).items():
        name, *takes = re.findall(r"\w+", head)
        found[name] = takes, body
    return found


class _PartsByName(ast.NodeTransformer):
    """`a.b` becomes `a['b']`, so that no attribute of any Python object is ever read."""

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return ast.Subscript(self.visit(node.value), ast.Constant(node.attr), ast.Load())


@lru_cache(maxsize=1000)
def parsed(text: str) -> ast.AST:
    """Refuses whatever the format does not have."""
    if len(text) > LONGEST_EXPRESSION:
        raise BadInput(f"An expression can have at most {LONGEST_EXPRESSION} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.replace("\n", " ").strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = (
            "Write == to compare." if re.search(r"[^=!<>]=[^=]", text) else "Check its brackets and quotes."
        )
        raise BadInput(f'"{text}" cannot be read as an expression.', hint) from None
    _check_form(tree, text, 1)
    without_attributes: ast.AST = _PartsByName().visit(tree)
    return without_attributes


def _check_form(node: ast.AST, text: str, depth: int) -> None:
    if depth > DEEPEST_EXPRESSION:
        raise BadInput(f"An expression can be at most {DEEPEST_EXPRESSION} levels deep.")
    if isinstance(node, ast.Constant) and type(node.value) not in (int, str):
        raise BadInput(
            f'"{text}" has a value that is neither a whole number nor a text.', "Write true and false so."
        )
    if (
        type(node) not in _ALLOWED
        or (isinstance(node, ast.Call) and not isinstance(node.func, ast.Name))
        or (isinstance(node, ast.comprehension) and not isinstance(node.target, ast.Name))
    ):
        raise BadInput(
            f'"{text}" uses something that expressions do not have.',
            "They have + - * / %, comparisons, and, or, not, in, if and else, lists, and the ledger's functions.",
        )
    for child in ast.iter_child_nodes(node):
        _check_form(child, text, depth + 1)


def names_in(text: str) -> set[str]:
    """The names whose values an expression needs."""
    nodes = list(ast.walk(parsed(text)))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    names = [node for node in nodes if isinstance(node, ast.Name) and node not in called]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return {node.id for node in names} - own - set(CONSTANTS)


def blanks_in(text: str) -> tuple[str, list[str]]:
    """The text with its blanks numbered, as in "pay {0} {1}gp", and the expression of each."""
    expressions: list[str] = []

    def number(match: re.Match[str]) -> str:
        if match[1] is not None:
            expressions.append(match[1])
            return f"{{{len(expressions) - 1}}}"
        if len(match[0]) == 1:
            raise BadInput(
                f'"{text}" has a {match[0]} without its partner.', "For a brace itself, write two."
            )
        return match[0]

    return _BLANK.sub(number, text), expressions


def filled(view: View, numbered: str, values: Sequence[Any]) -> str:
    """What a value puts in is never read again."""
    text = _BLANK.sub(
        lambda match: in_words(view, values[int(match[1])]) if match[1] else match[0][0], numbered
    )
    size_of(text)
    return text


class _Metered(EvalWithCompoundTypes):  # type: ignore[misc]
    """The library's evaluator, showing each value that it works out to a meter."""

    def __init__(self, meter: Callable[[ast.AST, Any], None]) -> None:
        super().__init__(operators=OPERATORS, functions={}, names={}, allowed_attrs={})
        self._meter = meter

    def _eval(self, node: ast.AST) -> Any:
        value = super()._eval(node)
        self._meter(node, value)
        return value


class Evaluator:
    """All that it works out shares one budget of operations. That is a count, so a replay runs out where the play did."""

    def __init__(self, view: View, party: str, budget: int, document: Json | None = None) -> None:
        """`document` is the file whose own functions can be called."""
        self.view = view
        self._budget = self._left = budget
        functions = Functions(view, party)
        self._functions: dict[str, Callable[..., Any]] = {
            name: partial(each, functions) for name, each in FUNCTIONS.items()
        }
        for name, (takes, body) in own_functions(document or {}).items():
            self._functions[name] = partial(self._call, takes, body)
        self._library = self._new_library()

    def _new_library(self) -> _Metered:
        library = _Metered(self._meter)
        # Set afterwards, since the library adds functions of its own to those that it is given.
        library.functions = self._functions
        return library

    def _call(self, takes: list[str], body: str, *given: Any) -> Any:
        """The library is in the middle of the calling expression, so this one needs another."""
        outer, self._library = self._library, self._new_library()
        try:
            return self.value(body, dict(zip(takes, given, strict=True)))
        finally:
            self._library = outer

    @property
    def spent(self) -> int:
        return self._budget - self._left

    def spend(self, operations: int) -> None:
        self._left -= operations
        if self._left < 0:
            raise TooMuch(f"It takes more than {self._budget:,} operations, which is the limit.")

    def _meter(self, node: ast.AST, value: Any) -> None:
        if not isinstance(value, int | str | list | dict | slice | None):
            raise BadInput("A function is named without its brackets.")
        self.spend((CALL_COST if isinstance(node, ast.Call) else 1) + size_of(value) // SIZE_PER_OPERATION)

    def value(self, text: str, names: Mapping[str, Any]) -> Any:
        self._library.names = ChainMap(CONSTANTS, cast(dict[str, Any], names))
        try:
            return self._library.eval(text, previously_parsed=parsed(text))
        except NameNotDefined as error:
            raise BadInput(f'"{error.name}" has no value in "{text}".') from None
        except IterableTooLong:
            raise BadInput(f'"{text}" can go through at most {MAX_COMPREHENSION_LENGTH:,} items.') from None
        except KeyError as error:
            raise BadInput(f'In "{text}", the result has no part "{error.args[0]}".') from None
        except IndexError:
            raise BadInput(f'In "{text}", the list has no such place.', "The first is [0].") from None
        except (InvalidExpression, TypeError, ValueError):
            raise BadInput(
                f'"{text}" cannot be worked out, since a value in it is of the wrong kind.'
            ) from None

    def holds(self, text: str, names: Mapping[str, Any]) -> bool:
        return bool(self.value(text, names))

    def blanks(self, text: str, names: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """The text with its blanks numbered, and the value of each."""
        self.spend(size_of(text) // SIZE_PER_OPERATION)
        numbered, expressions = blanks_in(text)
        return numbered, [self.value(each, names) for each in expressions]

    def words(self, text: str, names: Mapping[str, Any]) -> str:
        """The text, with its blanks filled."""
        return filled(self.view, *self.blanks(text, names))

    def objection(self, condition: Mapping[str, Any], names: Mapping[str, Any]) -> str | None:
        """Why a step's or a guard's `require` is not met, if it is not."""
        if self.holds(condition["require"], names):
            return None
        if "else" in condition:
            return self.words(condition["else"], names)
        return f"This is allowed only if {condition['require']}."
