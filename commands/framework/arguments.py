"""Arguments that many commands take."""

from collections.abc import Callable
from contextlib import closing
from typing import Annotated

import typer
from typer import Argument, Option

from commands.framework.files import existing_file
from commands.framework.verbs import campaign_named
from ledger.campaign import StoredCampaign
from ledger.errors import LedgerError
from ledger.world.names import HOLDERS, everyone, fold


def names_of(*kinds: str) -> Callable[[typer.Context, str], list[str]]:
    """Shell completion of names."""

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        try:
            path = existing_file(campaign_named(ctx))
            with closing(StoredCampaign.open(path)) as campaign, campaign.reading() as view:
                names = [named.name for named in everyone(view, *kinds)] + ["world"] * ("world" in kinds)
        except LedgerError:
            return []
        return [name for name in names if name.isprintable() and fold(name).startswith(fold(incomplete))]

    return complete


NewName = Annotated[str, Argument(metavar="NAME")]
Pc = Annotated[str, Argument(metavar="PC", autocompletion=names_of("pc"))]
Payer = Annotated[str, Argument(metavar="FROM", autocompletion=names_of(*HOLDERS))]
Amount = Annotated[
    str, Argument(metavar="AMOUNT", help='Such as "12gp 5sp". A bare number is the main coin.')
]
EntryNumber = Annotated[int, Argument(metavar="ENTRY")]
Purpose = Annotated[str, Option("--for", metavar="TEXT", help="What it is for.")]
Why = Annotated[str, Option("--why", metavar="REASON", help="The reason, for the record.")]
Purse = Annotated[str | None, Option(metavar="AMOUNT", help="Money to start with, from `world`.")]
