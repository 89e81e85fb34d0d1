"""`schedule`."""

from typing import Annotated

from commands.service.arguments import HOLDER, Payer, Purpose, Why
from commands.service.context import Context
from commands.service.core._dues import DAY, Past, Sum, due_day, late_day
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from ledger.dues.day_parser import Day, Period, day_after, read_period
from ledger.dues.schedules import AddSchedule, Schedule, StopSchedule, last_payday
from ledger.errors import BadInput, Remedies
from ledger.world.calendar import today
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.documents.templates import say
from projections.dues.schedules import schedule_lines, schedules_of

TOPIC = Topic.MONEY
PERIOD = ValueType("period", read_period, lambda _: ("day", "week", "month", "year"))
BEHIND = "The payments that have fallen due since are made when a day next passes."
OVER_ALREADY = "If it began and ended in the past, undo entry {} and record each payment on its own day."
CATCHES_UP = "That is made when a day next passes."

schedule = Group("Payments that come round: rent, wages and tithes.", default="list")


@schedule.change("add")
def add(
    context: Context,
    payer: Payer,
    payee: Annotated[str, Argument("TO", HOLDER)],
    amount: Sum,
    every: Annotated[
        Period, Option(metavar="PERIOD", type=PERIOD, help='A number of days, or such as week or "3 months".')
    ],
    purpose: Purpose = "",
    first: Annotated[
        Day | None,
        Option(
            metavar="WHEN",
            type=DAY,
            help="The first payment: today, day:40 or a date. Default: a period from now.",
        ),
    ] = None,
) -> Answer:
    """Have a payment made as days pass. One that the purse cannot cover becomes a debt."""
    began = late_day(context)
    if first is None and began:
        first = day_after(context.view, began, every)
    first = due_day(context, first)
    start = () if first is None else (int(first), first.date, first.by_date)
    answer = context.do(AddSchedule(payer, payee, amount, every.length, every.unit, purpose, *start))
    is_behind = began and first is not None and first <= today(context.view)
    return answer.note(BEHIND) if is_behind else answer


@schedule.change("stop")
def stop(
    context: Context,
    id: Annotated[int, Argument("ID", help="Its number in `@schedule list`.")],
    why: Why = "",
) -> Answer:
    """Make no more of these payments. What is owed stays owed."""
    running, day = context.view.load(Schedule, str(id)), late_day(context) or today(context.view)
    if running.open_until() and running.due <= day:
        way = OVER_ALREADY.format(running.entry) if context.is_late else CATCHES_UP
        context.refuse("G14", f"Schedule {id} has yet to make its payment of day {running.due}. {way}")
    if running.open_until() and context.is_late and (last := last_payday(context.view, running)) > day:
        raise BadInput(
            f"Schedule {id} fell due on day {last}, so it cannot have stopped on day {day}.",
            say("Leave out --happened, and hand back with `pay` what was too much."),
        )
    return context.do(StopSchedule(id, why))


@schedule.read("list", players=any_player)
def list_(
    context: Context,
    name: Annotated[str | None, Argument("NAME", HOLDER, "Only what they pay or are paid.")] = None,
    past: Past = False,
) -> Answer:
    """The payments that are scheduled."""
    found = schedules_of(context.view, name, past=past)
    return Answer(
        {"schedules": found}, either(schedule_lines(context.view, found), "No payment is scheduled.")
    )


REMEDIES: Remedies = {
    "schedule.list": "See `schedule list`.",
    "schedule.label_day": "For months and dates, say which date today is with `day label DATE`.",
}
