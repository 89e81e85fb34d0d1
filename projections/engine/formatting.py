"""Putting stored steps into words.

A phrase is a function of the formatter and the step's values, or a template of `documents/templates.py`.
There the formatter adds forms of its own, such as `{payer:name}` and `{amount:money}`.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from ledger.engine.view import View
from ledger.engine.whispered import Heard
from ledger.journal.encoding import Json
from ledger.journal.secret import is_digest
from ledger.journal.steps import Step, own_day
from ledger.money.coins import Coinage
from ledger.money.purse import coinage
from ledger.registry import part_of
from ledger.world.links import linked, targets_in
from ledger.world.names import name_of
from ledger.world.wording import Wordings
from projections.documents.spans import Link, Money, Prose
from projections.documents.templates import FORMS, Forms, fill, say
from projections.documents.text import Text, Words, cards, counted, join, listed, name_text, said
from projections.engine.views import part_views

Phrase = str | Callable[["Formatter", Json], Words]
# Each marks where an entry's line in the log stops telling its steps.
CUT_SHORT = ("due.more", "rules.more")
REDACTED = "(redacted)"
NO_NOTES = Wordings(lambda digest: None, tuple)


def _for_notes(view: View, gm: bool) -> tuple[Wordings, Callable[[str], Link | None]]:
    def lead(key: str) -> Link | None:
        return Link(key, name_of(view, ref), ref) if (ref := linked(view, key)) else None

    return Wordings.of(view, gm=gm), cache(lead)


def as_one_list(steps: Iterable[Step]) -> list[Step]:
    """Without the marks of a line cut short, or the heading of a day that has just been named."""
    found: list[Step] = []
    for step in steps:
        is_named = step.key == "rules.day" and found and own_day(found[-1]) == step.values["day"]
        if not (is_named or step.key in CUT_SHORT):
            found.append(step)
    return found


def named(view: View, ref: str) -> Text:
    """Its name, which keeps its id."""
    return name_text(name_of(view, ref), ref)


def priced(view: View, amount: int) -> Text:
    """An amount of money, in the campaign's coins."""
    return Text(Money(coinage(view).format(amount), amount))


class Formatter:
    """With `reveal` it tells the GM's secrets too."""

    def __init__(
        self,
        name_of: Callable[[str], str],
        coins: Coinage,
        reveal: Callable[[str], str] | None = None,
        wordings: Wordings = NO_NOTES,
        lead: Callable[[str], Link | None] = lambda key: None,
        heard: Heard = dict,
    ) -> None:
        """`lead` gives what a link leads to, if nothing had that name when its note was written."""
        self.wordings, self.lead, self.heard = wordings, lead, heard
        self.name_of = name_of
        self.coins = coins
        self.reveal = reveal
        # A rebuild tells the same names and amounts again and again.
        self.name: Callable[[str], Text] = cache(lambda ref: name_text(name_of(ref), ref))
        self.money: Callable[[int], Text] = lru_cache(maxsize=10_000)(
            lambda amount: Text(Money(coins.format(amount), amount))
        )
        # Cards that were face down in the steps being told, and have been turned up since.
        self.opened: Mapping[str, str] = {}

    @classmethod
    def of(cls, view: View, *, gm: bool = False) -> "Formatter":
        reveal = (lambda digest: view.secret(digest).value) if gm else None
        return cls(lambda ref: name_of(view, ref), coinage(view), reveal, *_for_notes(view, gm), view.heard)

    def with_names(self, name_of: Callable[[str], str], coins: Coinage | None = None) -> "Formatter":
        """For the same reader, with the names and the coins of another day."""
        return Formatter(name_of, coins or self.coins, self.reveal, self.wordings, self.lead, self.heard)

    def tell(self, step: Step) -> Words:
        key, values = step.key, step.values
        phrase = phrase_for(key)
        if phrase is None:
            return f"{key} {values}"
        return fill(phrase, values, self._forms) if isinstance(phrase, str) else phrase(self, values)

    def cite(self, step: Step) -> Text:
        return say("{}[ ({:rule})]", self.tell(step), step.rule)

    def headline(self, steps: Iterable[Step]) -> Text:
        main = [step for step in steps if step.main]
        if len(main) > 1:
            main = as_one_list(main) + [step for step in main if step.key in CUT_SHORT][-1:]
        return join(" ", map(self.tell, main))

    def fill(self, template: str, values: Mapping[str, Any], **more: object) -> Text:
        return fill(template, {**values, **more} if more else values, self._forms)

    @cached_property
    def _forms(self) -> Forms:
        own = ("name", "names", "money", "numbers", "card", "cards", "secret", "terms")
        return {**FORMS, **{form: getattr(self, form) for form in own}}

    def names(self, refs: Iterable[str]) -> Words:
        return listed(map(self.name, refs))

    def numbers(self, numbers: Iterable[int]) -> str:
        return " ".join(map(str, numbers))

    def card(self, slot: str) -> Words:
        return self.cards([slot])

    def cards(self, slots: Iterable[str]) -> Words:
        """Face-up cards by name, and the others by number unless the GM is reading."""
        slots = list(slots)
        down = [slot for slot in slots if is_digest(slot)]
        if not down:
            return cards(slots) or "no cards"
        opened = cards(self.opened[slot] for slot in down if slot in self.opened)
        hidden = [slot for slot in down if slot not in self.opened]
        parts = (
            cards(slot for slot in slots if slot not in down),
            opened and opened + " (turned up later)",
            self._hidden(hidden) + " face down" if hidden else "",
        )
        return join(" and ", parts)

    def _hidden(self, slots: list[str]) -> Words:
        return cards(map(self.reveal, slots)) if self.reveal else counted(len(slots), "card")

    def secret(self, digest: str) -> Words:
        return said(self.reveal(digest)) if self.reveal else "(secret)"

    def prose(self, values: Json, field: str = "text") -> Prose | None:
        """The note that a step tells of, unless it is redacted. An old step has its words in that field."""
        if (wording := self.wordings.read(values, field)) is None:
            return None
        known = wording.links or dict.fromkeys(targets_in(wording.text))
        return Prose(wording.text, wording.title, tuple(filter(None, map(self._link, known, known.values()))))

    def _link(self, key: str, ref: str | None) -> Link | None:
        # What has been undone since has only its id for a name.
        return Link(key, name, ref) if ref and (name := self.name_of(ref)) != ref else self.lead(key)

    def note(self, values: Json, field: str = "text") -> Words:
        """As `prose`, for a sentence."""
        if (prose := self.prose(values, field)) is None:
            return REDACTED
        return Text(f"{REDACTED} ", prose) if self.wordings.is_redacted(values, field) else Text(prose)

    def terms(self, terms: Json) -> Text:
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


@cache
def phrase_for(key: str) -> Phrase | None:
    """The words for a kind of step. They are found by name, since some are functions of a Formatter."""
    return part_views(part_of(key)).phrases.get(key)
