"""The cheapest win with the cards played, or else a mild loss. Pure functions of face-up cards."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ledger.cards.playing import JOKER, RED, suit_of, value_of
from ledger.games.prodigy.cardplay.results import Scorer
from ledger.games.prodigy.cardplay.rules import (
    FIXED_SUITS,
    SAME_COLOUR,
    Conditions,
    PlayedCard,
    best_pairing,
    bill,
    price,
    why_it_beats,
)

# The search for a win is complete. That for a loss keeps only this many plans at each card.
WIDTH = 1200
# And it tries only this many of the choices that the player has once the cards are set.
MOST_CHOICES = 4000


class Position(NamedTuple):
    arguments: Sequence[PlayedCard]
    resistance: Sequence[str]
    spares: Sequence[str]
    fighters: int
    conditions: Conditions
    # Values that a card may be worth raising to although it beats its opponent already.
    safe_values: Sequence[int] = ()


class Use(NamedTuple):
    """A played card as it would be after any change and raise, and what getting there takes."""

    place: int
    argument: PlayedCard
    changed: bool
    unlocks: bool
    by: int


class Plan(NamedTuple):
    """Ordered cheapest first. `uses` has one item for each resisting card."""

    money: int = 0
    fighters: int = 0
    discards: int = 0
    used: int = 0
    beaten: int = 0
    uses: tuple[Use | None, ...] = ()


class BestPlay(NamedTuple):
    uses: Sequence[Use]
    discards: Sequence[str]
    # The resisting card and the played one, for each pair that the player should name.
    pairs: Sequence[tuple[str, str]]
    undefeated: Sequence[str]
    paid: int
    fighters: int
    lose: Sequence[str] = ()
    complete: bool = True


Ranked = tuple[tuple[int, ...], BestPlay]


def cheapest_win(position: Position) -> Plan | None:
    """The least money, then the fewest companions, then the fewest discards."""
    return min(_plans(position, must_win=True)[0], key=lambda plan: plan[:3], default=None)


def advise(position: Position, score: Scorer) -> BestPlay:
    """The cheapest win if there is one, or else the mildest loss that is found."""
    if win := cheapest_win(position):
        return next(_carry_out(position, win, score))[1]
    plans, complete = _plans(position, must_win=False)
    endings = [_carry_out(position, plan, score) for plan in plans if _can_discard(position, plan)]
    plain = sorted(((next(each), each) for each in endings), key=lambda pair: pair[0][0])
    chosen = list(islice(chain.from_iterable(rest for _, rest in plain), MOST_CHOICES))
    mildest = min([plain[0][0], *chosen], key=lambda outcome: outcome[0])[1]
    return mildest._replace(complete=complete and len(chosen) < MOST_CHOICES)


def _uses(
    place: int, argument: PlayedCard, card: str, conditions: Conditions, safe_values: Sequence[int]
) -> Iterator[Use]:
    if argument.card == JOKER:
        return
    suits = [argument.suit] if argument.raised else [argument.suit, SAME_COLOUR[argument.suit or ""]]
    for suit in suits:
        form = argument._replace(suit=suit)
        if why_it_beats(form, card, conditions):
            least = form.value
        elif suit == suit_of(card):
            least = value_of(card)
        else:
            continue
        for value in (least, *(safe for safe in safe_values if safe > least)):
            by = value - form.value
            unlocks = by > 0 and suit in FIXED_SUITS and not argument.unlocked
            yield Use(place, form._replace(raised=form.raised + by), suit != argument.suit, unlocks, by)


def _plans(position: Position, *, must_win: bool) -> tuple[list[Plan], bool]:
    # In a win every played card is needed, so only the spares can be discarded.
    most_discards = len(position.spares) + (0 if must_win else len(position.arguments) - 1)
    plans, complete = [Plan()], True
    for at, card in enumerate(position.resistance):
        uses = [
            use
            for place, each in enumerate(position.arguments)
            for use in _uses(place, each, card, position.conditions, () if must_win else position.safe_values)
        ]
        extended = [] if must_win else [plan._replace(uses=(*plan.uses, None)) for plan in plans]
        for plan in plans:
            for use in uses:
                if plan.used >> use.place & 1:
                    continue
                money = plan.money + price(use.argument, position.conditions.day_rate)
                fighters = plan.fighters + (0 if use.argument.suit in RED else use.by)
                discards = plan.discards + use.changed + use.unlocks
                if (
                    money <= position.conditions.purse
                    and fighters <= position.fighters
                    and discards <= most_discards
                ):
                    used, beaten = plan.used | 1 << use.place, plan.beaten | 1 << at
                    extended.append(Plan(money, fighters, discards, used, beaten, (*plan.uses, use)))
        plans = extended
        if not plans:
            break
        if must_win or len(plans) > WIDTH:
            plans, complete = _distinct(plans), False
        if not must_win and len(plans) > WIDTH:
            plans = sorted(plans, key=lambda plan: _promise(position, plan))[:WIDTH]
            # Doing nothing is always possible, so there is always a plan.
            plans.append(Plan(uses=(None,) * (at + 1)))
    return plans, complete


def _distinct(plans: list[Plan]) -> list[Plan]:
    """The least costly of each group of plans that leave the same cards and companions."""
    best: dict[tuple[int, ...], Plan] = {}
    for plan in sorted(plans, key=lambda plan: plan.money):
        best.setdefault(plan[1:5], plan)
    return list(best.values())


def _promise(position: Position, plan: Plan) -> tuple[int, ...]:
    beaten = sum(value_of(card) for card, use in zip(position.resistance, plan.uses, strict=False) if use)
    return not _can_discard(position, plan), plan.discards > len(position.spares), -beaten, *plan[:3]


def _can_discard(position: Position, plan: Plan) -> bool:
    return plan.discards <= len(position.spares) + len(position.arguments) - plan.used.bit_count()


def _carry_out(position: Position, plan: Plan, score: Scorer) -> Iterator[Ranked]:
    """What `resolve` would make of the plan, which may set more cards than the plan does."""
    uses = {use.place: use for use in plan.uses if use}
    idle = [each for place, each in enumerate(position.arguments) if place not in uses]
    # A low idle card is worth keeping, since a spade may take it in place of one that matters.
    given_up = sorted(idle, key=lambda each: (each.card != JOKER, -each.value))
    given_up = given_up[: max(plan.discards - len(position.spares), 0)]
    arguments = [
        uses[place].argument if place in uses else each
        for place, each in enumerate(position.arguments)
        if each not in given_up
    ]
    chosen = tuple(arguments.index(use.argument) if use else None for use in plan.uses)
    pairing = best_pairing(arguments, position.resistance, chosen, position.conditions)
    paid = bill(arguments, pairing, position.conditions)
    advice = BestPlay(
        uses=[use for use in plan.uses if use and (use.changed or use.by)],
        discards=[*position.spares, *(each.card for each in given_up)][: plan.discards],
        pairs=[
            (card, use.argument.card) for card, use in zip(position.resistance, plan.uses, strict=True) if use
        ],
        undefeated=(),
        paid=paid,
        fighters=plan.fighters,
    )
    for undefeated, harm, lose in score(arguments, position.resistance, pairing):
        rank = (harm, paid, plan.fighters, plan.discards, len(lose), len(advice.pairs))
        yield rank, advice._replace(undefeated=undefeated, lose=lose)
