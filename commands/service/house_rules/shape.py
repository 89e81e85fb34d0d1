"""The fields of a rule file, and what kind of value each holds."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ledger.counters.counter import SCOPES
from ledger.errors import BadInput, LedgerError, did_you_mean
from ledger.journal.encoding import Json
from ledger.rules.book import CARD, EACH, MONEY, NAMED, NUMBER, PLAYER, SEVERAL, TEXT
from ledger.rules.moving import DEEPEST_STEPS
from ledger.rules.values import LARGEST_NUMBER
from projections.documents.templates import say

MOST_OF_A_KIND = 100
MOST_ROWS = 1000
# A step has exactly one of these.
STEP_KINDS = ("do", "require", "let", "say", "lay", "steps")

# It raises BadInput unless the value is of its kind.
Shape = Callable[[Any], None]


@contextmanager
def at(place: str) -> Iterator[None]:
    """Any error within names this place. Places within places read "move surge, step 2: ..."."""
    try:
        yield
    except LedgerError as error:
        joint = ", " if getattr(error, "is_placed", False) else ": "
        error.locate(f"{place}{joint}")
        vars(error)["is_placed"] = True
        raise


def _text(value: Any) -> None:
    if not isinstance(value, str):
        raise BadInput("It must be a text, in quotes.")


def _number(value: Any) -> None:
    if type(value) is not int or abs(value) > LARGEST_NUMBER:
        raise BadInput("It must be a whole number of at most 15 digits, with no quotes.")


def _flag(value: Any) -> None:
    if not isinstance(value, bool):
        raise BadInput("It must be true or false, with no quotes.")


def _sum(value: Any) -> None:
    if not isinstance(value, str) and type(value) is not int:
        raise BadInput("It must be a whole number, or an expression in quotes.")


def _head(value: Any) -> None:
    if not re.fullmatch(r"\w+\( *(\w+ *(, *\w+ *)*)?\)", value):
        raise BadInput('It must be a name with brackets, all in quotes, such as "worth(hand)".')


def _word(value: Any) -> None:
    if not (isinstance(value, str) and re.fullmatch(r"[^\W_][\w-]{0,39}", value) and value == value.lower()):
        raise BadInput("It must be one word, of up to 40 small letters, digits and hyphens.")


def _one_of(*words: str) -> Shape:
    def check(value: Any) -> None:
        if value not in words:
            raise BadInput(f"It must be one of: {', '.join(words)}.")

    return check


def _list(item: Shape, noun: str = "item", most: int = MOST_OF_A_KIND, least: int = 1) -> Shape:
    def check(value: Any) -> None:
        if not isinstance(value, list) or not least <= len(value) <= most:
            raise BadInput(f"It must be a list of {least} to {most:,} {noun}s, in square brackets.")
        for number, each in enumerate(value, 1):
            with at(f"{noun} {number}"):
                item(each)

    return check


def _named(item: Shape, noun: str, name: Shape = _text, most: int = MOST_OF_A_KIND) -> Shape:
    def check(value: Any) -> None:
        if not isinstance(value, dict) or len(value) > most:
            raise BadInput(f"It must hold at most {most:,} of them, each under its name.")
        for key, each in value.items():
            with at(f"{noun} {key}"):
                name(key)
                item(each)

    return check


def _list_or(listed: Shape, other: Shape) -> Shape:
    return lambda value: listed(value) if isinstance(value, list) else other(value)


def _fields(shapes: Mapping[str, Shape], needed: Collection[str] = ()) -> Shape:
    def check(value: Any) -> None:
        if not isinstance(value, dict):
            raise BadInput(f"It must have fields, such as {next(iter(shapes))} = ...")
        for key, each in value.items():
            if key not in shapes:
                hint = did_you_mean(key, shapes) or f"The fields here are: {', '.join(shapes)}."
                raise BadInput(f'There is no field "{key}".', hint)
            try:
                shapes[key](each)
            except BadInput as error:
                # The place of an item says which field it is in.
                if getattr(error, "is_placed", False):
                    raise
                with at(f"field {key}"):
                    raise
        for key in needed:
            if key not in value:
                raise BadInput(f'The field "{key}" is missing.')

    return check


def _steps(depth: int) -> Shape:
    def check(step: Any) -> None:
        if depth > DEEPEST_STEPS:
            raise BadInput(f"Steps can lie at most {DEEPEST_STEPS} deep.")
        texts = dict.fromkeys(
            ("do", "require", "else", "let", "say", "lay", "names", "as", "if", "for", "rule"), _text
        )
        _fields({**texts, "steps": _steps(depth + 1)})(step)
        if sum(kind in step for kind in STEP_KINDS) != 1:
            raise BadInput(f"A step has exactly one of: {', '.join(STEP_KINDS)}.")
        for field, kinds in {
            "else": ["require"],
            "names": ["lay"],
            "as": ["do", "let"],
            "rule": ["do", "require", "say"],
        }.items():
            if field in step and not any(kind in step for kind in kinds):
                raise BadInput(say("{:code} goes only with {}.", field, " or ".join(kinds)))
        if "lay" in step and "names" not in step:
            raise BadInput('A "lay" needs "names", to put under its cards.')
        if "let" in step and "as" not in step:
            raise BadInput(say("`=let` needs an `=as`, to name its value."))

    return _list(check, "step")


_KINDS = [kind + more for more in ("", SEVERAL) for kind in (*NAMED, NUMBER, MONEY, TEXT, CARD)]
_COUNTER = _fields(
    {
        "start": _number,
        "min": _number,
        "max": _number,
        "reset": _list_or(_list(_text, least=0), _text),
        "of": _one_of(*SCOPES),
        "locked": _flag,
    }
)
_CARDS = _list_or(_list(_text, "card", MOST_ROWS), _named(_number, "card", most=MOST_ROWS))
_DECK = _fields(
    {"kind": _text, "cards": _CARDS, "texts": _named(_text, "text of", most=MOST_ROWS), "locked": _flag}
)
_TABLE = _fields({"dice": _text, "rows": _named(_text, "row", most=MOST_ROWS)}, ["rows"])
_MOVE = _fields(
    {
        "about": _text,
        "by": _one_of("gm", PLAYER),
        "takes": _named(_list_or(_list(_text), _one_of(*_KINDS)), "takes"),
        "optional": _list(_text, least=0),
        "steps": _steps(1),
        "gives": _named(_text, "gives", _word),
    },
    ["steps"],
)
_GUARD = _fields(dict.fromkeys(("on", "rule", "require", "else"), _text), ["on", "require"])
_TRIGGER = _fields({**dict.fromkeys(("on", "rule", "if"), _text), "steps": _steps(2)}, ["on", "steps"])
_LIMIT = _fields(
    {"rule": _text, "each": _one_of(*EACH), "measure": _text, "most": _sum, "else": _text},
    ["each", "measure", "most"],
)
_TRIAL = _fields(dict.fromkeys(("do", "expect", "refused"), _text), ["do"])
_FILE = _fields(
    {
        "name": _word,
        "about": _text,
        "credit": _text,
        "counters": _named(_COUNTER, "counter"),
        "clocks": _named(_fields({"size": _number}, ["size"]), "clock"),
        "decks": _named(_DECK, "deck"),
        "tables": _named(_TABLE, "table"),
        "moves": _named(_MOVE, "move", _word),
        "functions": _named(_text, "function", _head),
        "guards": _list(_GUARD, "guard", least=0),
        "limits": _list(_LIMIT, "limit", least=0),
        "triggers": _list(_TRIGGER, "trigger", least=0),
        "examples": _list(
            _fields({"about": _text, "steps": _list(_TRIAL, "step")}, ["steps"]), "example", 20, least=0
        ),
    },
    ["name"],
)


def check_shape(document: Json) -> None:
    _FILE(document)
