"""`tarot`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import NotAllowed
from commands.service.arguments import Pc, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy._tarot_moves import next_in
from commands.service.parameters import Argument, Option, ValueType
from ledger.errors import choose
from ledger.games.prodigy.tarot.actions import NamePerson, Read
from ledger.games.prodigy.tarot.pc_reading import reading_of
from ledger.games.prodigy.tarot.rules import ROLES
from ledger.world.names import PEOPLE, bearer_of
from projections.documents.answer import Answer
from projections.games.prodigy.tarot import grid, listing, reading_report

tarot = Group("Make a character from a tarot reading (Prodigy).", default="list")

ROLE = ValueType("role", lambda _, typed: choose(typed, ROLES, "role"), lambda _: list(ROLES))


def _its_player(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: a player makes up the people of their own PC's reading. Anyone who exists already is the GM's."""
    context.require_own(arguments["pc"])
    if arguments["role"] not in reading_of(context.view, arguments["pc"]).unnamed:
        raise NotAllowed("Only the GM can replace someone in a reading.")
    if bearer_of(context.view, arguments["name"], "npc"):
        raise NotAllowed("Only the GM can put someone who is in the campaign already into a reading.")


@tarot.change("read", chance=True)
def read(context: Context, pc: Pc) -> Answer:
    """Read the cards for a PC.

    With --cards, the heart card comes first, then cards 1 to 15.
    """
    report = context.do(Read(pc))
    reading = reading_of(context.view, pc)
    return report.add(grid(reading)).add(next_in(context, reading))


@tarot.change("person", players=_its_player)
def person(
    context: Context,
    pc: Pc,
    role: Annotated[str, Argument("ROLE", ROLE, f"One of {', '.join(ROLES)}.")],
    name: Annotated[
        str,
        Argument(metavar="NAME", help="An NPC's whole name, or a new one.", type=names_of("npc")),
    ],
    about: Annotated[str, Option(metavar="TEXT", help="A line about a new NPC that everyone may read.")] = "",
) -> Answer:
    """Name one of the people in a PC's reading. A new name adds an NPC; a known one shares them."""
    # Only a whole name is someone known: "Ann" may well be a new person beside Annika.
    known = context.find(name, *PEOPLE) if bearer_of(context.view, name, "npc") else None
    report = context.do(NamePerson(pc, role, known, "" if known else name, about))
    return report.add(next_in(context, reading_of(context.view, pc)))


@tarot.read("show", players=any_player)
def show(context: Context, pc: Pc) -> Answer:
    """A PC's spread, with what each position means and the people in it."""
    reading = reading_of(context.view, pc)
    return reading_report(context.view, reading).add(next_in(context, reading))


@tarot.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Every PC who has had a reading."""
    return listing(context.view)
