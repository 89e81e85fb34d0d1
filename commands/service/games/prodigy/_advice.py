"""`persuade advise` and `contest advise`."""

from commands.service.games.prodigy import NOUNS
from commands.service.suggestions import suggest
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import BestPlay, advise
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.knowledge import after_play, before_play
from ledger.games.prodigy.cardplay.odds import odds
from ledger.games.prodigy.cardplay.results import by_value
from ledger.games.prodigy.persuasion.advice import advise_on
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties
from ledger.world.settings import setting
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.games.prodigy.advice import advice_report, odds_report


def advice_on(view: View, attempt: Attempt) -> Answer:
    """The odds of each choice of cards, or once they are played the commands of the best play."""
    if not attempt.played:
        found = odds(before_play(view, attempt))
        return odds_report(view, found, _typed(view, attempt, "play", played=found.choices[0].cards))
    position = after_play(view, attempt)
    if attempt.part == "persuasion":
        return _with_commands(view, attempt, advise_on(position, setting(view, "persuasion.spades")))
    return _with_commands(view, attempt, advise(position, by_value))


def _typed(view: View, attempt: Attempt, verb: str, **arguments: object) -> Suggestion:
    party = name_of(view, attempt.key) if has_several_parties(view) else None
    given = {name: value for name, value in arguments.items() if value}
    return suggest(f"{NOUNS[attempt.part]} {verb}", given, party=party)


def _with_commands(view: View, attempt: Attempt, best: BestPlay) -> Answer:
    discards, commands = iter(best.discards), []
    for use in best.uses:
        card = use.argument.card
        if use.changed:
            commands.append(_typed(view, attempt, "change", card=card, discard=next(discards)))
        if use.by:
            discard = next(discards) if use.unlocks else None
            commands.append(_typed(view, attempt, "raise", card=card, by=use.by, discard=discard))
    pairs = [f"{theirs}={yours}" for theirs, yours in best.pairs] if best.undefeated else []
    commands.append(_typed(view, attempt, "resolve", beat=pairs, lose=list(best.lose)))
    return advice_report(view, best, commands)
