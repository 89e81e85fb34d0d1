"""The regions where games are played: how the cards lie, the latest entry, and what each viewer can do next."""

from commands.service.context import Context
from commands.service.moves import offers
from commands.web.happenings import LogLine, happening, log_line
from commands.web.move_forms import by_game
from commands.web.openings import game_openings
from commands.web.regions import Regions, regions_of
from ledger.engine.supply import TABLE
from ledger.world.settings import setting
from projections.cards.felt import games_in_play


def shared_felt(context: Context, line: LogLine | None = None) -> Regions:
    """The same for everyone who reads the same secrets."""
    games = games_in_play(context.view, gm=context.gm)

    def latest() -> tuple[object, ...]:
        entry = context.view.entry(context.view.head.number)
        found = happening(context, entry, log_line(context, entry))
        # A game that lays out its own cards needs no second picture of them.
        is_laid_out = any(game.layout for game in games)
        return found, [] if is_laid_out else found.layouts, bool(games)

    return regions_of(felt=lambda: (games,), latest=latest)


def seats_felt(context: Context) -> Regions:
    return regions_of(moves=lambda: (by_game(offers(context)),))


def gms_felt(context: Context) -> Regions:
    return regions_of(
        moves=lambda: (by_game(offers(context)),),
        begin=lambda: (game_openings(), setting(context.view, "chance") == TABLE),
    )
