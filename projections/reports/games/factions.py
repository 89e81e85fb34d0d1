"""These reports are in their game's folder."""

from projections.games.factions.reports import assets as assets
from projections.games.factions.reports import coffers as coffers
from projections.games.factions.reports import life_of_asset as life_of_asset
from projections.games.factions.reports import turns as turns
