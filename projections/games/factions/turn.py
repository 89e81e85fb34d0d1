"""A turn in progress, as it lies on the table."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.factions.assets import owner_name
from ledger.games.factions.rules import GM, other
from ledger.games.factions.tricks import CardPlay
from ledger.games.factions.turn import Trick, Turn, hand_of
from ledger.games.factions.views import PlayView, TurnView, play_view, turn_view
from ledger.money.purse import money
from ledger.values import Inline
from ledger.world.names import WORLD, name_of
from projections.documents import text
from projections.documents.report import Report
from projections.games.factions.phrases import trumps_line


class TrickView(NamedTuple):
    leader: str
    winner: str
    faction: PlayView
    gm: PlayView


class TurnInProgress(NamedTuple):
    kind: str
    entry: int
    party: str
    rival: str | None
    turn: Inline[TurnView]
    tricks: list[TrickView]


def play_text(view: View, play: CardPlay) -> str:
    rider = f" with {name_of(view, play.asset)} ({text.card(play.asset_card or '')})" if play.asset else ""
    return text.card(play.card) + rider


def trick_views(view: View, turn: Turn) -> list[TrickView]:
    return [
        TrickView(trick.leader, trick.winner, play_view(view, trick.faction), play_view(view, trick.gm))
        for trick in turn.finished_tricks
    ]


def _trick_text(view: View, turn: Turn, trick: Trick) -> str:
    lead, answer = (play_text(view, trick.play_of(side)) for side in (trick.leader, other(trick.leader)))
    return f"{lead}, then {answer}: to {owner_name(view, turn.owner(trick.winner))}"


def ante_text(view: View, turn: Turn) -> str:
    returned = f", with {money(view, turn.returned)} returned" if turn.returned else ""
    return money(view, turn.ante) + returned


def title_of(view: View, turn: Turn) -> str:
    against = "" if turn.rival == WORLD else f", against {name_of(view, turn.rival)}"
    return f"Turn {turn.number} of {name_of(view, turn.faction)}{against}"


def turn_report(view: View, turn: Turn, coming: Report, *, gm: bool) -> Report:
    """`coming` says what can be done next."""
    seen = turn_view(view, turn)
    rival = None if turn.rival == WORLD else name_of(view, turn.rival)
    rows = [("Ante", ante_text(view, turn))]
    if seen.trumps:
        rows.append(("Trumps", trumps_line(seen.trumps)))
    for number, trick in enumerate(turn.finished_tricks, 1):
        rows.append((f"Trick {number}", _trick_text(view, turn, trick)))
    held = text.cards(hand_of(view, turn, GM)) if gm else text.counted(seen.face_down, "card")
    rows.append(("Hand", text.cards(seen.hand)))
    rows.append(("GM", f"{held} face down, played by the ledger" if turn.auto else f"{held} face down"))
    title = f"{title_of(view, turn)} (entry {turn.entry})"
    return Report(
        TurnInProgress(
            "faction", turn.entry, name_of(view, turn.party), rival, seen, trick_views(view, turn)
        ),
        text.section(title, [*text.columns(rows), *coming.lines]),
    ).add(Report(coming.data))
