"""A document as Markdown, for a chat or a file. Nobody's words can become markup, or call anyone by name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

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
from projections.documents.text import Text, Words, as_text, join

# What marks up in the middle of a line, in CommonMark, GitHub's tables and the chat programs' dialects.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|(?<!\S)#+ *$|@(?=\w)")
# What opens a heading, a list or a rule at the start of a line.
_OPENING = re.compile(r"^(?:[#+=-]|[0-9]+[.)](?= |$))")
# A web address, without the punctuation of the sentence around it.
_ADDRESS = re.compile(r"(https?://[\w.-]+(?:[\w/?#&=%+~:@!$,;.*'()-]*[\w/#=%+~-])?)")


class Whole(str):
    """A piece of a line that means something else once it is cut, such as a link."""


class Bold(list[str]):
    """A line that is all in bold."""


Line = list[str]


class Markdown:
    """With no `door`, commands and options are as they are typed. A chat has no tables, so `for_chat` makes lists."""

    def __init__(self, door: Door | None = None, *, for_chat: bool = False) -> None:
        self.door = door
        self.for_chat = for_chat

    def lines(self, blocks: Iterable[Block], level: int = 2) -> list[str]:
        """`level` is that of the first headings."""
        parts = ("\n".join(map(written, part)) for part in self.parts(blocks, level))
        return "\n\n".join(parts).split("\n")

    def parts(self, blocks: Iterable[Block], level: int = 2) -> Iterator[list[Line]]:
        """The lines that belong together. An empty line comes between one lot and the next."""
        for block in filled(blocks):
            if isinstance(block, Section):
                yield from self._section(block, level)
            elif prose := _prose_in(block):
                yield self._prose(prose, level)
            else:
                yield self._block(block)

    def _prose(self, prose: Prose, level: int) -> list[Line]:
        """It is read and written afresh, so it keeps its shape and holds nothing that is not escaped here."""
        if self.door and not self.door.marks_up_notes:
            return list(filter(None, map(self.line, prose.text.split("\n"))))
        # Most answers have no note in full, and the parser is slow to import.
        from projections.documents.prose import ProseMarkdown

        return [[line] for line in ProseMarkdown(prose, NotePen(self), for_chat=self.for_chat).lines(level)]

    def _section(self, section: Section, level: int) -> Iterator[list[Line]]:
        inner = self.parts(section.blocks, level + bool(section.title))
        if section.title and not section.lead:
            yield [[Whole("#" * min(level, 6) + " "), *self.line(section.title)]]
        elif section.lead:
            line = self.line(section.title + section.lead)
            # Only a list can follow a line directly, and not be taken for more of it.
            is_listed = section.blocks and isinstance(section.blocks[0], Items | Facts)
            yield [Bold(line) if section.title else line, *(next(inner) if is_listed else ())]
        yield from inner

    def _block(self, block: Block) -> list[Line]:
        match block:
            case str() | Text():
                return [self.line(block)]
            case Paragraph():
                return [self.line(block.text)]
            case Facts():
                return self._list(join(": ", each[:2]) for each in block.rows)
            case Items():
                return self._list(join(" ", row) if len(row) < 3 else join(" · ", row) for row in block.rows)
            case Cards():
                return self._list(join(": ", (each["label"], in_words(each["cards"]))) for each in block.rows)
            case Bars():
                return self._list(each.in_a_line for each in block.rows)
            case Table():
                return self._table(block)
            case Verbatim() if self.for_chat:
                return [self.line(line) for line in block.rows]
            case Verbatim():
                fence = _ticks("\n".join(block.rows), least=3)
                return [[Whole(line)] for line in (fence, *map(visible, block.rows), fence)]
        raise TypeError(block)

    def _list(self, items: Iterable[Words]) -> list[Line]:
        return [[Whole("- "), *line] for line in map(self.line, items) if line]

    def _table(self, table: Table) -> list[Line]:
        shown = table.shown
        if self.for_chat:
            return self._list(
                join(" · ", (f"{each.title}: " + cell for each, cell in zip(shown, row, strict=True) if cell))
                for row in table.cells(shown)
            )
        rule = ["--:" if each.is_numeric else "---" for each in shown]
        head = [self._cell(each.title) for each in shown]
        rows = (list(map(self._cell, row)) for row in table.cells(shown))
        return [[f"| {' | '.join(row)} |"] for row in (head, rule, *rows)]

    def _cell(self, words: Words) -> str:
        # Even between backticks, a bar would end the cell.
        return "".join(it.replace("|", "\\|") if isinstance(it, Whole) else it for it in self._pieces(words))

    def line(self, words: Words) -> Line:
        """One line that reads as the words do, in a paragraph, a heading or a list."""
        return opened(self._pieces(words))

    def _pieces(self, words: Words) -> Line:
        # Words are escaped once they are together, since markup could begin in one span and end in the next.
        runs: list[str] = [""]
        for piece in map(self._span, as_text(words).spans):
            if isinstance(piece, Whole):
                runs += [piece, ""]
            else:
                runs[-1] += piece
        runs[0] = runs[0].lstrip()
        runs[-1] = runs[-1].rstrip()
        pieces: Line = []
        for at, run in enumerate(runs):
            pieces += [run] if isinstance(run, Whole) else _escaped(run, before_link=at + 1 < len(runs))
        return list(filter(None, pieces))

    def _span(self, span: str | Span) -> str:
        door = self.door
        match span:
            case str():
                return span
            case Name() | EntryNumber() | RuleId() if door:
                return _link(span.text, door.address(span))
            case File() if door:
                return door.file(span.text)
            case Code():
                return _code(span.source)
            case CommandName():
                return door.command(span.command) if door else _code(span.command)
            case Flag():
                return door.labelled(span) if door else _code(span.text)
            case Suggestion() if door:
                if offer := door.offer(span):
                    return _set_off(_link(*offer)) if span.is_aside else _link(*offer)
                return "" if span.is_aside else door.command(span.command)
            case Suggestion(button=""):
                return _set_off(_code(span.line)) if span.is_aside else _code(span.line)
        return span.text


class NotePen:
    """For a note. Its names go through the renderer, as any others do."""

    def __init__(self, markdown: Markdown) -> None:
        self.markdown = markdown

    def words(self, words: str) -> str:
        if not (inner := words.strip()):
            return " " if words else ""
        before, _, after = words.partition(inner)
        return f"{before and ' '}{''.join(self.markdown._pieces(inner))}{after and ' '}"

    def name(self, name: Name) -> str:
        return "".join(self.markdown._pieces(Text(name)))

    def code(self, source: str) -> str:
        return self.words(source) if self.markdown.for_chat and "@" in source else _code(source)

    def link(self, label: str, address: str) -> str:
        return _link(label or address, address)

    def line(self, written: str) -> str:
        return opened([written])[0]

    def fenced(self, lines: list[str]) -> list[str]:
        return list(map(written, self.markdown._block(Verbatim(lines))))


def _prose_in(block: Block) -> Prose | None:
    """If it is a note and nothing else."""
    words = block.text if isinstance(block, Paragraph) else block
    spans = words.spans if isinstance(words, Text) else ()
    return spans[0] if len(spans) == 1 and isinstance(spans[0], Prose) else None


def written(line: Line) -> str:
    return f"**{''.join(line)}**" if isinstance(line, Bold) else "".join(line)


def opened(pieces: Sequence[str]) -> Line:
    """The pieces, so that they open nothing if they start a line."""
    if not pieces or isinstance(pieces[0], Whole):
        return list(pieces)
    return [_OPENING.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", pieces[0]), *pieces[1:]]


def _escaped(words: str, *, before_link: bool = False) -> Line:
    """An address stays as it is, between angle brackets, since a backslash would break it."""
    line = visible(re.sub(r"[\t\r\n]+", " ", words))
    pieces = [
        Whole(f"<{piece}>") if at % 2 else _INLINE.sub(lambda match: "\\" + match[0], piece)
        for at, piece in enumerate(_ADDRESS.split(line))
    ]
    if before_link and pieces[-1].endswith("!"):
        # It would make a picture of the link.
        pieces[-1] = pieces[-1][:-1] + "\\!"
    return pieces


def _link(label: str, address: str | None) -> str:
    if address is None:
        return label
    words = _INLINE.sub(lambda match: "\\" + match[0], visible(label))
    return Whole(f"[{words}]({quote(address, safe='/:#?=&%+')})")


def _ticks(source: str, least: int = 1) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", source)), default=0))


def _code(source: str) -> Whole:
    ticks, gap = _ticks(source), " " if "`" in source else ""
    return Whole(f"{ticks}{gap}{visible(source)}{gap}{ticks}")


def _set_off(piece: str) -> str:
    return Whole(f" ({piece})") if isinstance(piece, Whole) else f" ({piece})"
