"""Random play for the second model: whatever moves money, items and counters, or moves them in time.

Each kind of play is a method of `Bookkeeping` under `@play(weight)`. It gives a command, which may well be refused.
"""

import shlex
from datetime import date, timedelta

from tests.simulation.model.items import holdings

SETUP = [
    "pc add Vane --purse 900cp --player Kim",
    "pc add Mira --purse 300cp",
    "party add Scouts",
    "pc add Oto --purse 200cp --party Scouts",
    "pc add Pell --party Scouts",
    "npc add Widow",
    "account add Kitty --purse 700cp",
    "counter new xp",
    "counter new hp --start 8 --min -3 --max 8 --reset rest",
    "counter new luck --start 2 --max 5 --reset day",
    "counter new favour --start 1 --reset session",
    "counter new fame --of party",
    "counter new doom --of world --max 20",
    "counter new charges --of item --max 9 --reset rest",
    "counter new hull --of account --start 5",
    "item add Sack --to Vane",
    "item add Chest --to Oto",
]
PURPOSES = ["rent", "wages", "ale"]
# The ends of months, and a leap day.
DATES = [date(1491, 12, 30), date(1492, 1, 31), date(1492, 2, 29), date(1493, 3, 15)]
PLAYS = {}


def play(weight):
    def register(method):
        PLAYS[method] = weight
        return method

    return register


class Bookkeeping:
    def __init__(self, rng):
        self.rng = rng
        # Each campaign dwells on a few kinds of play, so that those meet often.
        self.weights = [weight * rng.choice([0.2, 1, 1, 4]) for weight in PLAYS.values()]
        self.lateness = rng.choice([0.1, 0.2, 0.6])

    def next_command(self, books):
        self.books, command = books, None
        while not command:
            command = self.rng.choices(list(PLAYS), self.weights)[0](self)
        return " ".join(command.split())

    def pick(self, choices):
        choices = list(choices)
        return self.rng.choice(choices) if choices else None

    def maybe(self, words, chance=0.3):
        return words if self.rng.random() < chance else ""

    def spelt(self, *ids):
        return shlex.join(map(self.books.name, ids))

    def some(self, *kinds, count=1):
        return self.spelt(*self.rng.sample(self.books.ids(*kinds), count))

    def purses(self, count=1):
        return self.some("pc", "npc", "account", "world", count=count)

    def pc(self):
        return self.some("pc")

    def character(self):
        return self.some("pc", "npc")

    def heir(self):
        return self.some("pc", "account")

    def holder(self):
        return self.some("pc", "npc", "account", "party")

    def new_name(self, start):
        return f"{start}{len(self.books.entries) + 1}x"

    def amount(self):
        return f"{self.rng.randint(1, self.pick([9, 120, 120, 600]))}cp"

    def purpose(self):
        return self.maybe(f"--for {self.pick(PURPOSES)}", 0.6)

    def party(self, chance=0.15):
        return self.maybe(f"--party {self.some('party')}", chance)

    def late(self):
        ended = [f"session:{number}" for number, each in self.books.every("session").items() if each.ended]
        past = self.pick(
            [*ended, *(f"day:{self.rng.randint(1, day)}" for day in [self.books.today - 1] * 3 if day)]
        )
        return self.maybe(f"--happened {past}", self.lateness) if past else ""

    def today(self):
        return self.books.get("day 0") and self.books.get("day 0") + timedelta(self.books.today)

    def when(self):
        days = self.rng.randint(0, 40)
        return self.pick(
            ["today", f"+{days}", *[self.today() + timedelta(days) if self.today() else "+1"] * 2]
        )

    @play(8)
    def pay(self):
        return f"pay {self.purses(2)} {self.amount()} {self.purpose()} {self.party()} {self.late()}"

    @play(4)
    def split(self):
        payees = self.maybe(self.some("pc", "account", count=self.rng.randint(2, 3)), 0.5)
        return f"split {self.purses()} {self.amount()} {payees} {self.purpose()} {self.party()} {self.late()}"

    @play(5)
    def lend(self):
        sides = self.pick([*[self.purses(2)] * 5, f"{self.some('party')} {self.purses()}"])
        terms = f"{self.maybe('--lend', 0.6)} {self.maybe(f'--due {self.when()}', 0.5)}"
        return f"debt add {sides} {self.amount()} {terms} {self.purpose()} {self.late()}"

    @play(7)
    def repay(self):
        if not (
            number := self.pick(number for number, debt in self.books.every("debt").items() if debt.owed)
        ):
            return None
        part = self.maybe(f"--amount {self.rng.randint(1, self.books.get('debt', number).owed + 1)}cp", 0.7)
        others = f"{self.maybe(f'--from {self.purses()}')} {self.maybe(f'--to {self.purses()}', 0.1)}"
        another = self.pick(it for it, debt in self.books.every("debt").items() if debt.owed and it != number)
        return self.pick(
            [
                *[f"debt pay {number} {part} {others} {self.late()}"] * 4,
                f"debt forgive {number} {part}",
                f"debt raise {number} {self.amount()}",
                another and f"debt pay {number},{another} {part}",
            ]
        )

    @play(3)
    def schedule(self):
        running = [number for number, each in self.books.every("schedule").items() if each.due]
        if self.rng.random() < len(running) / 5:
            return f"schedule stop {self.pick(running)} {self.late()}"
        every = self.pick([3, 7, 10, 30, *(["month", "month", "'2 months'", "year"] if self.today() else [])])
        first = self.maybe(f"--first {self.when()}", 0.5)
        if "month" in str(every):
            first = self.maybe("--first 'in 1 month'") or first
        terms = f"--every {every} {first} {self.purpose()} {self.late()}"
        return f"schedule add {self.purses(2)} {self.amount()} {terms}"

    @play(6)
    def wait(self):
        return f"day next {self.rng.randint(1, self.pick([1, 5, 20, 100]))} {self.party()}"

    @play(3)
    def correct_the_date(self):
        if not self.today():
            return f"day label {self.pick(DATES)}"
        wrong_by = self.rng.randint(1, self.pick([3, 20, 70, 800])) * self.pick([1, -1])
        return f"day label {self.today() + timedelta(wrong_by)}"

    @play(5)
    def session(self):
        party = self.pick(self.books.ids("party"))
        if not self.books.get("under way", party):
            return f"session start --party {self.spelt(party)} {self.maybe(f'--absent {self.pc()}')}"
        attend = f"session {self.pick(['arrive', 'leave'])} {self.pc()}"
        return self.pick([f"session end --party {self.spelt(party)}", attend])

    @play(4)
    def retire(self):
        pc = self.pick(self.books.ids("pc"))
        if self.books.get("retired", pc):
            return self.maybe(f"pc return {self.spelt(pc)}", 0.6)
        return f"pc retire {self.spelt(pc)} {self.maybe(f'--heir {self.heir()}', 0.8)}"

    @play(1)
    def join(self):
        return self.pick(
            [
                f"pc add {self.new_name('Hand')} --purse {self.amount()} {self.party(0.5)}",
                f"pc set {self.pc()} {self.party(1)}",
            ]
        )

    @play(2)
    def rename(self):
        who = self.pick(self.books.ids("pc", "npc", "account", "party", "item", "counter"))
        return f"{self.books.kind(who)} rename {self.spelt(who)} {self.new_name('Name')} --gm"

    def item(self):
        known = [item for item in self.books.ids("item") if not self.books.get("secret", item)]
        return self.spelt(self.pick([*known, *known, self.new_name("Thing")]))

    def count(self):
        return f"--count {self.pick([1, 1, 2, 5])}"

    @play(4)
    def find(self):
        return self.pick(
            [
                f"item add {self.item()} {self.maybe(f'--to {self.holder()}', 0.8)} {self.count()} {self.late()}",
                f"item add {self.new_name('Relic')} --to {self.pc()} {self.count()} --secret --gm",
                f"item buy {self.item()} --by {self.pc()} --price {self.amount()} {self.count()} {self.late()}",
            ]
        )

    @play(6)
    def hand_over(self):
        if not (holding := self.pick(holdings(self.books))):
            return None
        item, holder = map(self.spelt, holding)
        what, price = (
            f"{item} --from {holder}",
            f"--price {self.amount()} {self.maybe(f'--purse {self.purses()}')}",
        )
        gm, to = "--gm" * bool(self.books.get("secret", holding[0])), self.holder()
        if to == holder:
            return None
        return self.pick(
            [
                *[f"item give {what} --to {to} {self.pick([self.count(), '--all'])} {gm or self.late()}"] * 2,
                f"item use {what} {gm or self.late()}",
                f"item sell {what} {price} {self.maybe(f'--to {self.character()}')} {gm or self.late()}",
                f"item buy {what} {price} --by {self.character()} {gm}",
            ]
        )

    def container(self):
        """Mostly one that can hold things."""
        held = self.books.every("held")
        single = [item for (item, _), count in held.items() if count == 1]
        filled = [holder for _, holder in held if self.books.kind(holder) == "item"]
        chosen = self.pick([*single, *single, *filled, *filled, *(item for item, _ in held)])
        return chosen and self.spelt(chosen)

    @play(8)
    def pack(self):
        if not (holding := self.pick(self.books.every("held"))):
            return None
        (item, holder), container = map(self.spelt, holding), self.container()
        into = self.pick([self.item(), self.new_name("Thing")])
        return self.pick(
            [
                *[
                    container != holder
                    and f"item give {item} --from {holder} --to {container} {self.maybe('--all')} {self.late()}"
                ]
                * 3,
                f"item add {self.item()} --to {container} {self.count()}",
                f"item identify {item} {into} --from {holder} {self.maybe(self.count())}",
            ]
        )

    @play(1)
    def reveal(self):
        if not (number := self.pick(self.books.every("secret").values())):
            return None
        return f"reveal {number}"

    @play(9)
    def count_up(self):
        counter, rules = self.pick(self.books.every("counter").items())
        kinds = ("pc",) if rules.reset == "session" else ("pc", "npc")
        who = self.maybe(self.some(*kinds), 0.6) if rules.of == "character" else ""
        if rules.of in ("item", "account") and not (
            who := self.container() if rules.of == "item" else self.some("account")
        ):
            return None
        if self.maybe("new terms", 0.06):
            return f"counter change {self.spelt(counter)} --max {self.rng.randint(4, 15)}"
        if self.maybe("damage", 0.15):
            return f"counter add {self.spelt(counter)} -{self.rng.randint(1, 9)} {who} {self.late()}"
        what = f"{self.spelt(counter)} {self.rng.randint(1, 6)} {who} {self.party()} {self.late()}"
        own = self.maybe(f"--max {self.rng.randint(4, 12)}", 0.5) if rules.of in ("character", "item") else ""
        rest = f"counter reset rest {self.maybe(self.pc())} {self.late()}"
        return self.pick(
            [*[f"counter add {what}", f"counter spend {what}"] * 2, f"counter set {what} {own}", rest]
        )

    @play(10)
    def amend(self):
        books = self.books
        debts = [
            number for number, each in books.entries.items() if each.command in ("debt add", "debt raise")
        ]
        amended = [
            it.amends
            for it in books.entries.values()
            if books.get("dealing", it.amends) or it.amends in debts
        ]
        repaid = [number for number, each in books.every("dealing").items() if each.debt]
        if not (
            number := self.pick(self.pick([books.every("dealing"), debts, repaid, amended, amended[-2:]]))
        ):
            return None
        if books.entries[number].command in ("pay", "split", "item buy", "item sell") and self.maybe(
            "purpose", 0.15
        ):
            return f"amend {number} --for {self.pick(PURPOSES)}"
        return f"amend {number} --amount {self.amount()} {self.maybe('--owe', 0.6)} {self.maybe(self.late())}"

    @play(7)
    def amend_a_count(self):
        books = self.books
        counted = [
            n
            for n, it in books.entries.items()
            if it.command in ("counter add", "counter spend", "counter set")
        ]
        if not (number := self.pick(self.pick([counted, counted[-4:], books.every("handed")]))):
            return None
        return f"amend {number} --count {self.rng.randint(1, 9) * (self.pick([1, 1, -1]) if number in counted else 1)}"

    @play(3)
    def amend_a_schedule(self):
        fallen, terms = self.books.every("fallen"), f"--amount {self.amount()} {self.maybe('--owe', 0.6)}"
        number = self.pick([*self.books.every("scheduled"), *fallen])
        if number is None or self.books.get("scheduled", number):
            return number and f"amend {number} {terms}"
        return f"amend {number} {terms} --which {self.rng.randint(1, len(fallen[number]))}"

    @play(8)
    def undo(self):
        numbers = [
            number for number in self.books.entries if number > len(SETUP) + 1 and self.books.is_live(number)
        ]
        if not (number := self.pick(self.pick([numbers, numbers[-5:], numbers[-1:]]))):
            return None
        return f"undo {number} --gm"
