"""What can go wrong, sorted by whose move it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Protocol

# What Python raises when stored JSON has the wrong shape.
MALFORMED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


class Remedy:
    """A way round an error: a key and plain values, as a step is. The service knows which commands it means."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values
        # Whose moves they are, by name, where that could be in doubt: {"party": "The Rats"}.
        self.whose: dict[str, str] = {}

    def meant_for(self, **whose: str) -> "Remedy":
        """The same remedy, with each of its moves made for this party or faction."""
        narrowed = Remedy(self.key, **self.values)
        narrowed.whose = self.whose | whose
        return narrowed


# By key, the words that a layer above has for them: a template, or a function of the values that gives one.
Remedies = Mapping[str, str | Callable[..., "str | Worded"]]


class Worded(Protocol):
    """Words that keep what their pieces are, such as an option. Only the layers above make any."""

    @property
    def plain(self) -> str: ...

    def __add__(self, after: Any) -> "Worded": ...

    def __radd__(self, before: str) -> "Worded": ...


# What to do about an error: a sentence, a remedy, or several of those, a line each.
Advice = str | Worded | Remedy | Sequence[str | Worded | Remedy] | None


class LedgerError(Exception):
    """`cited` says that the message names the `entry` itself."""

    rule: str | None = None
    # What programs are told besides the message.
    facts: Mapping[str, Any] = {}

    def __init__(
        self, message: str | Worded, hint: Advice = None, *, entry: int | None = None, cited: bool = False
    ) -> None:
        self.words = message
        super().__init__(self.message)
        self.hint = hint
        self.entry = entry
        self.cited = cited

    @property
    def message(self) -> str:
        return _plain(self.words)

    @property
    def hint(self) -> str | None:
        """The advice that is in words. A front door puts each remedy into words before it shows this."""
        return "\n".join(_plain(line) for line in self.advice if not isinstance(line, Remedy)) or None

    @hint.setter
    def hint(self, advice: Advice) -> None:
        self.advice: list[str | Worded | Remedy] = []
        if isinstance(advice, Sequence) and not isinstance(advice, str):
            self.advice += advice
        elif advice:
            self.advice.append(advice)

    def locate(self, place: str | Worded) -> None:
        """Begin the message with where it went wrong, such as "loot.csv, row 3: "."""
        self.words = place + self.words


def _plain(words: str | Worded) -> str:
    return words if isinstance(words, str) else words.plain


class Refused(LedgerError):
    """Understood, but a rule forbids it. `entry` is the one that stands in the way."""

    def __init__(
        self,
        rule: str,
        message: str | Worded,
        hint: Advice = None,
        *,
        entry: int | None = None,
        cited: bool = False,
    ) -> None:
        super().__init__(message, hint, entry=entry, cited=cited)
        self.rule = rule


class Overrulable(Refused):
    """G4: a refusal that the GM's overrule would pass."""


class BadInput(LedgerError):
    """A call or a file that could not be understood."""


class Unusable(BadInput):
    """The campaign cannot be opened or written."""


class Damaged(Unusable):
    """The stored record contradicts itself."""

    def __init__(self, message: str, *, entry: int | None = None, cited: bool = False) -> None:
        super().__init__(message, Remedy("journal.verify"), entry=entry, cited=cited)


class SecretMissing(Damaged):
    """As it should be in a player's copy."""

    def __init__(self) -> None:
        super().__init__("A secret part is missing from the campaign.")


class Parted(Unusable):
    """Two copies of the campaign have gone different ways, and the GM has not chosen one."""


class TooNew(Unusable):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"This campaign holds {what}, which this release does not know.",
            "If a later release wrote it, upgrade campaign-ledger.",
        )


def did_you_mean(typed: str, choices: Iterable[str], closeness: float = 0.6) -> str | None:
    folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(typed.casefold(), folded, cutoff=closeness)
    return f"Did you mean {' or '.join(folded[match] for match in close)}?" if close else None


def choose(typed: str, choices: Iterable[str], what: str) -> str:
    """The choice that was typed, in any letter case, whole or as a unique prefix."""
    known = list(choices)
    folded = typed.strip().casefold()
    found = [choice for choice in known if choice.casefold() == folded]
    found = found or [choice for choice in known if folded and choice.casefold().startswith(folded)]
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f'"{typed}" could be {" or ".join(found)}.', "Type more of it.")
    listed = f"Choose from: {', '.join(known)}." if 0 < len(known) <= 30 else None
    raise BadInput(f'There is no {what} "{typed}".', did_you_mean(typed, known) or listed)


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise BadInput(f"{what} must be from {low:,} to {high:,}, not {value}.")
    return value
