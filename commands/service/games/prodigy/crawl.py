"""`crawl`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from commands.service.actors import NotAllowed
from commands.service.arguments import PERSON, Purpose, Why, named
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy._crawl_moves import next_on, with_next_moves
from commands.service.parameters import Argument, Option, ValueType
from commands.service.suggestions import suggest
from ledger.cards.card_parser import phrases
from ledger.engine.action import Action
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose
from ledger.games.prodigy import CRAWL_TABLE
from ledger.games.prodigy.crawl import actions
from ledger.games.prodigy.crawl.encounters import HAZARDS, encounters
from ledger.games.prodigy.crawl.journey import Journey, latest_journey, open_journey
from ledger.tables.table import table_names
from ledger.world.parties import party_playing
from ledger.world.sheet import members
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.games.prodigy.crawl import listing, open_journeys

crawl = Group("Travel by tarot cards, with bells against bad luck (Prodigy).", default="show")

HAZARD_LIST = ValueType("hazards", lambda _, typed: tuple(phrases(typed)), lambda _: HAZARDS)


def _tables_of_encounters(view: View) -> list[str]:
    found = []
    for name in table_names(view):
        with suppress(BadInput):
            encounters(view, name)
            found.append(name)
    return found


TABLE = ValueType(
    "table", lambda view, typed: choose(typed, table_names(view), "table"), _tables_of_encounters
)

Ringer = Annotated[str | None, Option(metavar="NAME", type=PERSON, help="Who rings the bells, PC or NPC.")]
Wards = Annotated[
    tuple[str, ...] | None,
    Option(
        "--ward",
        metavar="HAZARD",
        type=HAZARD_LIST,
        joined=",",
        help=f"{', '.join(HAZARDS)}, or your table's own. One for each Bellringer tier.",
    ),
]
Silver = Annotated[bool, Option("--silver", help="The bells are silver, and ward boginky too.")]


def _party(context: Context) -> str:
    """The party that a command is meant for. A player's own journey goes before any other."""
    view, seat = context.view, context.seat
    travelling = [journey.party for journey in open_journeys(view)]
    own = [party for party in travelling if seat and set(seat.pcs) & set(members(view, party))]
    return party_playing(view, context.party, lambda party: party in (own or travelling), "a journey")


def _a_traveller(context: Context, arguments: Mapping[str, Any]) -> None:
    context.require_member(_party(context))


def _the_ringer(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: a player takes up silent bells for their own PC, or changes what their own PC rings."""
    _a_traveller(context, arguments)
    journey = open_journey(context.view, _party(context))
    context.require_own(*filter(None, (journey.ringer, arguments["ringer"])))
    if arguments["silver"] and not journey.silver:
        raise NotAllowed("Only the GM can say that the bells are silver.")


def _perform(context: Context, action: Action, party: str | None) -> Answer:
    recorded = context.perform(action, party)
    return recorded.report.add(next_on(context, latest_journey(context.view, recorded.entry.header.party)))


@crawl.change("start")
def start(
    context: Context,
    ringer: Ringer = None,
    wards: Wards = None,
    silver: Silver = False,
    to: Annotated[
        str | None,
        Option(
            metavar="PLACE",
            help="The place that the party enters at the end.",
            type=named("place"),
        ),
    ] = None,
    purpose: Purpose = "",
    pace: Annotated[int, Option(metavar="DAYS", help="The days that each leg takes. Default: none.")] = 0,
    table: Annotated[
        str, Option(metavar="NAME", type=TABLE, help="This region's table of encounters.")
    ] = CRAWL_TABLE,
) -> Answer:
    """Set out, with a whole tarot deck."""
    return _perform(context, actions.Start(ringer, wards or (), silver, to, purpose, pace, table), None)


@crawl.change("step", players=_a_traveller, chance=True)
def step(
    context: Context,
    days: Annotated[
        int | None, Option(metavar="N", help="The days that this leg takes. Default: the pace.", gm_only=True)
    ] = None,
) -> Answer:
    """Travel one leg, and draw what is met.

    With --cards, give any that the bells ward off first.
    """
    return _perform(context, actions.TravelLeg(days), _party(context))


@crawl.change("bells", players=_the_ringer)
def bells(
    context: Context,
    ringer: Ringer = None,
    wards: Wards = None,
    silver: Silver = False,
    silent: Annotated[bool, Option("--silent", help="The bells stop.")] = False,
) -> Answer:
    """Say who rings from here on, and against what, in place of the bells so far."""
    if silent == bool(ringer or wards or silver):
        raise BadInput(say("Give either the new bells (--ringer, --ward, --silver) or --silent."))
    return _perform(context, actions.Ring(ringer, wards or (), silver), _party(context))


@crawl.change("end")
def end(
    context: Context,
    days: Annotated[int, Option(metavar="N", help="The days that the last stretch takes.")] = 0,
) -> Answer:
    """Arrive. The cards go back, and the party enters the place that it set out for."""
    return _perform(context, actions.End(days), _party(context))


@crawl.change("abandon")
def abandon(context: Context, why: Why) -> Answer:
    """Give up the journey. The cards go back, and the party does not arrive."""
    return _perform(context, actions.Abandon(why), _party(context))


@crawl.read("show", players=any_player)
def show(context: Context, number: Annotated[int | None, Argument(metavar="JOURNEY")] = None) -> Answer:
    """A journey's log, leg by leg. Default: the one in progress, or else the party's latest."""
    view = context.view
    if number is None:
        journey = latest_journey(view, _party(context))
        return with_next_moves(context, journey if journey.exists else open_journey(view, _party(context)))
    journey = view.load(Journey, str(number))
    if not journey.exists:
        raise BadInput(f"There is no journey {number}.", Remedy("crawl.list"))
    return with_next_moves(context, journey)


@crawl.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Every journey."""
    report = listing(context.view, context.party)
    if report.blocks:
        return report
    start = suggest("crawl start", party=context.options.party)
    return report.say("No journeys yet." if context.seat else say("No journeys yet. Set out with {}.", start))
