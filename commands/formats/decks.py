"""A deck's cards, from Foundry VTT or from a list."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.documents import syntax_of, whole
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.markdown import read_markdown
from commands.formats.source import Source, some
from ledger.cards.decks import MOST_AT_ONCE
from ledger.cards.playing import JOKER, read_printed_playing
from ledger.cards.reading import CUSTOM, phrases
from ledger.cards.tarot import read_printed_tarot, read_tarot
from ledger.errors import BadInput, within
from ledger.folding import fold

NAME_COLUMNS = ("card", "cards", "name", "card name", "title", "rank", "value")
COUNT_COLUMNS = ("count", "copies", "quantity", "qty", "amount", "how many", "number of copies")
# What Foundry's numbers stand for, in playing cards and in tarot.
_RANKS = {
    "1": ["ace"],
    "11": ["jack", "page"],
    "12": ["queen", "knight"],
    "13": ["king", "queen"],
    "14": ["ace", "king"],
}
_TRANSLATION_KEY = re.compile(r"[A-Za-z][\w-]+(\.[\w-]+)+")
_BARE_COUNTS = (
    r"(?P<count>\d{1,3}),? (?!of )(?P<name>.+)",
    r"(?P<name>.+?)(?: \(|[:,] | - )(?P<count>\d{1,3})\)?",
)
_COUNTS = (
    r"(?P<count>\d+) ?[xX×],? (?P<name>.+)",
    r"(?P<name>.+?),? \(?[xX×] ?(?P<count>\d+)\)?",
    r"(?P<name>.+?),? \(?(?P<count>\d+)[xX×]\)?",
    *_BARE_COUNTS,
)


class Written(NamedTuple):
    cards: list[str]
    kind: str
    name: str


class _Card(NamedTuple):
    row: int | str
    name: str
    suit: str = ""
    copies: str = ""


def read_deck(source: Source) -> Written:
    if syntax_of(source):
        deck = foundry.read_cards(source)
        found = [_Card(f"card {at}", _name_of(card), card.suit) for at, card in enumerate(deck.cards, 1)]
        names, title = _names(source, found), deck.name
        if keys := list(filter(_TRANSLATION_KEY.fullmatch, names)):
            source.warn(f"The file has no names but the keys of translations for {some(keys)}.")
    else:
        names, title = _names(source, _listed(source)), ""
    playing, tarot = list(map(read_printed_playing, names)), list(map(read_printed_tarot, names))
    if all(playing):
        return Written(list(map(str, playing)), "jokers" if JOKER in playing else "standard", title)
    # Cards that are only numbered I and II, or called Art and Fortune, are no majors.
    is_usual = len(set(tarot)) > 10 or any(
        read_tarot(word) for name in names for word in (name, name.split(" ", 1)[-1])
    )
    if all(tarot) and is_usual and not any(re.fullmatch("[0ivx]+", fold(name)) for name in names):
        return Written(list(map(str, tarot)), "tarot", title)
    # Commas part the cards in a typed list, and letter case is ignored, so neither can tell two apart.
    spellings: dict[str, str] = {}
    plain = {name: " ".join(" ".join(phrases(name)).split()) for name in names}
    cards = {name: spellings.setdefault(fold(each), each) for name, each in plain.items()}
    if changed := [f'"{old}" is "{new}"' for old, new in cards.items() if old != new]:
        source.warn(f"So that they can be typed in a list of cards, {some(changed)}.")
    return Written([cards[name] for name in names], CUSTOM, title)


def _name_of(card: foundry.Card) -> str:
    """A module may name a card by the key of a translation, which the file does not hold."""
    names = [each.name for each in (card, *card.faces) if each.name]
    if worded := [name for name in names if not _TRANSLATION_KEY.fullmatch(name)]:
        return worded[0]
    if "joker" in fold(" ".join([card.suit, *names])):
        return "Joker"
    if card.value and card.suit:
        return _known(card.value, card.suit) or f"{card.value} of {card.suit}"
    return names[0] if names else ""


def _known(rank: str, suit: str) -> str | None:
    """The name of the playing card or tarot card that has this rank and suit."""
    rank = re.sub(r"\.0*$", "", unicodedata.normalize("NFKC", rank))
    ranks = _RANKS.get(rank, [rank])
    playing, tarot = f"{ranks[0]} of {suit}", f"{ranks[-1]} of {suit}"
    return playing if read_printed_playing(playing) else tarot if read_tarot(tarot) else None


def _names(source: Source, cards: Sequence[_Card]) -> list[str]:
    """One for each copy. A suit joins a name that makes a known card with it, or that other suits have too."""
    is_suited = len({(fold(card.name), fold(card.suit)) for card in cards}) > len(
        {fold(card.name) for card in cards}
    )
    names: list[str] = []
    for row, name, suit, copies in cards:
        with source.at(row):
            if not name:
                raise BadInput("It has no name.")
            count = within(whole(copies or 1, "count"), 0, MOST_AT_ONCE, "The count")
            if copies and label(name) in ("total", "totals", "sum"):
                source.warn(f"Row {row} is a total, not a card, and was left out.")
                continue
            within(len(names) + count, 0, MOST_AT_ONCE, "The size of a deck")
        is_whole = read_printed_playing(name) or read_printed_tarot(name)
        names += [
            _known(name, suit) or (f"{name} of {suit}" if is_suited and suit and not is_whole else name)
        ] * count
    if not names:
        raise BadInput(f"{source.name} has no cards.")
    return names


def _column(line: Line, names: Sequence[str]) -> int | None:
    labels = list(map(label, line.cells))
    return next((labels.index(name) for name in names if name in labels), None)


def _listed(source: Source) -> list[_Card]:
    def is_header(line: Line) -> bool:
        return _column(line, NAME_COLUMNS) is not None

    note = read_markdown(source)
    lines = note.lines if note and note.lines else read_grid(source, is_header)
    at = find_header(lines, is_header)
    if at is None and label(lines[0].cell(0)) in (*COUNT_COLUMNS, "suit"):
        raise BadInput(f'{source.name} has no column headed "card" or "name".')
    if at is None:
        return _counted(source, lines)
    name, suit, count = (
        _column(lines[at], names) for names in (NAME_COLUMNS, ["suit", "suits"], COUNT_COLUMNS)
    )
    rows = body(source, lines, at)
    for column, heading in enumerate(lines[at].cells if rows and count is None else ()):
        if column != name and all(line.cell(column).isdecimal() for line in rows):
            source.warn(f'"{heading}" is not used. If it counts the copies of each card, head it "count".')
    if suit is None and count is None:
        return _counted(source, [Line(line.number, [line.cell(name)]) for line in rows])
    return [_Card(line.number, line.cell(name), line.cell(suit), line.cell(count)) for line in rows]


def _counted(source: Source, lines: Sequence[Line]) -> list[_Card]:
    """One card a line, with any count of its copies before or after its name."""
    texts = [re.sub(r"^([-*•]|\d+[.)]) +", "", ", ".join(filter(None, line.cells))) for line in lines]
    counts = [next(filter(None, (re.fullmatch(form, text) for form in _COUNTS)), None) for text in texts]
    bare = [found for found in counts if found and found.re.pattern in _BARE_COUNTS]
    # "Joker (1)" and "Joker (2)" are two cards, and so are "1 Rider" and "2 Clover". "3 Wishes" may be a name.
    numbers, names = [int(found["count"]) for found in bare], {found["name"] for found in bare}
    is_a_run = len(bare) > 1 and numbers == list(range(numbers[0], numbers[0] + len(bare)))
    are_cards = all(read_printed_playing(text) or read_printed_tarot(text) for text in texts)
    if bare and (
        len(names) < len(bare)
        or are_cards
        or (bare[0].string[0].isdecimal() and (is_a_run or None in counts))
    ):
        counts = [None if found in bare else found for found in counts]
        if not are_cards:
            source.warn(
                f'The number in "{bare[0].string}" is taken for part of a name. Write a count as in "2x Storm".'
            )
    elif bare:
        source.warn(f'The number in "{bare[0].string}" is taken for a count of copies.')
    is_wide = any(any(line.cells[1:]) and not found for line, found in zip(lines, counts, strict=True))
    if is_wide and (source.suffix != ".txt" or all(line.cell(1) for line in lines)):
        raise BadInput(f'{source.name} has no column headed "card" or "name".')
    return [
        _Card(line.number, found["name"], copies=found["count"]) if found else _Card(line.number, text)
        for line, text, found in zip(lines, texts, counts, strict=True)
    ]
