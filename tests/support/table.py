"""A campaign through the service, with no terminal."""

import copy
import json
import shlex

import pytest

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.host import Host
from commands.service.open_campaign import OpenCampaign
from commands.service.refusals import worded
from ledger.errors import BadInput, Refused
from projections.documents.terminal import as_piped


class Table:
    """Commands are text or lists of words. `table.seat("Kim")` is the same table, as that player."""

    def __init__(self, location):
        self.open = OpenCampaign(location, Host(parse_request, local=True))
        self.actor = Actor("gm")

    def seat(self, player):
        seated = copy.copy(self)
        seated.actor = Actor(player=player)
        return seated

    def report(self, command, **terms):
        request = parse_request(shlex.split(command) if isinstance(command, str) else command)
        actor = self.actor.under(request.options)
        if command_named(request.command).kind is Kind.READ:
            return self.open.view(actor, request)
        return self.open.perform(actor, request, **terms).report

    def __call__(self, *commands):
        """Carry out commands that must succeed, and return the last one's JSON."""
        reports = [self.report(command) for command in commands]
        return json.loads(json.dumps(reports[-1].data))

    def text(self, command):
        return as_piped(self.report(command).blocks)

    def moves(self, *, gm=False):
        return self.open.moves(self.actor._replace(secrets=gm))

    def refused(self, command, rule):
        """Refused under this rule, with nothing written. Returns the message and the hint."""
        return self._fails(command, Refused, rule)

    def not_understood(self, command):
        return self._fails(command, BadInput, None)

    def _fails(self, command, kind, rule):
        before = self.open.head()
        with pytest.raises(kind) as raised:
            self.report(command)
        assert raised.value.rule == rule, raised.value.message
        assert self.open.head() == before, f"{command} wrote an entry"
        return f"{raised.value.message} {worded(raised.value).hint or ''}"

    def close(self):
        self.open.close()
