"""These reports are in their game's folder."""

from projections.games.demon_city.reports import cases as cases
from projections.games.demon_city.reports import fates as fates
