"""An exported vault, read as Obsidian reads one."""

import re
from pathlib import Path
from unicodedata import normalize

import yaml

LINK = re.compile(r"(?<!\\)\[\[([^\]|\\]+)")


def pages_in(folder):
    files = (each for each in Path(folder).rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_text("utf-8") for each in files}


def properties(text):
    return yaml.safe_load(text.split("\n---\n")[0])


def body(text):
    return text.split("\n---\n", 1)[1]


def check_links(pages):
    """Every link leads to exactly one page, and the index leads to every page."""
    stems = [normalize("NFC", Path(path).stem).casefold() for path in pages]
    assert len(set(stems)) == len(stems)
    for path, text in pages.items():
        prose = re.sub(r"(`+).+?\1", "", text, flags=re.DOTALL)
        assert {each.casefold() for each in LINK.findall(prose)} <= set(stems), path
    (index,) = (text for text in pages.values() if properties(text)["type"] == "index")
    assert len(set(LINK.findall(index))) == len(pages) - 1
