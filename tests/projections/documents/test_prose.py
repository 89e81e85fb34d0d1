"""A note's Markdown keeps its shape, and can neither run, fetch nor call anyone."""

import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from projections.documents.door import Door
from projections.documents.html import Html
from projections.documents.markdown import Markdown
from projections.documents.portions import portion
from projections.documents.spans import Link, Prose
from projections.documents.stored import restored, stored
from projections.documents.terminal import as_piped
from projections.documents.text import Text

NOTE = Prose(
    "# Dusk\n\nMet [[gellan|the keeper]] and [[Nobody]], **twice**.\n\n- one\n  1. two\n\n> [!tip] Mind\n\n"
    "| a | b |\n|---|---|\n| [[Gellan]] | `x` |",
    "Session 2",
    (Link("gellan", "Marsh", "npc:2"),),
)
HOSTILE = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "![a](https://pictures.example/a.png) ![](data:image/png;base64,AA) ![[lens.png]]",
    "[a](javascript:alert(1)) [b](JaVaScRiPt&colon;alert(1)) <javascript:alert(1)> [c](do?_command=undo)",
    '[a](https://a.example/"onmouseover="x) [r]\n\n[r]: vbscript:x',
    "&lt;b&gt; &#60;img src=x&#62; \\<i\\> @everyone <@123> `@here`",
    "```html\n<iframe src=x>\n```\n\n[[<b>|<i>]] !*a* ![[x]](https://a.example/b.png)",
    "\\![a](https://a.example/a.png) <[[x|img src=x]]> \x1b[2J \u202e",
    "> " * 200 + "deep",
    "*" * 3000 + "deep" + "*" * 3000,
]


class Linking(Door):
    def address(self, span):
        return f"#{span.ref}"


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


def test_html():
    html = Html(Linking()).blocks([Text(NOTE)])
    for piece in ("<h3>Dusk</h3>", '<a href="#npc:2">the keeper</a> and Nobody', "<strong>twice</strong>"):
        assert piece in html
    assert '<ol start="1"><li>two' in html and '<td><a href="#npc:2">Marsh</a>' in html
    in_a_line = {tag for tag, _ in Tags(Html(in_a_line=True).text(Text(NOTE))).found}
    assert in_a_line == {"b", "span", "strong", "code"}


def test_markdown():
    assert "\n".join(Markdown(Linking()).lines([Text(NOTE)])) == (
        "## Session 2\n\n### Dusk\n\nMet [the keeper](#npc:2) and Nobody, **twice**.\n\n- one\n  1. two\n\n> Mind\n\n"
        "| a | b |\n| --- | --- |\n| [Marsh](#npc:2) | `x` |"
    )


def test_the_terminal_and_the_cache():
    assert as_piped([Text(NOTE)]).startswith("Session 2\n# Dusk\n\nMet the keeper and [[Nobody]], **twice**.")
    assert restored(stored(Text(NOTE))).plain == NOTE.text


@pytest.mark.parametrize("source", HOSTILE, ids=range(len(HOSTILE)))
def test_nothing_runs_or_is_fetched(source):
    blocks = [Text(Prose(source, source.partition("\n")[0]))]
    chat = "\n".join(Markdown(for_chat=True).lines(blocks))
    again = (MarkdownIt().render(each) for each in ("\n".join(Markdown().lines(blocks)), chat))
    for html in (Html().blocks(blocks), Html(in_a_line=True).text(blocks[0]), *again):
        assert html.replace("\n", "").isprintable()
        for tag, attributes in Tags(html).found:
            assert tag in ("p", "div", "span", "b", "br", "a", "em", "code", "pre", "blockquote", "h2")
            assert attributes.keys() <= {"class", "href", "rel"}
            assert attributes.get("href", "https://").startswith("https://")
    assert not re.search(r"(?<!\\)@\w", chat)


def test_a_long_note_comes_in_portions_that_hold_every_word():
    long = [Text(Prose("\n\n".join(f"word{at} " * 20 for at in range(600))))]
    parts = [portion(long, at) for at in range(4)]
    assert parts[0].has_more and not parts[-1].has_more
    assert sum(Html().blocks(each.blocks).count("word") for each in parts) == 12_000
