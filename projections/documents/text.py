"""A text keeps what its pieces are, so that each medium can draw them its own way. A plain `str` is only ever words."""

from collections.abc import Callable, Iterable
from typing import NoReturn, overload

from projections.documents.spans import (
    Card,
    EntryNumber,
    File,
    Flag,
    Name,
    Prose,
    RuleId,
    Said,
    Span,
    Suggestion,
)


class Text:
    """Words and spans, in order. It never changes. Make one with `say`, `+` or `join`."""

    __slots__ = ("_spans",)

    def __init__(self, *spans: str | Span) -> None:
        self._spans = spans

    @property
    def spans(self) -> tuple[str | Span, ...]:
        return self._spans

    @property
    def plain(self) -> str:
        """As JSON and a pipe have it."""
        return "".join([span if isinstance(span, str) else span.text for span in self._spans])

    def with_words(self, change: Callable[[str], str]) -> "Text":
        """With each run of words changed, and each value of an option or a suggestion."""

        def changed(span: str | Span) -> str | Span:
            match span:
                case str():
                    return change(span)
                case Said() | File():
                    return span._replace(text=change(span.text))
                case Prose():
                    return span._replace(source=change(span.source), title=change(span.title))
                case Flag():
                    return option(span)
                case Suggestion():
                    arguments = tuple(change(it) if isinstance(it, str) else it for it in span.arguments)
                    return span._replace(arguments=arguments, options=tuple(map(option, span.options)))
            return span

        def option(flag: Flag) -> Flag:
            return flag._replace(value=change(flag.value)) if isinstance(flag.value, str) else flag

        return Text(*map(changed, self.runs))

    @property
    def runs(self) -> tuple[str | Span, ...]:
        """The spans, with neighbouring words as one."""
        runs: list[str | Span] = []
        for span in filter(None, self._spans):
            if runs and isinstance(span, str) and isinstance(last := runs[-1], str):
                runs[-1] = last + span
            else:
                runs.append(span)
        return tuple(runs)

    def __add__(self, other: "str | Text") -> "Text":
        return Text(*self._spans, *spans_of(other))

    def __radd__(self, other: str) -> "Text":
        return Text(other, *self._spans)

    def __bool__(self) -> bool:
        return any(self._spans)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self.runs == other.runs

    def __hash__(self) -> int:
        return hash(self.runs)

    def __repr__(self) -> str:
        return f"Text({', '.join(map(repr, self.runs))})"

    def __str__(self) -> NoReturn:
        raise TypeError("As a string, a Text would lose what its pieces are. Use `say`, or ask for `plain`.")


Words = str | Text


def spans_of(words: Words) -> tuple[str | Span, ...]:
    return (words,) if isinstance(words, str) else words.spans


def as_text(words: Words) -> Text:
    return Text(words) if isinstance(words, str) else words


def plain(words: Words) -> str:
    return words if isinstance(words, str) else words.plain


def join(joint: str, parts: Iterable[Words]) -> Text:
    """As `joint.join(parts)`. Empty parts are left out."""
    spans: list[str | Span] = []
    for part in parts:
        if part:
            if spans:
                spans.append(joint)
            spans += spans_of(part)
    return Text(*spans)


@overload
def listed(items: Iterable[str]) -> str: ...
@overload
def listed(items: Iterable[Words]) -> Words: ...
def listed(items: Iterable[Words]) -> Words:
    """Such as "Vane, Mira and Pip"."""
    *most, last = list(items) or ["nobody"]
    whole = join(" and ", [join(", ", most), last])
    return whole.plain if all(isinstance(each, str) for each in (*most, last)) else whole


def names_in(words: Words) -> list[Name]:
    return [span for span in spans_of(words) if isinstance(span, Name)]


def as_known_to(name_of: Callable[[str], str], words: Words) -> Text:
    """With mere words for the name of whatever this reader has no name for, and so no page."""
    return Text(
        *(
            Said(it.text) if isinstance(it, Name) and name_of(it.ref) == it.ref else it
            for it in spans_of(words)
        )
    )


def without_stop(words: Words) -> Text:
    """Without the full stop at its end, so that the sentence can go on."""
    *most, last = as_text(words).runs or [""]
    if isinstance(last, Said):
        return Text(*most, Said(last.text.removesuffix(".")))
    if isinstance(last, Prose):
        return Text(*most, last._replace(source=last.source.removesuffix(".")))
    return Text(*most, last.removesuffix(".") if isinstance(last, str) else last)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def said(words: str) -> Text:
    return Text(Said(words)) if words else Text()


def name_text(words: str, ref: str) -> Text:
    return Text(Name(words, ref))


def entry_number(number: int) -> Text:
    return Text(EntryNumber(str(number), number))


def rule_id(rule: str) -> Text:
    return Text(RuleId(rule))


def card(name: str) -> Text:
    return Text(Card(name))


def cards(names: Iterable[str]) -> Text:
    """Short names are parted by spaces, and longer ones by commas."""
    every = list(names)
    return join(", " if any(" " in name or len(name) > 3 for name in every) else " ", map(card, every))
