"""A note's Markdown, read and drawn again. Only what is listed here comes out: no raw HTML, and nothing to fetch."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from itertools import accumulate, count
from typing import Protocol

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node

from ledger.world.links import LINK
from projections.documents.spans import Name, Prose, label_of

_SAFE_ADDRESS = re.compile(r"(?i)https?://|mailto:")
_CALLOUT = re.compile(r"\[!([\w-]+)][+-]? *")
_TASK = re.compile(r"\[([ xX])] ")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$")
_DEEPEST = 10
_MARKS = {"em": "*", "strong": "**", "s": "~~"}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any address is read, so that only its label is shown if it is not safe."""
        return True


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("wiki_link", "", 0).meta = {"link": found}
    state.pos = found.end() if found else state.pos
    return bool(found)


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # It would take "[Mayor]: Run!" or a short footnote for a link's address, and draw nothing.
    parser.disable("reference")
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    return parser


def _tree(prose: Prose) -> list[Node]:
    """Its blocks. A callout's type and a task's box become words, and a block's id is left out."""
    tokens = _parser().parse(prose.source)
    for around, inline in zip(tokens, tokens[2:], strict=False):
        if inline.type == "inline" and inline.children and (first := inline.children[0]).type == "text":
            if around.type == "blockquote_open" and (mark := _CALLOUT.match(first.content)):
                around.meta["callout"] = mark[0].rstrip()
                first.content = first.content[mark.end() :] or mark[1].capitalize()
            elif around.type == "list_item_open" and (mark := _TASK.match(first.content)):
                first.content = ("☐ " if mark[1] == " " else "☑ ") + first.content[mark.end() :]
    for inline in tokens:
        if (
            inline.children
            and (last := inline.children[-1]).type == "text"
            and _BLOCK_ID.search(inline.content)
        ):
            last.content = _BLOCK_ID.sub("", last.content)
        # Emphasis can be nested without limit, and is drawn by recursion.
        if max(accumulate(each.nesting for each in inline.children or ()), default=0) > _DEEPEST:
            inline.children = [each for each in inline.children or () if not each.nesting]
    return Node(tokens).children


def _address(node: Node) -> str | None:
    address = str(node.attrs.get("href") or node.attrs.get("src") or "")
    return address if _SAFE_ADDRESS.match(address) else None


def _linked(prose: Prose, node: Node) -> Name | str:
    found = node.meta["link"]
    return prose.name_for(found) or label_of(found)


class ProseHtml:
    """`name` draws a link to something in the campaign, and `words` escapes."""

    def __init__(self, prose: Prose, name: Callable[[Name], str], words: Callable[[str], str]) -> None:
        self.prose, self.name, self.words = prose, name, words

    def drawn(self, level: int) -> str:
        """One paragraph stays in its sentence. `level` is that of the first headings."""
        blocks, title = _tree(self.prose), self.words(self.prose.heading)
        title = title and f'<b class="prose-title">{title}</b> '
        if all(each.type == "paragraph" for each in blocks) and len(blocks) <= 1:
            return title + "".join(self._within(each) for each in blocks)
        self._levels = sorted(
            {each.tag for block in blocks for each in block.walk() if each.type == "heading"}
        )
        self._level = level
        return title + self._body(blocks)

    def _body(self, blocks: list[Node]) -> str:
        return f'<div class="prose">{"".join(map(self._node, blocks))}</div>'

    def _label(self, node: Node) -> str:
        return self._within(node) or ("picture" if node.type == "image" else "")

    def _within(self, node: Node) -> str:
        return "".join(map(self._node, node.children))

    def _node(self, node: Node) -> str:
        match node.type:
            case "text":
                return self.words(node.content)
            case "softbreak" | "hardbreak":
                return "<br> "
            case "code_inline":
                return f"<code>{self.words(node.content)}</code>"
            case "fence" | "code_block":
                return f"<pre>{self.words(node.content.expandtabs(4).rstrip())}</pre> "
            case "hr":
                return "<hr>"
            case "wiki_link":
                found = _linked(self.prose, node)
                return self.words(found) if isinstance(found, str) else self.name(found)
            case "link" | "image":
                label = self._label(node)
                address = _address(node)
                return (
                    f'<a href="{escape(address)}" rel="noreferrer nofollow">{label}</a>' if address else label
                )
            case "heading":
                tag = f"h{min(self._level + self._levels.index(node.tag), 6)}"
                return f"<{tag}>{self._within(node)}</{tag}> "
            case "ordered_list":
                return f'<ol start="{int(node.attrs.get("start", 1))}">{self._within(node)}</ol>'
            case "table":
                return f'<div class="scrolls" tabindex="0"><table>{self._within(node)}</table></div>'
            case "em" | "strong" | "s":
                return f"<{node.tag}>{self._within(node)}</{node.tag}>"
            case "paragraph" if node.hidden:
                return self._within(node)
            case (
                "paragraph"
                | "blockquote"
                | "bullet_list"
                | "list_item"
                | "thead"
                | "tbody"
                | "tr"
                | "th"
                | "td"
            ):
                return f"<{node.tag}>{self._within(node)}</{node.tag}> "
        return self._within(node)


class ProseLine(ProseHtml):
    """With only the tags that a sentence can hold. Each block starts a new line."""

    def _body(self, blocks: list[Node]) -> str:
        return "".join(map(self._node, blocks))

    def _node(self, node: Node) -> str:
        match node.type:
            case "heading":
                return f'<b class="prose-line">{self._within(node)}</b> '
            case "fence" | "code_block":
                return f'<code class="prose-line">{self.words(node.content.expandtabs(4).rstrip())}</code> '
            case "link" | "image":
                return self._label(node)
            case "paragraph" if node.hidden:
                return self._within(node)
            case "paragraph" | "blockquote" | "tr" | "hr":
                return f'<span class="prose-line">{self._within(node)}</span> '
            case "list_item":
                return f'<span class="prose-line item">{self._within(node)}</span> '
            case "th" | "td":
                return self._within(node) + (" · " if node.next_sibling else "")
            case "bullet_list" | "ordered_list" | "table" | "thead" | "tbody":
                return self._within(node)
        return super()._node(node)


class Pen(Protocol):
    """How a kind of Markdown writes the pieces of a line. Each makes its words harmless."""

    def words(self, words: str) -> str: ...
    def name(self, name: Name) -> str: ...
    def code(self, source: str) -> str: ...
    def link(self, label: str, address: str) -> str: ...
    def line(self, written: str) -> str: ...
    def fenced(self, lines: list[str]) -> list[str]: ...


class ProseMarkdown:
    """A chat has no tables, so `for_chat` makes lists."""

    def __init__(self, prose: Prose, pen: Pen, *, for_chat: bool, has_callouts: bool = False) -> None:
        self.prose, self.pen, self.for_chat, self.has_callouts = prose, pen, for_chat, has_callouts

    def lines(self, level: int) -> list[str]:
        """`level` is that of its title, or else of its first headings."""
        title = self.prose.heading
        self._level = level + bool(title)
        head = [f"{'#' * min(level, 6)} {self.pen.words(title)}"] if title else []
        body = self._blocks(_tree(self.prose))
        return [*head, *([""] if head and body else []), *body]

    def _blocks(self, nodes: list[Node]) -> list[str]:
        lines: list[str] = []
        for before, node in zip([None, *nodes], nodes, strict=False):
            is_tight = before is None or (before.type == "paragraph" and before.hidden)
            lines += [*([] if is_tight else [""]), *self._block(node)]
        return lines

    def _block(self, node: Node) -> list[str]:
        match node.type:
            case "heading":
                level = min(self._level + int(node.tag[1]) - 1, 6)
                return [f"{'#' * level} {self._within(node).replace(chr(10), ' ')}"]
            case "fence" | "code_block":
                return self.pen.fenced(node.content.expandtabs(4).rstrip().split("\n"))
            case "hr":
                return ["***"]
            case "blockquote":
                lines = self._blocks(node.children)
                if self.has_callouts and "callout" in node.meta:
                    lines[0] = f"{node.meta['callout']} {lines[0]}"
                return [f"> {line}".rstrip() for line in lines]
            case "bullet_list" | "ordered_list":
                return list(self._items(node))
            case "table":
                return self._table(node)
        return [self.pen.line(line.strip()) for line in self._within(node).split("\n")]

    def _items(self, node: Node) -> Iterator[str]:
        for number, item in zip(count(int(node.attrs.get("start", 1))), node.children):
            bullet = "- " if node.type == "bullet_list" else f"{number}. "
            first, *rest = self._blocks(item.children) or [""]
            yield bullet + first
            yield from (line and " " * len(bullet) + line for line in rest)

    def _table(self, node: Node) -> list[str]:
        head, *rows = (
            [self._within(cell) for cell in row.children] for part in node.children for row in part.children
        )
        if self.for_chat:
            return ["- " + self.pen.line(" · ".join(row)) for row in (head, *rows)]
        cells = (
            [re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in row] for row in (head, ["---"] * len(head), *rows)
        )
        return [f"| {' | '.join(row)} |" for row in cells]

    def _within(self, node: Node) -> str:
        """Words are escaped once they are together, since markup could begin in one piece and end in the next."""
        written, words = "", ""
        for each in node.children:
            if (plain := self._plain(each)) is not None:
                words += plain
                continue
            escaped = self.pen.words(words)
            # It would make a picture of a link.
            written += (escaped[:-1] + "\\!" if escaped.endswith("!") else escaped) + self._marked(each)
            words = ""
        return written + self.pen.words(words)

    def _plain(self, node: Node) -> str | None:
        if node.type == "wiki_link" and isinstance(found := _linked(self.prose, node), str):
            return found
        if node.type in ("link", "image") and not _address(node):
            return self._label(node)
        return node.content if node.type == "text" else None

    def _label(self, node: Node) -> str:
        label = "".join(each.content for each in node.walk() if each.type in ("text", "code_inline"))
        return label or ("picture" if node.type == "image" else "")

    def _marked(self, node: Node) -> str:
        match node.type:
            case "softbreak" | "hardbreak":
                return "\n"
            case "code_inline":
                return self.pen.code(node.content)
            case "wiki_link":
                found = _linked(self.prose, node)
                return self.pen.words(found) if isinstance(found, str) else self.pen.name(found)
            case "link" | "image":
                return self.pen.link(self._label(node), _address(node) or "")
        mark = _MARKS.get(node.type, "")
        return f"{mark}{self._within(node)}{mark}"
