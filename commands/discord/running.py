"""Starting and stopping the bot. The token passes through here alone."""

import asyncio
import re
from contextlib import suppress

import discord

from commands.discord.bot import Bot
from commands.discord.trouble import in_words
from ledger.errors import BadInput


def run(bot: Bot, token: str) -> None:
    """Until it is stopped."""
    wrong = BadInput(
        "CAMPAIGN_DISCORD_TOKEN does not hold a token that Discord accepts.",
        "Use Reset Token on the application's Bot page, and copy the new one.",
    )
    if not (bare := re.fullmatch(r"""\s*["']?(?:Bot\s+)?([\w.-]+)["']?\s*""", token, re.ASCII)):
        raise wrong

    async def connected() -> None:
        async with bot:
            await bot.start(bare[1])

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(connected())
        return
    except Exception as error:
        trouble = wrong if isinstance(error, discord.LoginFailure) else in_words(error)
    # Raised out here, it carries no other error with it.
    raise trouble
