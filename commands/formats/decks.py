"""A deck's cards, from Foundry VTT or from a list."""

import re
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import read_document, syntax_of, whole, words
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.source import Source, some
from ledger.cards.decks import MOST_AT_ONCE
from ledger.cards.playing import JOKER, read_playing
from ledger.cards.reading import CUSTOM, phrases
from ledger.cards.tarot import read_tarot
from ledger.errors import BadInput, within
from ledger.folding import fold

NAME_COLUMNS = ("card", "cards", "name", "card name", "title")
COUNT_COLUMNS = ("count", "copies", "quantity", "qty", "amount", "how many", "number of copies")


class Written(NamedTuple):
    cards: list[str]
    kind: str
    name: str


def read_deck(source: Source) -> Written:
    if syntax_of(source):
        document = read_document(source)
        names, title = foundry.card_names(source, document), words(document.get("name"), "name")
    else:
        names, title = _listed(source), ""
    if not names:
        raise BadInput(f"{source.name} has no cards.")
    playing = [
        JOKER if re.fullmatch(r"(red |black )?joker( [12])?", fold(name)) else read_playing(name)
        for name in names
    ]
    if all(playing):
        return Written(list(map(str, playing)), "jokers" if JOKER in playing else "standard", title)
    tarot = list(map(read_tarot, names))
    # Cards that are only numbered I, II and III are not the Magician and his neighbours.
    if all(tarot) and not any(re.fullmatch("[0ivx]+", fold(name)) for name in names):
        return Written(list(map(str, tarot)), "tarot", title)
    return Written(_typeable(source, names), CUSTOM, title)


def _typeable(source: Source, names: list[str]) -> list[str]:
    """Commas part the cards in a typed list, and letter case is ignored, so neither can tell two apart."""
    spellings: dict[str, str] = {}
    plain = (" ".join(" ".join(phrases(name)).split()) for name in names)
    cards = [spellings.setdefault(fold(name), name) for name in plain]
    if changed := [
        f'"{old}" is "{new}"' for old, new in dict(zip(names, cards, strict=True)).items() if old != new
    ]:
        source.warn(f"So that they can be typed in a list of cards, {some(changed)}.")
    return cards


def _column(line: Line, names: tuple[str, ...]) -> int | None:
    return next((at for at, cell in enumerate(line.cells) if label(cell) in names), None)


def _is_header(line: Line) -> bool:
    return _column(line, NAME_COLUMNS) is not None


def _listed(source: Source) -> list[str]:
    lines = read_grid(source, _is_header)
    at = find_header(lines, _is_header)
    if at is None:
        if any(any(line.cells[1:]) for line in lines) or label(lines[0].cell(0)) in COUNT_COLUMNS:
            raise BadInput(f'{source.name} has no column headed "card" or "name".')
        return [line.cell(0) for line in lines]
    name, count = _column(lines[at], NAME_COLUMNS), _column(lines[at], COUNT_COLUMNS)
    cards: list[str] = []
    rows = body(source, lines, at)
    for column, heading in enumerate(lines[at].cells if rows and count is None else ()):
        if column != name and all(line.cell(column).isdecimal() for line in rows):
            source.warn(f'"{heading}" is not used. If it counts the copies of each card, head it "count".')
    for line in rows:
        with source.at(line.number):
            if not line.cell(name):
                raise BadInput("The card has no name.")
            copies = whole(line.cell(count) or 1, "count")
            if count is not None and label(line.cell(name)) in ("total", "totals", "sum"):
                source.warn(f"Row {line.number} is a total, not a card, and was left out.")
                continue
            within(
                len(cards) + within(copies, 0, MOST_AT_ONCE, "The count"),
                0,
                MOST_AT_ONCE,
                "The size of a deck",
            )
            cards += [line.cell(name)] * copies
    return cards
