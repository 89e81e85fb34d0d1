"""What advice may rest on: an attempt as the players see it."""

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Position
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.companions import fighters_to_spend
from ledger.games.prodigy.cardplay.odds import Knowledge
from ledger.games.prodigy.cardplay.opening import losing_card, resistance_of, visible
from ledger.games.prodigy.cardplay.plays import conditions_of, require_played


def before_play(view: View, attempt: Attempt) -> Knowledge:
    seen = visible(view, attempt)
    steps = view.entry(attempt.entry).steps
    return Knowledge(
        hand=attempt.hand,
        revealed=seen.revealed,
        face_down=seen.face_down,
        untrained=any(step.key == "cardplay.resisted" and step.values["tier"] == 0 for step in steps),
        fighters=fighters_to_spend(view, attempt),
        conditions=conditions_of(view, attempt)._replace(trump=""),
        fatal=losing_card(view, attempt),
    )


def after_play(view: View, attempt: Attempt) -> Position:
    # Once the cards are played nothing is face down.
    require_played(view, attempt)
    spares = [attempt.hand[place] for place in attempt.spares]
    return Position(
        attempt.arguments,
        resistance_of(view, attempt),
        spares,
        fighters_to_spend(view, attempt),
        conditions_of(view, attempt),
    )
