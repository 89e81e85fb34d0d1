"""What a move leaves its maker to say. An example only shows that the move is legal, so none is taken for an answer."""

from typing import NamedTuple

from commands.service.catalogue import command_named
from commands.service.filling import as_texts, label_of
from commands.service.moves import Ask, Offer
from commands.service.parameters import Parameter


class Question(NamedTuple):
    parameter: Parameter
    ask: Ask
    example: list[str]
    # With none, the answer is written.
    legal: list[str]

    @property
    def label(self) -> str:
        return self.ask.label or label_of(self.parameter)

    @property
    def how_many(self) -> int | None:
        """None if any number will do."""
        return None if self.ask.several else len(self.example)


def questions_of(offer: Offer) -> tuple[list[tuple[str, str]], list[Question]]:
    """The values that the move fixes, each under its field's name, and what it asks."""
    fixed = [("--party", offer.party)] if offer.party else []
    questions = []
    for parameter in command_named(offer.command).parameters:
        name = parameter.name
        example, legal = as_texts(offer.arguments.get(name)), as_texts(offer.choices.get(name))
        if (ask := _ask(offer, parameter, example, legal)) is None:
            fixed += [(name, value) for value in example]
        else:
            questions.append(Question(parameter, ask, example, legal))
    return fixed, questions


def _ask(offer: Offer, parameter: Parameter, example: list[str], legal: list[str]) -> Ask | None:
    """None if the move leaves nothing to say of it."""
    name = parameter.name
    if name in offer.asks:
        return offer.asks[name]
    if name in offer.labels:
        # A rule file's move. One that takes several people is most often for the whole party.
        several = parameter.typed_as == list[str]
        is_plain = len(legal) == 1 or (several and len(example) > 1)
        return Ask(offer.labels[name].capitalize(), several=several, usual=is_plain)
    return Ask(optional=not example) if len(legal) > len(example) else None
