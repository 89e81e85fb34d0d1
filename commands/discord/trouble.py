"""Plain words for what goes wrong with the connection. An error's own words are never shown: they could hold the token."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from traceback import format_tb
from typing import TypeVar

import aiohttp
import discord

from commands.discord.controls import Message
from commands.service.folder import file_trouble
from ledger.errors import BadInput, LedgerError

T = TypeVar("T")

OUT_OF_REACH = "Discord cannot be reached."
NOTHING_LOST = "The channel will catch up by itself, and no entry is lost."
# Discord's codes for its automatic moderation, and for its filter of harmful links.
BLOCKED = (200000, 240000)
STAND_IN = "Discord's filters blocked this message. The ledger itself has all that was recorded."
LOST = (discord.ConnectionClosed, discord.GatewayNotFound, aiohttp.ClientError, ConnectionError, TimeoutError)


async def past_the_filters(send: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Discord blocks some words and links. Trying again would not help, and would hold up all that follows."""
    try:
        return await send(message)
    except discord.HTTPException as error:
        if error.code not in BLOCKED:
            raise
    return await send(message._replace(text=STAND_IN))


def in_words(error: Exception) -> LedgerError:
    if isinstance(error, LedgerError):
        return error
    if isinstance(error, discord.Forbidden):
        needs = "Give it View Channel, Send Messages and Read Message History there."
        return BadInput("The bot lacks a permission in its channel.", needs)
    if isinstance(error, discord.NotFound):
        return BadInput("The bot's channel is gone.", "Start the bot with --set-up, and choose another.")
    status = error.status if isinstance(error, discord.HTTPException) else 0
    if isinstance(error, discord.RateLimited) or status == HTTPStatus.TOO_MANY_REQUESTS:
        return BadInput("Discord is limiting how fast the bot may post.")
    if isinstance(error, LOST) or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return BadInput(OUT_OF_REACH)
    if isinstance(error, discord.HTTPException):
        return BadInput(f"Discord turned a message down (error {error.code or error.status}).")
    if isinstance(error, OSError):
        return file_trouble(error)
    where = "".join(format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s in the bot:\n%s", type(error).__name__, where)
    return BadInput(
        f"Something unexpected went wrong ({type(error).__name__}).", "The log shows what is recorded."
    )
