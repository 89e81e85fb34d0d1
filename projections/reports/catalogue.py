"""The reports that need no argument. Each is also a SQL table, and a table in the chronicle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from projections.reports import people, story
from projections.reports.document import Column, Document
from projections.reports.games import demon_city, exploration, factions, prodigy
from projections.reports.scope import Scope


class Listing(NamedTuple):
    columns: Sequence[Column]
    build: Callable[[Scope], Document]


LISTINGS = {
    "consequences": Listing(people.CONSEQUENCES, lambda scope: people.consequences(scope, past=True)),
    "standing": Listing(people.STANDING, people.standing),
    "contests": Listing(story.CONTEST_COLUMNS, story.contests),
    "journeys": Listing(prodigy.JOURNEYS, prodigy.journeys),
    "cases": Listing(demon_city.CASES, demon_city.cases),
    "fates": Listing(demon_city.FATES, demon_city.fates),
    "turns": Listing(factions.TURNS, factions.turns),
    "coffers": Listing(factions.COFFERS, factions.coffers),
    "assets": Listing(factions.ASSETS, factions.assets),
    "jobs": Listing(exploration.JOBS, exploration.jobs),
}
