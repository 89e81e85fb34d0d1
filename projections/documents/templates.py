"""The one language of the ledger's own sentences. A template is read once, before any value is filled in.

    {} or {payer}            a value: the next one, or the one of that name
    {entry:entry}            a value in one of the FORMS, or in a form that the caller adds, such as `name`
    {days:#day}              "1 day" or "3 days"; {n:#person/people} gives the plural
    {n:,} and {n:+}          a number, as Python formats it
    [ for {purpose}]         left out if any value in it is empty
    --sheet                  an option
    `--corrects {entry}`     an option with its value
    `debt pay {id} AMOUNT`   a suggestion. Its command is its first words in small letters. Capitals are blanks,
                             and quotation marks keep an argument whole and apart from the command.
     (`debt pay {id}`)       a suggestion that the sentence can do without
    `@debt pay`              a command that is only spoken of
    `=leap = 4`              something to be written exactly so
    {{ }} [[ ]]              the brackets themselves

A value is never read. So whatever it holds, it cannot become an option, a suggestion or one more argument.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import count, takewhile
from typing import Any, NamedTuple

from projections.documents.spans import Blank, Code, CommandName, File, Flag, Given, Span, Suggestion
from projections.documents.text import Text, Words, card, cards, counted, entry_number, rule_id, said

Forms = Mapping[str, Callable[[Any], Words]]
Values = Mapping[Any, Any]

FORMS: Forms = {
    "card": card,
    "cards": cards,
    "code": lambda source: Text(Code(source)),
    "command": lambda command: Text(CommandName(command)),
    "entry": entry_number,
    "file": lambda path: Text(File(str(path))),
    "option": lambda name: Text(Flag("--" + name.removeprefix("--"))),
    "rule": rule_id,
    "said": said,
}

_TOKEN = re.compile(
    r"(?P<doubled>\{\{|}}|\[\[|]])|(?P<bracket>[][])|\{(?P<key>\w*)(?::(?P<form>[^}]+))?}"
    r"| \(`(?P<aside>[a-z][^`]*)`\)|`(?P<typed>[^`]+)`|(?<![\w-])(?P<flag>--[a-z]+(?:-[a-z]+)*)"
)


class _Field(NamedTuple):
    key: str | int
    form: str | None


class _Word(NamedTuple):
    """A word between backticks."""

    pieces: tuple[str | _Field, ...]
    is_quoted: bool

    @property
    def bare(self) -> str:
        """Itself, if the template spells it out with no quotation marks."""
        first, *rest = self.pieces or [""]
        return first if isinstance(first, str) and not rest and not self.is_quoted else ""

    def filled(self, values: Values, forms: Forms) -> Given:
        first, *rest = self.pieces or [""]
        if isinstance(first, _Field) and not rest and isinstance(values[first.key], Blank):
            return Blank(values[first.key].text)
        if isinstance(first, str) and not rest and (first.isupper() or "|" in self.bare):
            return Blank(first)
        return "".join(
            each if isinstance(each, str) else Text(*_spans(values[each.key], each.form, forms)).plain
            for each in self.pieces
        )


class _Typed(NamedTuple):
    """A suggestion, or with no command an option."""

    command: str
    arguments: list[_Word]
    options: list[tuple[str, _Word | None]]
    is_aside: bool

    def filled(self, values: Values, forms: Forms) -> Span:
        options = tuple(
            Flag(flag, word and word.filled(values, forms), bool(word and word.is_quoted))
            for flag, word in self.options
        )
        if not self.command:
            return options[0]
        arguments = tuple(word.filled(values, forms) for word in self.arguments)
        return Suggestion(self.command, arguments, options, self.is_aside)


class _Part(NamedTuple):
    # The values without which it is left out.
    needed: list[str | int]
    pieces: list[str | Span | _Field | _Typed]


def say(template: str, /, *placed: object, **named: object) -> Text:
    """Such as `say("{} owes {}.", debtor, amount)`. The template must be the ledger's own, and never hold a value."""
    return fill(template, {**dict(enumerate(placed)), **named} if placed else named)


def suggestion(template: str, /, *placed: object, **named: object) -> Suggestion:
    """The suggestion that `say` would make of these words between backticks."""
    (found,) = say(f"`{template}`", *placed, **named).spans
    assert isinstance(found, Suggestion)
    return found


def button(label: str, template: str, /, *placed: object) -> Text:
    """A suggestion that is shown only where it can be tapped."""
    return Text(suggestion(template, *placed).as_button(label))


def fill(template: str, values: Values, forms: Forms = FORMS) -> Text:
    """As `say`, for values that are at hand as a mapping."""
    spans: list[str | Span] = []
    for needed, pieces in compiled(template):
        if needed and not all(map(values.get, needed)):
            continue
        for piece in pieces:
            if type(piece) is str:
                spans.append(piece)
            elif type(piece) is _Field:
                spans += _spans(values[piece.key], piece.form, forms)
            else:
                spans.append(piece.filled(values, forms) if isinstance(piece, _Typed) else piece)  # type: ignore[arg-type]
    return Text(*spans)


def _spans(value: Any, form: str | None, forms: Forms) -> tuple[str | Span, ...]:
    if form and form in forms:
        value = forms[form](value)
    elif form:
        value = counted(value, *form[1:].split("/")) if form[0] == "#" else format(value, form)
    if type(value) is Text:
        return value.spans
    return (value,) if isinstance(value, Span) else (str(value),)


@cache
def compiled(template: str) -> list[_Part]:
    """A template's parts, with each option and suggestion found, and a place kept for each value."""
    parts, places, done, is_optional = [_Part([], [])], count(), 0, False
    for token in _TOKEN.finditer(template):
        needed, pieces = parts[-1]
        pieces += filter(None, [template[done : token.start()]])
        done = token.end()
        if token["bracket"]:
            parts.append(_Part([], []))
            is_optional = token["bracket"] == "["
            continue
        pieces.append(piece := _piece(token, places))
        if is_optional:
            needed += (field.key for field in _fields_in(piece))
    parts[-1].pieces.extend(filter(None, [template[done:]]))
    return [part for part in parts if part.pieces]


def _piece(token: re.Match[str], places: Iterator[int]) -> str | Span | _Field | _Typed:
    if token["doubled"]:
        return token["doubled"][0]
    if token["flag"]:
        return Flag(token["flag"])
    typed = token["aside"] or token["typed"]
    if typed is None:
        return _Field(token["key"] or next(places), token["form"])
    if typed[0] in "@=":
        return CommandName(typed[1:]) if typed[0] == "@" else Code(typed[1:])
    return _typed(typed, places, is_aside=bool(token["aside"]))


def _typed(typed: str, places: Iterator[int], *, is_aside: bool) -> _Typed:
    words = [
        _word(quoted or bare, places, bool(quoted)) for quoted, bare in re.findall(r'"([^"]+)"|(\S+)', typed)
    ]
    command = list(takewhile(lambda word: re.fullmatch("[a-z][a-z-]*", word.bare), words))
    found = _Typed(" ".join(word.bare for word in command), [], [], is_aside)
    for word in words[len(command) :]:
        if word.bare.startswith("--"):
            found.options.append((word.bare, None))
        elif found.options and found.options[-1][1] is None:
            found.options[-1] = (found.options[-1][0], word)
        else:
            found.arguments.append(word)
    if not found.command and (found.arguments or len(found.options) != 1):
        raise ValueError(f"`{typed}` is neither a command nor an option.")
    return found


def _word(written: str, places: Iterator[int], is_quoted: bool) -> _Word:
    *split, ending = re.split(r"\{(\w*)(?::([^}]+))?}", written)
    pieces: list[str | _Field] = []
    for before, key, form in zip(split[::3], split[1::3], split[2::3], strict=True):
        pieces += [before, _Field(key or next(places), form)]
    return _Word(tuple(filter(None, [*pieces, ending])), is_quoted)


def _fields_in(piece: object) -> list[_Field]:
    if isinstance(piece, _Typed):
        words = [*piece.arguments, *(word for _, word in piece.options if word)]
        return [each for word in words for each in word.pieces if isinstance(each, _Field)]
    return [piece] if isinstance(piece, _Field) else []
