"""Each game's reports."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import names_of
from commands.reporting.declaring import report
from projections.reports.document import Document
from projections.reports.scope import Scope


@report("journeys")
def journeys(scope: Scope) -> Document:
    """Journeys, with the cards and hazards that were met."""
    from projections.reports.games.prodigy import journeys

    return journeys(scope)


@report("cases")
def cases(scope: Scope) -> Document:
    """Demon City's cases: throws, combats, defeats and claims."""
    from projections.reports.games.demon_city import cases

    return cases(scope)


@report("fates")
def fates(scope: Scope) -> Document:
    """Fate cards over time: who held each, and what became of it."""
    from projections.reports.games.demon_city import fates

    return fates(scope)


@report("turns")
def turns(scope: Scope) -> Document:
    """Faction turns: the ante, the tricks, the Trumps and what was Assumed."""
    from projections.reports.games.factions import turns

    return turns(scope)


@report("coffers")
def coffers(scope: Scope) -> Document:
    """Each faction's dues, antes and balance."""
    from projections.reports.games.factions import coffers

    return coffers(scope)


@report("assets")
def assets(scope: Scope) -> Document:
    """Every Asset that a side holds or has held."""
    from projections.reports.games.factions import assets

    return assets(scope)


@report("asset")
def asset(
    scope: Scope, name: Annotated[str, Argument(metavar="NAME", autocompletion=names_of("asset"))]
) -> Document:
    """The life of one Asset."""
    from projections.reports.games.factions import life_of_asset

    return life_of_asset(scope, name)


@report("jobs")
def jobs(scope: Scope) -> Document:
    """Exploration jobs: what each needed, and what it brought in."""
    from projections.reports.games.exploration import jobs

    return jobs(scope)
