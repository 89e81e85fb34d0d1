"""The options that commands share. Each kind of command takes some of them."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from commands.service.parameters import Option, Parameter, parameter


class Options(NamedTuple):
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False
    # A front door makes an Actor of these three. The service goes by the Actor alone.
    gm: Annotated[bool, Option(help="Show secrets too, such as face-down cards.")] = False
    as_player: Annotated[
        str | None,
        Option("--as", metavar="PLAYER", help="Act and read as this player. It is a preview, not a lock."),
    ] = None
    author: Annotated[
        str | None,
        Option(metavar="NAME", help="Who records this. Default: CAMPAIGN_AUTHOR, or the login name."),
    ] = None
    party: Annotated[str | None, Option(metavar="NAME", help="The party, if there are several.")] = None
    at: Annotated[
        str | None,
        Option(
            metavar="WHEN", help="As it stood after an entry, or as we now know day:N, session:N or a date."
        ),
    ] = None
    overrule: Annotated[
        str | None, Option(metavar="REASON", help="Pass a game rule's refusal, on the record.", gm_only=True)
    ] = None
    corrects: Annotated[
        str | None, Option(metavar="ENTRY", help="The entry that this puts right.", gm_only=True)
    ] = None
    happened: Annotated[
        str | None, Option(metavar="WHEN", help="Where it belongs: day:N, session:N or a date.", gm_only=True)
    ] = None
    in_secret: Annotated[
        bool, Option("--secret", help="Show it only with --gm, until it is revealed.", gm_only=True)
    ] = False
    cards: Annotated[
        list[str] | None, Option(metavar="CARDS", help='The table\'s cards, in order: "9H 9D | JH".')
    ] = None
    dice: Annotated[list[str] | None, Option(metavar="FACES", help='The table\'s dice, in order: "4 2".')] = (
        None
    )
    ask: Annotated[bool, Option(help="Prompt for each card or die that was not given.")] = False
    deal: Annotated[bool, Option(help="Let the ledger supply the cards or dice that were not given.")] = False


ALWAYS = ("as_json", "gm", "as_player")
READING = ("party", "at")
CHANGING = ("party", "author", "overrule", "corrects", "happened")
CHANCE = ("cards", "dice", "ask", "deal")


def shared_parameters(names: Iterable[str]) -> list[Parameter]:
    return [parameter(name, Options.__annotations__[name], Options._field_defaults[name]) for name in names]
