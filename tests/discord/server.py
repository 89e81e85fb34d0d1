"""The real bot in simcord's simulation of Discord, which uses no socket. Each call returns once the bot has finished."""

import asyncio
import socket
from contextlib import ExitStack, contextmanager
from unittest import mock

import simcord

from commands.discord.bot import Bot
from ledger.store.location import locate
from projections.documents.terminal import as_piped
from tests.discord.limits import BUTTON, SELECT, check_request


class Shown:
    """Some messages, as someone sees them."""

    def __init__(self, messages, result=None):
        self.messages, self.result = messages, result
        # An ephemeral message changes as it is answered, so this keeps how it was.
        self.text = "\n".join(each.content for each in messages)
        self.controls = [
            (message, control)
            for message in messages
            for row in message.components
            for control in (row if isinstance(row, dict) else row.to_dict())["components"]
        ]

    @property
    def labels(self):
        return [each["label"] for _, each in self.controls if each["type"] == BUTTON]

    @property
    def menus(self):
        """Each one's choices, by its prompt."""
        menus = (each for _, each in self.controls if each["type"] == SELECT)
        return {each["placeholder"]: [it["label"] for it in each["options"]] for each in menus}

    def control(self, start):
        found = [it for it in self.controls if it[1].get("label", it[1].get("placeholder")).startswith(start)]
        assert found, f"No {start!r} in {self.labels}, {self.menus}: {self.text}"
        return found[0]


class Person:
    def __init__(self, server, member, channel):
        self.server, self.member, self.channel = server, member, channel

    def at(self, channel):
        return Person(self.server, self.member, channel)

    def __call__(self, name, /, **options):
        given = {key.rstrip("_"): getattr(value, "member", value) for key, value in options.items()}
        return self._shown(self.member.slash(self.channel, name, **given))

    def words(self, line):
        return self("campaign", command=line)

    def completes(self, name, option, typed="", /, **filled):
        found = self.server.run(self.member.autocomplete(self.channel, name, option, typed, **filled))
        return [each["value"] for each in found]

    def taps(self, shown, start):
        message, control = shown.control(start)
        return self._use(message, control, lambda: self.member.click(message, custom_id=control["custom_id"]))

    def chooses(self, shown, start, *labels):
        message, control = shown.control(start)
        values = [
            next(it["value"] for it in control["options"] if it["label"].startswith(each)) for each in labels
        ]
        return self.chooses_values(message, control, values)

    def chooses_values(self, message, control, values):
        id = control["custom_id"]
        return self._use(message, control, lambda: self.member.select(message, values, custom_id=id))

    def writes(self, shown, **texts):
        return self._shown(self.member.submit_modal(shown.result, texts))

    def _use(self, message, control, act):
        """On a phone that has not yet seen the bot change or delete the message, the old control is still there."""
        stored, kept = (
            self.server.env.backend.messages[self.channel.id],
            self.server.every_message[message.id],
        )
        is_there, now = message.id in stored, kept.components
        if not any(it["custom_id"] == control["custom_id"] for row in now for it in row["components"]):
            kept.components = stale = [{"type": 1, "components": [control]}]
        else:
            stale = None
        stored[message.id] = kept
        try:
            return self._shown(act())
        finally:
            if kept.components is stale:
                kept.components = now
            if not is_there:
                stored.pop(message.id, None)

    def _shown(self, action):
        result = self.server.run(action)
        assert result.acknowledged
        messages = [each for each in (result.response, *result.followups) if each]
        assert all(each.ephemeral for each in messages) and (messages or result.modal)
        return Shown(messages, result)


class Server:
    """`terminal` is the command line on the same campaign, and `told` what the bot has printed."""

    def __init__(self, terminal, runner):
        self.terminal, self._runner = terminal, runner
        self.told, self.every_message = [], {}
        self.env = simcord.Env(self.new_bot(), settle_timeout=60)

    def new_bot(self, **options):
        return Bot(self.location, "Ana", self.told.append, **options)

    @property
    def location(self):
        return locate(str(self.terminal.path))

    def run(self, action):
        try:
            return self._runner.run(action)
        finally:
            for messages in self.env.backend.messages.values():
                self.every_message |= messages

    def start(self):
        self.run(self.env.start())
        self.guild = self.make(lambda: self.env.create_guild())
        self.channel = self.make(lambda: self.guild.create_text_channel("game"))
        self.gm = self.joins("ana")

    def make(self, build):
        async def built():
            made = build()
            await self.env.settle()
            return made

        return self.run(built())

    def joins(self, name, guild=None, channel=None, **options):
        member = self.make(lambda: (guild or self.guild).add_member(self.env.create_user(name), **options))
        return Person(self, member, channel or self.channel)

    @property
    def code(self):
        return next(each.data["code"] for each in reversed(self.told) if "code" in each.data)

    @property
    def printed(self):
        return "\n".join(as_piped(each.blocks) for each in self.told)

    def set_up(self, *players):
        self.gm("setup", code=self.code)
        people = [self.joins(each.lower()) for each in players]
        for player, person in zip(players, people, strict=True):
            self.gm("seat", account=person, player=player)
        return people

    def wait(self, seconds=1):
        self.run(self.env.advance_time(seconds))

    def elsewhere(self, *commands):
        """Give commands in the terminal, and let the bot notice."""
        found = self.terminal(*commands)
        self.wait()
        return found

    @contextmanager
    def down(self, **options):
        self.run(self.env.bot.close())
        yield
        self.run(self.env.restart_bot(self.new_bot(**options)))

    def restart(self, **options):
        with self.down(**options):
            pass

    def history(self, channel=None):
        return [each for each in (channel or self.channel).history() if not each.flags.ephemeral]

    @property
    def posts(self):
        return [each.content for each in self.history()]

    @property
    def board(self):
        """The one message that has the moves, or None."""
        found = [each for each in self.each_post() if "My moves" in each.labels]
        assert len(found) <= 1
        return found[0] if found else None

    def each_post(self):
        return [Shown([each]) for each in self.history()]

    def post(self, start):
        return next(each for each in self.each_post() if each.text.startswith(start))

    @property
    def entries(self):
        return self.terminal("seal")["entries"]


@contextmanager
def running(terminal):
    """Afterwards, all that the bot sent is held to Discord's limits."""
    with ExitStack() as stack:
        stack.enter_context(
            mock.patch.object(socket.socket, "connect", side_effect=AssertionError("a socket"))
        )
        server = Server(terminal, stack.enter_context(asyncio.Runner()))
        try:
            server.start()
            yield server
        finally:
            server.run(server.env.bot.close())
            server.run(server.env.shutdown())
        server.env.raise_errors()
        for request in server.env.http_requests:
            check_request(request)
        assert "unexpected" not in server.printed
