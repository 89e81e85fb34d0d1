"""`tarot`."""

from typing import Annotated

from commands.service.arguments import Pc, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument, Option
from ledger.errors import choose
from ledger.games.prodigy.tarot.actions import NamePerson, Read
from ledger.games.prodigy.tarot.reading import reading_of
from ledger.games.prodigy.tarot.rules import ROLES
from ledger.world.names import PEOPLE, bearer_of
from projections.games.prodigy.tarot import grid, listing, next_person, reading_report
from projections.report import Report

tarot = Group("Make a character from a tarot reading (Prodigy).", default="list")


@tarot.change("read", chance=True)
def read(context: Context, pc: Pc) -> Report:
    """Read the cards for a PC. With --cards, the heart card comes first, then cards 1 to 15."""
    who = pc
    report = context.do(Read(who))
    reading = reading_of(context.view, who)
    return report.add(grid(reading)).add(next_person(context.view, reading))


@tarot.change("person")
def person(
    context: Context,
    pc: Pc,
    role: Annotated[str, Argument(metavar="ROLE", help=f"One of {', '.join(ROLES)}.")],
    name: Annotated[
        str,
        Argument(metavar="NAME", help="An NPC's whole name, or a new one.", type=names_of("npc")),
    ],
    about: Annotated[str, Option(metavar="TEXT", help="A line about a new NPC that everyone may read.")] = "",
) -> Report:
    """Name one of the people in a PC's reading. A new name adds an NPC; a known one shares them."""
    who, role = pc, choose(role, ROLES, "role")
    # Only a whole name is someone known: "Ann" may well be a new person beside Annika.
    known = context.find(name, *PEOPLE) if bearer_of(context.view, name, "npc") else None
    report = context.do(NamePerson(who, role, known, "" if known else name, about))
    return report.add(next_person(context.view, reading_of(context.view, who)))


@tarot.read("show", players=any_player)
def show(context: Context, pc: Pc) -> Report:
    """A PC's spread, with what each position means and the people in it."""
    return reading_report(context.view, reading_of(context.view, pc))


@tarot.read("list", players=any_player)
def list_(context: Context) -> Report:
    """Every PC who has had a reading."""
    return listing(context.view)
