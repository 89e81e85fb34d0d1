"""The options that commands share. Each kind of command takes some of them."""

import os
from typing import Annotated, NamedTuple

from typer import Option

from ledger.errors import BadInput


class Options(NamedTuple):
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False
    gm: Annotated[bool, Option("--gm", help="Show secrets too, such as face-down cards.")] = False
    party: Annotated[
        str | None, Option("--party", metavar="NAME", help="The party, if there are several.")
    ] = None
    at: Annotated[
        str | None, Option(metavar="WHEN", help="As of the end of an entry, day:N or session:N.")
    ] = None
    author: Annotated[
        str | None,
        Option(metavar="NAME", help="Who records this. Default: CAMPAIGN_AUTHOR, or the login name."),
    ] = None
    overrule: Annotated[
        str | None, Option(metavar="REASON", help="Pass a game rule's refusal, on the record.")
    ] = None
    corrects: Annotated[int | None, Option(metavar="ENTRY", help="The entry that this puts right.")] = None
    happened: Annotated[str | None, Option(metavar="WHEN", help="Where it belongs: day:N or session:N.")] = (
        None
    )
    cards: Annotated[
        list[str] | None,
        Option("--cards", metavar="CARDS", help='The table\'s cards, in order: "9H 9D | JH".'),
    ] = None
    dice: Annotated[list[str] | None, Option(metavar="FACES", help='The table\'s dice, in order: "4 2".')] = (
        None
    )
    ask: Annotated[bool, Option("--ask", help="Prompt for each card or die that was not given.")] = False
    deal: Annotated[
        bool, Option("--deal", help="Let the ledger supply the cards or dice that were not given.")
    ] = False

    def who(self) -> str:
        if self.author is not None:
            return self.author
        if author := os.environ.get("CAMPAIGN_AUTHOR"):
            return author
        import getpass

        try:
            return getpass.getuser()
        except (KeyError, OSError):
            raise BadInput(
                "There is no login name to record.", "Give --author, or set CAMPAIGN_AUTHOR."
            ) from None


ALWAYS = ("as_json", "gm")
READING = (*ALWAYS, "party", "at")
CHANGING = (*ALWAYS, "party", "author", "overrule", "corrects", "happened")
CHANCE = ("cards", "dice", "ask", "deal")
