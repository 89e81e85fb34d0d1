"""G14: what was set by a date stays on that date when today's is corrected."""

from ledger.dues.debts import Debt
from ledger.dues.due import Due, day_of, numbered, remind
from ledger.dues.falling import fall_due
from ledger.dues.schedules import Schedule, date_of_payment
from ledger.dues.threads import Thread
from ledger.engine.decision import Decision
from ledger.world.calendar import Almanac, today
from ledger.world.reckoning import Date, Reckoning


def follow_dates(decision: Decision, before: Almanac, *, keep: bool) -> None:
    """Today has a new date, and `before` is the almanac as it was. Unless they `keep` their dates, things keep their days."""
    passed, now = [], today(decision)
    waiting: list[Debt | Schedule | Thread] = [
        *numbered(decision, Debt),
        *numbered(decision, Schedule),
        *numbered(decision, Thread),
    ]
    for each in waiting:
        if (was := each.due) is None:
            continue
        date = _date_meant(decision, each, before) if keep else None
        day = day_of(decision, date) if date else None
        if not date or day is None:
            if each.date:
                decision.rely_on(type(each), each.key).put_on(was, None)
            continue
        # A payment cannot be made in the past, so one that the correction has passed over is due today.
        day = max(day, min(now, was) if isinstance(each, Schedule) else 1)
        if (day, date._asdict()) != (was, each.date):
            decision.rely_on(type(each), each.key).put_on(day, date._asdict())
        if day != was:
            remind(decision, each.KIND, each.number, was, is_open=False)
            remind(decision, each.KIND, each.number, day)
            decision.explain("due.moved", "G14", kind=each.KIND, id=each.number, was=was, due=day)
            # A correction by months may itself be a slip, so its payments wait until a day passes.
            if day <= now < was and not (isinstance(each, Schedule) and _months_out(decision, before)):
                passed.append(Due(day, each.KIND, each.number))
    decision.tell([fall_due(decision, due, now)._replace(main=True) for due in sorted(passed)])


def _date_meant(decision: Decision, each: Debt | Schedule | Thread, before: Almanac) -> Date | None:
    if not isinstance(each, Schedule) or each.day_of_month is None or each.is_by_date:
        return Date(**each.date) if each.date else None
    then, now = (almanac.date_on(today(decision)) for almanac in (before, decision.load(Almanac)))
    date = date_of_payment(before, each)
    if not (then and now and date and _knows(now[0], then[1], date)):
        return None
    # If the month or the year was wrong by whole periods, then so was that of the next payment.
    periods = int(_months_out(decision, before) / each.every)
    return now[0].months_on(date, periods * each.every)


def _months_out(decision: Decision, before: Almanac) -> int:
    """By how many months today's date was wrong: none if less than one, and otherwise the nearest number."""
    then, now = (almanac.date_on(today(decision)) for almanac in (before, decision.load(Almanac)))
    if not (then and now and _knows(now[0], then[1])):
        return 0
    reckoning, right = now
    whole = reckoning.months_between(then[1], right)
    half = reckoning.common_year // reckoning.months_a_year // 2
    return whole and reckoning.months_between(then[1], reckoning.after(right, half if whole > 0 else -half))


def _knows(reckoning: Reckoning, *dates: Date) -> bool:
    return all(map(reckoning.has_month, dates))
