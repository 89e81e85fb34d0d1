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

NAME_COLUMNS = ("card", "cards", "name", "card name", "title")
RANK_COLUMNS, SUIT_COLUMNS = ("rank", "value", "number"), ("suit", "suits")
COUNT_COLUMNS = ("count", "copies", "quantity", "qty", "amount", "how many", "number of copies")
TEXT_COLUMNS = (
    "text",
    "card text",
    "description",
    "effect",
    "effects",
    "meaning",
    "rules",
    "rules text",
    "ability",
)
# What Foundry's numbers stand for, in playing cards and in tarot.
_PLAYING_RANKS = {"1": "ace", "11": "jack", "12": "queen", "13": "king", "14": "ace"}
_TAROT_RANKS = {"11": "page", "12": "knight", "13": "queen", "14": "king"}
_TRANSLATION_KEY = re.compile(r"[A-Za-z][\w-]+(\.[\w-]+)+")
_BARE_COUNTS = (
    r"(?P<count>\d{1,3}),? (?!of )(?P<name>.+)",
    r"(?P<name>.+?)(?: \(|[:,] | - )(?P<count>\d{1,3})\)?",
)
_MARKED_COUNTS: tuple[str, ...] = (
    r"(?P<count>\d{1,9}) ?[xX×],? (?P<name>.+)",
    r"(?P<name>.+?),? \(?[xX×] ?(?P<count>\d{1,9})\)?",
    r"(?P<name>.+?),? \(?(?P<count>\d{1,9})[xX×]\)?",
)


class Written(NamedTuple):
    cards: list[str]
    kind: str
    name: str
    # By card.
    texts: dict[str, str]


class _Card(NamedTuple):
    row: int | str
    name: str
    suit: str = ""
    copies: str = ""
    text: str = ""


def read_deck(source: Source) -> Written:
    if syntax_of(source):
        deck = foundry.read_cards(source)
        found = [
            _Card(f"card {at}", _name_of(card), card.suit, text=foundry.text_of(card))
            for at, card in enumerate(deck.cards, 1)
        ]
        copies, title = _copies(source, found), deck.name
        if keys := [each.name for each in copies if _TRANSLATION_KEY.fullmatch(each.name)]:
            source.warn(f"The file has no names but the keys of translations for {some(keys)}.")
    else:
        copies, title = _copies(source, _listed(source)), ""
    cards, kind = _spelled(source, [each.name for each in copies])
    texts: dict[str, str] = {}
    for card, copy in zip(cards, copies, strict=True):
        text = " ".join(copy.text.split())
        if text and not _TRANSLATION_KEY.fullmatch(text) and texts.setdefault(card, text) != text:
            source.warn(f"Copies of {card} have different texts. They share the first.")
    return Written(cards, kind, title, texts)


def _spelled(source: Source, names: Sequence[str]) -> tuple[list[str], str]:
    """The cards as the ledger writes them, and the kind of deck that they make."""
    playing, tarot = list(map(read_printed_playing, names)), list(map(read_printed_tarot, names))
    if all(playing):
        return list(map(str, playing)), "jokers" if JOKER in playing else "standard"
    # Cards that are only numbered I and II, or called Art and Fortune, are no majors.
    is_usual = len(set(tarot)) > 10 or any(
        read_tarot(word) for name in names for word in (name, name.split(" ", 1)[-1])
    )
    if all(tarot) and is_usual and not any(re.fullmatch("[0ivx]+", fold(name)) for name in names):
        return list(map(str, tarot)), "tarot"
    # Commas part the cards in a typed list, and letter case is ignored, so neither can tell two apart.
    spellings: dict[str, str] = {}
    plain = {name: " ".join(" ".join(phrases(name)).split()) for name in names}
    cards = {name: spellings.setdefault(fold(each), each) for name, each in plain.items()}
    if changed := [f'"{old}" is "{new}"' for old, new in cards.items() if old != new]:
        source.warn(f"So that they can be typed in a list of cards, {some(changed)}.")
    return [cards[name] for name in names], CUSTOM


def _name_of(card: foundry.Card) -> str:
    """A module may name a card by the key of a translation, which the file does not hold."""
    names = [each.name for each in (card, *card.faces) if each.name]
    if worded := [name for name in names if not _TRANSLATION_KEY.fullmatch(name)]:
        return worded[0]
    if "joker" in fold(" ".join([card.suit, *names])):
        return "Joker"
    if card.value and card.suit:
        return _of_suit(card.value, card.suit) or f"{card.value} of {card.suit}"
    return names[0] if names else ""


def _of_suit(rank: str, suit: str) -> str | None:
    """The name of the playing card or tarot card that has this rank and suit."""
    rank = re.sub(r"\.0*$", "", unicodedata.normalize("NFKC", rank))
    playing, tarot = (f"{ranks.get(rank, rank)} of {suit}" for ranks in (_PLAYING_RANKS, _TAROT_RANKS))
    return playing if read_printed_playing(playing) else tarot if read_tarot(tarot) else None


def _is_known(name: str) -> bool:
    return bool(read_printed_playing(name) or read_printed_tarot(name))


def _copies(source: Source, cards: Sequence[_Card]) -> list[_Card]:
    """One for each copy. A suit joins a name that makes a known card with it, or that other suits have too."""
    suits = {fold(card.name): fold(card.suit) for card in cards}
    is_suited = any(suits[fold(card.name)] != fold(card.suit) for card in cards)
    found: list[_Card] = []
    for row, name, suit, copies, text in cards:
        with source.at(row):
            if not name:
                raise BadInput("It has no name.")
            count = within(whole(copies or 1, "count"), 0, MOST_AT_ONCE, "The count")
            if copies and label(name) in ("total", "totals", "sum"):
                source.warn(f"Row {row} is a total, not a card, and was left out.")
                continue
            within(len(found) + count, 0, MOST_AT_ONCE, "The size of a deck")
        whole_name = f"{name} of {suit}" if is_suited and suit and not _is_known(name) else name
        found += [_Card(row, _of_suit(name, suit) or whole_name, text=text)] * count
    if not found:
        raise BadInput(f"{source.name} has no cards.")
    return found


def _column(line: Line, names: Sequence[str]) -> int | None:
    return next((at for at, cell in enumerate(line.cells) if label(cell) in names), None)


def _name_column(line: Line) -> int | None:
    named = _column(line, NAME_COLUMNS)
    return _column(line, RANK_COLUMNS) if named is None and _column(line, SUIT_COLUMNS) is not None else named


def _is_header(line: Line) -> bool:
    return _name_column(line) is not None


def _listed(source: Source) -> list[_Card]:
    note = read_markdown(source)
    lines = note.lines if note and note.lines else read_grid(source, _is_header)
    at = find_header(lines, _is_header)
    if at is None:
        # Only in pasted text may a comma be part of a name.
        wide = [line for line in lines if line.cell(1) and not _count_in(_text_of(line))]
        has_columns = wide and (source.suffix != ".txt" or len(wide) == len(lines))
        if has_columns or label(lines[0].cell(0)) in (*COUNT_COLUMNS, *SUIT_COLUMNS):
            raise BadInput(f'{source.name} has no column headed "card" or "name".')
        return _counted(source, {line.number: _text_of(line) for line in lines})
    header, rows = lines[at], body(source, lines, at)
    name, suit, count = _name_column(header), _column(header, SUIT_COLUMNS), _column(header, COUNT_COLUMNS)
    for column, heading in enumerate(header.cells if rows and count is None else ()):
        if column != name and all(line.cell(column).isdecimal() for line in rows):
            source.warn(f'"{heading}" is not used. If it counts the copies of each card, head it "count".')
    if suit is None and count is None:
        cards = _counted(source, {line.number: line.cell(name) for line in rows})
    else:
        cards = [_Card(line.number, line.cell(name), line.cell(suit), line.cell(count)) for line in rows]
    text = _column(header, TEXT_COLUMNS)
    return [card._replace(text=line.cell(text)) for card, line in zip(cards, rows, strict=True)]


def _text_of(line: Line) -> str:
    return re.sub(r"^([-*•]|\d+[.)]) +", "", ", ".join(filter(None, line.cells)))


def _count_in(text: str, forms: Sequence[str] = (*_MARKED_COUNTS, *_BARE_COUNTS)) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(form, text) for form in forms)), None)


def _counted(source: Source, texts: dict[int, str]) -> list[_Card]:
    """One card a row, with any count of its copies before or after its name."""
    unmarked = [text for text in texts.values() if not _count_in(text, _MARKED_COUNTS)]
    bare = list(filter(None, map(_count_in, unmarked)))
    forms = _MARKED_COUNTS
    if bare and not all(map(_is_known, unmarked)):
        if _are_counts(bare, len(unmarked)):
            forms += _BARE_COUNTS
            source.warn(f'The number in "{bare[0][0]}" is taken for a count of copies.')
        else:
            source.warn(
                f'The number in "{bare[0][0]}" is taken for part of a name. Write a count as in "2x".'
            )
    counts = {row: _count_in(text, forms) for row, text in texts.items()}
    return [
        _Card(row, found["name"], copies=found["count"]) if found else _Card(row, texts[row])
        for row, found in counts.items()
    ]


def _are_counts(bare: Sequence[re.Match[str]], rows: int) -> bool:
    """Not in "Door (1)" and "Door (2)", nor in "1 Rider" and "2 Clover", nor in a lone "3 Wishes"."""
    numbers = [int(found["count"]) for found in bare]
    is_a_run = len(bare) > 1 and numbers == list(range(numbers[0], numbers[0] + len(bare)))
    if bare[0].start("count") == 0 and (is_a_run or len(bare) < rows):
        return False
    return len({found["name"] for found in bare}) == len(bare)
