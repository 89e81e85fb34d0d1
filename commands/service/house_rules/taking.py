"""The values that a move takes: reading them, and what they could be."""

from collections.abc import Sequence
from typing import Any

from commands.service.house_rules.binding import whole_number
from ledger.cards.playing import read_playing
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose
from ledger.money.purse import coinage
from ledger.rules.book import CARD, MONEY, NAMED, NUMBER, WORD, FileMove, Taken
from ledger.rules.moving import movers_of
from ledger.world.names import everyone, find, name_of
from ledger.world.parties import usual_party
from ledger.world.sheet import Sheet

# The parameters of `do` that hold a move's values, one for each. The last holds the one that is several.
SLOTS = ("first", "second", "third", "more")


def slot_of(move: FileMove, taken: Taken) -> str:
    return SLOTS[-1] if taken.several else SLOTS[move.takes.index(taken)]


def read_values(view: View, move: FileMove, words: Sequence[str]) -> tuple[Any, ...]:
    """As the entry holds them."""
    takes = move.takes
    is_short = len(words) < sum(not each.optional for each in takes)
    if is_short or (len(words) > len(takes) and not (takes and takes[-1].several)):
        raise BadInput(
            f"The move {move.name} is given too {'few' if is_short else 'many'} words.",
            Remedy("rules.usage", usage=move.usage),
        )
    return tuple(_value(view, each, words[place:]) for place, each in enumerate(takes))


def _value(view: View, taken: Taken, words: Sequence[str]) -> Any:
    """From the first of the words that are left, or from all of them."""
    if taken.several:
        return _several(view, taken, words)
    return _read(view, taken, words[0]) if words else None


def _several(view: View, taken: Taken, words: Sequence[str]) -> tuple[Any, ...]:
    values = tuple(_read(view, taken, word) for word in words)
    if taken.kind in NAMED and len(set(values)) < len(values):
        raise BadInput(f"{name_of(view, str(max(values, key=values.count)))} is named twice.")
    return values


def _read(view: View, taken: Taken, word: str) -> str | int:
    if taken.kind in NAMED:
        return find(view, word, *NAMED[taken.kind])
    if taken.kind == WORD:
        return choose(word, taken.words, taken.name)
    if taken.kind == NUMBER:
        return whole_number(word, taken.name.upper())
    if taken.kind == MONEY:
        return coinage(view).parse(word)
    return (read_playing(word) or word) if taken.kind == CARD else word


def choices_for(view: View, taken: Taken) -> list[str]:
    """None for a kind that has no list of them."""
    named = everyone(view, *NAMED.get(taken.kind, ()))
    return [*taken.words, *(each.name for each in named if not each.retired)]


def party_of(view: View, move: FileMove, values: Sequence[Any], own: Sequence[str]) -> str:
    """G7: the party of the PC whose move it is, or else of the player's `own` PCs."""
    pcs = [*movers_of(move, values), *own]
    return (view.load(Sheet, pcs[0]).party if pcs else None) or usual_party(view)
