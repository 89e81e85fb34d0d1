"""What a command takes. The command line's options and completion, and the reference page, come from this."""

import inspect
from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, NamedTuple, get_args, get_origin

from ledger.engine.view import View
from projections.documents.spans import Flag
from projections.documents.text import Text, Words

REQUIRED = inspect.Parameter.empty


class ValueType(NamedTuple):
    """Such as a PC, a card or money."""

    name: str
    # Turns what was typed into what the command is given. Without it, the command gets the text.
    read: Callable[[View, str], Any] | None = None
    # What could be typed. Everyone may see these.
    choices: Callable[[View], Sequence[str]] | None = None
    # For the help: each choice that this campaign has, as it is written, and what it does.
    described: Callable[[View], Sequence[tuple[str, str]]] | None = None
    # If its choices are names, their kinds. There may be thousands, so a front door can search them.
    named: tuple[str, ...] = ()


class Argument:
    """A parameter that is given by its place.

    With `joined` it takes several words, and reads them as one text with that between them.
    With `gm_only` a player may give the command, but not this parameter.
    With `long` a form gives it a box of several lines.
    `is_chance` says whether what is typed for it stands for cards or dice, as --dice does.
    """

    flags: tuple[str, ...] = ()
    bare = False

    def __init__(
        self,
        metavar: str | None = None,
        type: ValueType | None = None,
        help: str | None = None,
        *,
        joined: str | None = None,
        min: int | None = None,
        gm_only: bool = False,
        is_chance: Callable[[Any], bool] | None = None,
        long: bool = False,
    ) -> None:
        self.long = long
        self.is_chance = is_chance
        self.metavar = metavar
        self.type = type
        self.help = help
        self.joined = joined
        self.min = min
        self.gm_only = gm_only


class Option(Argument):
    """A parameter that is given by a flag: these, or else one made of its name.

    With `bare`, a word that is left over is taken for it, so that its flag can be left out.
    A number is taken only for an option that holds one, and any other word only for one that does not.
    """

    def __init__(
        self,
        *flags: str,
        help: str,
        metavar: str | None = None,
        type: ValueType | None = None,
        joined: str | None = None,
        min: int | None = None,
        gm_only: bool = False,
        is_chance: Callable[[Any], bool] | None = None,
        bare: bool = False,
        long: bool = False,
    ) -> None:
        super().__init__(
            metavar, type, help, joined=joined, min=min, gm_only=gm_only, long=long, is_chance=is_chance
        )
        self.flags = flags
        self.bare = bare


class Parameter(NamedTuple):
    name: str
    # What the command's function is given.
    annotation: Any
    declared: Argument
    default: Any = REQUIRED

    @property
    def flags(self) -> tuple[str, ...]:
        """None for an argument."""
        if isinstance(self.declared, Option):
            return self.declared.flags or (f"--{self.name.replace('_', '-')}",)
        return ()

    @property
    def typed_help(self) -> str | None:
        """Its help on the command line, where several values are given by repeating its flag."""
        help = self.declared.help
        repeats = (
            self.flags
            and self.typed_as == list[str]
            and self.declared.joined != " "
            and self.name not in ("cards", "dice")
        )
        return f"{help} Repeat for more." if repeats else help

    @property
    def spoken(self) -> Words:
        """As a sentence names it."""
        return Text(Flag(self.flags[0])) if self.flags else self.declared.metavar or self.name

    @property
    def is_read(self) -> bool:
        """Whether what is typed must be read before the command is given it."""
        declared = self.declared
        return declared.joined is not None or bool(declared.type and declared.type.read)

    @property
    def typed_as(self) -> Any:
        """What a front door must supply: `str`, `int`, `bool`, `Path` or `list[str]`."""
        given = self.annotation
        if isinstance(given, UnionType):
            (given,) = (each for each in get_args(given) if each is not NoneType)
        if not self.is_read:
            return given
        return list[str] if self.declared.joined is not None or get_origin(given) is list else str

    def read(self, view: View, typed: Any) -> Any:
        declared = self.declared
        if declared.joined is not None and not isinstance(typed, str):
            typed = declared.joined.join(typed)
        if not (declared.type and (read := declared.type.read)):
            return typed
        return read(view, str(typed)) if isinstance(typed, str | int) else [read(view, it) for it in typed]


def parameter(name: str, annotated: Any, default: Any = REQUIRED) -> Parameter:
    """The parameter that `name: Annotated[T, Argument(...)] = default` declares."""
    annotation, declared = get_args(annotated)
    return Parameter(name, annotation, declared, default)


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """Those that a function names after its first."""
    _, *own = inspect.signature(function).parameters.values()
    return [
        parameter(each.name, each.annotation, each.default)
        for each in own
        if each.kind is not each.VAR_KEYWORD
    ]
