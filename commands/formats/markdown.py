"""The table or the list in a Markdown note."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from commands.formats.source import Source, numbered

# Obsidian's properties, comments, block ids and tick boxes, and tags for type. A <monster> is text.
_UNSEEN = re.compile(
    r"\A---\n.*?\n---\n|%%.*?%%|(?<!\S)\^[\w-]+ *$|(?<=[-*+] )\[[ xX]] |</?(?:b|i|u|em|strong|span)(?: \w+=[^<>\n]*)?>",
    re.DOTALL | re.MULTILINE,
)
_STRUCK = re.compile(r"(?<!~)~~[^~|\n]+~~")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^][|]*\|)?([^][]*)]]")
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")


class Part(NamedTuple):
    """`titles` are the heading and the paragraphs over it. Each row has the number of its line."""

    titles: list[str]
    rows: list[tuple[int, list[str]]]
    is_table: bool
    # The number of the line that `titles` start on.
    line: int = 0


def read_markdown(
    source: Source, is_header: Callable[[list[str]], object] | None = None, *, flat: bool = False
) -> Part | None:
    """None if the file has no sound table or list. Of several, `source.sheet` picks one by its heading.

    A sheet, which `is_header` knows, may also go on under several headings, with the same header each time.
    """
    if source.is_workbook or not (source.suffix == ".md" or re.search(r"\| ?:?--|--:? ?\|", source.text)):
        return None
    text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), source.text.replace("\xa0", " "))
    if struck := [number for number, line in enumerate(text.split("\n"), 1) if _STRUCK.search(line)]:
        source.warn(f"Text that is struck through was left out: {numbered(struck, 'line', 'lines')}.")
    text = re.sub("<br ?/?>", "&#10;", _WIKI_LINK.sub(r"\1", _STRUCK.sub("", text)))
    # The star of "2d6*10" starts no italics.
    text = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", text)
    if not (parts := _parts(text, lists_too=source.suffix == ".md", flat=flat)):
        return None
    source.separator = "|"
    fitting = {
        name: part
        for name, part in parts.items()
        if is_header and any(is_header(cells) for _, cells in part.rows)
    }
    pieces = list((fitting or parts).values())
    headers = {tuple(each.rows[0][1]) if each.is_table else () for each in pieces}
    if is_header and source.sheet is None and len(pieces) > 1 and len(headers) == 1:
        part = pieces[0]._replace(rows=[row for each in pieces for row in each.rows])
    else:
        part = parts[source.pick(list(parts), list(fitting), "table")]
        pieces = [part]
    source.headings = {each.line: each.titles[0] for each in pieces if each.titles}
    written = text.split("\n")
    for number, cells in part.rows if part.is_table else ():
        # Markdown would drop the cells that the header has no column for.
        if len(re.split(r"(?<!\\)\|", written[number - 1].strip("|> \t"))) > len(cells):
            raise source.fault(number, "It has more cells than the header.", r"Write a bar as \|.")
    if part.is_table and len(header := part.rows[0][1]) == 1 and not fitting:
        return Part(part.titles + header, [row for row in part.rows if row[1] != header], is_table=True)
    return part


def _parts(text: str, *, lists_too: bool, flat: bool) -> dict[str, Part]:
    """Each table by its heading, or else each list. An inner list is part of its item, unless it is made `flat`."""
    nodes = list(SyntaxTreeNode(_PARSER.parse(text)).walk(include_self=False))
    lists_too = lists_too and not any(node.type == "table" for node in nodes)
    parts: dict[str, Part] = {}
    titles: list[str] = []
    line = 0
    for node in nodes:
        if node.type == "heading":
            titles, line = [_words(node)], _line(node)
        elif node.type == "paragraph" and node.level == 0:
            # Markdown takes the rows after a blank line for prose, and would lose them.
            if _words(node).startswith("|"):
                return {}
            titles, line = [*titles, _words(node)], line if titles else _line(node)
        elif node.type == "table" or (lists_too and node.type.endswith("_list") and node.level == 0):
            name = titles[0] if titles and titles[0] not in parts else f"table {len(parts) + 1}"
            kinds = ("tr", "paragraph") if flat else ("tr",)
            rows = [each for each in node.walk() if each.type in kinds] or node.children
            parts[name] = Part(
                titles, [(_line(row), _cells(row)) for row in rows], node.type == "table", line
            )
    return parts


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _cells(row: SyntaxTreeNode) -> list[str]:
    """The numbers of a list matter only if it does not start at 1."""
    if row.type == "tr":
        return list(map(_words, row.children))
    return [row.info, _words(row)] if row.parent and row.parent.attrs.get("start") else [_words(row)]


def _words(node: SyntaxTreeNode) -> str:
    parts = (
        each.content if each.type in ("text", "code_inline") else " " for each in node.walk() if each.token
    )
    return re.sub(r"[^\S\n]+", " ", "".join(parts)).strip()
