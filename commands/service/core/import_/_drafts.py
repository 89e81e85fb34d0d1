"""A file of a folder as a note: whom it is about, where its links lead, and which of its words are the GM's."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from commands.formats.notes.folder import Page
from commands.formats.privacy import without_tag
from commands.service.notebook import LONGEST_TITLE, Draft
from ledger.engine.view import View
from ledger.secrets.overlay import with_secrets
from ledger.world.links import LINK, key_of, last_part, linked
from ledger.world.names import LONGEST_NAME

# Obsidian's other way to link, as in [the keeper](People/Old%20Tom.md#Past).
_MARKDOWN_LINK = re.compile(r"(!?)\[([^][\n]*)]\(<?([^():#\n<>]+)\.md(?:#[^()\n]*)?>?\)")
_ATTACHMENT = re.compile(r".*\.[a-z][a-z0-9]{1,9}")
_CODE = re.compile(r"(^(?:```|~~~).*?^(?:```|~~~)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)


class Drafted(NamedTuple):
    draft: Draft
    # The ids of the names that it would read differently without.
    names: set[str]


class Unknown(NamedTuple):
    name: str
    links: int
    # Whether only the GM's words have it.
    secret: bool


class Drafts:
    def __init__(self, view: View, pages: Sequence[Page], is_public: set[str]) -> None:
        """`is_public` has the paths of the pages that the players are to read."""
        self._in_the_open = cache(lambda key: linked(view, key))
        seeing = with_secrets(view) if view.has_played("prep") else view
        self._among_secrets = cache(lambda key: linked(seeing, key))
        self.is_public = is_public
        # By every name that a link can give. A file's own name comes before another's alias.
        self._pages = {key_of(alias): page for page in pages for alias in page.properties.aliases}
        self._pages |= {key_of(page.name): page for page in pages}
        self._pages |= {key_of(str(PurePosixPath(page.path).with_suffix(""))): page for page in pages}

    def of(self, page: Page, *, secret: bool) -> Drafted:
        text, passages = _parts(page)
        names: set[str] = set()
        embedded: list[str] = []
        text = _outside_code(text, lambda link: self._in_words(link, secret, names, embedded))
        properties = (
            [f"Properties:\n\n{_as_list(page.properties.written)}"] if page.properties.written else []
        )
        passages = [
            _outside_code(each, lambda link: self._in_a_passage(link, names))
            for each in (*passages, *embedded, *properties)
        ]
        about = tuple(ref for _, ref in self._subject(page, secret))[:1]
        # The title is drawn above the words, so it is not said twice.
        first, _, rest = text.partition("\n")
        if key_of(first) == key_of(f"# {page.title}") and rest.strip():
            text = rest.lstrip("\n")
        return Drafted(Draft(text, page.title[:LONGEST_TITLE], about, tuple(passages)), {*names, *about})

    def unknown(self, pages: Iterable[Page], *, gm: bool) -> list[Unknown]:
        """The names that only a link has, the most linked first. Without `gm`, only from words that are public."""
        spelt: dict[str, str] = {}
        links, public = Counter[str](), set[str]()
        for page in pages:
            text, passages = _parts(page)
            parts = [(text, page.path in self.is_public), *((each, False) for each in passages)]
            for words, is_open in [*parts, (page.properties.written, False)]:
                for link in LINK.finditer(_CODE.sub("", words)) if is_open or gm else ():
                    # The target of "[[Zorn|a stranger]]" is not among the words that the players read.
                    is_read = is_open and not (link["alias"] or link["embed"])
                    if (is_read or gm) and self._is_unknown(key := key_of(link["target"]), gm):
                        spelt.setdefault(key := last_part(key), _short(link["target"]))
                        links[key] += 1
                        public.update([key] if is_read else ())
        return [Unknown(spelt[key], count, key not in public) for key, count in links.most_common()]

    def _is_unknown(self, key: str, gm: bool) -> bool:
        is_name = 0 < len(last_part(key)) <= LONGEST_NAME and not _ATTACHMENT.fullmatch(last_part(key))
        return is_name and not (self._page(key) or self._bearer(key, gm))

    def _bearer(self, key: str, secret: bool) -> str | None:
        return (self._among_secrets if secret else self._in_the_open)(key)

    def _page(self, key: str) -> Page | None:
        return self._pages.get(key.removesuffix(".md")) or self._pages.get(last_part(key))

    def _subject(self, page: Page, secret: bool) -> Iterator[tuple[str, str]]:
        """The names that a page has in the campaign, with their ids. A secret page's alias may be its very secret."""
        may_tell = secret or page.path in self.is_public
        for name in (without_tag(page.name), *((page.title, *page.properties.aliases) if may_tell else ())):
            if "/" not in name and (ref := self._bearer(key_of(name), secret)):
                yield name, ref

    def _leading_to(self, link: re.Match[str], secret: bool, names: set[str]) -> str | None:
        """The link with no folder and no heading, if it leads to something in the campaign."""
        key, written = key_of(link["target"]), _short(link["target"])
        if ref := self._bearer(key, secret):
            name = written if self._bearer(key_of(written), secret) == ref else link["target"]
        elif (page := self._page(key)) and (found := next(self._subject(page, secret), None)):
            name, ref = found
        else:
            return None
        shown = link["alias"] or (written if name != written else "")
        names.update([ref] if shown or link["embed"] else ())
        bar = "\\|" if "\\|" in link[0] else "|"
        return f"[[{name}{bar}{shown}]]" if shown else f"[[{name}]]"

    def _in_a_passage(self, link: re.Match[str], names: set[str]) -> str:
        is_plain = self._bearer(key_of(link["target"]), True)
        return link[0] if is_plain else self._leading_to(link, True, names) or link[0]

    def _in_words(self, link: re.Match[str], secret: bool, names: set[str], embedded: list[str]) -> str:
        """These may be public one day, so they keep of a file's path and name only what Obsidian shows."""
        written = _short(link["target"])
        if link["embed"] and not _embeds_a_note(link):
            return f"![[{written}]]"
        page = self._page(key_of(link["target"]))
        if link["embed"] and not (page and page.path in self.is_public):
            embedded.append(link[0].removeprefix("!"))
            return ""
        if led := self._leading_to(link, secret, names):
            return led
        return link["alias"] or (f"[[{written}]]" if written else (link["heading"] or "").lstrip("^"))


def has_open_words(page: Page) -> bool:
    """Whether there would be anything for the players to read."""
    return bool(LINK.sub(lambda link: "" if _embeds_a_note(link) else link[0], _parts(page)[0]).strip())


def _embeds_a_note(link: re.Match[str]) -> bool:
    return bool(link["embed"]) and not _ATTACHMENT.fullmatch(key_of(_short(link["target"])))


def _parts(page: Page) -> tuple[str, list[str]]:
    return _with_wikilinks(page.parted.public), list(map(_with_wikilinks, page.parted.passages))


def _short(target: str) -> str:
    return re.sub(r"(?i)\.md$", "", target.strip().rpartition("/")[2])


def _outside_code(text: str, rewrite: Callable[[re.Match[str]], str], pattern: re.Pattern[str] = LINK) -> str:
    pieces = _CODE.split(text)
    pieces[::2] = (pattern.sub(rewrite, each) for each in pieces[::2])
    return "".join(pieces)


def _with_wikilinks(text: str) -> str:
    def rewrite(link: re.Match[str]) -> str:
        embed, shown, target = link[1], link[2], unquote(link[3])
        return f"{embed}[[{target}]]" if shown in ("", _short(target)) else f"{embed}[[{target}|{shown}]]"

    return _outside_code(text, rewrite, _MARKDOWN_LINK)


def _as_list(properties: str) -> str:
    """YAML, so that Markdown keeps its lines."""
    return re.sub(r"(?m)^(?=[^\s-])", "- ", re.sub("(?m)^-", "  -", properties))
