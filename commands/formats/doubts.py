"""What an import cannot tell from its file, as a question with answers (G20)."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.errors import BadInput
from projections.documents.answer import Answer
from projections.documents.spans import Flag
from projections.documents.templates import say
from projections.documents.text import Text, Words, join


class Choice(NamedTuple):
    """`result` says what would come of it. `flags` are any that give it more plainly than --answer does."""

    name: str
    result: Words
    flags: Sequence[Flag] = ()


class Doubt(NamedTuple):
    key: str
    cause: Words
    rows: Sequence[int]
    choices: Sequence[Choice]
    # The name of a choice, or None while it is open.
    answer: str | None = None
    # Nobody gave that answer, so it may change with another.
    is_by_default: bool = False

    def typed(self, choice: Choice) -> str:
        """What --answer takes for it."""
        return f"{self.key}={choice.name}"

    def flags(self, choice: Choice) -> Sequence[Flag]:
        return choice.flags or [Flag("--answer", self.typed(choice))]


class Role(NamedTuple):
    """What a column is taken for, with some of its cells."""

    header: str
    role: str
    samples: Sequence[str]
    # Whether the user gave it that role.
    is_told: bool


class Shown(Answer):
    """What an import does or would do, with the parts of its plan that a front door can offer as controls."""

    doubts: Sequence[Doubt] = ()
    columns: Sequence[Role] = ()
    roles: Sequence[str] = ()


class InDoubt(BadInput):
    """`shown` is what would come in, with the first answer to each of the open `doubts`."""

    def __init__(self, file: str, shown: Shown, warnings: Sequence[Words] = ()) -> None:
        self.shown = shown
        self.doubts = [each for each in shown.doubts if each.answer is None]
        advice = list(warnings)
        for doubt in self.doubts:
            advice.append(doubt.cause)
            advice += ("  " + _as_advice(doubt, each) for each in doubt.choices)
        advice.append(say("--as-read takes the first answer of each."))
        super().__init__(
            say("{} leaves {:#question} open, so nothing was recorded.", file, len(self.doubts)), advice
        )
        self.facts = {"doubts": list(map(_for_programs, self.doubts))}


def _as_advice(doubt: Doubt, choice: Choice) -> Text:
    return say("{}: {}", join(" ", map(Text, doubt.flags(choice))), choice.result)


def _for_programs(doubt: Doubt) -> dict[str, object]:
    answers = [
        {
            "name": choice.name,
            "result": choice.result,
            "flags": [word for each in doubt.flags(choice) for word in (each.flag, each.value) if word],
        }
        for choice in doubt.choices
    ]
    return {"key": doubt.key, "cause": doubt.cause, "rows": list(doubt.rows), "answers": answers}
