"""P8: the companions who can raise a club. G10: one who has been retired since the deal takes no part."""

from collections.abc import Sequence

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.rules import spare_fighters
from ledger.world.names import Named, name_of
from ledger.world.sheet import in_play


def present(view: View, bout: Bout) -> list[str]:
    return [person for person in bout.companions if not view.rely_on(Named, person).retired]


def _unspent(view: View, bout: Bout) -> list[str]:
    return [person for person in present(view, bout) if person not in bout.spent]


def fighters_to_spend(view: View, bout: Bout) -> int:
    unspent = _unspent(view, bout)
    return spare_fighters(sum(person in bout.fighters for person in unspent), len(unspent), bout.opposing)


def fighters_for(decision: Decision, bout: Bout, by: int, using: Sequence[str]) -> list[str]:
    """Who is spent on a raise: those named, and then the others in order."""
    if len(set(using)) != len(using) or len(using) > by:
        raise BadInput(f"A raise of {by} takes {by} different companions.")
    for person in using:
        if person not in bout.fighters or person in bout.spent:
            raise Refused(
                "P8", f"{name_of(decision, person)} is not an unspent companion with a Combatant rank."
            )
        in_play(decision, person)
    unspent = list(dict.fromkeys([*using, *_unspent(decision, bout)]))
    fresh = [person for person in unspent if person in bout.fighters]
    left = len(unspent) - by
    most = f"The most that can be raised now is {fighters_to_spend(decision, bout)}."
    if by > len(fresh):
        decision.refuse(
            "P8",
            f"A raise of {by} takes {by} with a Combatant rank, and the unspent number {len(fresh)}.",
            most,
        )
    elif left <= bout.opposing:
        decision.refuse(
            "P8",
            f"The companions left ({left}) would not outnumber the other side's ({bout.opposing}).",
            most,
        )
    return fresh[:by]
