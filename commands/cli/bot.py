"""Starting the Discord bot from the command line."""

import os
import sys
from importlib.util import find_spec

from commands.cli.output import print_answer
from commands.service.actors import Actor
from commands.service.folder import Folder
from commands.service.options import Options
from ledger.errors import BadInput
from projections.documents.answer import Answer

VARIABLE = "CAMPAIGN_DISCORD_TOKEN"
HOW_TO_GET_ONE = [
    "Make an application at https://discord.com/developers/applications, and use Reset Token on its Bot page.",
    f"Put that token in {VARIABLE}, and run this again.",
]


def run_bot(folder: Folder, actor: Actor, options: Options, afresh: bool) -> None:
    if not (token := os.environ.get(VARIABLE, "")).strip():
        raise BadInput(f"{VARIABLE} is not set, and the bot needs its token.", HOW_TO_GET_ONE)
    if find_spec("discord") is None:
        raise BadInput(
            "The bot needs discord.py.",
            'In the folder that you installed campaign-ledger from, run `pip install ".[discord]"`.',
        )
    # discord.py is an extra, and slow to import.
    from commands.discord.bot import Bot
    from commands.discord.running import run

    def tell(report: Answer) -> None:
        print_answer(report, as_json=options.as_json)
        sys.stdout.flush()

    run(Bot(folder.existing(), actor.author, tell, afresh=afresh), token)
