"""What `--happened` asks of any change: that it could have been so then, and that heirs get their part."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from commands.service.context import Context
from ledger.amending.amendment import Amendment
from ledger.dues.debts import Debt
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.items.item import Holding, transfers_in
from ledger.journal.entry import Entry
from ledger.money.purse import Purse, money, payments_in
from ledger.play.earlier import day_of, is_by_then
from ledger.play.passing_on import PassOn, gains_of, heirs_since
from ledger.unit_of_work import UnitOfWork
from ledger.world.calendar import Moment
from ledger.world.heirs import RETIRE, next_bequest
from ledger.world.names import PEOPLE, kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.history.entries import just_made
from projections.past.hindsight import moment_meant
from projections.past.places import AMEND

# They count from where their own entry belongs, or from now.
NEVER_LATE = (AMEND, "journal.undo", "prep.reveal")
TOO_EARLY = say("Give a later --happened, or leave it out.")


def record_late(context: Context, arguments: Mapping[str, Any], give: Callable[[], Answer]) -> Answer:
    view, first = context.view, len(context.performed)
    moment = moment_meant(view, context.options.happened or "")
    context.options = context.options._replace(happened=str(moment))
    try:
        answer = give()
    except Refused as refusal:
        _tell_of_heir(view, arguments, moment, refusal)
        raise
    for done in context.performed[first:]:
        if done.header.action not in NEVER_LATE:
            _check_could_have_been(view, done.entry, moment)
            if not context.in_secret:
                _pass_on(context, done.entry, moment, answer)
    return answer


def _check_could_have_been(view: View, entry: Entry, moment: Moment) -> None:
    if entry.header.action == "calendar.next" and moment.unit == "day":
        raise BadInput("Days pass only from today.", say("Leave out --happened."))
    if entry.header.action == RETIRE and entry.header.args.get("heir"):
        _check_had_it_then(view, entry, moment)
    _check_had_begun(view, entry, moment)
    for row, _ in entry.facts("debt.repaid", "debt.forgiven"):
        debt = view.load(Debt, row.originator_id.partition(":")[2])
        arose = view.entry(debt.entry)
        # One that a missed payment left has its own day, within the wait.
        fell_by_then = moment.unit == "day" and debt.day <= moment.number
        if not (fell_by_then or is_by_then(view, arose, moment)):
            day = day_of(view, Moment.read(arose.header.happened)) if arose.header.happened else debt.day
            raise BadInput(
                f"Debt {debt.number} arose on day {day}, after {moment.unit} {moment.number}.",
                TOO_EARLY,
            )
        if (short := _added_since(view, debt, moment) - debt.owed) > 0:
            raise BadInput(
                f"That is {money(view, short)} more than was owed on debt {debt.number} then.",
                TOO_EARLY,
            )


def _check_had_it_then(view: View, retirement: Entry, moment: Moment) -> None:
    """An heir gets what there is today, so that must be what there was then."""
    who = retirement.header.args["who"]
    theirs = [Purse.blank(who).id, *view.timeline.ids(f"{Holding.KIND}:{who}/")]
    numbers = {number for each in theirs for number in view.timeline.touching(each, 0)} - {retirement.number}
    for entry in sorted(view.entries(sorted(numbers)), key=lambda each: -each.number):
        header = entry.header
        root = view.entry(header.corrects or 0) if header.action == AMEND else entry
        if not (header.undoes or view.undone_by(entry.number) or is_by_then(view, root, moment)):
            raise BadInput(
                f"Entry {root.number} changed what {name_of(view, who)} had after {moment.unit} {moment.number}, "
                "so an heir cannot have had it all then.",
                TOO_EARLY,
            )


def _check_had_begun(view: View, entry: Entry, moment: Moment) -> None:
    for row, _ in entry.facts("thread.closed", "schedule.stopped"):
        kind, number = row.originator_id.split(":")
        began = view.entry(view.timeline.hold(row.originator_id).state()["entry"])
        if not is_by_then(view, began, moment):
            raise BadInput(
                f"{kind.capitalize()} {number} began in entry {began.number}, after {moment.unit} {moment.number}.",
                TOO_EARLY,
            )


def _added_since(view: View, debt: Debt, moment: Moment) -> int:
    """What `debt raise` has added after that moment, less what has been settled since."""
    entries = view.entries(view.timeline.touching(debt.id, debt.entry))
    later = (it for it in entries if not (is_by_then(view, it, moment) or view.undone_by(it.number)))
    added = 0
    for entry in later:
        if entry.header.action == "debt.raise":
            added += view.load(Amendment, str(entry.number)).applied_to(entry.steps)[0].values["amount"]
        settled = entry.facts("debt.repaid", "debt.forgiven")
        added -= sum(fields["amount"] for row, fields in settled if row.originator_id == debt.id)
    return added


def _tell_of_heir(view: View, arguments: Mapping[str, Any], moment: Moment, refusal: Refused) -> None:
    """Whoever has retired since then is short because their heir has it."""
    given = (each for each in arguments.values() if isinstance(each, str) and kind_of(each) in PEOPLE)
    for who in given if refusal.rule in ("G2", "G12") else ():
        if refusal.message.startswith(name_of(view, who)) and (line := list(heirs_since(view, who, moment))):
            refusal.hint = f"What {name_of(view, who)} had went to {name_of(view, line[-1].heir)}."


def _pass_on(context: Context, late: Entry, moment: Moment, answer: Answer) -> None:
    work = cast(UnitOfWork, context.view)
    for who in _gainers(late):
        # A grant has carried out its request's command already.
        if next_bequest(work, who, late.number):
            continue
        entry = late
        for retirement, leaver, heir in list(heirs_since(work, who, moment)):
            header = work.entry(retirement).header
            # It is placed with the retirement, unless the late entry itself comes after that.
            is_after = is_by_then(work, work.entry(retirement), moment)
            call = context.call()._replace(
                party=header.party,
                corrects=retirement,
                happened=str(moment) if is_after else None,
                overrule=None,
                guards=(),
            )
            done = work.perform(PassOn(entry.number, leaver, heir), call)
            context.performed.append(done)
            answer.say(*just_made(work, entry := done.entry, done.outcome, gm=context.gm).blocks)


def _gainers(entry: Entry) -> list[str]:
    holders = [*(each.payee for each in payments_in(entry)), *(each.to for each in transfers_in(entry))]
    return [who for who in dict.fromkeys(holders) if kind_of(who) in PEOPLE and +gains_of(entry, who)]
