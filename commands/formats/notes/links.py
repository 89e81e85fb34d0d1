"""The ways in which a file of Markdown links to another, or embeds it."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from commands.formats.labels import CODE
from ledger.world.links import LINK, key_of

# Obsidian's other way to link, as in [the keeper](People/Old%20Tom.md#Past).
_MARKDOWN_LINK = re.compile(r"(!?)\[([^][\n]*)]\(<?([^():#\n<>]+)\.md(?:#[^()\n]*)?>?\)")
ATTACHMENT = re.compile(r".*\.[a-z][a-z0-9]{1,9}")


def outside_code(text: str, rewrite: Callable[[re.Match[str]], str], pattern: re.Pattern[str] = LINK) -> str:
    pieces = CODE.split(text)
    pieces[::2] = (pattern.sub(rewrite, each) for each in pieces[::2])
    return "".join(pieces)


def embeds_a_note(link: re.Match[str]) -> bool:
    return bool(link["embed"]) and not ATTACHMENT.fullmatch(key_of(page_named(link["target"])))


def page_named(target: str) -> str:
    return re.sub(r"(?i)\.md$", "", target.strip().rpartition("/")[2])


def with_wikilinks(text: str) -> str:
    def rewrite(link: re.Match[str]) -> str:
        embed, shown, target = link[1], link[2], unquote(link[3])
        is_plain = shown in ("", page_named(target))
        return f"{embed}[[{target}]]" if is_plain else f"{embed}[[{target}|{shown}]]"

    return outside_code(text, rewrite, _MARKDOWN_LINK)
