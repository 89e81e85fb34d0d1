"""The values that expressions work with, what can be done to them, and how large they may be."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.money.purse import money

LARGEST_NUMBER = 10**15
# Counting each character of a text, and each item of a list, however deep.
LARGEST_VALUE = 10_000
DEEPEST_VALUE = 12


class Money(int):
    """So many of the smallest coin. It fills a word with its coins named, where a bare number is the main coin."""


def size_of(value: Any, depth: int = 0) -> int:
    """Refuses a value that is past a limit."""
    size = 1
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise BadInput(f"A number can be at most {LARGEST_NUMBER:,}.")
    if isinstance(value, str):
        size += len(value)
    elif isinstance(value, list | dict):
        if depth >= DEEPEST_VALUE:
            raise BadInput(f"Lists can lie at most {DEEPEST_VALUE} deep.")
        for item in value.values() if isinstance(value, dict) else value:
            size += size_of(item, depth + 1)
            if size > LARGEST_VALUE:
                break
    if size > LARGEST_VALUE:
        raise BadInput(f"A value can have at most {LARGEST_VALUE:,} items and characters.")
    return size


def described(value: Any) -> str:
    """Its kind, for a message."""
    kinds = {Money: "money", bool: "true or false", int: "a number", str: "a text", list: "a list"}
    return "nothing" if value is None else kinds.get(type(value), "a result")


def as_list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise BadInput(f"A list is needed there, not {described(value)}.")
    return value


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise BadInput(f"A name or a text is needed there, not {described(value)}.")
    return value


def as_number(value: Any) -> int:
    if not isinstance(value, int):
        raise BadInput(f"A number is needed there, not {described(value)}.")
    return value


def in_words(view: View, value: Any) -> str:
    """As it fills a blank."""
    if isinstance(value, list):
        return ", ".join(in_words(view, item) for item in value)
    if isinstance(value, dict):
        # A later release may give a result more parts, and an old move must still say the same.
        raise BadInput("A whole result cannot fill a blank.", f"Name one of its parts: {', '.join(value)}.")
    if isinstance(value, Money):
        return money(view, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _same_unit(left: Any, right: Any) -> None:
    """5 could be five of the main coin or of the smallest, so only 0 mixes with money."""
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Money) and type(other) is int and other:
            raise BadInput(
                f"Money cannot be mixed with the bare number {other}.", "Write it like money('5gp')."
            )


def add(left: Any, right: Any) -> Any:
    if isinstance(left, str | list) and type(left) is type(right):
        return operator.add(left, right)
    _same_unit(left, right)
    return _in_unit(as_number(left) + as_number(right), left, right)


def _subtract(left: Any, right: Any) -> int:
    _same_unit(left, right)
    return _in_unit(as_number(left) - as_number(right), left, right)


def _multiply(left: Any, right: Any) -> int:
    return _in_unit(as_number(left) * as_number(right), left, right)


def _divide(left: Any, right: Any) -> int:
    """G2: it rounds down."""
    share = as_number(left) // _divisor(right)
    return share if isinstance(right, Money) else _in_unit(share, left)


def _remainder(left: Any, right: Any) -> int:
    return _in_unit(as_number(left) % _divisor(right), left)


def _divisor(value: Any) -> int:
    if not as_number(value):
        raise BadInput("Nothing can be divided by 0.")
    return int(value)


def _in_unit(number: int, *sources: Any) -> int:
    return Money(number) if any(isinstance(each, Money) for each in sources) else number


def _comparing(holds: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compare(left: Any, right: Any) -> bool:
        _same_unit(left, right)
        try:
            return holds(left, right)
        except TypeError:
            raise BadInput(f"It compares {described(left)} with {described(right)}.") from None

    return compare


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: add,
    ast.Sub: _subtract,
    ast.Mult: _multiply,
    ast.Div: _divide,
    ast.Mod: _remainder,
    ast.USub: lambda value: _subtract(0, value),
    ast.UAdd: as_number,
    ast.Not: operator.not_,
    ast.Eq: _comparing(operator.eq),
    ast.NotEq: _comparing(operator.ne),
    ast.Lt: _comparing(operator.lt),
    ast.LtE: _comparing(operator.le),
    ast.Gt: _comparing(operator.gt),
    ast.GtE: _comparing(operator.ge),
    ast.In: _comparing(lambda item, among: item in among),
    ast.NotIn: _comparing(lambda item, among: item not in among),
}
