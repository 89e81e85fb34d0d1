"""Roll tables and decks as Foundry VTT's "Export Data" writes them."""

import re
from html.parser import HTMLParser

from commands.formats.documents import records, whole, words
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.tables.rows import Row, key_for

_LINK = re.compile(r"@\w+\[([^][]*)](?:\{([^{}]*)})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^][]*)]](?:\{([^{}]*)})?")
_BREAKS = ("p", "br", "div", "li", "tr", "td", "th", "hr", "h1", "h2", "h3", "h4")


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def handle_data(self, data: str) -> None:
        self.found.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.found.append(" " * (tag in _BREAKS))


def plain_text(markup: str) -> str:
    """Without HTML, and with each link and inline roll as its label."""
    parser = _Words()
    parser.feed(markup.replace("<![", "&lt;!["))
    parser.close()
    text = "".join(parser.found)
    for pattern in (_LINK, _INLINE_ROLL):
        text = pattern.sub(lambda match: match[2] or match[1], text)
    return " ".join(text.split())


def _items(source: Source, document: Json, field: str, what: str) -> list[Json]:
    if field not in document:
        raise BadInput(
            f"{source.name} is not a Foundry VTT {what}: it has no `{field}`.",
            f"In Foundry, right-click the {what} and choose Export Data.",
        )
    with source.at(f"the {what}"):
        return records(document[field], field)


def table_rows(source: Source, document: Json) -> list[Row]:
    rows, highest = [], 0
    for number, result in enumerate(_items(source, document, "results", "roll table"), 1):
        with source.at(f"result {number}"):
            numbers = _range_of(result, highest)
            # Since version 13, `name` and `description` take the place of `text`.
            parts = [plain_text(words(result.get(field), field)) for field in ("name", "description")]
            text = ": ".join(dict.fromkeys(filter(None, parts))) or plain_text(
                words(result.get("text"), "text")
            )
            rows.append({"key": key_for(numbers), "text": text})
            highest = max(highest, numbers[-1])
    if document.get("replacement") is False:
        source.warn("Foundry draws each result of this table only once. Here, any result can come up again.")
    return rows


def _range_of(result: Json, highest: int) -> range:
    ends = result.get("range") or [result.get("rangeL"), result.get("rangeH")]
    if ends == [None, None]:
        ends = [highest + 1, highest + whole(result.get("weight", 1), "weight")]
    if not isinstance(ends, list) or len(ends) != 2:
        raise BadInput("`range` must be two numbers.")
    low, high = (whole(end, "range") for end in ends)
    if low > high:
        raise BadInput(f"The range {low} to {high} runs backwards.")
    return range(low, high + 1)


def card_names(source: Source, document: Json) -> list[str]:
    cards, names = _items(source, document, "cards", "deck"), []
    for number, card in enumerate(cards, 1):
        with source.at(f"card {number}"):
            faces = records(card.get("faces") or [], "faces")
            known = (words(each.get("name"), "name") for each in (card, *faces))
            if not (name := next(filter(None, known), "")):
                raise BadInput("It has no name.")
            names.append(name)
    if drawn := sum(card.get("drawn") is True for card in cards):
        source.warn(f"Cards that were drawn in Foundry ({drawn}) are back in the deck.")
    if any(card.get("description") for card in cards):
        source.warn("Only the cards' names are kept, not their descriptions.")
    return names
