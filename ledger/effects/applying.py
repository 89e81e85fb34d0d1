"""Making the changes that effects name.

Effects follow dice that have already fallen, so nothing here refuses. A loss stops at what there is, and
what cannot be applied is left as a pending consequence.
"""

from typing import NamedTuple

from ledger.chance.rolling import roll
from ledger.consequences.consequence import bring_about
from ledger.counters.actions import make_counter
from ledger.counters.counter import CHARACTER, THINGS, Counter, adjust, standing
from ledger.counters.counter import LARGEST as LARGEST_COUNT
from ledger.effects.spelling import (
    ALL,
    COUNTER,
    IT,
    ITEM,
    LARGEST,
    MONEY,
    PARTY,
    Bar,
    Bonus,
    Change,
    Condition,
    Cure,
    Effect,
    Pending,
    Rolls,
    game_kinds,
    read_effects,
)
from ledger.effects.waiting import Waiting, waiting
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.folding import fold
from ledger.items.item import count_carried, item_called, item_for, transfer, why_one_of_a_kind
from ledger.money.purse import BOTTOMLESS, balance_of, coinage, pay
from ledger.world.calendar import today
from ledger.world.names import WORLD, Named, bearer_of, kind_of
from ledger.world.settings import APPLIED, EFFECTS, setting
from ledger.world.tally import next_number

RULE = "G17"


class Applied(NamedTuple):
    """What one effect came to. A loss or a penalty has a negative amount."""

    effect: str
    kind: str
    amount: int | None = None
    # The number of the bonus, the bar or the pending consequence.
    id: int | None = None


class Occasion(NamedTuple):
    """Whom effects befall, what brought them, and what "it" is in "against it"."""

    who: str | None
    cause: str
    subject: str = ""


def effects_are_applied(view: View) -> bool:
    """Ask only when there is an effect to apply, since the entry then rests on the setting."""
    return setting(view, EFFECTS.name) == APPLIED


def check_effects(view: View, text: str) -> list[Effect]:
    """As `read_effects`, and each coin must be one of the campaign's."""
    effects = read_effects(text)
    for effect in effects:
        if isinstance(effect.does, Condition | Cure) and view.rules < 2:
            raise BadInput(f'The effect "{effect.written}" cannot be read.')
        if isinstance(effect.does, Change) and effect.does.kind == MONEY:
            try:
                _worth(view, effect.does.name)
            except BadInput as error:
                hint = [*error.advice, 'For a thing, write "gain 2 item Rope" or "gain 2 counter XP".']
                raise BadInput(
                    f'The effect "{effect.written}" cannot be read. {error.message}', hint
                ) from None
    return effects


def apply_effects(
    decision: Decision, text: str, who: str | None, cause: str, subject: str = ""
) -> list[Applied]:
    """Apply what a row or a rule says, if the campaign applies effects. With no `who`, they are the party's."""
    if not text.strip() or not effects_are_applied(decision):
        return []
    occasion = Occasion(who, cause, subject)
    try:
        effects = check_effects(decision, text)
    except BadInput:
        # The table came in before effects were turned on, or before the coins were changed.
        effects = [Effect(text, "", Pending(text))]
    return [applied for effect in effects if (applied := apply_effect(decision, effect, occasion))]


def apply_effect(decision: Decision, effect: Effect, occasion: Occasion) -> Applied | None:
    """One effect, whatever the setting. One "against it" does nothing where there is no "it"."""
    applied, stopped = decision.attempt(lambda: _apply(decision, effect, occasion))
    if stopped:
        return _leave_pending(
            decision, effect, f"{effect.written} (stopped by rule {stopped.rule})", occasion
        )
    return applied


def _apply(decision: Decision, effect: Effect, occasion: Occasion) -> Applied | None:
    does = effect.does
    holder = {PARTY: decision.party, WORLD: WORLD}.get(effect.whose) or occasion.who or decision.party
    if isinstance(does, Pending):
        return _leave_pending(decision, effect, does.text, occasion)
    if isinstance(does, Bonus | Bar):
        return _begin_waiting(decision, effect, does, holder, occasion)
    if isinstance(does, Condition):
        return _give_condition(decision, effect, does, holder, occasion)
    if isinstance(does, Cure):
        return _cure(decision, effect, does, holder, occasion)
    if _is_out_of_reach(decision, does):
        return _leave_pending(decision, effect, f"something is to {effect.written}", occasion)
    if _is_a_second_of_its_kind(decision, does):
        return _leave_pending(decision, effect, f"{effect.written}, under a name of its own", occasion)
    if occasion.who is None and _needs_a_character(decision, effect, does):
        return _leave_pending(decision, effect, f"someone is to {effect.written}", occasion)
    by = does.sign * _rolled(decision, does.amount, effect)
    if does.kind == MONEY:
        changed = _change_money(decision, holder, by * _worth(decision, does.name), occasion.cause)
    elif does.kind == ITEM:
        changed = _change_items(decision, holder, by, does.name, occasion.cause)
    elif does.kind == COUNTER:
        changed = _change_counter(decision, effect, by, does.name, occasion)
    else:
        change = game_kinds()[does.kind]()
        changed = change(decision, by, does.name, occasion.cause)
    if not changed:
        decision.explain("effect.idle", RULE, effect=effect.written)
    return Applied(effect.written, does.kind, changed)


def _worth(view: View, coin: str) -> int:
    return coinage(view).parse(f"1 {coin}")


def _rolled(decision: Decision, amount: str, effect: Effect) -> int:
    if amount == ALL:
        return 2 * LARGEST_COUNT
    rolled = roll(decision, amount, f'"{effect.written}"')
    if rolled.faces:
        decision.explain("effect.rolled", RULE, notation=amount, **rolled._asdict())
    return max(0, min(rolled.total, LARGEST))


def _counter_scope(view: View, effect: Effect, name: str) -> str:
    """A counter that exists already is whoever's it was made for."""
    known = bearer_of(view, name, COUNTER)
    return view.rely_on(Counter, known).scope if known else effect.whose or CHARACTER


def _is_out_of_reach(view: View, change: Change) -> bool:
    """A counter that is put away, or that is a thing's: an effect cannot say which thing."""
    known = bearer_of(view, change.name, COUNTER) if change.kind == COUNTER else None
    return bool(known and (view.load(Named, known).retired or view.load(Counter, known).scope in THINGS))


def _is_a_second_of_its_kind(view: View, change: Change) -> bool:
    known = item_called(view, change.name) if change.kind == ITEM and change.sign > 0 else None
    return bool(known and why_one_of_a_kind(view, known))


def _needs_a_character(view: View, effect: Effect, change: Change) -> bool:
    if change.kind == COUNTER:
        return _counter_scope(view, effect, change.name) == CHARACTER
    return change.kind == MONEY


def _change_money(decision: Decision, who: str, by: int, purpose: str) -> int:
    if by < 0 and kind_of(who) not in BOTTOMLESS:
        by = max(by, -max(0, balance_of(decision, who)))
    if by:
        payer, payee = (WORLD, who) if by > 0 else (who, WORLD)
        pay(decision, payer, payee, abs(by), purpose)
        decision.explain("money.paid", RULE, payer=payer, payee=payee, amount=abs(by), purpose=purpose)
    return by


def _change_items(decision: Decision, holder: str, by: int, name: str, purpose: str) -> int:
    if by > 0:
        item = item_for(decision, name)
        transfer(decision, item, by, WORLD, holder)
        decision.explain("item.added", RULE, item=item, count=by, to=holder, purpose=purpose)
        return by
    known = item_called(decision, name)
    lost = min(-by, count_carried(decision, holder, known)) if known else 0
    if known and lost:
        transfer(decision, known, lost, holder, WORLD)
        decision.explain("item.used", RULE, item=known, count=lost, origin=holder, purpose=purpose)
    return -lost


def _change_counter(decision: Decision, effect: Effect, by: int, name: str, occasion: Occasion) -> int:
    scope, counter = _counter_scope(decision, effect, name), bearer_of(decision, name, COUNTER)
    if counter is None:
        if by <= 0:
            return 0
        counter = make_counter(decision, name, scope)
        decision.explain("counter.made", RULE, counter=counter, **decision.load(Counter, counter).terms())
    holder = {PARTY: decision.party, WORLD: WORLD}.get(scope) or str(occasion.who)
    was = standing(decision, counter, holder)
    if changed := was.bounded(was.value + by) - was.value:
        decision.explain(
            "counter.added" if changed > 0 else "counter.spent",
            RULE,
            counter=counter,
            holders=[holder],
            values=[adjust(decision, counter, holder, changed).value],
            amount=abs(changed),
            purpose=occasion.cause,
        )
    return changed


def _begin_waiting(
    decision: Decision, effect: Effect, does: Bonus | Bar, holder: str, occasion: Occasion
) -> Applied | None:
    rolls, subject = does.rolls, does.rolls.subject
    if fold(subject) == IT:
        if not occasion.subject:
            return None
        subject = occasion.subject
    amount, uses = None, None
    if isinstance(does, Bonus):
        amount, uses = does.sign * _rolled(decision, does.amount, effect), does.uses
    ends_on = _ends_on(decision, effect, rolls)
    begun = decision.rely_on(Waiting, str(next_number(decision, Waiting.KIND)))
    begun.begin(
        holder, decision.number, occasion.cause, amount, rolls.kind, subject, uses, ends_on, rolls.until
    )
    terms = {
        name: value for name, value in begun.state().items() if name not in ("entry", "ended", "condition")
    }
    decision.explain("effect.began", RULE, id=begun.number, **terms)
    return Applied(effect.written, "bar" if begun.is_bar else "bonus", amount, begun.number)


def _ends_on(decision: Decision, effect: Effect, rolls: Rolls) -> int | None:
    return today(decision) + _rolled(decision, rolls.days, effect) if rolls.days else rolls.until_day


def _cases_of(decision: Decision, name: str, holder: str) -> list[Waiting]:
    found = (
        each for each in waiting(decision) if (each.holder, fold(each.condition)) == (holder, fold(name))
    )
    return [decision.rely_on(Waiting, each.key) for each in found]


def _give_condition(
    decision: Decision, effect: Effect, does: Condition, holder: str, occasion: Occasion
) -> Applied:
    ends_on, until = _ends_on(decision, effect, does.rolls), does.rolls.until
    endings = [(each.ends_on, fold(each.until)) for each in _cases_of(decision, does.name, holder)]
    if (ends_on, fold(until)) in endings or (ends_on is not None and ends_on <= today(decision)):
        decision.explain("effect.idle", RULE, effect=effect.written)
        return Applied(effect.written, "condition")
    begun = decision.rely_on(Waiting, str(next_number(decision, Waiting.KIND)))
    begun.begin(holder, decision.number, occasion.cause, None, "", "", None, ends_on, until, does.name)
    decision.explain(
        "effect.condition",
        RULE,
        id=begun.number,
        holder=holder,
        condition=does.name,
        ends_on=ends_on,
        until=until,
    )
    return Applied(effect.written, "condition", id=begun.number)


def _cure(decision: Decision, effect: Effect, does: Cure, holder: str, occasion: Occasion) -> Applied:
    cases = _cases_of(decision, does.name, holder)
    for each in cases:
        each.end()
        decision.explain(
            "effect.cured", RULE, id=each.number, holder=holder, condition=each.condition, why=occasion.cause
        )
    if not cases:
        decision.explain("effect.idle", RULE, effect=effect.written)
    return Applied(effect.written, "cure")


def _leave_pending(decision: Decision, effect: Effect, text: str, occasion: Occasion) -> Applied:
    who = occasion.who if occasion.who and not effect.whose else decision.party
    consequence = bring_about(decision, {"kind": "story", "text": text}, who)
    decision.explain("consequence.arose", RULE, id=consequence.number, terms=consequence.terms)
    return Applied(effect.written, "pending", id=consequence.number)
