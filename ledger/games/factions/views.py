"""What the players can see of a turn."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.tricks import CardPlay
from ledger.games.factions.turn import Trump, Turn, hand_of, pile_of
from ledger.world.names import name_of


class PlayView(NamedTuple):
    card: str
    asset: str | None
    value: int


class TurnView(NamedTuple):
    faction: str
    turn: int
    status: str
    over: bool
    ante: int
    returned: int
    hand: list[str]
    # The size of the GM's hand.
    face_down: int
    trumps: list[Trump]
    score: dict[str, int]
    to_move: str | None
    led: PlayView | None
    auto: bool


def play_view(view: View, play: CardPlay) -> PlayView:
    return PlayView(play.card, play.asset and name_of(view, play.asset), play.value)


def turn_view(view: View, turn: Turn) -> TurnView:
    return TurnView(
        faction=name_of(view, turn.faction),
        turn=turn.number,
        status=turn.status,
        over=not turn.is_open,
        ante=turn.ante,
        returned=turn.returned,
        hand=hand_of(view, turn, FACTION),
        face_down=len(pile_of(view, turn).zone(GM)) if turn.is_open else 0,
        trumps=turn.trump_cards,
        score=turn.score,
        to_move=turn.to_move if turn.is_open else None,
        led=play_view(view, turn.lead) if turn.lead and turn.is_open else None,
        auto=turn.auto,
    )
