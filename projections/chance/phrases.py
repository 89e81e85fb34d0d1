"""The words for the steps of rolls, cuts and seeds."""

from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "chance.cut": 'The players cut with "{words:said}".',
    "chance.published": "Seeds published: {seeds:numbers}.",
    "chance.rolled": "[{who:name} rolls ]{notation}[ for {purpose:said}]: {total}"
    " (dice {faces:numbers}[, dropping {dropped:numbers}]).",
    "chance.waiting": "Seeds kept back until the cards that they dealt are face up: {seeds:numbers}.",
}
