"""These reports are in their game's folder."""

from projections.games.prodigy.reports import journeys as journeys
