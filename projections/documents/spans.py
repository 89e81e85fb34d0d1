"""The pieces of a text that are more than words. Each has a `text`, which is how a pipe would show it.

The last field of each is its tag. It keeps two kinds from being equal, and names the kind where a text is stored.
"""

import re
from typing import Literal, NamedTuple

from ledger.world.links import LINK, key_of
from projections.documents.quoting import quote


class Said(NamedTuple):
    """A user's own words, such as a note or a purpose."""

    text: str
    tag: Literal["said"] = "said"


class Card(NamedTuple):
    text: str
    tag: Literal["card"] = "card"


class Name(NamedTuple):
    text: str
    # Its id, such as "pc:2".
    ref: str
    tag: Literal["name"] = "name"


class Link(NamedTuple):
    """Where a `[[link]]` leads."""

    key: str
    # The name that it has now.
    name: str
    ref: str


class Prose(NamedTuple):
    """A note: its Markdown and its title. As a paragraph by itself, it is drawn in full in every medium."""

    source: str
    title: str = ""
    # A link that is not among these stays words.
    links: tuple[Link, ...] = ()
    tag: Literal["prose"] = "prose"

    @property
    def text(self) -> str:
        body, title = self._plain(self.source), self.heading
        return f"{title}{chr(10) if chr(10) in body else ': '}{body}" if title and body else title or body

    @property
    def heading(self) -> str:
        """Its title in plain words, unless its first line says the same."""
        first = self.source.partition("\n")[0]
        return "" if first.startswith("#") and first.strip("# ") == self.title else self._plain(self.title)

    def name_for(self, found: re.Match[str]) -> Name | None:
        """For a match of LINK."""
        key = key_of(found["target"])
        link = next((each for each in self.links if each.key == key), None)
        return link and Name((found["alias"] or "").strip() or link.name, link.ref)

    def _plain(self, words: str) -> str:
        if not self.links:
            return words
        return LINK.sub(lambda found: name.text if (name := self.name_for(found)) else found[0], words)


def label_of(found: re.Match[str]) -> str:
    """What a match of LINK shows, if it leads nowhere. After a picture's bar comes its size."""
    alias = "" if found["embed"] else found["alias"] or ""
    return alias.strip() or found["target"].strip() or found["heading"] or found[0]


class Money(NamedTuple):
    text: str
    # In the smallest coin.
    amount: int
    tag: Literal["money"] = "money"


class EntryNumber(NamedTuple):
    text: str
    number: int
    tag: Literal["entry"] = "entry"


class RuleId(NamedTuple):
    text: str
    tag: Literal["rule"] = "rule"


class Code(NamedTuple):
    """Something to be written exactly so, such as a key of a file."""

    source: str
    tag: Literal["code"] = "code"

    @property
    def text(self) -> str:
        return f"`{self.source}`"


class File(NamedTuple):
    """A file's path. A front door that chose the folder itself shows only the name."""

    text: str
    tag: Literal["file"] = "file"


class CommandName(NamedTuple):
    """A command that is spoken of, and not offered."""

    command: str
    tag: Literal["command"] = "command"

    @property
    def text(self) -> str:
        return f"`{self.command}`"


class Blank(NamedTuple):
    """A value that is left for the reader to give, such as CARD or won|lost."""

    text: str


Given = str | Blank


def _typed(value: Given) -> str:
    return value.text if isinstance(value, Blank) else quote(value)


class Flag(NamedTuple):
    """An option, with any value that is advised for it."""

    flag: str
    value: Given | None = None
    # Its value has quotation marks, even where a shell needs none.
    is_quoted: bool = False
    tag: Literal["option"] = "option"

    @property
    def text(self) -> str:
        if self.value is None:
            return self.flag
        typed = _typed(self.value)
        is_bare = typed == self.value or isinstance(self.value, Blank)
        return f'{self.flag} "{typed}"' if self.is_quoted and is_bare else f"{self.flag} {typed}"


class Suggestion(NamedTuple):
    """A command that is offered, with its arguments in their order, and its options."""

    command: str
    arguments: tuple[Given, ...] = ()
    options: tuple[Flag, ...] = ()
    # The sentence is whole without it, so a front door that cannot offer it leaves it out.
    is_aside: bool = False
    # Where it is for another campaign than the usual one.
    campaign: Given | None = None
    # With this label it is only ever a button. Where there are none, it is left out.
    button: str = ""

    def given(self, flag: str, value: "Given | int | bool | None" = True) -> "Suggestion":
        """The same, with one more option. With None, False or no words, it is left out."""
        if value is None or value is False or value == "":
            return self
        option = Flag(flag, None if value is True else str(value) if isinstance(value, int) else value)
        return self._replace(options=(*self.options, option))

    @property
    def aside(self) -> "Suggestion":
        return self._replace(is_aside=True)

    def as_button(self, label: str) -> "Suggestion":
        return self._replace(is_aside=True, button=label)

    @property
    def _in_order(self) -> list[Given]:
        options = [each for option in self.options for each in option[:2] if each is not None]
        # After "--", a name that starts with a dash is not taken for an option.
        if any(isinstance(each, str) and each.startswith("-") for each in self.arguments):
            return [*self.command.split(), *options, "--", *self.arguments]
        return [*self.command.split(), *self.arguments, *options]

    @property
    def words(self) -> tuple[str, ...]:
        """As a program would give it."""
        return tuple(each.text if isinstance(each, Blank) else each for each in self._in_order)

    @property
    def line(self) -> str:
        """As it is typed in a shell."""
        chosen = [] if self.campaign is None else ["-c", self.campaign]
        return " ".join(["campaign", *map(_typed, [*chosen, *self._in_order])])

    @property
    def text(self) -> str:
        if self.button:
            return ""
        return f" (`{self.line}`)" if self.is_aside else f"`{self.line}`"


Span = (
    Said | Prose | Card | Name | Money | EntryNumber | RuleId | File | Code | CommandName | Flag | Suggestion
)
