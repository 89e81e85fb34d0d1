"""P8: the companions who can raise a club. G10: one who has been retired since the deal takes no part."""

from collections.abc import Sequence

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.rules import spare_fighters
from ledger.world.names import Named, name_of
from ledger.world.sheet import in_play


def present(view: View, attempt: Attempt) -> list[str]:
    """The companions who are still in play."""
    return [person for person in attempt.companions if not view.rely_on(Named, person).retired]


def _unspent(view: View, attempt: Attempt) -> list[str]:
    return [person for person in present(view, attempt) if person not in attempt.spent]


def unspent_fighters(view: View, attempt: Attempt) -> list[str]:
    return [person for person in _unspent(view, attempt) if person in attempt.fighters]


def fighters_to_spend(view: View, attempt: Attempt) -> int:
    """How many more points companions can add to clubs."""
    return spare_fighters(
        len(unspent_fighters(view, attempt)), len(_unspent(view, attempt)), attempt.opposing
    )


def fighters_for(decision: Decision, attempt: Attempt, by: int, using: Sequence[str]) -> list[str]:
    """Who is spent on a raise: those named, and then the others in order."""
    if len(set(using)) != len(using) or len(using) > by:
        raise BadInput(f"A raise of {by} takes {by} different companions.")
    for person in using:
        if person not in attempt.fighters or person in attempt.spent:
            raise Refused(
                "P8", f"{name_of(decision, person)} is not an unspent companion with a Combatant rank."
            )
        in_play(decision, person)
    unspent = list(dict.fromkeys([*using, *_unspent(decision, attempt)]))
    fresh = [person for person in unspent if person in attempt.fighters]
    left = len(unspent) - by
    most = f"The most that can be raised now is {fighters_to_spend(decision, attempt)}."
    if by > len(fresh):
        decision.refuse(
            "P8",
            f"A raise of {by} takes {by} with a Combatant rank, and the unspent number {len(fresh)}.",
            most,
        )
    elif left <= attempt.opposing:
        decision.refuse(
            "P8",
            f"The companions left ({left}) would not outnumber the other side's ({attempt.opposing}).",
            most,
        )
    return fresh[:by]
