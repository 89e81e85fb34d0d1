"""G15: how amendments, undos and late entries have changed what a retirement passed on."""

from collections import Counter
from collections.abc import Iterator

from ledger.dues.debts import Debt
from ledger.engine.view import View
from ledger.items.item import transfers_in
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.play.passing_on import gains_of
from ledger.world.heirs import MONEY, PASS_ON, Legacy, succession
from ledger.world.names import PEOPLE, WORLD, everyone

# An item or MONEY, who gives it, who takes it, and how much more.
Difference = tuple[str, str, str, int]


def corrections_to(view: View, retirement: Entry) -> Counter[str]:
    """How much more the heir has had, by item or MONEY."""
    # It may have come down to them from others, and then it is those whom a correction names.
    retired = (each for kind in PEOPLE for each in everyone(view, kind) if each.retired or each.has_returned)
    numbers = {number for each in retired for number in view.timeline.touching(each.id, retirement.number)}
    bequests, more = {retirement.number}, Counter[str]()
    for entry in view.entries(sorted(number for number in numbers if not view.undone_by(number))):
        header = entry.header
        if header.action == PASS_ON and header.corrects in bequests:
            view.rely_on(Legacy, str(entry.number))
            bequests.add(entry.number)
            more.subtract(gains_of(entry, header.args["who"]))
        elif header.undoes:
            more[MONEY] += _carried(entry, retirement.header.args["who"], bequests)
        elif header.action == "amend.entry":
            more.update(_amended(view, entry, bequests))
        elif header.action == "item.give" and header.args.get("purpose") == "inheritance":
            more.update(_given_after_an_undo(view, entry, bequests))
    return more


def _carried(undo: Entry, who: str, bequests: set[int]) -> int:
    told = (step.values for step in undo.steps if step.key == "journal.carried")
    return sum(
        it["amount"] * (1 if it["payer"] == who else -1) for it in told if it["retirement"] in bequests
    )


def _given_after_an_undo(view: View, entry: Entry, bequests: set[int]) -> dict[str, int]:
    earlier = (view.entry(number).header for number in range(entry.number - 1, 0, -1))
    undone = next(each for each in earlier if each.action != entry.header.action).undoes
    before = view.as_of(entry.number - 1)
    return {
        item: count
        for item, count, origin, _ in transfers_in(entry)
        if undone and any(each.entry in bequests for each in succession(before, origin, undone))
    }


def _amended(view: View, entry: Entry, bequests: set[int]) -> Counter[str]:
    before, more, heirs = view.as_of(entry.number - 1), Counter[str](), set()
    for what, giver, taker, amount in _differences(view, entry):
        for who, gain in ((giver, -amount), (taker, amount)):
            line = list(succession(before, who, entry.header.corrects or 0))
            if any(each.entry in bequests for each in line):
                more[what] += gain
                heirs.add(line[-1].heir)
    for row, fields in entry.facts("amend.restated") if heirs else ():
        # Undoing it would settle with the heir, who no longer has what it brought.
        view.rely_on(type(view.timeline.hold(row.originator_id)), row.originator_id.partition(":")[2])
        # The heir has not had what is still owed to them.
        debts = view.load_each(Debt, map(str, fields["debts"]))
        more[MONEY] -= sum(each.amount - each.paid for each in debts if each.creditor in heirs)
    return more


def _differences(view: View, amendment: Entry) -> Iterator[Difference]:
    """Between those whom the amended entry names. Its own payments are netted, and name the heirs."""
    changes = {
        step.key: step.values["now"] - step.values["was"] for step in amendment.steps if step.key in _OF
    }
    for row, fields in amendment.facts("amend.restated"):
        number = int(row.originator_id.partition(":")[2])
        was = view.as_of(amendment.number - 1).timeline.hold(row.originator_id).state()["values"]
        for at, values in fields["values"].items():
            step = view.entry(number).steps[int(at)]
            for key, more in changes.items():
                yield from _OF[key](step.key, step.values | was.get(at, {}), values, more)
    for row, told in amendment.facts("debt.repaid", "debt.refunded"):
        yield MONEY, told["payer"], told["payee"], told["amount"] * (1 if row.topic == "debt.repaid" else -1)


def _of_count(key: str, told: Json, right: Json, more: int) -> Iterator[Difference]:
    if key.startswith("item.") and "count" in right:
        yield told["item"], told.get("origin", WORLD), told.get("to", WORLD), more
        if "into" in told:
            yield told["into"], WORLD, told["origin"], more


def _of_amount(key: str, told: Json, right: Json, more: int) -> Iterator[Difference]:
    if right.keys().isdisjoint(("amount", "price")):
        return
    if key == "money.split":
        for payee in told["among"]:
            yield MONEY, told["payer"], payee, right["amount"] // len(told["among"]) - told["share"]
    elif key == "character.purse":
        yield MONEY, WORLD, told["who"], more
    elif key == "debt.lent":
        yield MONEY, told["creditor"], told["debtor"], more
    elif "payee" in told and key not in ("schedule.added", "debt.paid"):
        yield MONEY, told["payer"], told["payee"], more


_OF = {"amend.amount": _of_amount, "amend.count": _of_count}
