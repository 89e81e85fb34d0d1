"""These reports are in their game's folder."""

from projections.games.exploration.reports import jobs as jobs
