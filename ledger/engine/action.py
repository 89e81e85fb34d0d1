"""An action is a frozen value with a stable name. Its fields are plain data: ids, never typed names."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, TypeVar, dataclass_transform

from ledger.engine.decision import Decision
from ledger.engine.decision import Hidden as Hidden
from ledger.errors import TooNew
from ledger.journal.encoding import Json
from ledger.registry import check_home, home_of, load_all_rules, look_up
from ledger.values import Value

# What the players may know of how an action came out. Only a rule file's move, whose keys are its author's, is a dict.
Outcome = Value | Json

HIDDEN = "$secret"
_SIMPLE = frozenset((str, int))


class Action:
    NAME: ClassVar[str]
    PERMANENT: ClassVar[bool]
    # If it reads its hidden arguments: a text for each way in which that can go, for a copy that lacks them.
    STAND_INS: ClassVar[tuple[str, ...]] = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def perform(self, decision: Decision) -> Outcome:
        """Check the rules, emit the events, and return what the players may know of the outcome."""
        raise NotImplementedError


T = TypeVar("T", bound=Action)
_ACTIONS: dict[str, type[Action]] = {}


@dataclass_transform(frozen_default=True)
def action(name: str, *, permanent: bool = False) -> Callable[[type[T]], type[T]]:
    """Name an action for good. A permanent one cannot be undone."""

    def define(kind: type[T]) -> type[T]:
        check_home(name, kind.__module__, home_of(name).actions)
        kind.NAME, kind.PERMANENT = name, permanent
        if _ACTIONS.setdefault(name, kind) is not kind:
            raise TypeError(f"There is already an action {name}.")
        # For a class with no docstring, `dataclass` makes one from its signature, which slows every start.
        kind.__doc__ = kind.__doc__ or name
        return dataclass(frozen=True, eq=False, repr=False)(kind)

    return define


def all_actions() -> list[str]:
    """The name of every action. This imports every game."""
    load_all_rules()
    return list(_ACTIONS)


def action_named(name: str) -> type[Action]:
    return _ACTIONS.get(name) or look_up(name, _ACTIONS, home_of(name).actions, "action")


@cache
def _defaults_of(name: str) -> dict[str, Any]:
    return {field.name: field.default for field in fields(_ACTIONS[name])}


def _plain(value: Any, digest_of: Callable[[Hidden], str]) -> Any:
    if isinstance(value, Hidden):
        return {HIDDEN: digest_of(value)}
    if isinstance(value, tuple):
        return [item if type(item) in _SIMPLE else _plain(item, digest_of) for item in value]
    return value


def _typed(value: Any, reveal: Callable[[str], str]) -> Any:
    if type(value) is list:
        return tuple([item if type(item) in _SIMPLE else _typed(item, reveal) for item in value])
    return Hidden(reveal(value[HIDDEN])) if type(value) is dict and list(value) == [HIDDEN] else value


def arguments_of(performed: Action, digest_of: Callable[[Hidden], str]) -> Json:
    """Fields at their defaults are left out, so that an action can gain one and still replay."""
    return {
        name: value if type(value) in _SIMPLE else _plain(value, digest_of)
        for name, default in _defaults_of(performed.NAME).items()
        if (value := getattr(performed, name)) != default
    }


def action_from(name: str, arguments: Json, reveal: Callable[[str], str]) -> Action:
    kind = action_named(name)
    if unknown := arguments.keys() - kind.__dataclass_fields__.keys():
        raise TooNew(f'the argument "{min(unknown)}" of the action "{name}"')
    return kind(
        **{
            key: value if type(value) in _SIMPLE else _typed(value, reveal)
            for key, value in arguments.items()
        }
    )
