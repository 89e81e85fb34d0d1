"""Each faction turn in progress, as it lies on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.factions.assets import owner_name
from ledger.games.factions.rules import FACTION, GM, other
from ledger.games.factions.tricks import CardPlay
from ledger.games.factions.turn import Turn, hand_of, open_turns, pile_of
from ledger.journal.encoding import Json
from ledger.world.names import name_of
from projections.cards.felt import InPlay
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.documents.text import Words, counted
from projections.engine.formatting import Formatter
from projections.games.factions.phrases import SIDES, position
from projections.games.factions.turn import ante_text, title_of


def _played(view: View, play: CardPlay, side: str, *, won: bool = False) -> list[Json]:
    rider = [face(play.asset_card, f"with {name_of(view, play.asset)}", won=won)] if play.asset else []
    return [face(play.card, SIDES[side], won=won), *rider]


def _trick(view: View, turn: Turn) -> Json:
    """The lead that awaits its answer, or else the last trick."""
    tricks = turn.finished_tricks
    if turn.lead:
        return row("Led", _played(view, turn.lead, other(turn.to_move)))
    cards = (
        card
        for trick in tricks[-1:]
        for side in (trick.leader, other(trick.leader))
        for card in _played(view, trick.play_of(side), side, won=side == trick.winner)
    )
    return row(f"Trick {len(tricks)}", cards)


def turns(view: View, formatter: Formatter) -> Iterator[InPlay]:
    for turn in open_turns(view):
        held = (face(slot, reveal=formatter.reveal) for slot in pile_of(view, turn).zone(GM))
        trumps = (
            face(each.card, position(each.reversed), reversed=each.reversed) for each in turn.trump_cards
        )
        layout = [
            row("The GM's hand, played by the ledger" if turn.auto else "The GM's hand", held),
            row("Trumps", trumps),
            _trick(view, turn),
            row("The faction's hand", map(face, hand_of(view, turn, FACTION))),
        ]
        winners = [trick.winner for trick in turn.finished_tricks]
        score = (
            f"{counted(winners.count(side), 'trick')} to {owner_name(view, turn.owner(side))}"
            for side in (FACTION, GM)
        )
        remarks: list[Words] = [
            say("{}. The ante is {}.", ", and ".join(score), ante_text(view, turn)),
            f"Next, {SIDES[turn.to_move]} {'answers' if turn.lead else 'leads'}.",
        ]
        yield InPlay(turn.entry, title_of(view, turn), layout, remarks)


IN_PLAY = {"faction": turns}
