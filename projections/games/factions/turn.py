"""A turn in progress, as it lies on the table."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import owner_name
from ledger.games.factions.rules import GM, other
from ledger.games.factions.tricks import CardPlay
from ledger.games.factions.turn import Trick, Turn, hand_of
from ledger.games.factions.views import PlayView, TurnView, play_view, turn_view
from ledger.values import Inline
from ledger.world.names import WORLD
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, lined_up, section
from projections.documents.templates import say
from projections.documents.text import Words, card, cards, counted
from projections.engine.formatting import named, priced
from projections.games.factions.phrases import trumps_line


class TrickView(NamedTuple):
    leader: str
    winner: str
    faction: PlayView
    gm: PlayView


class TurnInProgress(NamedTuple):
    kind: str
    entry: int
    party: Words
    rival: Words | None
    turn: Inline[TurnView]
    tricks: list[TrickView]


def play_text(view: View, play: CardPlay) -> Words:
    rider = say(" with {} ({:card})", named(view, play.asset), play.asset_card or "") if play.asset else ""
    return card(play.card) + rider


def trick_views(view: View, turn: Turn) -> list[TrickView]:
    return [
        TrickView(trick.leader, trick.winner, play_view(view, trick.faction), play_view(view, trick.gm))
        for trick in turn.finished_tricks
    ]


def _trick_text(view: View, turn: Turn, trick: Trick) -> Words:
    lead, answer = (play_text(view, trick.play_of(side)) for side in (trick.leader, other(trick.leader)))
    return say("{}, then {}: to {}", lead, answer, owner_name(view, turn.owner(trick.winner)))


def ante_text(view: View, turn: Turn) -> Words:
    returned = say(", with {} returned", priced(view, turn.returned)) if turn.returned else ""
    return priced(view, turn.ante) + returned


def title_of(view: View, turn: Turn) -> Words:
    against = "" if turn.rival == WORLD else say(", against {}", named(view, turn.rival))
    return say("Turn {} of {}{}", turn.number, named(view, turn.faction), against)


def turn_report(view: View, turn: Turn, coming: Answer, *, gm: bool) -> Answer:
    """`coming` says what can be done next."""
    seen = turn_view(view, turn)
    rival = None if turn.rival == WORLD else named(view, turn.rival)
    rows: list[tuple[str, Words]] = [("Ante", ante_text(view, turn))]
    if seen.trumps:
        rows.append(("Trumps", trumps_line(seen.trumps)))
    for number, trick in enumerate(turn.finished_tricks, 1):
        rows.append((f"Trick {number}", _trick_text(view, turn, trick)))
    held = cards(hand_of(view, turn, GM)) if gm else counted(seen.face_down, "card")
    rows.append(("Hand", cards(seen.hand)))
    rows.append(
        ("GM", say("{} face down, played by the ledger", held) if turn.auto else say("{} face down", held))
    )
    title = say("{} (entry {:entry})", title_of(view, turn), turn.entry)
    return Answer(
        TurnInProgress("faction", turn.entry, named(view, turn.party), rival, seen, trick_views(view, turn)),
        section(IN_PROGRESS, title, lined_up(rows), *coming.blocks),
    ).add(coming.shown_as())
