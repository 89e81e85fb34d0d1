"""What advice may rest on: a bout as the players see it."""

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Position
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.cardplay.companions import fighters_to_spend
from ledger.games.prodigy.cardplay.moves import require_played, terms_of
from ledger.games.prodigy.cardplay.odds import Sight
from ledger.games.prodigy.cardplay.opening import in_sight, resistance_of
from ledger.world.hearts import as_playing_card
from ledger.world.settings import setting
from ledger.world.sheet import Sheet


def before_play(view: View, bout: Bout) -> Sight:
    seen, heart = in_sight(view, bout), view.load(Sheet, bout.pc).detail("heart")
    steps = view.entry(bout.entry).steps
    return Sight(
        hand=bout.hand,
        revealed=seen["revealed"],
        face_down=seen["face_down"],
        untrained=any(step.key == "cardplay.resisted" and step.values["tier"] == 0 for step in steps),
        fighters=fighters_to_spend(view, bout),
        terms=terms_of(view, bout)._replace(trump=""),
        fatal=as_playing_card(heart) if heart and setting(view, "tarot.heart_card") == "loses" else None,
    )


def after_play(view: View, bout: Bout) -> Position:
    # Once the cards are played nothing is face down.
    require_played(view, bout)
    spares = [bout.hand[place] for place in bout.spares]
    return Position(
        bout.arguments, resistance_of(view, bout), spares, fighters_to_spend(view, bout), terms_of(view, bout)
    )
