"""The books as reports should tell them: each thing on the day and in the game session where it belongs."""

from collections import Counter
from typing import NamedTuple

from tests.simulation.model.books import Late
from tests.simulation.model.placed import MONEY, Part, place

FALLING_DUE = ("day next", "day label", "schedule add")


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


def as_recorded(books, left_out=()):
    """In the order of their entries. An amendment's are its parts, and may be of less than nothing."""
    found = []
    for payment in books.payments:
        entry = books.entries[payment.entry]
        if payment.carried_by and entry.number not in left_out:
            found.append(
                _line(books, entry, Part(payment.carried_by, None, MONEY, *payment[2:6], inherited=True))
            )
        elif not (entry.amends and books.is_live(entry.number)):
            fell = payment.day if entry.command in FALLING_DUE else None
            line = _line(books, entry, Part(entry.number, fell, MONEY, *payment[2:6]))
            found.append(
                line._replace(live=books.is_live(entry.number) or books.undone.get(entry.number) in left_out)
            )
    for entry in (each for each in books.entries.values() if each.amends and books.is_live(each.number)):
        found += [_line(books, entry, part) for part in entry.parts if part.what is MONEY]
    return sorted((line for line in found if line.entry not in left_out), key=lambda line: line.entry)


def _line(books, entry, part):
    amended = entry.amends if entry.amends and books.is_live(entry.number) else entry.number
    purpose = part.purpose if part.inherited else books.get("purpose", amended, default=part.purpose)
    at = place(books, *part[:2])
    return Line(entry.number, at[2], books.entries[part.anchor].session, *part[3:6], purpose, True, at)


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


def place_with_retirement(books, entry):
    """What passes to an heir goes with the retirement, though never before the late entry."""
    retirement, own = books.entries[entry.adds_to], entry.happened and place_of(books, entry)
    if own and own.after >= retirement.number:
        return own
    return Late(retirement.recorded_day, retirement.session, retirement.number)


def brought(books, entry, who):
    """What an entry left them more of, by item or MONEY."""
    found = Counter()
    for each in (each for each in books.payments if each.entry == entry.number):
        found[MONEY] += each.amount * ((each.payee == who) - (each.payer == who))
    for (kind, *key), (before, after) in entry.changes.items():
        if kind == "held" and key[1] == who:
            found[key[0]] += (after or 0) - (before or 0)
    return +found


def passing_on(books, entry):
    """G10: the commands that hand what a late entry brought to the heirs of those who have retired since."""
    (unit, number), found = entry.happened, []
    paid = [each.payee for each in books.payments if each.entry == entry.number]
    for who in dict.fromkeys([*paid, *(key[2] for key in entry.changes if key[0] == "held")]):
        late = entry.number
        later = [
            at
            for at, (leaver, _) in sorted(books.every("bequest").items())
            if leaver == who
            and (
                books.entries[at].recorded_day >= number
                if unit == "day"
                else at > books.get("session", number).started
            )
        ]
        for retirement, *_ in books.heirs(who, later[0] - 1) if later and brought(books, entry, who) else ():
            is_after = books.is_by_then(retirement, entry.happened)
            found.append(f"pass on {late} {retirement}" + f" --happened {unit}:{number}" * is_after)
            late = entry.number + len(found)
    return found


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


def lines(books, left_out=()):
    return sorted(as_recorded(books, left_out), key=lambda line: line.place)


def session(books, number, left_out):
    """What a game session's recap counts: money, things and counters as they are now known."""
    entries, evening = books.entries, Evening(Counter(), Counter(), Counter(), Counter())
    # In its list of entries, one and its undo cancel out only if they were recorded in one session.
    pairs = [
        pair for pair in books.undone.items() if len({entries[each].recorded_session for each in pair}) == 1
    ]
    cancelled = {each for pair in pairs for each in pair}
    told = [each for each in entries.values() if each.session == number and each.number not in cancelled]
    last = max(place(books, each.number) for each in told)
    for line in (each for each in as_recorded(books, left_out) if each.live):
        for who, amount in ((line.payer, -line.amount), (line.payee, line.amount)):
            evening.money[who] += amount * (
                line.session == number and books.kind(who) not in ("npc", "world")
            )
            evening.purses[who] += amount * (line.place <= last or line.session == number)
    for entry in entries.values():
        stands = books.is_live(entry.number) or books.undone.get(entry.number) in left_out
        root = entries[entry.amends or entry.number]
        if not stands or entry.number in left_out:
            continue
        found = Counter(entry.gains if root.session == number else {})
        if things := [part for part in entry.parts if part.what is not MONEY]:
            found = Counter()
        for part in (each for each in things if entries[each.anchor].session == number):
            then = books.as_it_stood(part.anchor)
            found[part.what, then.owner(part.giver)] -= part.amount
            found[part.what, then.owner(part.taker)] += part.amount
        evening.gains.update(
            {key: gain for key, gain in found.items() if books.kind(key[1]) not in ("npc", "world", "item")}
        )
    for entry in told:
        if entry.command == "day next":
            evening.fell_due[entry.number, "pays"] = sum(
                each.entry == entry.number for each in books.payments
            )
            evening.fell_due[entry.number, "cannot pay"] = entry.missed
    return evening
