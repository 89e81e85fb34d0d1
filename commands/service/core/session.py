"""`session`."""

from typing import Annotated

from commands.service.arguments import PC
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from ledger.engine.decision import FIRST_PARTY
from ledger.errors import Remedies
from ledger.play.attendance import Attend
from ledger.play.sessions import EndSession, StartSession, TitleSession
from ledger.world.parties import Sitting, party_playing
from projections.documents.answer import Answer
from projections.play import sessions

TOPIC = Topic.WORLD
Pcs = Annotated[list[str], Argument("PC", PC)]
Title = Annotated[str, Option(metavar="TEXT", help="A title for it.")]

session = Group("Game sessions: the evenings at the table.", default="list")


@session.change("start")
def start(
    context: Context,
    title: Title = "",
    number: Annotated[int | None, Option(metavar="N", help="Skip ahead to this number.")] = None,
    absent: Annotated[
        list[str] | None, Option(metavar="PC", type=PC, help="Someone who is not here.")
    ] = None,
) -> Answer:
    """Start a game session, and print a seal."""
    # Not the party that is playing, which cannot start another.
    return context.sealed(context.do(StartSession(title, number, tuple(absent or ())), FIRST_PARTY))


@session.change("arrive")
def arrive(context: Context, pcs: Pcs) -> Answer:
    """Someone who was absent is here, and shares in what is awarded from now on."""
    return context.do(Attend(tuple(pcs), arriving=True))


@session.change("leave")
def leave(context: Context, pcs: Pcs) -> Answer:
    """Someone goes before the end."""
    return context.do(Attend(tuple(pcs), arriving=False))


@session.change("end")
def end(context: Context, title: Title = "") -> Answer:
    """End the game session, publish its seeds, and print a seal. This cannot be undone."""

    def is_sitting(party: str) -> bool:
        return context.view.load(Sitting, party).session is not None

    party = party_playing(context.view, context.party, is_sitting, "a game session")
    return context.sealed(context.do(EndSession(title), party))


@session.change("title")
def title_(
    context: Context,
    title: Annotated[str, Argument("TITLE")],
    number: Annotated[int | None, Option(metavar="N", help="Which one. Default: the party's latest.")] = None,
) -> Answer:
    """Give a game session a title."""
    return context.do(TitleSession(title, number))


@session.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each game session, with its entries."""
    return sessions.sessions(context.view, context.party)


REMEDIES: Remedies = {
    "session.start": "Start one with `session start`.",
    "session.end": "End it with `session end`.",
    "session.list": "`session list` shows them.",
}
