"""A deck's cards, from Foundry VTT or from a list."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.counts import MARKED, count_in, whole
from commands.formats.documents import syntax_of
from commands.formats.grid import Line, label, read_grid, tidy
from commands.formats.layout import (
    BULLET,
    NAME,
    TOTALS,
    UNUSED,
    Layout,
    best_layout,
    rows_under,
    without_title,
)
from commands.formats.source import Source, some
from ledger.cards.card_parser import CUSTOM, phrases
from ledger.cards.decks import MOST_AT_ONCE
from ledger.cards.playing import JOKER, read_printed_playing
from ledger.cards.tarot import read_printed_tarot, read_tarot
from ledger.errors import BadInput, within
from ledger.folding import fold

HEADINGS = {
    NAME: ("cards?|(card )?name|title",),
    "suit": ("suits?",),
    "count": ("count|(number of )?copies|quantity|qty|amount|how many",),
    "text": ("(card |rules )?text|description|effects?|meaning|rules|ability",),
}
# What Foundry's numbers stand for, in playing cards and in tarot.
_PLAYING_RANKS = {"1": "ace", "11": "jack", "12": "queen", "13": "king", "14": "ace"}
_TAROT_RANKS = {"11": "page", "12": "knight", "13": "queen", "14": "king"}
_TRANSLATION_KEY = re.compile(r"[A-Za-z][\w-]+(\.[\w-]+)+")
_BARE = (
    r"[(\[]?(?P<count>\d{1,3})(?:[])]|[,:]| [-–])? (?!of )(?P<name>.+)",
    r"(?P<name>.+?)(?: [(\[]|[:,] | - | ?\* ?)(?P<count>\d{1,3})[)\]]?",
)
_DESCRIBED = r"(?P<name>.+? \(?(?:[x×] ?\d+|\d+[x×]|\d+ cop(?:y|ies))\)?)(?::| [-–—]) (?P<text>.+)"
# This is a count only if every card has one.
_LAST_WORD = r"(?P<name>.+) (?P<count>\d\d?)"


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
    title, listed = _exported(source) if syntax_of(source) else ("", _listed(source))
    copies = _copies(source, listed)
    cards, kind = _spelled(source, [each.name for each in copies])
    texts: dict[str, str] = {}
    for card, text in zip(cards, (tidy(each.text) for each in copies), strict=True):
        if text and not _TRANSLATION_KEY.fullmatch(text) and texts.setdefault(card, text) != text:
            source.warn(f"Copies of {card} have different texts. They share the first.")
    return Written(cards, kind, title, texts)


def _exported(source: Source) -> tuple[str, list[_Card]]:
    deck = foundry.read_cards(source)
    cards = [
        _Card(f"card {at}", _name_of(each), each.suit, text=each.words)
        for at, each in enumerate(deck.cards, 1)
    ]
    if keys := [each.name for each in cards if _TRANSLATION_KEY.fullmatch(each.name)]:
        source.warn(f"The file has no names but the keys of translations for {some(keys)}.")
    return deck.name, cards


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


def _layout(line: Line) -> Layout:
    layout = Layout(line).match(HEADINGS)
    return (
        layout.match(dict.fromkeys((NAME, "rank"), ("rank|value|number",))) if "suit" in layout.at else layout
    )


def _listed(source: Source) -> list[_Card]:
    lines = read_grid(source, lambda line: NAME in _layout(line).at)
    layout = best_layout(lines, _layout)
    if NAME not in layout.at:
        lines = without_title(source, lines)
        cards = [_Card(line.number, BULLET.sub("", line.joined(", "))) for line in lines]
        wide = [each for each, line in zip(cards, lines, strict=True) if line.cell(1)]
        wide = [each for each in wide if not count_in(each.name, (*MARKED, *_BARE))]
        # Only in pasted text may a comma be part of a name.
        has_columns = wide and (source.suffix != ".txt" or len(wide) == len(lines))
        if has_columns or {"count", "suit"} & _layout(lines[0]).at.keys():
            raise BadInput(f'{source.name} has no column headed "card" or "name".')
        return _counted(source, cards)
    rows = list(rows_under(source, layout.header, lines))
    for column in layout.having(UNUSED) if rows and "count" not in layout.at else ():
        if all(line.cell(column.at).isdecimal() for line in rows):
            source.warn(
                f'"{column.name}" is not used. If it counts the copies of each card, head it "count".'
            )
    cards = [_Card(line.number, *(layout.cell(line, role) for role in HEADINGS)) for line in rows]
    return cards if {"count", "suit"} & layout.at.keys() else _counted(source, cards)


def _counted(source: Source, cards: Sequence[_Card]) -> list[_Card]:
    """With any count of copies taken out of each name."""
    described = ((each, not each.text and re.fullmatch(_DESCRIBED, each.name)) for each in cards)
    cards = [
        each._replace(name=found["name"], text=found["text"]) if found else each for each, found in described
    ]
    unmarked = [each.name for each in cards if not count_in(each.name, MARKED)]
    bare_forms = (*_BARE, _LAST_WORD) if all(count_in(name, [_LAST_WORD]) for name in unmarked) else _BARE
    bare = [found for name in unmarked if (found := count_in(name, bare_forms))]
    forms: Sequence[str] = MARKED
    if bare and not all(map(_is_known, unmarked)):
        taken_for = 'part of a name. Write a count as in "2x"'
        if _are_counts(bare, len(unmarked)):
            forms, taken_for = (*MARKED, *bare_forms), "a count of copies"
        source.warn(f'The number in "{bare[0][0]}" is taken for {taken_for}.')
    counts = ((each, count_in(each.name, forms)) for each in cards)
    return [
        each._replace(name=found["name"], copies=found["count"]) if found else each for each, found in counts
    ]


def _are_counts(bare: Sequence[re.Match[str]], rows: int) -> bool:
    """Not in "Door (1)" and "Door (2)", nor in "1 Rider" and "2 Clover", nor in a lone "3 Wishes"."""
    numbers = [int(found["count"]) for found in bare]
    is_a_run = len(bare) > 1 and numbers == list(range(numbers[0], numbers[0] + len(bare)))
    if (is_a_run and len(bare) > 3) or (
        bare[0].start("count") < bare[0].start("name") and (is_a_run or len(bare) < rows)
    ):
        return False
    return len({found["name"] for found in bare}) == len(bare)


def _copies(source: Source, cards: Sequence[_Card]) -> list[_Card]:
    """One for each copy. A suit joins a name that makes a known card with it, or that other suits have too."""
    suits = {(fold(each.name), fold(each.suit)) for each in cards}
    is_suited = len(suits) > len(dict(suits))
    found: list[_Card] = []
    for row, name, suit, copies, text in cards:
        if copies and label(name) in TOTALS:
            source.leave_out(row, name, "a total")
            continue
        with source.at(row):
            if not name:
                raise BadInput("It has no name.")
            count = within(whole(copies or "1", "count"), 0, MOST_AT_ONCE, "The count")
            within(len(found) + count, 0, MOST_AT_ONCE, "The size of a deck")
        whole_name = f"{name} of {suit}" if is_suited and suit and not _is_known(name) else name
        found += [_Card(row, _of_suit(name, suit) or whole_name, text=text)] * count
    if not found:
        raise BadInput(f"{source.name} has no cards.")
    return found


def _of_suit(rank: str, suit: str) -> str | None:
    """The name of the playing card or tarot card that has this rank and suit."""
    rank = re.sub(r"\.0*$", "", unicodedata.normalize("NFKC", rank))
    playing, tarot = (f"{ranks.get(rank, rank)} of {suit}" for ranks in (_PLAYING_RANKS, _TAROT_RANKS))
    return playing if read_printed_playing(playing) else tarot if read_tarot(tarot) else None


def _is_known(name: str) -> bool:
    return bool(read_printed_playing(name) or read_printed_tarot(name))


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
    plain = {name: tidy(" ".join(phrases(name))) for name in names}
    cards = {name: spellings.setdefault(fold(each), each) for name, each in plain.items()}
    if changed := [f'"{old}" is "{new}"' for old, new in cards.items() if old != new]:
        source.warn(f"So that they can be typed in a list of cards, {some(changed)}.")
    return [cards[name] for name in names], CUSTOM
