"""What each column of a list of loot is for."""

import re
from collections.abc import Callable

from commands.formats.amounts import apart_from_coin, currency_of_header
from commands.formats.grid import BLANKS, Line, label
from commands.formats.layout import UNUSED, Layout
from commands.formats.lists import STATUS
from commands.formats.plan import IGNORE, PRIVATE
from commands.formats.privacy import NO, SECRET, YES
from commands.formats.rows import Section, Subject, ask_role
from commands.formats.source import Source
from ledger.money.coins import Coinage

ITEM, HELD, LESS = "item", "held", "less"
HEADINGS = {
    ITEM: ("item", "item name", "items|thing|loot|treasure|gear|magic items?|object|equipment", "name", "what", "description"),
    "count": ("count", "qty", "quantity", "how many", "number", "amount|amt", "nr|qnty|pcs"),
    # The last is a heading that only names a coin.
    "value": ("(value|price|cost) (each|ea|per( unit)?)|unit (value|price|cost)|each", "(est\\w* )?value|worth", "price|cost", ""),
    "total": ("total (value|worth|price|cost)|(value|worth|price|cost) total", "total"),
    "holder": ("holder|(carried|held) by", "owner|carrier|claimed by|given to", "who( has it)?", "character|pc", "location|where"),
    "note": ("notes?", "description", "details", "comments?", "effects?|properties"),
}  # fmt: skip
ROLES = (*HEADINGS, HELD, LESS, SECRET, PRIVATE)
GONE = re.compile(
    r"(?i)\b(sold|used(?: up)?|lost|gone|given (?:away|back)|gave|consumed|drunk|spent|destroyed|broken|stolen|returned|traded"
    r"|dropped|discarded|left behind|wish ?list|wanted|to buy|shopping)\b"
)
# Headings that only sort things.
SORTS = re.compile(
    r"(?i)\b(loot|treasures?|hoard|items?|gear|equipment|inventory|sessions?|weapons?|armou?r|potions?|scrolls?|gems?|valuables"
    r"|magic(al)?|mundane|misc\w*|consumables|supplies|tools|art|coins?|money|found|sheet ?\d*)\b|^[\d\W]+$"
)
_CONTAINERS = re.compile(r"(?i)\b(sack|bag|(back)?pack|pouch|pocket|chest|crate|stash|vault|haul)s?\b")
# Numbers under these say nothing of how many there are.
_MEASURES = re.compile(
    r"weight|wt|lbs?|kg|bulk|slots?|enc|session|date|day|page|level|charges|uses|\b(id|no|row|xp|ac)\b|#"
    r"|\b(rooms?|areas?|hex|floor|chapter|map|encounter|roll|d\d+|dc|tier|week|year|ref|index)\b"
)
# Words under these describe a thing as anyone who holds it sees it.
_DESCRIBES = re.compile(
    "|".join(
        (
            *HEADINGS["note"],
            "(item )?type|kind|category|rarity|size|colou?r|material|condition|damage|attunement",
        )
    )
)


class Columns:
    """`holder_in` gives the holder whom some words name, if the campaign has one."""

    def __init__(self, source: Source, coinage: Coinage, holder_in: Callable[[str], str]) -> None:
        self._source, self._coinage, self._holder_in = source, coinage, holder_in
        self.subject = Subject(
            ITEM,
            "things",
            self.match,
            self.is_heading,
            self.turned,
            about="note",
            can_take_away=True,
            is_about=self.is_about,
        )

    def match(self, layout: Layout) -> None:
        def heading(cell: str) -> str:
            words, coin = apart_from_coin(self._coinage, currency_of_header(self._coinage, cell)[0])
            return " ".join(words) if (words or coin) and "#" not in cell else cell

        layout.match(HEADINGS, heading)
        # In the first column, this numbers the rows.
        if layout.header.first != "#":
            layout.match({"count": ("#",)})

    def is_heading(self, text: str) -> bool:
        words = SORTS.sub("", GONE.sub("", text)).strip(" &/,:0123456789")
        is_sort = not words and bool(
            re.search(r"(?i)s$|session|gear|equipment|misc|loot|treasure", text) or GONE.search(text)
        )
        return is_sort or bool(self._holder_in(text))

    def is_about(self, heading: str) -> bool:
        """A session's heading stands over all that happened, and not only over its loot."""
        heading = re.sub(r"(?i)\bsessions?\b", "", heading)
        is_sort = re.search(r"[^\W\d]", heading) and (SORTS.search(heading) or _CONTAINERS.search(heading))
        return bool(is_sort or GONE.search(heading) or self._holder_in(heading))

    def turned(self, lines: list[Line]) -> list[Line]:
        """Where each holder has a column, with their things under their name."""
        header = lines[0]
        is_headed = any(label(cell) in ("item", "name", "qty") for line in lines[1:2] for cell in line.cells)
        if header.width < 2 or is_headed or not all(map(self._holder_in, filter(None, header.cells))):
            return lines
        cells = ((line, at, name) for line in lines[1:] for at, name in enumerate(header.cells))
        return [
            Line(header.number, [ITEM, "holder"]),
            *(Line(line.number, [line.cell(at), name]) for line, at, name in cells if line.cell(at)),
        ]

    def fit_words(self, section: Section) -> None:
        """No column of words is dropped unasked. One that is not understood may tell what a thing really is."""
        layout, rows = section
        for column in layout.having(UNUSED):
            name = label(column.name)
            cells = {row.number: cell for row in rows if (cell := row.line.cell(column.at)) not in BLANKS}
            words = [
                cell
                for cell in cells.values()
                if re.search(r"[^\W\d]{3}", cell) and label(cell) not in (*YES, *NO)
            ]
            is_read = STATUS.search(name) or GONE.search(name) or any(map(GONE.fullmatch, words))
            if not words or is_read or re.fullmatch(r"(date|day|session|weight|wt)\b.*", name):
                continue
            results = {
                SECRET: "It is kept as a secret note on each thing.",
                "note": "It goes into each thing's note, which the players see.",
                IGNORE: "It is left out.",
            }
            cause = f'The column "{column.name}" has words that were not understood.'
            if _DESCRIBES.fullmatch(name):
                layout.give(column, "note")
            elif ask_role(self._source, layout, column, cause, results) == SECRET:
                for row in rows:
                    row.secrets += [f"{column.name}: {cells[row.number]}"] if row.number in cells else []

    def fit(self, section: Section) -> None:
        layout, rows = section
        for column in layout.having("value", "total"):
            words, coin = apart_from_coin(self._coinage, column.name)
            layout.give(column, column.role, coin)
            # A value may have a column for each coin.
            for each in layout.having(UNUSED) if coin and column.role == "value" else ():
                other_words, other = apart_from_coin(self._coinage, each.name)
                if other_words == words and other not in (None, coin):
                    layout.give(each, "value", other)
        for column in layout.having(UNUSED):
            cells = [cell for row in rows if (cell := row.line.cell(column.at)) not in BLANKS]
            is_priced = any(
                re.fullmatch(r"[\d.,]+ ?(\w+)", cell)
                and apart_from_coin(self._coinage, re.sub(r"[\d.,]", "", cell))[1]
                for cell in cells
            )
            results = {}
            if self._holder_in(column.name):
                layout.give(column, HELD)
            elif cells and "holder" not in layout.at and any(map(self._holder_in, cells)):
                results = {"holder": "It says who holds each thing."}
            elif is_priced and not layout.having("value", "total"):
                results = {"value": "It is the value of one.", "total": "It is the value of them all."}
            elif (
                cells
                and not _MEASURES.search(label(column.name))
                and all(re.fullmatch(r"[xX×]?[\d.,]+[xX×]?", cell) for cell in cells)
            ):
                if "count" in layout.at and GONE.search(column.name):
                    results = {LESS: "So many are gone, and are taken from the count."}
                elif "count" not in layout.at or re.search("left|remain|stock|have", label(column.name)):
                    results = {"count": "It says how many there are."}
                if not layout.having("value", "total"):
                    results |= {"value": "It is the value of one.", "total": "It is the value of them all."}
                # Taking any number for a count would invent things.
                is_beside = column.at == layout.at[ITEM] + 1 and "1" in cells
                is_plain = (
                    re.search("left|remain|stock|have|^column ", label(column.name))
                    or "x" in "".join(cells).lower()
                )
                if results and not (is_beside or is_plain or LESS in results):
                    results = {IGNORE: ""} | results
            if results:
                ask_role(
                    self._source,
                    layout,
                    column,
                    f'The column "{column.name}" was not understood.',
                    results | {IGNORE: "It is left out."},
                )
