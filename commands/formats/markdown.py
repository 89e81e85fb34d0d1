"""The tables and lists of a Markdown note, each under its headings."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import unescape
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from commands.formats.privacy import COMMENT, SECRET, as_remark, is_mark, row_marks
from commands.formats.source import Source

_PARSER = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .disable(["code", "html_block", "lheading"])
    .use(front_matter_plugin)
    .use(tasklists_plugin)
)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^][|]*\|)?([^][]*)]]")
_BLOCK_ID = re.compile(r"(?<!\S)\^[\w-]+ *$")
_RULE = re.compile(r"\| ?:?--|--:? ?\|")
# Any other tag, such as <monster>, is text.
_TYPE = re.compile(
    r"(?i)</?(?:b|i|u|em|strong|span|mark|font|small|sup|sub|div|p|center|input|details|summary)\b"
)
_CALLOUT = re.compile(r"\[!([^]]+)][-+]? *(.*)")
_PROPERTY = re.compile(r"(?m)^([\w -]+):((?:.|\n[ -])*)")
_STRUCK = "\ue000"

Row = tuple[int, list[str]]


class Part(NamedTuple):
    """A table, a list, or the lines of a paragraph. Each row has the number of its line."""

    kind: Literal["table", "list", "lines"]
    rows: list[Row]
    # Its heading, and the paragraphs since.
    titles: list[str]
    # The line of that heading.
    line: int = 0


def is_note(source: Source) -> bool:
    return not source.is_workbook and (
        source.suffix in (".md", ".markdown") or bool(_RULE.search(source.text))
    )


class Note:
    """It tells `source` the headings over each row, and which rows are inner, ticked, struck or commented on."""

    def __init__(self, source: Source, *, flat: bool = False) -> None:
        """An inner list is part of its item, unless it is made `flat`."""
        self.parts: list[Part] = []
        self._source, self._flat = source, flat
        self._headings: list[tuple[int, str]] = []
        self._titles: list[str] = []
        self._title_line = 0
        # Those of its front matter that fit on a line.
        self.properties: dict[str, str] = {}
        self._numbers, self._lines = _lines_of(source)
        self._read(SyntaxTreeNode(_PARSER.parse("\n".join(self._lines))))
        source.separator = "|"
        if not self.parts:
            # What the front matter describes has no line of its own.
            source.over[0] = tuple(text for _, text in self._headings if text)

    def _read(self, parent: SyntaxTreeNode) -> None:
        for node in parent.children:
            if node.type == "front_matter":
                self.properties = {
                    name: value.strip(' "')
                    for name, value in _PROPERTY.findall(node.content)
                    if "\n" not in value
                }
                properties = (
                    (name, re.findall(r"\w[\w -]*", value)) for name, value in _PROPERTY.findall(node.content)
                )
                if any(row_marks(name, [word]) for name, words in properties for word in words):
                    self._headings.append((0, SECRET))
            elif node.type == "heading":
                self._head(int(node.tag[1]), _words(node), self._number(node))
            elif node.type == "blockquote":
                outside = self._headings
                self._read(node)
                self._headings = outside
            elif node.type == "paragraph":
                self._paragraph(node)
            elif node.type == "table":
                self._add("table", [self._cells(row) for row in node.walk() if row.type == "tr"])
            elif node.type.endswith("_list"):
                self._add("list", list(self._items(node)))

    def _head(self, level: int, text: str, line: int) -> None:
        if any(map(is_mark, self._source.asides.get(line, ()))):
            text += f" ({SECRET})"
        self._headings = [*(each for each in self._headings if each[0] < level), (level, text)]
        self._titles, self._title_line = [*(self._titles if level > 6 else ()), text], line

    def _paragraph(self, node: SyntaxTreeNode) -> None:
        """A callout, a line in bold and one that ends in a colon are headings too, under any true one."""
        for at, text in enumerate(_words(node, "\n").split("\n"), node.map[0] if node.map else 0):
            at = min(at, len(self._lines) - 1)
            written, number = self._lines[at].strip("> \t"), self._numbers[at]
            if callout := _CALLOUT.fullmatch(text):
                self._head(7, callout[1] if is_mark(callout[1]) else callout[2], number)
            elif "<summary" in written:
                self._head(7, text, number)
            elif re.fullmatch(r"(\*\*|__)[^*_]+\1:?|.+:(\*\*)?", written):
                self._head(8, text.rstrip(":"), number)
            # Obsidian runs what is in `= ...`.
            elif text and not re.match(r"`\$?=", written):
                self._add("lines", [(number, [text])])
                self._titles = [*self._titles, text]

    def _items(self, node: SyntaxTreeNode, outer: int = 0) -> Iterator[Row]:
        for item in node.children:
            inner = [each for each in item.children if self._flat and each.type.endswith("_list")]
            number, text = (
                self._number(item),
                " ".join(_words(each) for each in item.children if each not in inner),
            )
            if outer:
                self._source.inside[number] = outer
            if "task-list-item" in str(item.attrs.get("class")):
                self._source.ticked[number] = 'checked="' in item.children[0].children[0].children[0].content
            # The numbers of a list matter only if it does not start at 1.
            yield number, [item.info, text] if node.attrs.get("start") and not self._flat else [text]
            for each in inner:
                yield from self._items(each, number)

    def _cells(self, row: SyntaxTreeNode) -> Row:
        written = self._lines[row.map[0] if row.map else 0].strip("|> \t")
        # Markdown would drop the cells that the header has no column for.
        if any(map(str.strip, re.split(r"(?<!\\)\|", written)[len(row.children) :])):
            raise self._source.fault(
                self._number(row), "It has more cells than the header.", r"Write a bar as \|."
            )
        return self._number(row), list(map(_words, row.children))

    def _number(self, node: SyntaxTreeNode) -> int:
        return self._numbers[node.map[0] if node.map else 0]

    def _add(self, kind: Literal["table", "list", "lines"], rows: Sequence[Row]) -> None:
        kept = []
        for number, cells in rows:
            self._source.over[number] = tuple(text for _, text in self._headings if text)
            if any(_STRUCK in cell for cell in cells):
                self._source.struck.append(number)
            # A row goes with its first words. A struck number is only a correction.
            is_replaced = kind == "table" and any(re.match(rf"{_STRUCK}\w +[A-Z]", cell) for cell in cells)
            if is_replaced or not re.match(rf"[\W\d]*{_STRUCK}\w", " ".join(cells)):
                kept.append((number, [re.sub(rf"{_STRUCK}\w? ?", "", cell).strip() for cell in cells]))
        if kind != "table" and any(is_mark(text) for _, text in self._headings):
            self._source.unread |= {number: " ".join(cells) for number, cells in kept}
        last = self.parts[-1] if self.parts else None
        if last and kind == last.kind == "lines" and last.line == self._title_line:
            last.rows.extend(kept)
        elif kept:
            self.parts.append(Part(kind, kept, self._titles, self._title_line))


def _lines_of(source: Source) -> tuple[list[int], list[str]]:
    """The lines and their numbers, with what Obsidian adds to Markdown taken out. A gap does not end a table."""
    text, commented = source.text.replace("\xa0", " ").replace(_STRUCK, ""), set[int]()
    line, reached = 1, 0
    for comment in COMMENT.finditer(text):
        line, reached = line + text.count("\n", reached, comment.start()), comment.start()
        commented.update(range(line, line + comment[0].count("\n") + 1))
        if words := comment[comment.lastindex or 0].strip():
            source.asides.setdefault(line, []).append(as_remark(words))
    text = _WIKI_LINK.sub(r"\1", COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text))
    # The star of "2d6*10" starts no italics.
    written = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", text).split("\n")
    lines: list[tuple[int, str]] = []
    for number, each in enumerate(written, 1):
        if each.startswith("|") and not _RULE.search("".join(written[number : number + 1])):
            while len(lines) > 1 and not lines[-1][1].strip():
                lines.pop()
        elif (
            lines
            and lines[-1][1].startswith(("|", "-", "*"))
            and re.match(r"\*\*[^*]+\*\*:?\s*$|[^-*+|\s\d].*:\s*$", each)
        ):
            # Markdown would take a heading that follows with no gap for more of the last row.
            lines.append((number, ""))
        if each.strip() or number not in commented:
            lines.append((number, _BLOCK_ID.sub("", each)))
    return [number for number, _ in lines], [each for _, each in lines]


def _words(node: SyntaxTreeNode, line_end: str = " ") -> str:
    """Its plain text. What is struck through leaves a mark, followed by a letter if it had any."""

    def text(each: SyntaxTreeNode) -> str:
        if each.type in ("text", "code_inline"):
            return each.content
        if each.type == "html_inline":
            return (
                "\n"
                if re.match("(?i)<br", each.content)
                else ""
                if _TYPE.match(each.content)
                else unescape(each.content)
            )
        if each.type in ("softbreak", "hardbreak"):
            return line_end
        inner = "" if each.type == "image" else "".join(map(text, each.children))
        if each.type == "s":
            return _STRUCK + ("a " if re.search(r"[^\W\d]{3}", inner) else " ")
        return inner + " " if each.type == "paragraph" else inner

    return re.sub(r"[^\S\n]+", " ", text(node)).strip(" ")


def one_part(
    source: Source, parts: Sequence[Part], is_header: Callable[[list[str]], object] | None = None
) -> Part:
    """Of several, `source.sheet` picks one by its heading.

    A sheet, which `is_header` knows, may also go on under several headings, with the same header each time.
    """
    named: dict[str, Part] = {}
    for part in parts:
        name = part.titles[0] if part.titles else ""
        named[name if name and name not in named else f"{part.kind} {len(named) + 1}"] = part
    tables = {name: part for name, part in named.items() if part.kind == "table"}
    fitting = {
        name: part
        for name, part in tables.items()
        if not is_header or any(is_header(cells) for _, cells in part.rows)
    }
    pieces = list((fitting or tables or named).values())
    headers = {tuple(each.rows[0][1]) if each.kind == "table" else () for each in pieces}
    if not is_header or source.sheet is not None or len(headers) > 1:
        pieces = [named[source.pick(list(named), list(fitting or tables), "table")]]
    else:
        others = {name: part for name, part in named.items() if part not in pieces}
        cells = (cell for part in others.values() for _, row in part.rows for cell in row)
        has_figures = any(re.search(r"(?i)\d ?(?:[gsc]p|gold|silver)\b|^[-+]\d", cell) for cell in cells)
        if instead := others.get(source.pass_over(list(others), has_figures=has_figures)):
            pieces = [instead]
    source.set_aside_all_but(number for each in pieces for number, _ in each.rows)
    source.headings = {each.line: each.titles[0] for each in pieces if each.titles}
    return pieces[0]._replace(rows=[row for each in pieces for row in each.rows])
