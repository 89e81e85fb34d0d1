"""The moves on offer, as things to tap."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from commands.service.move_questions import questions_of
from commands.service.moves import FIRST, RARE, Ask, Hint, Offer
from commands.web.forms import Field
from commands.web.html import address
from ledger.registry import game_of
from projections.documents.text import Words

MOST_IN_SIGHT = 7
# Past this many of one command, as in a party of dozens, all but a few are left to its whole form.
MOST_ALIKE, FEW_ALIKE = 20, 4
# Past this many names, the rest are typed.
MOST_NAMES = 24
# What a move's button says, where the last word of its command will not do.
VERBS = {
    "do": "Play",
    "faction story": "Tell it",
    "horror trigger": "Set it",
    "tarot person": "Name them",
    "horror lookup": "Draw",
    "horror divine": "Read",
    "crawl bells": "Ring",
    "crawl step": "Travel",
    "explore resolve": "Record",
}


class Choice(NamedTuple):
    field: Field
    # None if any number will do.
    how_many: int | None
    notes: Mapping[str, Words]


class MoveForm(NamedTuple):
    command: str
    label: Words
    about: Words
    fixed: list[tuple[str, str]]
    choices: list[Choice]
    written: list[Field]
    # Of the command's whole form, filled in with what this move fixes.
    address: str
    is_first: bool

    @property
    def is_one_tap(self) -> bool:
        return not (self.choices or self.written or self.about)

    @property
    def plays_when_chosen(self) -> bool:
        """Choosing is all there is to it, and there is no meaning or price to read first."""
        if len(self.choices) != 1 or self.written or self.about:
            return False
        field, how_many, notes = self.choices[0]
        return bool(how_many) and not (notes or field.typed)

    @property
    def verb(self) -> str:
        return VERBS.get(self.command, self.command.split()[-1].capitalize())


class GameMoves(NamedTuple):
    game: str
    # Whether its moves belong with something on the felt. Those of a rule file stand alone.
    is_a_game: bool
    # Each with the address of its read, if it has one.
    hints: list[tuple[Hint, str | None]]
    in_sight: list[MoveForm]
    folded: list[MoveForm]
    # The commands that have more moves than these.
    cut_short: list[str]

    @property
    def likeliest(self) -> MoveForm | None:
        """None where two taps are as likely as each other, as in settling a tie."""
        first = [each for each in self.in_sight if each.is_first]
        return (
            first[0]
            if first and not (first[0].is_one_tap and sum(each.is_one_tap for each in first) > 1)
            else None
        )


def by_game(offers: Iterable[Offer], hints: Mapping[str, Sequence[Hint]]) -> list[GameMoves]:
    found = []
    for game, group in groupby(offers, lambda offer: offer.game):
        is_a_game, ranked = game_of(game) is not None, sorted(group, key=lambda offer: offer.rank)
        totals, counts, listed = Counter(each.command for each in ranked), Counter[str](), []
        # All of a rule file's moves are one command.
        cut_short = [command for command, count in totals.items() if count > MOST_ALIKE and command != "do"]
        for offer in ranked:
            counts[offer.command] += 1
            if offer.command not in cut_short or counts[offer.command] <= FEW_ALIKE:
                listed.append(offer)
        # A party of five has five Clashes with each foe, and they must not bury what follows them.
        first = sum(each.rank == FIRST for each in listed)
        count = min(sum(each.rank != RARE for each in listed), first + MOST_IN_SIGHT)
        forms = list(map(_form, listed))
        helps = [(each, _address_of(each)) for each in hints.get(game, ())]
        found.append(GameMoves(game, is_a_game, helps, forms[:count], forms[count:], cut_short))
    return found


def _address_of(hint: Hint) -> str | None:
    return hint.read and address(hint.read.command, {**hint.read.example, "--party": hint.read.party})


def _form(offer: Offer) -> MoveForm:
    fixed, questions = questions_of(offer)
    choices, written = [], []
    for question in questions:
        parameter, ask, example, legal = question
        kind = "number" if parameter.typed_as is int else "text"
        field = Field(
            parameter.name,
            question.label,
            kind,
            values=example if ask.usual else (),
            required=not ask.optional,
        )
        if legal:
            choices.append(_choice(field, ask, legal, question.how_many))
        else:
            written.append(field)
    known: dict[str, list[str]] = {}
    for name, value in fixed:
        known.setdefault(name, []).append(value)
    whole = address(offer.command, known)
    return MoveForm(
        offer.command, offer.label, offer.about, fixed, choices, written, whole, offer.rank == FIRST
    )


def _choice(field: Field, ask: Ask, legal: list[str], how_many: int | None) -> Choice:
    ordered = list(dict.fromkeys([*(each for each in ask.likely if each in legal), *legal]))
    if ask.notes:
        # Any that has no meaning or price to show is left to the whole form.
        legal = [each for each in legal if each in ask.notes]
    # A hand can hold both Jokers, and play both.
    field = field._replace(
        choices=ordered if ask.likely else legal, many=how_many is None or how_many > 1, typed=False
    )
    if len(legal) > MOST_NAMES and not (field.of_cards or ask.notes or field.kind == "number"):
        kept = list(dict.fromkeys([*field.values, *ordered[:MOST_NAMES]]))
        field = field._replace(choices=kept, typed=True)
    return Choice(field, how_many, ask.notes)
