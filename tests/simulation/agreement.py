"""Each figure that the product gives, beside the second model's.

`ask` gives a command's JSON. To check another read, add a function to `STATE` or `REPORTS`.
"""

import csv
import json
import re
import sqlite3
from collections import Counter, namedtuple
from contextlib import closing
from decimal import Decimal
from itertools import groupby, product
from operator import itemgetter
from pathlib import Path

from tests.simulation.bookkeeping import SETUP
from tests.simulation.model import WORLD, counters, hindsight, story
from tests.simulation.model.items import holdings

# By then the set-up has made everyone.
FIRST_IN_PLAY = len(SETUP) + 1
Row = namedtuple("Row", "entry day session other amount balance")


def same(told, expected, what):
    if told == expected:
        return
    if isinstance(told, dict):
        keys = [key for key in {**told, **expected} if told.get(key, ...) != expected.get(key, ...)]
        told, expected = ({key: side[key] for key in keys if key in side} for side in (told, expected))
    elif isinstance(told, list):
        start = next(place for place in range(len(told) + 1) if told[: place + 1] != expected[: place + 1])
        told, expected = told[start : start + 4], expected[start : start + 4]
    raise AssertionError(f"{what}\n  the ledger: {told}\n  the model:  {expected}")


def not_zero(amounts):
    return {key: amount for key, amount in amounts.items() if amount}


def named(books, by_id):
    return not_zero({books.name(who): amount for who, amount in by_id.items()})


def things(books, *, gm):
    return {
        (books.name(item), books.name(holder)): count
        for (item, holder), count in holdings(books).items()
        if gm or not books.get("secret", item)
    }


def owing(books):
    return {
        number: (books.name(debt.debtor), books.name(debt.creditor), debt.owed, debt.due and debt.due.day)
        for number, debt in books.every("debt").items()
        if debt.owed
    }


def counts(books, told):
    """The model's value for each (counter, holder) that was told, and for each that must be."""
    ids = {books.name(who): who for who in books.every("kind")}
    playing = [pc for pc in books.ids("pc") if not books.get("retired", pc)]
    wanted = {(ids[counter], ids[holder]) for counter, holder in told}
    for counter, rules in books.every("counter").items():
        npcs = [npc for npc in books.ids("npc") if counters.value(books, counter, npc) != rules.start]
        holders = playing + npcs if rules.of == "character" else books.ids(rules.of)
        if rules.of in ("item", "account"):
            holders = [who for who in holders if books.get("value", counter, who)]
            same(
                {holder for name, holder in told if ids[name] == counter},
                set(map(books.name, holders)),
                f"who has {books.name(counter)}",
            )
        wanted |= {(counter, who) for who in holders}
    return {tuple(map(books.name, key)): counters.value(books, *key) for key in wanted}


def balances(ask, books, at=""):
    same(not_zero(ask(f"balance {at}")["balances"]), named(books, books.purses), f"balance {at}")


def items(ask, books, at=""):
    for gm in ("", "--gm") if books.every("secret") else ("",):
        told = {
            (each["name"], each["holder"]): each["count"] for each in ask(f"item list {gm} {at}")["items"]
        }
        same(told, things(books, gm=gm), f"item list {gm} {at}")


def debts(ask, books, at=""):
    told = ask(f"debt list {at}")["debts"]
    told = {each["id"]: (each["debtor"], each["creditor"], each["amount"], each["due"]) for each in told}
    same(told, owing(books), f"debt list {at}")


def schedules(ask, books, at=""):
    told = {each["id"]: each["due"] for each in ask(f"schedule list {at}")["schedules"]}
    expected = {number: each.due.day for number, each in books.every("schedule").items() if each.due}
    same(told, expected, f"schedule list {at}")


def counter_values(ask, books, at=""):
    told = ask(f"counter list {at}")["counters"]
    told = {(each["name"], holder): value for each in told for holder, value in each["values"].items()}
    same(told, counts(books, told), f"counter list {at}")


# Checked after each step, and as of earlier days.
STATE = [balances, items, debts, schedules, counter_values]


def status(told, books):
    expected = {
        books.name(who): books.purse(who)
        for who in books.ids("pc", "account")
        if not books.get("retired", who)
    }
    same({name: told["balances"].get(name) for name in expected}, expected, "status")
    same(told["day"], books.today, "the day in status")


def now(ask, books):
    for check in STATE:
        check(ask, books)


def _as_known(ask, books, known, at, rng):
    """Every figure of a day or a game session, and what the answer says that it has counted."""
    then = known.books
    for check in (balances, debts, schedules, counter_values):
        check(ask, then, at)
    told = {(each["name"], each["holder"]): each["count"] for each in ask(f"item list {at}")["items"]}
    expected = things(then, gm=False)
    if known.is_repacked:
        # The manual does not say which of their containers it comes from.
        told, expected = (
            Counter(item for (item, _), count in it.items() for _ in range(count)) for it in (told, expected)
        )
    elif not known.unseen:
        items(ask, then, at)
    same(told, expected, f"item list {at}")
    said = ask(f"balance {at}").get("hindsight", {"counted": [], "left_out": []})
    assert set(said["counted"]) <= known.counted and set(said["left_out"]) <= known.left_out, f"{at}: {said}"
    who = rng.choice(then.ids("pc", "account"))
    command = f"report statement {then.name(who)} {at}"
    same(ask(command)["closing"] or 0, then.purse(who), command)
    rows = ask(
        ["sql", "select holder, sum(amount) as purse from postings where live group by 1", *at.split()]
    )
    same(
        not_zero({row["holder"]: row["purse"] for row in rows["rows"]}), named(then, then.purses), f"sql {at}"
    )
    option = at.replace("at ", "").replace(":", " ")
    same(ask(f"report items {option}")["items"], ask(f"report items {at}")["items"], f"report items {option}")
    return said


def the_past(ask, books, rng):
    """Both readings (G18)."""
    eventful = [
        line.day - back
        for line in story.lines(books)
        for back in (0, 1)
        if 1 <= line.day - back <= books.today
    ]
    late = [each.late.day for each in books.entries.values() if each.late and each.late.day <= books.today]
    for day in {rng.randint(1, books.today), *rng.sample(eventful, 3), *rng.sample(late, min(len(late), 2))}:
        known, stood = hindsight.on_day(books, day), books.as_of(day)
        said = _as_known(ask, books, known, f"--at day:{day}", rng)
        assert said["counted"] or not_zero(known.books.purses) == not_zero(stood.purses), (
            f"Day {day} says nothing."
        )
    sessions = list(books.every("session"))
    for number in rng.sample(sessions, min(len(sessions), 2)):
        _as_known(ask, books, hindsight.after_session(books, number), f"--at session:{number}", rng)
    for number in rng.sample(range(FIRST_IN_PLAY, len(books.entries) + 1), 2):
        for check in STATE:
            check(ask, books.as_it_stood(number), f"--at {number}")


def charts(ask, books, rng):
    page = Path(ask("chronicle charts.html --replace")["file"]).read_text("utf-8")
    people = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])["people"]
    points = {each["name"]: each["chart"]["points"] for each in people if each["chart"]}
    days = sorted({day for each in points.values() for day, *_ in each})
    for day in rng.sample(days, min(len(days), 6)):
        told = {name: [0, *(it[1] for it in each if it[0] <= day)][-1] for name, each in points.items()}
        purses = hindsight.on_day(books, day).books.purses
        expected = {who: purses.get(who) for who in books.ids("pc", "npc", "account")}
        same(not_zero(told), named(books, expected), f"the charts on day {day}")


def filters(books, rng):
    """Options that narrow a report, each with the test of a line that it keeps, and the entries left out at its end."""
    first, last = sorted(rng.choice(story.lines(books)).day + rng.randint(0, 1) for _ in "ab")
    found = {
        "": (lambda line: True, ()),
        f"--day {first}-{last}": (
            lambda line: first <= line.day <= last,
            hindsight.on_day(books, min(last, books.today)).uncounted,
        ),
    }
    if sessions := list(books.every("session")):
        session = rng.choice(sessions)
        left_out = hindsight.after_session(books, session).uncounted
        found[f"--session {session}"] = lambda line: line.session == session, left_out
    return found


def _statement(books, who, left_out=(), *, undone):
    """Each of a holder's lines, with its row."""
    balance = 0
    for line in story.lines(books, left_out):
        if who in (line.payer, line.payee) and (line.live or undone):
            amount, other = (line.amount, line.payer) if line.payee == who else (-line.amount, line.payee)
            balance += amount
            yield line, Row(line.entry, line.day, line.session, books.name(other), amount, balance)


def _rows(told):
    return [
        Row(*map(each.get, ("entry", "day", "session", "with", "amount", "balance")))
        for each in told["postings"]
        if each["entry"]
    ]


def _adds_up(told, command):
    balance = told["opening"]
    for each in told["postings"]:
        balance += each["amount"]
        same(each["balance"], balance, f"{command}: the balance after {each}")
    if told["postings"]:
        same(told["opening"] + told["income"] - told["spending"] + told["other"], told["closing"], command)


def statements(ask, books, rng):
    narrowed = filters(books, rng)
    for who in rng.sample(books.ids("pc", "npc", "account"), 3):
        for undone, (option, (keeps, left_out)) in product(("", "--undone"), narrowed.items()):
            command = f"report statement {books.name(who)} {option} {undone}"
            told = ask(command)
            rows = [row for line, row in _statement(books, who, left_out, undone=undone) if keeps(line)]
            same(_in_any_order_within_an_entry(_rows(told)), _in_any_order_within_an_entry(rows), command)
            totals = {
                "opening": rows[0].balance - rows[0].amount if rows else None,
                "income": sum(max(row.amount, 0) for row in rows),
                "spending": sum(max(-row.amount, 0) for row in rows),
                "closing": rows[-1].balance if rows else None,
            }
            same({key: told[key] for key in totals}, totals, command)
            _adds_up(told, command)
        # An entry can involve someone in other ways too, so there may be more rows than those with them.
        other = books.name(rng.choice(books.ids("pc", "npc", "account")))
        command = f"report statement {books.name(who)} --character {other}"
        _adds_up(ask(command), command)
        told, rows = _rows(ask(command)), _rows(ask(f"report statement {books.name(who)}"))
        same(told, [row for row in rows if row.other == other or row in told], command)


def _in_any_order_within_an_entry(rows):
    """The manual gives no order to the parts of an amendment that fall on one day."""
    runs = (list(run) for _, run in groupby(rows, itemgetter(0, 1)))
    return [(sorted((row[:5] for row in run), key=repr), run[-1].balance) for run in runs]


def spending(ask, books, rng):
    one, two = rng.sample(books.ids("pc", "npc", "account"), 2)
    groups = {
        # Someone whose arrival was undone may have had a payment carried to them.
        "": [who for who in books.purses if books.kind(who) not in ("npc", "world")],
        f"--character {books.name(one)}": [one],
        f"{books.name(one)} {books.name(two)}": [one, two],
    }
    groups[""] += books.ids("pc", "account")
    for (names, group), (option, (keeps, left_out)) in product(groups.items(), filters(books, rng).items()):
        expected = Counter()
        for line in story.lines(books, left_out):
            if line.live and keeps(line) and (line.payer in group) != (line.payee in group):
                # An amendment is no payment of its own, but changes the one that it amends.
                purpose, way = line.purpose or "(none given)", "spending" if line.payer in group else "income"
                is_its_own = not books.entries[line.entry].amends or not books.is_live(line.entry)
                expected.update(
                    {(purpose, way): line.amount, way: line.amount, (purpose, "payments"): is_its_own}
                )
        command = f"report spending {names} {option}"
        told = ask(command)
        found = {way: told[way] for way in ("income", "spending")}
        for each in told["purposes"]:
            found |= {(each["purpose"], key): each[key] for key in ("income", "spending", "payments")}
        same(not_zero(found), not_zero(expected), command)
        assert all(each["net"] == each["income"] - each["spending"] for each in [told, *told["purposes"]])


def recaps(ask, books, rng):
    for number in books.every("session"):
        told, command = ask(f"report recap {number}"), f"report recap {number}"
        expected = story.session(books, number, hindsight.after_session(books, number).uncounted)
        same(
            not_zero({each["name"]: each["change"] for each in told["purses"]}),
            named(books, expected.money),
            command,
        )
        balances = {books.name(who): balance for who, balance in expected.purses.items()}
        for each in told["purses"]:
            same(each["balance"], balances.get(each["name"], 0), f"{command}: {each['name']}'s purse")
        gains = {}
        for each in told["gains"]:
            for sign, way in ((1, "gained"), (-1, "lost")):
                for words in each[way]:
                    if not re.match(r"\d[\d,]*[gsc]p", words):
                        count, what = re.fullmatch(r"(?:(\d+) (?:x )?)?(.*)", words).groups()
                        gains[what, each["name"]] = sign * int(count or 1)
        wanted = {tuple(map(books.name, key)): count for key, count in not_zero(expected.gains).items()}
        same(gains, wanted, f"{command}: gains")
        fell_due = Counter()
        for each in (each for each in told["story"] if books.entries[each["entry"]].command == "day next"):
            for verb, times in re.findall(r" (pays|cannot pay) [^.]*?(?:(\d+) times[^.]*)?\.", each["text"]):
                fell_due[each["entry"], verb] += int(times or 1)
        same(dict(fell_due), not_zero(expected.fell_due), f"{command}: what fell due")


TABLES = {
    "payments": "select entry, day, session, payer, payee, amount, purpose, live from payments order by entry, line",
    "postings": "select holder, amount, balance from postings order by entry, line, amount",
    "names": "select name, balance from names where balance",
    "items": "select item, holder, count from items",
    "moves": "select item, giver, taker, count from item_moves",
    "counters": "select counter, holder, value from counters",
    "debts": "select id, debtor, creditor, owed, due from debts where status = 'open'",
}


def _as_paid(books):
    """Each with an amount above nothing. An undo pays back on the day of what it undoes."""
    lines = [
        it if it.amount > 0 else it._replace(payer=it.payee, payee=it.payer, amount=-it.amount)
        for it in story.as_recorded(books)
    ]
    undone = [it for it in lines if not it.live and it.entry in books.undone]
    for at, line in enumerate(lines):
        mirror = books.entries[line.entry].undoes, line.payee, line.payer, line.amount
        if not line.live and (alike := [it for it in undone if (it.entry, *it[3:6]) == mirror]):
            undone.remove(alike[-1])
            lines[at] = line._replace(day=alike[-1].day, session=alike[-1].session)
    return lines


def _paid_order(row):
    return row[0], str(row)


def _tables(select, books, what):
    lines = _as_paid(books)
    payments = [(*each[:3], books.name(each.payer), books.name(each.payee), *each[5:8]) for each in lines]
    told = select("payments")
    same(sorted(told, key=_paid_order), sorted(payments, key=_paid_order), f"{what}: payments")
    running, postings = Counter(), []
    for _, _, _, payer, payee, paid, *_ in told:
        for who, amount in ((payer, -paid), (payee, paid)):
            running[who] += amount
            postings.append((who, amount, running[who]))
    same(select("postings"), postings, f"{what}: postings")
    same(dict(select("names")), named(books, books.purses), f"{what}: names")
    same({row[:2]: row[2] for row in select("items")}, things(books, gm=False), f"{what}: items")
    moved = Counter()
    for item, giver, taker, count in select("moves"):
        moved.update({(item, giver): -count, (item, taker): count})
    same(
        {key: count for key, count in not_zero(moved).items() if key[1] != WORLD},
        things(books, gm=False),
        f"{what}: item_moves",
    )
    told = {row[:2]: row[2] for row in select("counters")}
    same(told, counts(books, told), f"{what}: counters")
    same({row[0]: row[1:] for row in select("debts")}, owing(books), f"{what}: debts")


def sql(ask, books, rng):
    _tables(lambda name: [tuple(row.values()) for row in ask(["sql", TABLES[name]])["rows"]], books, "sql")


def sqlite_export(ask, books, rng):
    with closing(sqlite3.connect(ask("export sqlite tables.db --replace")["file"])) as db:
        _tables(lambda name: db.execute(TABLES[name]).fetchall(), books, "export sqlite")


def _copper(gold):
    return int(Decimal(gold) * 100)


def _exported(entry, day, session, payer, payee, amount):
    return int(entry), int(day), int(session) if session else None, payer, payee, _copper(amount)


def money_exports(ask, books, rng):
    expected = [
        (each.entry, each.day, each.session, books.name(each.payer), books.name(each.payee), each.amount)
        for each in _as_paid(books)
    ]
    expected.sort(key=_paid_order)
    text = Path(ask("export money money.csv --replace")["file"]).read_text("utf-8-sig")
    columns = itemgetter("entry", "day", "session", "from", "to", "amount (gp)")
    told = [_exported(*columns(row)) for row in csv.DictReader(text.splitlines())]
    same(sorted(told, key=_paid_order), expected, "export money, as CSV")
    journal = Path(ask("export money money.journal --replace")["file"]).read_text("utf-8")
    side = r"\n +(?:\w+:)?(\S+) +"
    transaction = rf"\((\d+)\).*; day:(\d+)(?:, session:(\d+))?.*{side}([\d.]+) gp{side}-\5 gp"
    told = [
        _exported(*when, payer, payee, amount)
        for *when, payee, amount, payer in re.findall(transaction, journal)
    ]
    same(sorted(told, key=_paid_order), expected, "export money, for hledger")
    asserted = {name: _copper(amount) for name, amount in re.findall(rf"{side}0 gp = (\S+) gp", journal)}
    same(not_zero(asserted), named(books, books.purses), "the balances for hledger")


REPORTS = [the_past, charts, statements, spending, recaps, sql, sqlite_export, money_exports]
