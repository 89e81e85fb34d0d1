"""Putting stored steps into words.

A phrase is a function of the formatter and the step's values, or a template. In a template,
`{payer:name}` formats a value with the formatter's method of that name, `{days:#day}` counts, and a part in
square brackets is left out when any value in it is empty.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.journal.secret import is_digest
from ledger.journal.steps import Step
from ledger.money.coins import Coinage
from ledger.money.purse import coinage
from ledger.registry import part_of
from ledger.world.names import name_of
from projections.documents import text
from projections.engine.views import part_views

Phrase = str | Callable[["Formatter", Json], str]

_PIECE = re.compile(r"\[([^][]*)]|([^[]+)")
_FIELD = re.compile(r"\{(\w+)(?::([^}]+))?}")


class _Piece(NamedTuple):
    # The values without which it is left out.
    needed: list[str]
    # The words before each field, its name and its form.
    fields: list[tuple[str, str, str | None]]
    ending: str


class Formatter:
    """With `reveal` it tells the GM's secrets too."""

    def __init__(
        self, name: Callable[[str], str], coins: Coinage, reveal: Callable[[str], str] | None = None
    ) -> None:
        self.name = name
        # A rebuild tells the same amounts again and again.
        self.money = lru_cache(maxsize=10_000)(coins.format)
        self.reveal = reveal
        # Cards that were face down in the steps being told, and have been turned up since.
        self.opened: Mapping[str, str] = {}

    @classmethod
    def of(cls, view: View, *, gm: bool = False) -> "Formatter":
        reveal = (lambda digest: view.secret(digest).value) if gm else None
        return cls(lambda ref: name_of(view, ref), coinage(view), reveal)

    def tell(self, step: Step) -> str:
        key, values = step.key, step.values
        phrase = phrase_for(key)
        if phrase is None:
            return f"{key} {values}"
        return self.fill(phrase, values) if isinstance(phrase, str) else phrase(self, values)

    def cite(self, step: Step) -> str:
        return self.tell(step) + (f" ({step.rule})" if step.rule else "")

    def headline(self, steps: Iterable[Step]) -> str:
        return " ".join(self.tell(step) for step in steps if step.main)

    def fill(self, template: str, values: Mapping[str, Any]) -> str:
        told = []
        for needed, fields, ending in _parsed(template):
            if not needed or all(map(values.get, needed)):
                for before, name, form in fields:
                    value = values[name]
                    if form:
                        value = (
                            text.counted(value, *form[1:].split("/"))
                            if form[0] == "#"
                            else getattr(self, form)(value)
                        )
                    told.append(f"{before}{value}")
                told.append(ending)
        return "".join(told)

    def names(self, refs: Iterable[str]) -> str:
        return text.listed(map(self.name, refs))

    def numbers(self, numbers: Iterable[int]) -> str:
        return " ".join(map(str, numbers))

    def card(self, slot: str) -> str:
        return self.cards([slot])

    def cards(self, slots: Iterable[str]) -> str:
        """Face-up cards by name, and the others by number unless the GM is reading."""
        slots = list(slots)
        down = [slot for slot in slots if is_digest(slot)]
        opened = [self.opened[slot] for slot in down if slot in self.opened]
        hidden = [slot for slot in down if slot not in self.opened]
        parts = (
            text.cards(slot for slot in slots if slot not in down),
            opened and f"{text.cards(opened)} (turned up later)",
            hidden and f"{self._hidden(hidden)} face down",
        )
        return " and ".join(part for part in parts if isinstance(part, str) and part) or "no cards"

    def _hidden(self, slots: list[str]) -> str:
        return text.cards(map(self.reveal, slots)) if self.reveal else text.counted(len(slots), "card")

    def secret(self, digest: str) -> str:
        return self.reveal(digest) if self.reveal else "(secret)"

    def terms(self, terms: Json) -> str:
        """A consequence, as a noun phrase."""
        forms = {
            "amount": "a {kind} of {amount:money}",
            "days": "a {kind} of {days:#day}",
            "people": "a {kind} of {people:#person/people}",
            "extra_fighters": "an attack[ with {extra_fighters:#more fighter}]",
        }
        kind = "a story event" if terms["kind"] == "story" else "a {kind}"
        return self.fill(
            next((form for key, form in forms.items() if key in terms), kind) + "[: {text}]", terms
        )


@lru_cache(maxsize=1000)
def _parsed(template: str) -> list[_Piece]:
    pieces = []
    for optional, always in _PIECE.findall(template):
        *parts, ending = _FIELD.split(always or optional)
        fields = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
        pieces.append(_Piece(parts[1::3] if optional else [], fields, ending))
    return pieces


@cache
def phrase_for(key: str) -> Phrase | None:
    """The words for a kind of step. They are found by name, since some are functions of a Formatter."""
    return part_views(part_of(key)).phrases.get(key)
