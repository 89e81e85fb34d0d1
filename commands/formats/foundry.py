"""Roll tables and decks as Foundry VTT's "Export Data" writes them."""

import re
from html.parser import HTMLParser
from typing import TypeVar

from commands.formats.documents import Exported, Text, Whole, checked, read_document
from commands.formats.grid import tidy
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.tables.rows import Row, key_for
from ledger.tables.table import SECRET
from projections.documents.templates import say

_LINK_OR_ROLL = re.compile(r"(?:@\w+\[([^][]*)]|\[\[(?:/\w+ )?((?:[^][]|\[[^][]*])*)]])(?:\{([^{}]*)})?")
_BREAKS = ("p", "br", "div", "section", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4")
_NOT_FOR_PLAYERS = ("gm", "owner", "none")
E = TypeVar("E", bound=Exported)


class _Result(Exported):
    # Since version 13, `name` and `description` take the place of `text`.
    name: Text = ""
    description: Text = ""
    text: Text = ""
    weight: Whole = 1
    range: tuple[Whole | None, Whole | None] | None = None
    range_l: Whole | None = None
    range_h: Whole | None = None


class _RollTable(Exported):
    name: Text = ""
    formula: Text = ""
    replacement: bool = True
    results: tuple[_Result, ...] = ()


class Card(Exported):
    name: Text = ""
    suit: Text = ""
    value: Text = ""
    description: Text = ""
    # A face has this, and a card has a description.
    text: Text = ""
    drawn: bool = False
    faces: tuple["Card", ...] = ()

    @property
    def words(self) -> str:
        """What players can read of its description and its first face."""
        return _public(" ", self.description, *(face.text for face in self.faces[:1]))

    @property
    def secret(self) -> str:
        return _secret(self.description, *(face.text for face in self.faces))


class Deck(Exported):
    name: Text = ""
    cards: tuple[Card, ...] = ()


class _Words(HTMLParser):
    """The words that players see, and those that are marked as the GM's."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.public = self.secret = ""
        # The tag of the secret element that is open, once for it and once for each like it within.
        self.hiding: list[str] = []
        self.feed(markup.replace("<![", "&lt;!["))
        self.close()

    def handle_data(self, data: str) -> None:
        if self.hiding:
            self.secret += data
        else:
            self.public += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes, visibility = (dict(attrs).get("class") or "").split(), dict(attrs).get("data-visibility")
        is_secret = ("secret" in classes and "revealed" not in classes) or visibility in _NOT_FOR_PLAYERS
        self.handle_data(" " if tag in _BREAKS or is_secret else "")
        if tag in self.hiding or (is_secret and not self.hiding):
            self.hiding.append(tag)

    def handle_endtag(self, tag: str) -> None:
        self.handle_data(" " if tag in _BREAKS or tag in self.hiding else "")
        if tag in self.hiding:
            self.hiding.pop()


def _plain(text: str) -> str:
    """With each link and inline roll as its label."""
    return tidy(_LINK_OR_ROLL.sub(lambda found: found[3] or found[1] or found[2] or "", text))


def _public(between: str, *markup: str) -> str:
    """Each different part once."""
    return between.join(dict.fromkeys(filter(None, (_plain(_Words(part).public) for part in markup))))


def _secret(*markup: str) -> str:
    return _plain(" ".join(_Words(part).secret for part in markup))


def _exported(source: Source, model: type[E], field: str, what: str) -> E:
    if field not in (document := read_document(source)):
        raise BadInput(
            say("{} is not a Foundry VTT {}: it has no {:code}.", source.name, what, field),
            f"In Foundry, right-click the {what} and choose Export Data.",
        )
    return checked(source, model, document)


def read_roll_table(source: Source) -> tuple[list[Row], str | None, str]:
    """Its rows, dice and name. A row's secret part is in its column SECRET."""
    table, rows, highest = _exported(source, _RollTable, "results", "roll table"), [], 0
    for number, result in enumerate(table.results, 1):
        low, high = result.range or (result.range_l, result.range_h)
        # With no formula, Foundry works the ranges out afresh from the weights.
        if low is None or high is None or (not table.formula and "weight" in result.model_fields_set):
            low, high = highest + 1, highest + result.weight
        if not result.weight and low > high:
            continue
        if low > high:
            raise source.fault(f"result {number}", f"The range {low} to {high} runs backwards.")
        highest = max(highest, high)
        parts = result.name, result.description or result.text
        text, secret = _public(": ", *parts), _secret(*parts)
        row = {"key": key_for(range(low, high + 1)), "text": text}
        rows.append(row | {"text": text or "(secret)", SECRET: secret} if secret else row)
    if not table.replacement:
        source.warn("Foundry draws each result of this table only once. Here, any result can come up again.")
    return rows, table.formula or f"d{highest or 1}", table.name


def read_cards(source: Source) -> Deck:
    deck = _exported(source, Deck, "cards", "deck")
    if drawn := sum(card.drawn for card in deck.cards):
        source.warn(f"Cards that were drawn in Foundry ({drawn}) are back in the deck.")
    return deck
