"""What an outcome leaves out for the players, filled in for the GM."""

from collections.abc import Sequence

from ledger.engine.action import Outcome
from ledger.engine.view import View
from ledger.games.demon_city.case import Tie
from ledger.games.demon_city.outcomes import DeckRead, Thrown
from ledger.journal.steps import Step


def with_secrets(view: View, steps: Sequence[Step], outcome: Outcome) -> Outcome:
    """The outcome, with the text of each trigger that fired and all that each card read stands for."""
    if isinstance(outcome, Thrown):
        texts = (view.secret(step.values["secret"]).value for step in steps if step.key == "horror.fired")
        fired = [each._replace(text=text) for each, text in zip(outcome.triggers, texts, strict=True)]
        return outcome._replace(triggers=fired)
    if isinstance(outcome, DeckRead):
        hidden = (step.values["secrets"] for step in steps if step.key == "horror.read")
        readings = []
        for reading, secrets in zip(outcome.readings, hidden, strict=True):
            ties = [Tie.read(view.secret(secret).value) for secret in secrets]
            readings.append(reading._replace(stands_for=reading.stands_for + ties))
        return outcome._replace(readings=readings)
    return outcome
