"""An action is a frozen value with a stable name. Its fields are plain data: ids, never typed names."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

from ledger.errors import TooNew
from ledger.journal.encoding import Json
from ledger.registry import look_up

if TYPE_CHECKING:
    from ledger.engine.act import Act

HIDDEN = "$secret"


class Hidden:
    """A secret argument. The entry holds only its digest, which `Act.digest_of` gives."""

    def __init__(self, value: str) -> None:
        self.value = value


class Action:
    NAME: ClassVar[str]
    PERMANENT: ClassVar[bool]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def perform(self, act: "Act") -> Json:
        """Check the rules, emit the events, and return what the players may know of the outcome."""
        raise NotImplementedError


T = TypeVar("T", bound=Action)
_ACTIONS: dict[str, type[Action]] = {}


@dataclass_transform()
def action(name: str, *, permanent: bool = False) -> Callable[[type[T]], type[T]]:
    """Name an action for good. A permanent one cannot be undone."""

    def define(kind: type[T]) -> type[T]:
        kind.NAME, kind.PERMANENT = name, permanent
        if _ACTIONS.setdefault(name, kind) is not kind:
            raise TypeError(f"There is already an action {name}.")
        return dataclass(frozen=True, eq=False, repr=False)(kind)

    return define


def action_named(name: str) -> type[Action]:
    return look_up(name, _ACTIONS, "action")


def arguments_of(performed: Action, digest_of: Callable[[Hidden], str]) -> Json:
    """Fields at their defaults are left out, so that an action can gain one and still replay."""

    def plain(value: Any) -> Any:
        if isinstance(value, Hidden):
            return {HIDDEN: digest_of(value)}
        return [plain(item) for item in value] if isinstance(value, tuple) else value

    given = ((field, getattr(performed, field.name)) for field in fields(performed))
    return {
        field.name: plain(value)
        for field, value in given
        if field.default is MISSING or value != field.default
    }


def action_from(name: str, arguments: Json, reveal: Callable[[str], str]) -> Action:
    def typed(value: Any) -> Any:
        if isinstance(value, dict) and list(value) == [HIDDEN]:
            return Hidden(reveal(value[HIDDEN]))
        return tuple(typed(item) for item in value) if isinstance(value, list) else value

    kind = action_named(name)
    if unknown := arguments.keys() - kind.__dataclass_fields__.keys():
        raise TooNew(f'the argument "{min(unknown)}" of the action "{name}"')
    return kind(**{key: typed(value) for key, value in arguments.items()})
