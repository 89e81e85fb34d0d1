"""Bringing the channel up to date: each post in order and once, wherever the bot was stopped."""

from asyncio import to_thread
from contextlib import suppress
from hashlib import sha256

import discord

from commands.discord.controls import Menu, Message
from commands.discord.feed import BOARD, Feed
from commands.discord.outbox import Outbox, Post, Sent
from commands.discord.trouble import past_the_filters
from commands.discord.widgets import view_of

# How far back to look for a message that Discord may have taken just as the bot was stopped.
MOST_SEARCHED = 500
TEXT_DIGEST = 16


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:TEXT_DIGEST]


def _digest_of(message: Message) -> str:
    """Of its text, and then of its controls."""
    ids = [it.tap.id for row in message.rows for it in ([row] if isinstance(row, Menu) else row)]
    return _digest(message.text) + _digest(repr(ids))


class Poster:
    def __init__(self, client: discord.Client, feed: Feed, outbox: Outbox) -> None:
        self._client, self._feed, self._outbox = client, feed, outbox

    async def catch_up(self) -> None:
        """Whatever fails is still owed, and so is all that comes after it."""
        while owed := await to_thread(self._feed.owed):
            for post in owed:
                try:
                    await self._bring_up_to_date(post)
                except (discord.Forbidden, discord.NotFound):
                    # A channel that has been left behind must not hold up the new one.
                    if post.channel == await to_thread(lambda: self._feed.channel):
                        raise
                await to_thread(self._outbox.settle, post)

    async def _bring_up_to_date(self, post: Post) -> None:
        channel = self._client.get_partial_messageable(post.channel)
        sent, wanted = await to_thread(self._outbox.sent, post), await to_thread(self._feed.messages, post)
        for part in range(max(len(wanted), max(sent, default=-1) + 1)):
            was = sent.get(part)
            if was and was.message is None:
                was = await self._found(channel, was)
            now = await self._changed(channel, was, wanted[part] if part < len(wanted) else None)
            # A game needs its buttons, but an entry that a moderator has removed stays removed.
            if now is None and part < len(wanted) and (post.is_new or post.kind == BOARD):
                now = await self._send(channel, post, part, wanted[part])
            if now != sent.get(part):
                await to_thread(self._outbox.note, post, part, now)

    async def _found(self, channel: discord.PartialMessageable, doubtful: Sent) -> Sent | None:
        last = await to_thread(self._outbox.last_message)
        async for message in channel.history(limit=MOST_SEARCHED):
            if message.id <= last:
                break
            if message.author == self._client.user and doubtful.digest.startswith(_digest(message.content)):
                return doubtful._replace(message=message.id)
        return None

    async def _changed(
        self, channel: discord.PartialMessageable, was: Sent | None, wanted: Message | None
    ) -> Sent | None:
        """Edit or delete a message that is there. None if it is there no longer."""
        if not (was and was.message):
            return None
        with suppress(discord.NotFound):
            message = channel.get_partial_message(was.message)
            if wanted is None:
                await message.delete()
                return None
            if was.digest != _digest_of(wanted):
                await past_the_filters(lambda it: message.edit(content=it.text, view=view_of(it)), wanted)
            return was._replace(digest=_digest_of(wanted))
        return None

    async def _send(
        self, channel: discord.PartialMessageable, post: Post, part: int, wanted: Message
    ) -> Sent:
        async def send(message: Message) -> discord.Message:
            await to_thread(self._outbox.note, post, part, Sent(None, _digest_of(message)))
            # For a few minutes Discord itself drops a second message with the same nonce, such as a retry's.
            nonce = _digest(repr((post[:6], part, _digest_of(message))))
            return await channel.send(message.text, view=view_of(message), nonce=nonce, suppress_embeds=True)

        return Sent((await past_the_filters(send, wanted)).id, _digest_of(wanted))
