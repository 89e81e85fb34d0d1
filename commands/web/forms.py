"""A form for each command, from its declaration, and the request that a filled form makes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.choices import Listing, listing_for
from commands.service.context import Context
from commands.service.declaring import Command, Kind, paragraphs
from commands.service.filling import SHARED, TERMINAL_ONLY, capitalised, is_prose, label_of
from commands.service.filling import Filled as Filled
from commands.service.parameters import REQUIRED, Parameter
from commands.web.files import (
    ENDING,
    ENDINGS,
    FOLDER,
    MAY_HOLD_SECRETS,
    UPLOAD,
    WITH_SECRETS,
    handles_files,
    has_preview,
    uploaded_parameter,
)
from ledger.cards.card_parser import PLAYING, TAROT_CARDS
from ledger.world.names import in_use
from projections.documents.spans import Code
from projections.documents.templates import say
from projections.documents.text import Text, Words, plain

CARDS = frozenset((*PLAYING.names, *TAROT_CARDS.names))
# These only read, but can run long, so they are the GM's alone.
LONG_READS = ("audit", "report rebuild", "sql", "verify")
FOR_SEATS_ALONE = ("request add", "request withdraw", "since")
# These are made to be handed on, so the Secrets switch does not reach them. Each form asks for itself.
FOR_THE_PLAYERS = ("report recap",)
SECRETS_FIELD = ("With your secrets", "flag", "Then keep it from the players.")


class Field(NamedTuple):
    name: str
    label: str
    # One of flag, number, text, lines, dice, file, folder and fixed. A fixed one shows only its help.
    kind: str
    help: Words = ""
    values: Sequence[str] = ()
    required: bool = False
    # To tap.
    choices: Sequence[str] = ()
    many: bool = False
    # What matches a text, where there are too many choices to show.
    search: Callable[[str], Sequence[str]] | None = None
    typed: bool = True
    placeholder: str = ""
    # What to show for a choice, where that is not its value.
    captions: Mapping[str, str] = {}

    @property
    def of_cards(self) -> bool:
        return bool(self.choices) and CARDS.issuperset(self.choices)

    @property
    def typed_values(self) -> list[str]:
        """Those that are no choice, and so stand in the box."""
        return [each for each in self.values if each not in self.choices]


class Form(NamedTuple):
    command: str
    title: str
    help: Words
    is_change: bool
    fields: list[Field]
    # Folded away.
    more: list[Field]
    verb: str

    @property
    def handles_files(self) -> bool:
        return handles_files(self.command)


def one(filled: Filled, name: str) -> str:
    """The field's last value, or nothing."""
    return (filled.get(name) or [""])[-1]


def has_form(name: str, *, for_players: bool = False) -> bool:
    command = command_named(name)
    if for_players:
        return command.players is not None and not command.local
    return name not in FOR_SEATS_ALONE and (not command.local or handles_files(name) or name in LONG_READS)


def help_of(command: Command) -> Text:
    """Its first paragraph. The rest is for the command line."""
    return paragraphs(command.help)[0]


def form_for(context: Context, name: str, filled: Filled, *, shown: Sequence[str] = ()) -> Form:
    """`shown` are optional parameters that are not to be folded away."""
    command = command_named(name)
    fields: list[Field] = []
    more: list[Field] = []
    for parameter in command.parameters:
        if _is_asked(context, parameter) and parameter.typed_as is not Path:
            field = field_for(context, parameter, filled.get(parameter.name, ()), retired=_retired_in(name))
            is_main = field.required or field.values or not parameter.flags or parameter.name in shown
            (fields if is_main else more).append(field)
    for at, field in enumerate(fields):
        # The command line takes it by its place or by its flag. A form asks once.
        twins = [each for each in (*fields[at + 1 :], *more) if each.label == field.label]
        if twins and not field.required:
            (twin,) = twins
            (fields if twin in fields else more).remove(twin)
            fields[at] = twin._replace(values=twin.values or field.values)
    more += _shared_fields(context, command, filled)
    if name in FOR_THE_PLAYERS and not context.seat:
        more.append(Field(WITH_SECRETS, *SECRETS_FIELD, values=filled.get(WITH_SECRETS, ())))
    if handles_files(name):
        verb = (
            "Preview" if has_preview(name) else "Save" if name in ENDINGS else capitalised(name.split()[-1])
        )
        return Form(name, capitalised(name), help_of(command), True, _with_files(name, fields), more, verb)
    is_change = command.kind is Kind.CHANGE
    return Form(
        name, capitalised(name), help_of(command), is_change, fields, more, "Record" if is_change else "Show"
    )


def _retired_in(name: str) -> bool | None:
    """Whether a form offers the retired or the rest. One that only reads offers both."""
    return (
        name.endswith(" return") and name != "deck return"
        if command_named(name).kind is Kind.CHANGE
        else None
    )


def _with_files(name: str, fields: list[Field]) -> list[Field]:
    """An upload in place of a file to read, and the kind of file in place of one to write."""
    parameter, endings = uploaded_parameter(name), ENDINGS.get(name, ())
    if parameter == FOLDER:
        secrets = Field(WITH_SECRETS, "Secrets", "flag", "Names the secret notes here. Turn the screen away.")
        return [Field(UPLOAD, "Folder", "folder", required=True), *fields, secrets]
    if shipped := next((each for each in fields if each.name == parameter), None):
        shipped = shipped._replace(label="One that ships", help="", typed=False, required=False)
        return [shipped, Field(UPLOAD, "Or a file of your own", "file")]
    own = [Field(UPLOAD, "File", "file", required=True)] if parameter else []
    if len(endings) > 1:
        own.append(Field(ENDING, "Kind of file", "text", values=endings[:1], choices=endings, typed=False))
    if name in MAY_HOLD_SECRETS:
        own.append(Field(WITH_SECRETS, *SECRETS_FIELD))
    return [*own, *fields]


def _is_asked(context: Context, parameter: Parameter) -> bool:
    return parameter.name not in TERMINAL_ONLY and not (context.seat and parameter.declared.gm_only)


def _shared_fields(context: Context, command: Command, filled: Filled) -> Iterable[Field]:
    parties = [each.name for each in in_use(context.view, "party")]
    for parameter in command.shared:
        # A command file is never asked for cards, so the ledger deals only if it is told to.
        is_asked = _is_asked(context, parameter) or command.kind is Kind.TOOL
        if parameter.name not in SHARED or parameter.name == "cards" or not is_asked:
            continue
        name = parameter.flags[0]
        field = field_for(context, parameter, filled.get(name, ()))._replace(name=name)
        if parameter.name == "ask":
            yield field._replace(help="")
        elif parameter.name != "party":
            yield field
        elif len(parties) > 1:
            yield field._replace(choices=parties, typed=False, help="")


def field_for(
    context: Context, parameter: Parameter, values: Sequence[str], *, retired: bool | None = None
) -> Field:
    declared, typed_as, default = parameter.declared, parameter.typed_as, parameter.default
    many = typed_as == list[str] and not is_prose(parameter)
    kind = {bool: "flag", int: "number"}.get(typed_as, "lines" if many or declared.long else "text")
    help = say(declared.help or "")
    if "=" in (declared.metavar or "") and "=" not in plain(help):
        help = say("{} Write it as {}.", help, (declared.metavar or "").lower())
    field = Field(
        parameter.name,
        label_of(parameter),
        kind,
        help,
        values,
        default is REQUIRED or (declared.long and not parameter.flags),
        many=many,
    )
    if default is not REQUIRED and default and not parameter.is_read:
        field = field._replace(placeholder=str(default))
    if not (declared.type and declared.type.choices):
        return field
    if declared.type.name in ("card", "cards"):
        cards = list(dict.fromkeys(declared.type.choices(context.view)))
        field = field._replace(kind="text", choices=cards, many=many or declared.type.name == "cards")
        return field._replace(typed=bool(field.typed_values))
    listing = listing_for(context, declared.type, retired=retired)
    # Such as "table", where a hand is asked for.
    spoken_of = [each.source for each in help.spans if isinstance(each, Code)]
    listing = listing._replace(chips=list(dict.fromkeys([*listing.chips, *spoken_of])))
    return with_listing(field, listing, closed=declared.type.read is not None)


def with_listing(field: Field, listing: Listing, *, closed: bool) -> Field:
    """`closed` says that nothing outside the list would do. Whatever the field holds is in sight."""
    field = field._replace(choices=listing.chips, search=listing.search)
    if not (field.choices or field.search):
        return field._replace(kind="lines" if field.many else field.kind, typed=True)
    if field.search and field.values and not field.many:
        # It is answered, so the rest of the form can come into view.
        field = field._replace(choices=[each for each in field.choices if each in field.values])
    if field.many:
        field = field._replace(choices=[*field.choices, *dict.fromkeys(field.typed_values)])
    return field._replace(kind="text", typed=not closed or listing.is_partial or bool(field.typed_values))
