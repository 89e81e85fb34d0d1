"""A document as HTML, for the live table and the chronicle. Nobody's words can become markup.

`documents.css` styles it, and the pages' scripts draw a card in place of each name in `data-chip` and `data-layout`.
"""

import json
import re
from collections.abc import Iterable
from html import escape

from projections.documents.bars import figure
from projections.documents.blocks import (
    Bars,
    Block,
    Cards,
    Facts,
    Items,
    Paragraph,
    Section,
    Verbatim,
    filled,
)
from projections.documents.controls import visible
from projections.documents.door import Door
from projections.documents.layouts import in_words
from projections.documents.spans import (
    Card,
    Code,
    CommandName,
    EntryNumber,
    File,
    Flag,
    Name,
    Prose,
    RuleId,
    Span,
    Suggestion,
)
from projections.documents.tables import Table
from projections.documents.text import Text, Words, plain

# One line of plain words, which reads the same as Markdown.
_UNMARKED = re.compile(r"[^\W\d_][^\n\\`*_\[<~&]*")


def paragraph(html: str, kind: str = "") -> str:
    """A browser would end a `p` at a note's first block."""
    if '<div class="prose">' in html:
        return f'<div class="{kind or "paragraph"}">{html}</div>'
    return f'<p class="{kind}">{html}</p>' if kind else f"<p>{html}</p>"


class Html:
    """`in_a_line` is for where no heading, list or outside link may stand, such as in a `p` or a button."""

    def __init__(self, door: Door | None = None, *, in_a_line: bool = False) -> None:
        self.door = door or Door()
        self.in_a_line = in_a_line

    def text(self, words: Words) -> str:
        return _escaped(words) if isinstance(words, str) else "".join(map(self._span, words.spans))

    def blocks(self, blocks: Iterable[Block], level: int = 3) -> str:
        """`level` is that of the first headings."""
        return "".join(self._block(each, level) for each in filled(blocks))

    def _span(self, span: str | Span) -> str:
        door = self.door
        match span:
            case str():
                return _escaped(span)
            case Card():
                return f'<span data-chip="{escape(visible(span.text))}">{_escaped(span.text)}</span>'
            case Name() | EntryNumber() | RuleId() if address := door.address(span):
                return f'<a href="{escape(address)}">{_escaped(span.text)}</a>'
            case Prose():
                return self._prose(span)
            case File():
                return _escaped(door.file(span.text))
            case Code():
                return f"<code>{_escaped(span.source)}</code>"
            case CommandName():
                return _escaped(f"“{door.command(span.command)}”")
            case Flag():
                return _escaped(door.labelled(span))
            case Suggestion():
                return self._suggestion(span)
        return _escaped(span.text)

    def _prose(self, prose: Prose, level: int = 4) -> str:
        if not prose.title and _UNMARKED.fullmatch(prose.source):
            return _escaped(prose.source)
        # Most pages have no Markdown, and its parser is slow to import.
        from projections.documents.prose import ProseHtml, ProseLine

        drawing = ProseLine if self.in_a_line else ProseHtml
        return drawing(prose, self._span, _escaped).drawn(level)

    def _paragraph(self, words: Words, level: int) -> str:
        if isinstance(words, Text) and len(words.spans) == 1 and isinstance(words.spans[0], Prose):
            return paragraph(self._prose(words.spans[0], level))
        return paragraph(self.text(words))

    def _suggestion(self, suggestion: Suggestion) -> str:
        offer = self.door.offer(suggestion)
        if offer and offer.address:
            button = f'<a class="button small" href="{escape(offer.address)}">{_escaped(offer.label)}</a>'
            return f" {button}" if suggestion.is_aside else button
        label = offer.label if offer else self.door.command(suggestion.command)
        return "" if suggestion.is_aside else _escaped(f"“{label}”")

    def _block(self, block: Block, level: int) -> str:
        text = self.text
        match block:
            case str() | Text():
                return self._paragraph(block, level)
            case Paragraph():
                return self._paragraph(block.text, level)
            case Facts():
                rows = (
                    f"<div><dt>{text(it.label)}</dt> <dd>{text(it.value)}</dd></div> " for it in block.rows
                )
                return f'<dl class="facts">{"".join(rows)}</dl>'
            case Items():
                return self._items(block)
            case Table():
                return self._table(block)
            case Cards():
                rows = (f"<p>{text(it['label'])} {text(in_words(it['cards']))}</p>" for it in block.rows)
                return f'<div data-layout="{escape(json.dumps(block.rows))}">{"".join(rows)}</div>'
            case Bars():
                return f'<div class="bars">{"".join(map(figure, block.rows))}</div>'
            case Verbatim():
                lines = _escaped("\n".join(block.rows))
                return f'<pre class="verbatim">{lines}</pre>'
            case Section():
                return self._section(block, level)

    def _section(self, section: Section, level: int) -> str:
        title, tag = self.text(section.title), f"h{min(level, 6)}"
        if section.lead:
            head = paragraph(f"{title and f'<b>{title}</b>'}{self.text(section.lead)}", "lead")
        else:
            head = title and f"<{tag}>{title}</{tag}>"
        inner = self.blocks(section.blocks, level + bool(title and not section.lead))
        kind = "part abreast" if section.abreast else "part"
        return f'<div class="{kind}" data-key="{escape(section.key)}">{head}{inner}</div>'

    def _items(self, items: Items) -> str:
        def piece(at: int, words: Words) -> str:
            return f"<span{_numeric(at in items.right)}>{self.text(words)}</span> " if words else ""

        rows = (f"<li>{''.join(piece(*each) for each in enumerate(row))}</li>" for row in items.rows)
        return f'<ul class="items{" bulleted" if items.bulleted else ""}">{"".join(rows)}</ul>'

    def _table(self, table: Table) -> str:
        """A wide one scrolls by itself, so the keyboard must be able to reach it."""
        shown = table.shown
        kinds = [_numeric(each.is_numeric) for each in shown]
        head = "".join(
            f'<th scope="col"{kind}>{_escaped(each.title)}</th> '
            for each, kind in zip(shown, kinds, strict=True)
        )
        rows = (
            "".join(
                f"<td{kind or _long(cell)}>{self.text(cell)}</td> "
                for cell, kind in zip(row, kinds, strict=True)
            )
            for row in table.cells(shown)
        )
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<div class="scrolls" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _long(cell: Words) -> str:
    """A sentence must not be squeezed into a narrow column."""
    return ' class="long"' if len(plain(cell)) > 40 else ""


def _numeric(is_numeric: bool) -> str:
    return ' class="numeric"' if is_numeric else ""


def _escaped(words: str) -> str:
    shown = words if words.isprintable() else "\n".join(map(visible, words.split("\n")))
    return escape(shown, quote=False)
