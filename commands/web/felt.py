"""The regions where games are played: how the cards lie, the latest entry, and what each viewer can do next."""

from functools import cache, partial
from typing import NamedTuple

from commands.service.context import Context
from commands.service.hands import hands, takers
from commands.service.moves import hints, offers
from commands.web.happenings import happening
from commands.web.move_forms import by_game
from commands.web.openings import openings_by_use
from commands.web.put_away import results_put_away
from commands.web.regions import Regions, regions_of
from ledger.cards.pile import DRAWN
from ledger.engine.supply import TABLE
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.registry import part_of
from ledger.world.settings import setting
from projections.cards.felt import InPlay, dated, games_in_play, results
from projections.documents.door import Door

MOST_PASSED_OVER = 40


class Lying(NamedTuple):
    game: InPlay
    # What puts it away, if it is a result: the hash of its last entry.
    result: str = ""


def _played(context: Context) -> list[Lying]:
    """The games in progress and the results. Whatever was played last comes first."""
    view = context.view
    playing = [Lying(dated(view, game)) for game in games_in_play(view, gm=context.gm)]
    over = [Lying(game, view.timeline.store.head(game.latest).hash) for game in results(view, gm=context.gm)]
    return sorted([*playing, *over], key=lambda each: (-each.game.latest, -each.game.entry))


def _latest_in_play(view: View) -> Entry:
    """A request must not sweep a roll off the felt."""
    entries = map(view.entry, range(view.head.number, 0, -1)[:MOST_PASSED_OVER])
    found = next((each for each in entries if part_of(each.header.action) != "request"), None)
    return found or view.entry(view.head.number)


def shared_felt(context: Context, door: Door | None = None) -> Regions:
    """The same for everyone who reads the same secrets. The `door` says where names lead."""
    played, put_away = cache(partial(_played, context)), results_put_away()

    def latest() -> tuple[object, ...]:
        entry = _latest_in_play(context.view)
        own = [each for each in played() if each.game.latest == entry.number]
        shown = [each for each in own if each.result not in put_away]
        # A game that lays out its own cards needs no second picture of them, nor a result a second telling.
        is_laid_out = any(each.game.layout for each in own) and not _shows_other_cards(entry, own)
        is_told = any(result and (game.entry == entry.number or game.is_its_ending) for game, result in shown)
        return happening(context, entry, with_cards=not is_laid_out), bool(shown), is_told, door

    return regions_of(
        felt=lambda: ([each for each in played() if each.result not in put_away], door), latest=latest
    )


def _shows_other_cards(entry: Entry, own: list[Lying]) -> bool:
    """Such as a reading in the middle of a combat, whose cards go straight back."""
    lying = {card.get("name") for each in own for row in each.game.layout for card in row["cards"]}
    drawn = {fields.get("card") for _, fields in entry.facts(DRAWN)} - {None}
    return bool(drawn) and drawn.isdisjoint(lying) and not any(each.result for each in own)


def seats_felt(context: Context) -> Regions:
    def moves() -> tuple[object, ...]:
        # A player's own cards are played from the hand itself.
        others = [each for each in offers(context) if each.game != "deck"]
        return by_game(others, hints(context)), [(hand, takers(context, hand)) for hand in hands(context)]

    return regions_of(moves=moves)


def gms_felt(context: Context) -> Regions:
    return regions_of(
        moves=lambda: (by_game(offers(context), hints(context)),),
        begin=lambda: (*openings_by_use(context.view), setting(context.view, "chance") == TABLE),
    )
