"""Remedies for the pantry."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "pantry.add_bought": "`pantry add` stocks what it brought.",
    "pantry.add_missing": "Forage for more, or record what came from elsewhere with `pantry add {category}={count}`.",
    "pantry.fill": "Forage with `explore start`, or `pantry add`.",
}
