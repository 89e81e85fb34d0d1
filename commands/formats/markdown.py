"""The table or the list in a Markdown note."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from commands.formats.grid import Line, tidy
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose

# Obsidian's properties, comments and block ids, which are no part of the note's text.
_UNSEEN = re.compile(r"\A---\n.*?\n---\n|%%.*?%%|(?<!\S)\^[\w-]+ *$", re.DOTALL | re.MULTILINE)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^][|]*\|)?([^][]*)]]")
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")


class Block(NamedTuple):
    """`titles` are the heading and the paragraphs over it, and the header of a table of one column."""

    titles: list[str]
    lines: list[Line]


def read_markdown(source: Source) -> Block | None:
    """None if the file has no Markdown table or list. Of several, `source.sheet` picks one by its heading."""
    if source.is_workbook or not (source.suffix == ".md" or re.search(r"\| ?:?--|--:? ?\|", source.text)):
        return None
    text = _WIKI_LINK.sub(r"\1", _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), source.text))
    # The star of "2d6*10" starts no italics.
    text = re.sub(r"(?<=[0-9])\*(?=[0-9])", r"\\*", re.sub("<br ?/?>", " ", text))
    found: dict[str, tuple[list[str], SyntaxTreeNode]] = {}
    nodes, titles = list(SyntaxTreeNode(_PARSER.parse(text)).walk(include_self=False)), []
    has_table = source.suffix != ".md" or any(node.type == "table" for node in nodes)
    for node in nodes:
        if node.type == "heading":
            titles = [_words(node)]
        elif node.type == "paragraph" and node.level == 0:
            titles = [*titles, _words(node)]
        elif node.type == "table" or (node.type.endswith("_list") and node.level == 0 and not has_table):
            name = titles[0] if titles and titles[0] not in found else f"table {len(found) + 1}"
            found[name] = titles, node
    if not found:
        return None
    if source.sheet is None and len(found) > 1:
        raise BadInput(f"{source.name} has several tables: {some(list(found))}.", "Say which with --sheet.")
    titles, node = found[choose(source.sheet or next(iter(found)), found, "table")]
    if node.type == "ordered_list" and node.attrs.get("start"):
        return Block(titles, [Line(_number(item), [item.info, _words(item)]) for item in node.children])
    if node.type != "table":
        return Block(titles, [Line(_number(item), [_words(item)]) for item in node.children])
    lines = [Line(_number(row), list(map(_words, row.children))) for row in node.walk() if row.type == "tr"]
    written = text.split("\n")
    for line in lines:
        # Markdown would drop the cells that the header has no column for.
        if len(re.split(r"(?<!\\)\|", written[line.number - 1].strip("|> \t"))) > len(line.cells):
            raise source.fault(line.number, "It has more cells than the header.", r"Write a bar as \|.")
    if len(lines[0].cells) == 1:
        titles = [*titles, lines.pop(0).cell(0)]
    return Block(titles, [line for line in lines if any(line.cells)])


def _number(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _words(node: SyntaxTreeNode) -> str:
    parts = (
        each.content if each.type in ("text", "code_inline") else " " for each in node.walk() if each.token
    )
    return tidy("".join(parts))
