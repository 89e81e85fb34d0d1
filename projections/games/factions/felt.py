"""Each faction's latest turn, as it lies on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.factions.assets import Asset, owner_name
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
from projections.games.factions.phrases import SIDES, TELLERS, position
from projections.games.factions.stories import reading_of, turns_to_read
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


def _score(view: View, turn: Turn) -> Words:
    score = (
        f"{counted(turn.score[side], 'trick')} to {owner_name(view, turn.owner(side))}"
        for side in (FACTION, GM)
    )
    return say(
        "{}. The ante {} {}.", ", and ".join(score), "is" if turn.is_open else "was", ante_text(view, turn)
    )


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
        remarks: list[Words] = [
            _score(view, turn),
            f"Next, {SIDES[turn.to_move]} {'answers' if turn.lead else 'leads'}.",
        ]
        yield InPlay(turn.entry, title_of(view, turn), layout, remarks)


def _assets(view: View, formatter: Formatter, turn: Turn) -> Iterator[Words]:
    """F7: a card that one side Assumes is lost to the other."""
    assumed = [each for each in view.all(Asset) if each.assumed_in == turn.key]
    for asset in assumed:
        taker = FACTION if asset.owner == turn.faction else GM
        yield say(
            "Won by {}, and lost by {}: the Asset {} ({:card}).",
            owner_name(view, asset.owner),
            owner_name(view, turn.owner(other(taker))),
            formatter.name(asset.key),
            asset.card,
        )
    if not assumed:
        yield "No Asset was won or lost."


def _readings(view: View, formatter: Formatter) -> Iterator[InPlay]:
    """F8: the Active cards, by who tells their stories."""
    for turn in turns_to_read(view):
        reading = reading_of(view, turn)
        layout = [
            row(
                f"For {teller} to tell",
                (
                    face(each.card, "told" if each.told else None, reversed=each.reversed)
                    for each in reading.active
                    if each.teller == side
                ),
            )
            for side, teller in TELLERS.items()
        ]
        meanings = [
            say(
                "{:card} {}: {}.[ It {}.][ Linked to {}: {}.]",
                each.card,
                position(each.reversed),
                each.meaning,
                each.prompt,
                each.asset and each.asset.name,
                each.asset and each.asset.meaning,
            )
            for each in reading.active
            if not each.told
        ]
        stories = (say("{:cards}: {:said}", each.cards, each.text) for each in reading.stories)
        remarks = [_score(view, turn), *_assets(view, formatter, turn), *meanings, *stories]
        yield InPlay(turn.entry, say("{}: the reading", title_of(view, turn)), layout, remarks)


RESULTS = {"faction": _readings}
IN_PLAY = {"faction": turns}
