"""Remedies for an attempt, whether it is a persuasion or a contest."""

from collections.abc import Callable

from commands.service.games.prodigy import NOUNS
from commands.service.suggestions import Remedies


def _of_part(template: str) -> Callable[..., str]:
    """The words, with NOUN standing for the command of the remedy's part."""
    return lambda part, **_: template.replace("NOUN", NOUNS[part])


REMEDIES: Remedies = {
    "cardplay.add_discard": "Add --discard with one of {cards}.",
    "cardplay.add_place": "Add one: `place add NAME --day-rate 5sp`.",
    "cardplay.finish_first": _of_part("`NOUN show` says what is next; `NOUN abandon --why REASON` drops it."),
    "cardplay.give_reason": 'For example: --why "a dragon landed".',
    "cardplay.leave_pairs": "Leave out --beat, and the ledger sets what can be paid for.",
    "cardplay.name_pairs": "Write --beat THEIRS=YOURS, once for each. Theirs are {theirs}.",
    "cardplay.no_discard": "Leave out --discard.",
    "cardplay.play": _of_part("Choose from {hand} with `NOUN play CARD...`."),
    "cardplay.resolve": _of_part("Go on with `NOUN resolve`."),
    "cardplay.set_day_rate": "Give it one: `place set {place} --day-rate 5sp`.",
    "cardplay.show": _of_part("Go on with `NOUN show`."),
    "cardplay.start": _of_part("Begin one with `NOUN start`."),
}
