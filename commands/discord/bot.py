"""The client: it acknowledges what people do, has the desk answer in a worker thread, and keeps the channel up to date."""

import asyncio
import sqlite3
import sys
from asyncio import to_thread
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import discord
from discord.ext import tasks

from commands.discord.controls import Message, Verb
from commands.discord.desk import Desk, Reply, open_campaign
from commands.discord.doorkeeper import Caller
from commands.discord.drawing import drawn
from commands.discord.posting import Poster
from commands.discord.slashes import slash_commands
from commands.discord.trouble import NOTHING_LOST, OUT_OF_REACH, in_words, past_the_filters
from commands.discord.widgets import choices_of, modal_of, view_of
from commands.kept import kept_folder, private
from commands.service.refusals import refusal
from ledger.errors import BadInput, LedgerError, Unusable
from ledger.store.location import Location
from projections.documents.answer import Answer
from projections.documents.blocks import under

Interaction = discord.Interaction[discord.Client]

PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, read_message_history=True)
# These are in seconds. A dialog cannot be deferred, and Discord waits for three.
BETWEEN_LOOKS, BETWEEN_TRIES, FOR_A_DIALOG, LONGEST_RATE_WAIT = 1, 15, 1.5, 30
# Discord asks for a new connection now and then, which is not worth telling.
LOOKS_BEFORE_LOST = 15


def _alone(file: Path, otherwise: LedgerError) -> closing[sqlite3.Connection]:
    """A lock that ends with its process, on every system."""
    lock = sqlite3.connect(private(file), timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise otherwise from None
    return closing(lock)


class Bot(discord.Client):
    def __init__(
        self, location: Location, author: str | None, tell: Callable[[Answer], None], *, afresh: bool = False
    ) -> None:
        """`tell` speaks to the GM's terminal. With `afresh` it offers a code even if it is set up."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_WAIT,
        )
        self._location, self._author, self._tell, self._afresh = location, author, tell, afresh
        self._held = ExitStack()
        self._posting = asyncio.Lock()
        # Why the channel is behind, and for how many looks to leave it.
        self._trouble: LedgerError | None = None
        self._rest = 0
        self._looks_offline: int | None = None

    async def setup_hook(self) -> None:
        application = cast(int, self.application_id)
        code = await to_thread(self._open, application)
        await self.http.bulk_upsert_global_commands(application, cast(Any, slash_commands()))
        link = discord.utils.oauth_url(application, permissions=PERMISSIONS)
        steps = [under(link, lead="To invite it to your server, open:")]
        if code:
            steps.append(
                under(f"/setup code: {code}", lead="Then type this in the channel that you will play in:")
            )
        self._tell(Answer({"invitation": link, "code": code}, "The bot is running. Ctrl+C stops it.", *steps))
        self._watch.start()

    def _open(self, application: int) -> str | None:
        campaign, identity = open_campaign(self._location)
        self._held.callback(campaign.close)
        folder = kept_folder("discord")
        for name, message, hint in (
            (identity, "A bot is running for this campaign already.", "Stop that one first."),
            (application, "That bot is running for another campaign.", "Make a bot of its own for each."),
        ):
            self._held.enter_context(_alone(folder / f"{name}.lock", BadInput(message, hint)))
        desk = Desk(campaign, identity, folder / f"{identity}-{application}", self._author)
        self._desk = self._held.enter_context(closing(desk))
        self._poster = Poster(self, desk.feed, desk.outbox)
        return desk.code(afresh=self._afresh)

    async def close(self) -> None:
        self._watch.cancel()
        await super().close()
        await to_thread(self._held.close)

    async def on_interaction(self, interaction: Interaction) -> None:
        data, kind = cast(dict[str, Any], interaction.data), interaction.type
        caller = _caller(interaction)
        given = {each["name"]: each["value"] for each in data.get("options", ())}
        if kind is discord.InteractionType.autocomplete:
            option = next(each["name"] for each in data["options"] if each.get("focused"))
            found = await to_thread(self._desk.complete, caller, data["name"], option, given)
            # Discord has stopped waiting if it was slow, or if they have typed on.
            with suppress(discord.HTTPException):
                await interaction.response.autocomplete(choices_of(found))
        elif kind is discord.InteractionType.application_command:
            await self._answer(interaction, partial(self._desk.slash, caller, data["name"], given))
        elif not await self._has_opened_a_dialog(interaction, caller, id := data["custom_id"]):
            texts = dict(_written(data))
            # Only what nobody else can see is ever replaced by a reply.
            is_own = interaction.message is not None and interaction.message.flags.ephemeral
            answer = partial(self._desk.tap, caller, id, data.get("values", ()), texts)
            await self._answer(interaction, answer, in_place=is_own and not id.startswith(Verb.READ))

    async def _has_opened_a_dialog(self, interaction: Interaction, caller: Caller, id: str) -> bool:
        """If the campaign is busy for too long, the reply is the same button again."""
        if not id.startswith(Verb.WRITE):
            return False
        with suppress(TimeoutError):
            if dialog := await asyncio.wait_for(to_thread(self._desk.dialog, caller, id), FOR_A_DIALOG):
                await interaction.response.send_modal(modal_of(dialog))
                return True
        return False

    async def _answer(
        self, interaction: Interaction, answer: Callable[[], Reply], *, in_place: bool = False
    ) -> None:
        try:
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except discord.HTTPException:
            # It came too late, or a bot on another computer has it. They are told that it failed, so it must.
            return
        try:
            reply = await to_thread(answer)
        except Exception as error:
            reply = drawn(refusal(in_words(error)).blocks)
        first, *rest = reply
        try:
            await past_the_filters(partial(_reply, interaction), first)
            for each in rest:
                await past_the_filters(partial(_follow_up, interaction), each)
        finally:
            await self._catch_up()
        trouble = None if isinstance(self._trouble, Unusable) else self._trouble
        if trouble is not None and await to_thread(self._desk.is_known, _caller(interaction)):
            await _follow_up(interaction, drawn([*refusal(trouble).blocks, NOTHING_LOST])[0])

    @tasks.loop(seconds=BETWEEN_LOOKS)
    async def _watch(self) -> None:
        """For entries that are made anywhere else."""
        if self._looks_offline is not None:
            self._looks_offline += 1
            if self._looks_offline == LOOKS_BEFORE_LOST:
                self._tell(
                    Answer({"trouble": OUT_OF_REACH}, f"{OUT_OF_REACH} The bot keeps trying. {NOTHING_LOST}")
                )
        self._rest -= 1
        if self._rest <= 0:
            await self._catch_up()

    async def _catch_up(self) -> None:
        async with self._posting:
            before = self._trouble
            try:
                await self._poster.catch_up()
                self._trouble = None
            except Exception as error:
                self._trouble, self._rest = in_words(error), BETWEEN_TRIES // BETWEEN_LOOKS
            if self._trouble and not (before and before.message == self._trouble.message):
                told = Answer({"trouble": self._trouble.message}, *refusal(self._trouble).blocks)
                self._tell(told if isinstance(self._trouble, Unusable) else told.say(NOTHING_LOST))
            elif before and not self._trouble:
                self._tell(Answer({"trouble": None}, "The channel is up to date again."))

    async def on_disconnect(self) -> None:
        self._looks_offline = self._looks_offline or 0

    async def on_connect(self) -> None:
        if (self._looks_offline or 0) >= LOOKS_BEFORE_LOST:
            self._tell(Answer({"trouble": None}, "The bot is connected again."))
        self._looks_offline = None

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """discord.py's own would log the error's words."""
        if isinstance(error := sys.exception(), Exception):
            why = (
                "Discord had stopped waiting."
                if isinstance(error, discord.NotFound)
                else in_words(error).message
            )
            self._tell(
                Answer({"trouble": why}, f"A reply was not delivered. {why} The log shows what is recorded.")
            )


def _caller(interaction: Interaction) -> Caller:
    if isinstance(channel := interaction.channel, discord.Thread):
        return Caller(interaction.user.id, interaction.guild_id, channel.parent_id, in_thread=True)
    return Caller(interaction.user.id, interaction.guild_id, interaction.channel_id)


async def _reply(interaction: Interaction, message: Message) -> None:
    await interaction.edit_original_response(content=message.text, view=view_of(message))


async def _follow_up(interaction: Interaction, message: Message) -> None:
    await interaction.followup.send(message.text, view=view_of(message), ephemeral=True, suppress_embeds=True)


def _written(part: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """What each box of a dialog holds."""
    if "value" in part:
        yield part["custom_id"], part["value"] or ""
    for inner in (*part.get("components", ()), *filter(None, [part.get("component")])):
        yield from _written(inner)
