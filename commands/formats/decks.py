"""A deck's cards, from Foundry VTT or from a list."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from commands.formats import foundry
from commands.formats.counts import MARKED, count_in, whole
from commands.formats.documents import syntax_of
from commands.formats.doubts import Choice
from commands.formats.grid import tidy
from commands.formats.layout import UNUSED, Layout
from commands.formats.lists import Listing
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import SECRET
from commands.formats.rows import Section, Subject, ask_role
from commands.formats.source import Source, numbered, some
from ledger.cards.card_parser import CUSTOM, phrases
from ledger.cards.decks import MOST_AT_ONCE
from ledger.cards.playing import JOKER, read_printed_playing
from ledger.cards.tarot import read_printed_tarot, read_tarot
from ledger.errors import BadInput, within
from ledger.folding import fold

CARD = "card"
HEADINGS = {
    CARD: ("cards?|(card )?name|title",),
    "suit": ("suits?",),
    "count": ("count|(number of )?copies|quantity|qty|amount|how many",),
    "text": ("(card |rules )?text|description|effects?|meaning|rules|ability",),
}
ROLES = (*HEADINGS, SECRET, PRIVATE)
# What Foundry's numbers stand for, in playing cards and in tarot.
_PLAYING_RANKS = {"1": "ace", "11": "jack", "12": "queen", "13": "king", "14": "ace"}
_TAROT_RANKS = {"11": "page", "12": "knight", "13": "queen", "14": "king"}
_GONE = re.compile(r"(?i)\b(removed|banned|cut|unused|retired|sideboard|excluded?)\b")
_WITH_TEXT = re.compile(r"(.*?[^\W\d]{2}.*?)(?::| [-–—]) (?![x×]?\d+[x×]?$)(.+)")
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
    # What only the GM may read.
    secrets: list[str]


class _Card(NamedTuple):
    row: int | str
    name: str
    suit: str = ""
    copies: str = ""
    text: str = ""


def read_deck(source: Source) -> Written:
    title, listed, secrets = _exported(source) if syntax_of(source) else ("", *_listed(source))
    copies = _told_apart(source, _copies(source, listed))
    cards, kind = _spelled(source, [each.name for each in copies])
    texts: dict[str, str] = {}
    for card, text in zip(cards, (tidy(each.text) for each in copies), strict=True):
        if text and not _TRANSLATION_KEY.fullmatch(text):
            texts.setdefault(card, text)
    return Written(cards, kind, title, texts, secrets)


def _told_apart(source: Source, cards: list[_Card]) -> list[_Card]:
    """Copies of a card share one text."""
    texts: dict[str, list[str]] = {}
    for each in cards:
        if each.text and each.text not in texts.setdefault(fold(each.name), []):
            texts[fold(each.name)].append(each.text)
    unlike = list(dict.fromkeys(each.name for each in cards if len(texts.get(fold(each.name), ())) > 1))
    choices = [
        Choice("apart", "Each text is a card of its own, with a number."),
        Choice("first", "They share the first text."),
    ]
    if (
        not unlike
        or source.plan.ask("texts", f"Copies of {some(unlike)} have different texts.", choices, about=unlike)
        == "first"
    ):
        return cards
    return [
        each._replace(name=f"{each.name} {texts[fold(each.name)].index(each.text) + 1}")
        if each.name in unlike and each.text
        else each
        for each in cards
    ]


def _exported(source: Source) -> tuple[str, list[_Card], list[str]]:
    deck = foundry.read_cards(source)
    cards = [
        _Card(f"card {at}", _name_of(each), each.suit, text=each.words)
        for at, each in enumerate(deck.cards, 1)
    ]
    if keys := [each.name for each in cards if _TRANSLATION_KEY.fullmatch(each.name)]:
        source.warn(f"The file has no names but the keys of translations for {some(keys)}.")
    secrets = [
        f"{card.name}: {each.secret}" for card, each in zip(cards, deck.cards, strict=True) if each.secret
    ]
    return deck.name, cards, secrets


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


def _match(layout: Layout) -> None:
    if "suit" in layout.match(HEADINGS).at:
        layout.match(dict.fromkeys((CARD, "rank"), ("rank|value|number",)))


def _listed(source: Source) -> tuple[list[_Card], list[str]]:
    def fit(section: Section) -> None:
        layout, rows = section
        for column in layout.having(UNUSED):
            cells = [cell for row in rows if (cell := row.line.cell(column.at))]
            is_numbers = all(each.strip("x×").isdecimal() for each in cells)
            # Numbers that run from 1, or what a card costs, count no copies.
            is_other = (len(cells) > 3 and cells == [str(at + 1) for at in range(len(cells))]) or column.says(
                "cost", "id", "level", "power", "points"
            )
            if cells and is_numbers and "count" not in layout.at and not is_other:
                results = {"count": "It counts the copies of each card.", IGNORE: "It is left out."}
            elif cells and "text" not in layout.at and any(len(each.split()) > 2 for each in cells):
                results = {"text": "It is the card's text.", IGNORE: "It is left out."}
            else:
                continue
            ask_role(source, layout, column, f'The column "{column.name}" was not understood.', results)

    listing = Listing(source, Subject(CARD, "cards", _match, flat=False, about="text"), fit)
    listing.ask_of_standing(_GONE.search)
    listing.ask_if_they_count(
        lambda row: next((each[0] for each in map(_GONE.search, row.over[-1:]) if each), "")
    )
    secrets = [f"{row.cell(CARD)}: {each}" for row in listing.rows for each in row.secrets]
    if private := [row for row in listing.rows if row.private]:
        numbers = [row.number for row in private]
        choices = [
            Choice("leave", "It stays out of the deck, in a secret note."),
            Choice("open", "It comes in, for all to see."),
        ]
        cause = f"Everyone can see which cards a deck has, but the file marks {numbered(numbers)} as private."
        if (
            source.plan.ask("private", cause, choices, numbers, about=[row.line.cells for row in private])
            == "leave"
        ):
            secrets += (row.line.joined(", ") for row in private)
            listing.leave_out(private)
    cards = listing.read_each(lambda row: [_Card(row.number, *map(row.cell, HEADINGS))])
    is_counted = any({"count", "suit"} & each.layout.at.keys() for each in listing.sections)
    if all(row.is_plain for row in listing.rows):
        cards = _described(cards)
    return cards if is_counted else _counted(source, cards), secrets


def _described(cards: list[_Card]) -> list[_Card]:
    """A line may go on to the card's text, as "Storm: all ships sink" does. A word each may be the rest of a name."""
    found = [None if _is_known(each.name) else _WITH_TEXT.fullmatch(each.name) for each in cards]
    if not any(each and " " in each[2] for each in found):
        return cards
    return [
        card._replace(name=each[1], text=each[2]) if each else card
        for card, each in zip(cards, found, strict=True)
    ]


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
        choices = [Choice("count", "It counts the copies."), Choice("name", "It is part of the card's name.")]
        likely = _are_counts(bare, len(unmarked))
        cause = f'The number in "{bare[0][0]}" may be a count, or part of a name.'
        rows = [
            each.row
            for each in cards
            if isinstance(each.row, int) and each.name in {found[0] for found in bare}
        ]
        if (
            likely is not None
            and source.plan.ask("number", cause, choices[:: 1 if likely else -1], rows) == "count"
        ):
            forms = (*MARKED, *bare_forms)
    counts = ((each, count_in(each.name, forms)) for each in cards)
    return [
        each._replace(name=found["name"], copies=found["count"]) if found else each for each, found in counts
    ]


def _are_counts(bare: Sequence[re.Match[str]], rows: int) -> bool | None:
    """Whether they likely are. None if they surely are not, as in "Door (1)" and "Door (2)", or a long run from 1."""
    numbers = [int(found["count"]) for found in bare]
    is_a_run = len(bare) > 1 and numbers == list(range(numbers[0], numbers[0] + len(bare)))
    if (is_a_run and len(bare) > 3) or len({found["name"] for found in bare}) < len(bare):
        return None
    return not (bare[0].start("count") < bare[0].start("name") and (is_a_run or len(bare) < rows))


def _copies(source: Source, cards: Sequence[_Card]) -> list[_Card]:
    """One for each copy. A suit joins a name that makes a known card with it, or that other suits have too."""
    suits = {(fold(each.name), fold(each.suit)) for each in cards}
    is_suited = len(suits) > len(dict(suits))
    found: list[_Card] = []
    for row, name, suit, copies, text in cards:
        with source.at(row):
            if not name:
                raise BadInput("It has no name.")
            count = within(whole(copies.strip("xX×") or "1", "count"), 0, MOST_AT_ONCE, "The count")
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
