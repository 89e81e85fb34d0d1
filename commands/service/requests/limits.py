"""What a request can never carry. This is checked when it is made, and again when it is granted."""

from pathlib import Path

from commands.formats.labels import is_tagged_secret
from commands.formats.passages import parted
from commands.service.catalogue import command_named
from commands.service.declaring import Command, Kind
from commands.service.host import Request
from commands.service.parameters import Parameter
from ledger.engine.supply import TABLE
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.world.settings import PLAYERS_CHANCE, setting
from projections.documents.templates import say

LONGEST_REQUEST = 2000
# Whatever their noun, these show or withhold what is secret.
OF_SECRETS = ("reveal", "redact", "peek")
# These speak in a player's name, or answer one.
OF_PLAYERS = ("request", "dispute open")
OF_NOTES = ("note", "amend")
NO_SECRET = "A request cannot have a secret in it."
NEVER_GIVEN = {
    "gm": "--gm",
    "in_secret": "--secret",
    "overrule": "--overrule",
    "author": "--author",
    "as_player": "--as",
    "ask": "--ask",
}


class NotAskable(BadInput):
    """No request can hold this, whatever the rules would say of it."""


def can_be_asked_for(name: str) -> bool:
    """Whether some use of a command can."""
    command = command_named(name)
    is_barred = command.local or name.startswith(OF_PLAYERS) or name.split()[-1] in OF_SECRETS
    return command.kind is Kind.CHANGE and not is_barred


def is_secret(command: Command, parameter: Parameter) -> bool:
    """Whether giving it would keep the change from the table."""
    return parameter in command.hidden_by or parameter.name == "private"


def check_askable(view: View, request: Request) -> None:
    command, options = command_named(request.command), request.options
    if not can_be_asked_for(request.command):
        raise NotAskable(
            say("{:command} cannot be asked for.", request.command),
            "A request is for one change to the campaign, with no file and no secret in it.",
        )
    for name, flag in NEVER_GIVEN.items():
        if getattr(options, name) not in (None, False):
            raise NotAskable(say("A request cannot have {:option} in it.", flag))
    given = [(it, request.arguments[it.name]) for it in command.parameters if request.arguments.get(it.name)]
    for parameter, _ in given:
        if is_secret(command, parameter) or parameter.typed_as is Path:
            raise NotAskable(say("A request cannot have {} in it.", parameter.spoken))
    texts = (
        typed if isinstance(typed, str) else " ".join(typed)
        for it, typed in given
        if it.declared.metavar == "TEXT"
    )
    if request.command in OF_NOTES and any(parted(text).passages or is_tagged_secret(text) for text in texts):
        raise NotAskable(NO_SECRET, "A passage of it is marked as the GM's.")
    types_chance = any(it.declared.is_chance and it.declared.is_chance(typed) for it, typed in given)
    if (types_chance or options.cards or options.dice) and setting(view, PLAYERS_CHANCE.name) != TABLE:
        raise NotAskable("Only the GM can type in cards or dice.", Remedy("setting.players_chance"))


def check_length(text: str, what: str) -> None:
    if len(text) > LONGEST_REQUEST:
        raise BadInput(f"{what} can have at most {LONGEST_REQUEST:,} characters; this has {len(text):,}.")
