"""`crawl`."""

from typing import Annotated

from commands.service.arguments import Purpose, Why, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument, Option
from ledger.cards.reading import phrases
from ledger.engine.action import Action
from ledger.errors import BadInput, choose
from ledger.games.prodigy import CRAWL_TABLE
from ledger.games.prodigy.crawl import actions
from ledger.games.prodigy.crawl.encounters import HAZARDS
from ledger.games.prodigy.crawl.journey import Journey, latest_journey, open_journey
from ledger.tables.table import table_names
from ledger.world.names import PEOPLE
from ledger.world.parties import party_playing
from projections.games.prodigy.crawl import journey_report, listing, next_moves
from projections.report import Report

crawl = Group("Travel by tarot cards, with bells against bad luck (Prodigy).", default="show")

Ringer = Annotated[
    str | None,
    Option(metavar="NAME", help="Who rings the bells, PC or NPC.", type=names_of(*PEOPLE)),
]
Wards = Annotated[
    list[str] | None,
    Option(
        "--ward",
        metavar="HAZARD",
        help=f"{', '.join(HAZARDS)}, or your table's own. One for each Bellringer tier.",
    ),
]
Silver = Annotated[bool, Option("--silver", help="The bells are silver, and ward boginky too.")]


def _party(context: Context) -> str:
    return party_playing(
        context.view, context.party, lambda party: latest_journey(context.view, party).is_open, "a journey"
    )


def _move(context: Context, action: Action, party: str | None) -> Report:
    report = context.do(action, party)
    return report.add(next_moves(context.view, context.view.load(Journey, str(report.data["journey"]))))


def _bells(
    context: Context, ringer: str | None, wards: list[str] | None
) -> tuple[str | None, tuple[str, ...]]:
    return None if ringer is None else context.find(ringer, *PEOPLE), tuple(phrases(",".join(wards or ())))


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
            type=names_of("place"),
        ),
    ] = None,
    purpose: Purpose = "",
    pace: Annotated[int, Option(metavar="DAYS", help="The days that each leg takes. Default: none.")] = 0,
    table: Annotated[str, Option(metavar="NAME", help="This region's table of encounters.")] = CRAWL_TABLE,
) -> Report:
    """Set out, with a whole tarot deck."""
    place, table = (
        None if to is None else context.find(to, "place"),
        choose(table, table_names(context.view), "table"),
    )
    return _move(
        context, actions.Start(*_bells(context, ringer, wards), silver, place, purpose, pace, table), None
    )


@crawl.change("step", chance=True)
def step(
    context: Context,
    days: Annotated[
        int | None, Option(metavar="N", help="The days that this leg takes. Default: the pace.")
    ] = None,
) -> Report:
    """Travel one leg, and draw what is met. With --cards, give any that the bells ward off first."""
    return _move(context, actions.Step(days), _party(context))


@crawl.change("bells")
def bells(
    context: Context,
    ringer: Ringer = None,
    wards: Wards = None,
    silver: Silver = False,
    silent: Annotated[bool, Option("--silent", help="The bells stop.")] = False,
) -> Report:
    """Say who rings from here on, and against what, in place of the bells so far."""
    if silent == bool(ringer or wards or silver):
        raise BadInput("Give either the new bells (--ringer, --ward, --silver) or --silent.")
    return _move(context, actions.Ring(*_bells(context, ringer, wards), silver), _party(context))


@crawl.change("end")
def end(
    context: Context,
    days: Annotated[int, Option(metavar="N", help="The days that the last stretch takes.")] = 0,
) -> Report:
    """Arrive. The cards go back, and the party enters the place that it set out for."""
    return _move(context, actions.End(days), _party(context))


@crawl.change("abandon")
def abandon(context: Context, why: Why) -> Report:
    """Give up the journey. The cards go back, and the party does not arrive."""
    return _move(context, actions.Abandon(why), _party(context))


@crawl.read("show", players=any_player)
def show(context: Context, number: Annotated[int | None, Argument(metavar="JOURNEY")] = None) -> Report:
    """A journey's log, leg by leg. Default: the one in progress, or else the party's latest."""
    view = context.view
    if number is None:
        journey = latest_journey(view, _party(context))
        return journey_report(view, journey if journey.exists else open_journey(view, _party(context)))
    journey = view.load(Journey, str(number))
    if not journey.exists:
        raise BadInput(f"There is no journey {number}.", "`campaign crawl list` shows them.")
    return journey_report(view, journey)


@crawl.read("list", players=any_player)
def list_(context: Context) -> Report:
    """Every journey."""
    return listing(context.view, context.party)
