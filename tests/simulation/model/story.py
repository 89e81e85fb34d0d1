"""The books as reports should tell them: each thing on the day and in the game session where it belongs."""

from collections import Counter
from typing import NamedTuple

from tests.simulation.model.books import Late


class Line(NamedTuple):
    entry: int
    day: int
    session: int | None
    payer: str
    payee: str
    amount: int
    purpose: str
    live: bool
    # Its place in the story.
    place: tuple


class Evening(NamedTuple):
    money: Counter
    purses: Counter
    # By (item or counter, holder).
    gains: Counter
    # By (wait, "pays" or "cannot pay"), how many scheduled payments were made and missed.
    fell_due: Counter


def as_recorded(books):
    return [_line(books, each) for each in books.payments]


def _line(books, payment):
    entry = books.entries[payment.entry]
    day = entry.late.day if entry.late else payment.day
    amended = entry.amends if entry.amends and books.is_live(entry.number) else entry.number
    purpose = books.get("purpose", amended, default=payment.purpose)
    live = bool(payment.carried_by) or books.is_live(entry.number)
    return Line(entry.number, day, entry.session, *payment[2:5], purpose, live, _place(entry, day))


def _place(entry, day):
    """What falls due in a wait goes by its day, among the late entries that come just before the wait."""
    in_a_wait = entry.command == "day next"
    after = entry.late.after if entry.late else entry.number - in_a_wait
    return after, bool(entry.late) or in_a_wait, day, not in_a_wait, entry.session or 0, entry.number


def place_of(books, entry):
    """A late entry goes where its party last played on that day or in that game session, or else at the day's end."""
    unit, number = entry.happened
    earlier = [each for each in books.entries.values() if each is not entry and not each.late]
    if unit == "session":
        last = books.entries[books.get("session", number).ended]
        return Late(last.recorded_day, number, last.number - 1)
    so_far = earlier[: max(at for at, each in enumerate(earlier) if each.recorded_day <= number) + 1]
    theirs = [each for each in so_far if each.party == entry.party]
    dawn = max((each.number for each in so_far if each.recorded_day < number), default=0)
    for each in reversed(theirs):
        if (
            each.number > dawn
            and each.recorded_day == number
            and each.session
            and each.command != "session start"
        ):
            return Late(number, each.session, each.number - (each.command == "session end"))
    then = books.as_of(number)
    session = then.get("under way", entry.party)
    stands = session and books.is_live(then.get("session", session).started)
    return Late(number, session if stands else None, so_far[-1].number)


def gains(before, after):
    found = Counter(_lasting(after))
    found.subtract(_lasting(before))
    # A first value with a maximum of its own tells what there is.
    told = [key for key in after.every("own most") if not before.get("value", *key)]
    return {key: change for key, change in found.items() if change and key not in told}


def _lasting(books):
    """The open items, and how far from its start each counter is that is never reset."""
    counts = {
        (counter, holder): kept[0] - rules.start
        for (counter, holder), kept in books.every("value").items()
        if not (rules := books.get("counter", counter)).reset
    }
    carried = Counter()
    for (item, holder), count in books.every("held").items():
        carried[item, books.owner(holder)] += count
    return dict(carried) | counts


def lines(books):
    return sorted(as_recorded(books), key=lambda line: line.place)


def session(books, number):
    """What a game session's recap counts. An entry and its undo cancel out if they were recorded in one session."""
    entries, evening = books.entries, Evening(Counter(), Counter(), Counter(), Counter())
    pairs = [
        pair for pair in books.undone.items() if len({entries[each].recorded_session for each in pair}) == 1
    ]
    cancelled = {each for pair in pairs for each in pair}
    told = [each for each in entries.values() if each.session == number and each.number not in cancelled]
    last = max(_place(each, each.late.day if each.late else each.recorded_day) for each in told)
    for line in as_recorded(books):
        if line.live or line.entry not in cancelled:
            for who, amount in ((line.payer, -line.amount), (line.payee, line.amount)):
                evening.money[who] += amount * (
                    line.session == number and books.kind(who) not in ("npc", "world")
                )
                evening.purses[who] += amount * (line.place <= last or line.session == number)
    for entry in told:
        evening.gains.update(
            {
                key: gain
                for key, gain in entry.gains.items()
                if books.kind(key[1]) not in ("npc", "world", "item")
            }
        )
        if entry.command == "day next":
            evening.fell_due[entry.number, "pays"] = sum(
                each.entry == entry.number for each in books.payments
            )
            evening.fell_due[entry.number, "cannot pay"] = entry.missed
    return evening
