"""The one gate that every command passes: whether this actor may give it, with these arguments (G11)."""

from collections.abc import Mapping
from typing import Any

from commands.service.actors import Actor, NotAllowed
from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.declaring import Command, Kind
from commands.service.host import Host, Request
from ledger.engine.supply import TABLE
from ledger.errors import BadInput, Remedy
from ledger.world.settings import PLAYERS_CHANCE, setting
from projections.documents.answer import Answer
from projections.documents.templates import say


def command_for(actor: Actor, request: Request, host: Host) -> Command:
    """The checks that need no campaign."""
    command = command_named(request.command)
    if actor.player is not None and command.players is None:
        raise NotAllowed(say("Only the GM can use {:command}.", request.command))
    if command.local and not host.local:
        raise BadInput(say("{:command} can be used like that only on the command line.", request.command))
    return command


def with_files_read(actor: Actor, request: Request, host: Host) -> Request:
    """Before the campaign is locked, since a pipe may keep it waiting. Only the GM at this computer has files."""
    read = command_named(request.command).read_files
    if read is None or not host.local or (actor.player is not None and "file" in request.arguments):
        return request
    return request._replace(arguments=read(request.arguments, host))


def admitted(context: Context, request: Request) -> dict[str, Any]:
    """The request's arguments, read. Nothing secret is looked at until the actor is known to be allowed."""
    command = command_for(context.actor, request, context.host)
    if context.seat:
        _check_parameters(context, command, request)
    arguments = _read(context, command, request.arguments)
    if context.seat and command.players:
        command.players(context, arguments)
    return arguments


def carry_out(context: Context, request: Request) -> Answer:
    """Admit a request, hold it to any guards, and call its command."""
    command = command_named(request.command)

    def give(given_in: Context) -> Answer:
        arguments = admitted(given_in, request)
        if command.kind is Kind.CHANGE and given_in.view.has_played("rules"):
            _check_guards(given_in, request.command, arguments)
        if command.kind is Kind.CHANGE and given_in.options.happened:
            # Few entries are recorded late.
            from commands.service.lateness import record_late

            return record_late(given_in, arguments, lambda: command.function(given_in, **arguments))
        return command.function(given_in, **arguments)

    if context.view.timeline.restatement:
        # Only a read of a day or a game session has one.
        from projections.past.hindsight import noted

        return noted(give(context), context.view)
    if command.kind is not Kind.CHANGE or context.seat:
        return give(context)
    hides = command.is_hidden(request)
    sees = context.gm and command.tried_on_secrets and not command.local and context.view.has_played("prep")
    if not (hides or sees):
        return give(context)
    # Only a campaign with secret preparation needs it.
    from commands.service.secrecy import change_with_secrets_in_view, prepare

    return prepare(context, give) if hides else change_with_secrets_in_view(context, command, give)


def _check_guards(context: Context, command: str, arguments: Mapping[str, Any]) -> None:
    # Only a campaign with a rule file needs this.
    from ledger.rules.book import guards_on

    if guards := guards_on(context.view, command):
        # Only a command with a guard needs expressions.
        from commands.service.house_rules.guards import objections

        for rule, message in objections(context, command, arguments, guards):
            context.refuse(rule, message)


def _read(context: Context, command: Command, typed: Mapping[str, Any]) -> dict[str, Any]:
    return {
        each.name: each.read(context.view, typed[each.name]) if each.name in typed else each.default
        for each in command.parameters
    }


def _check_parameters(context: Context, command: Command, request: Request) -> None:
    options = request.options
    given = options._asdict() | request.arguments
    for each in (*command.parameters, *command.shared):
        if each.declared.gm_only and given.get(each.name, each.default) != each.default:
            raise NotAllowed(say("Only the GM can give {}.", each.spoken))
    if command.kind is Kind.READ:
        return
    types_chance = options.cards is not None or options.dice is not None or options.ask
    if types_chance and setting(context.view, PLAYERS_CHANCE.name) != TABLE:
        raise NotAllowed("Only the GM can type in cards or dice.", Remedy("setting.players_chance"))
    if context.party:
        context.require_member(context.party)
