"""The moves on offer, as things to tap."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.moves import Offer
from commands.service.parameters import REQUIRED, Parameter
from commands.web.forms import Field, as_texts, label_of
from commands.web.html import address
from projections.documents.text import Words, names_in

# Parameters whose example only stands in for what someone would write.
WRITTEN = ("TEXT", "REASON", "AMOUNT", "GOODS")
MOST_IN_SIGHT = 5


class Choice(NamedTuple):
    field: Field
    # None if any number will do.
    how_many: int | None


class MoveForm(NamedTuple):
    command: str
    label: Words
    fixed: list[tuple[str, str]]
    choices: list[Choice]
    written: list[Field]
    # Of the command's whole form, filled in with this move.
    address: str

    @property
    def is_one_tap(self) -> bool:
        return not self.choices and not self.written

    @property
    def plays_when_chosen(self) -> bool:
        """Choosing is all there is to it, so there is nothing to confirm."""
        return len(self.choices) == 1 and bool(self.choices[0].how_many) and not self.written


class GameMoves(NamedTuple):
    game: str
    in_sight: list[MoveForm]
    folded: list[MoveForm]


def by_game(offers: Iterable[Offer]) -> list[GameMoves]:
    found = []
    for game, group in groupby(offers, lambda offer: offer.game):
        listed = list(group)
        main = [each for each in listed if not each.aside][:MOST_IN_SIGHT]
        rest = [each for each in listed if each not in main]
        found.append(GameMoves(game, list(map(_form, main)), list(map(_form, rest))))
    return sorted(found, key=_effort)


def _effort(game: GameMoves) -> tuple[bool, bool, bool]:
    """A game that is waiting for a tap comes before one that only has something that could be filled in."""
    if not game.in_sight:
        return True, True, True
    first = game.in_sight[0]
    return False, bool(first.written), len(first.choices) > 1


def _form(offer: Offer) -> MoveForm:
    fixed = [("--party", offer.party)] if offer.party else []
    choices, written = [], []
    for parameter in command_named(offer.command).parameters:
        name, example = parameter.name, as_texts(offer.arguments.get(parameter.name))
        legal = as_texts(offer.choices.get(name))
        label = offer.labels[name].capitalize() if name in offer.labels else label_of(parameter)
        field = Field(name, label, "text", values=example, required=bool(example))
        if name in offer.labels and parameter.typed_as == list[str] and len(legal) > 1:
            choices.append(Choice(field._replace(choices=legal, many=True), None))
        elif len(legal) > len(example):
            choices.append(Choice(field._replace(choices=legal, many=len(example) > 1), len(example)))
        elif not legal and (
            name in offer.labels or (example and _is_written(parameter, example, offer.label))
        ):
            written.append(field._replace(required=parameter.default is REQUIRED))
        else:
            fixed += [(name, value) for value in example]
    whole = address(offer.command, {**offer.arguments, "--party": offer.party})
    return MoveForm(offer.command, offer.label, fixed, choices, written, whole)


def _is_written(parameter: Parameter, example: list[str], label: Words) -> bool:
    """Text and money are. So is a name that the label does not give, where a new one may be made up."""
    declared = parameter.declared
    if declared.metavar in WRITTEN:
        return True
    is_free = declared.type is None or declared.type.read is None
    is_name = declared.metavar == "NAME" or declared.type is not None
    return (
        is_free and is_name and len(example) == 1 and all(name.text != example[0] for name in names_in(label))
    )
