import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from commands.service.core.demo import examples
from tests.support.vaults import body, check_links, pages_in, properties


def exported(campaign, more="", folder="out"):
    campaign(f"export vault {folder} {more}")
    check_links(pages := pages_in(folder))
    return pages


def test_there_is_a_page_for_each_thing_with_properties_to_query(town):
    pages = exported(town)
    assert set(pages) == {
        "Index.md",
        "Sessions/Session 1.md",
        *(f"Characters/{name}.md" for name in ("Vane", "Mira", "Widow")),
        "Factions/Guild.md",
        "Places/Quay.md",
        "Items/Ring.md",
        "Threads/Who drowned the miller.md",
    }
    expected = {
        "Characters/Vane.md": {
            "type": "pc",
            "player": "Kim",
            "balance": 700,
            "skill_orator": 2,
            "field_class": "Rogue",
        },
        "Characters/Widow.md": {"type": "npc", "last_met_day": 1},
        "Items/Ring.md": {"held_by": ["[[Vane]]"]},
        "Sessions/Session 1.md": {"session": 1, "title": "Fog", "present": ["[[Vane]]", "[[Mira]]"]},
        "Threads/Who drowned the miller.md": {"status": "open", "due_day": 4, "about": ["[[Widow]]"]},
    }
    for path, wanted in expected.items():
        assert properties(pages[path]).items() >= wanted.items()
    assert "publish" not in properties(pages["Characters/Vane.md"])
    for page in ("Characters/Widow.md", "Sessions/Session 1.md"):
        assert pages[page].count("She limps.") == 1 and "[[Vane]] pays [[Widow]] 2gp for rent" in pages[page]


def test_the_past_can_be_exported(town):
    before = exported(town)
    last = town("pay Vane Widow 1gp")["entry"] - 1
    town("npc add Osk", "session start")
    assert exported(town, f"--at {last}", "then") == before


@pytest.mark.parametrize("example", examples())
def test_every_link_of_every_example_leads_to_a_page(terminal, example):
    terminal(f"demo {example}")
    for reader, folder in (("", "theirs"), ("--gm", "mine")):
        assert len(exported(terminal, reader, folder)) > 2


NAMES = [
    *(
        "../../up",
        "a..",
        ".hidden",
        "a/b",
        "a\\b",
        "a:b",
        "a b",
        "C:\\x",
        "CON",
        "nul.txt",
        "Lpt1 ",
        "dot.",
        "?*",
    ),
    *("x#y", "x^y", "x|y", "x]]y", "%%x%%", "`x`", "Index", "Session 1", "龍" * 59 + "一", "龍" * 59 + "二"),
]


@pytest.mark.usefixtures("any_text")
def test_any_name_makes_a_file_of_its_own_that_is_safe_everywhere(town, tmp_path):
    town(*(f"npc add {shlex.quote(name)}" for name in NAMES))
    town("npc add Zoë", "place add ZOE\u0308", "item add zoë --to Vane")
    pages = exported(town)
    assert len(pages) == 9 + len(NAMES) + 3 == len(list(tmp_path.rglob("*.md")))
    for path in map(Path, pages):
        assert len(path.parts) <= 2 and len(path.name.encode()) < 110
        assert not re.search(r'[<>:"\\|?*#^%\[\]]|^[. ]|[. ]\.md$', path.name), path
        assert not re.match(r"(?i)(con|nul|lpt1) *\.", path.name), path
    assert properties(pages["Characters/x y.md"])["aliases"] == ["x#y"]


WORDS = (
    "[[Nowhere]] ![[x.png]] #tag <img src=x> <% tp.x() %> `$= dv.x()` %% gone %% ==lit== key:: value $x$ ^id"
)


def check_inert(text):
    bare = re.sub(r"\\.", "_", body(text))
    assert not re.search(r"\[\[Nowhere\]|!\[|#\w|<[%i]|%%|==|\w::|\^id", bare), text
    assert not re.search(r"`\$?=|```\w", bare), text
    assert not re.search(r"\[\[Nowhere\]|<[%i]|`", text.removesuffix(body(text))), text


@pytest.mark.usefixtures("any_text")
def test_nobodys_words_become_markup_or_a_script(town):
    words = shlex.quote(WORDS)
    town(f"session start --title {words}", f"pay Vane Widow 1gp --for {words}", f"thread add {words}")
    town(f"npc set Widow --field {shlex.quote('Look=' + WORDS)}", f"item add Cup --to Vane --note {words}")
    town("npc add '<% x %> #a [[Nowhere]]'")
    pages = exported(town)
    for text in pages.values():
        check_inert(text)
    shown = MarkdownIt().parse(body(pages["Sessions/Session 2.md"]))[1].children
    assert "".join(each.content for each in shown) == f"Session 2: {WORDS}"
