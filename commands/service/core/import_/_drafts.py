"""A file of a folder as a note: whom it is about, where its links lead, and which of its words are the GM's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from commands.formats.labels import CODE
from commands.formats.notes.folder import OTHER, Page, session_in
from commands.formats.notes.links import ATTACHMENT, embeds_a_note, outside_code, page_named, with_wikilinks
from commands.formats.plan import mark
from commands.formats.privacy import without_tag
from commands.service.notebook import LONGEST_TITLE, Draft, who_is_meant
from ledger.engine.view import View
from ledger.secrets.overlay import with_secrets
from ledger.world.links import LINK, is_short_for, key_of, last_part, linked
from ledger.world.names import LONGEST_NAME

_BLOCK_ID = re.compile(r"(?m)(?:^| )\^[A-Za-z][A-Za-z0-9-]*$|(?:^| )\^[0-9a-z]{6}$")


class Drafted(NamedTuple):
    draft: Draft
    # The ids of the names that it would read differently without.
    names: set[str]
    # As in `Known`.
    veiled: set[str]


class Unknown(NamedTuple):
    name: str
    links: int
    # Whether only the GM's words have it.
    secret: bool
    has_page: bool = False
    # "npc" or "place", if its page says so.
    kind: str | None = None


@dataclass
class _Drafting:
    secret: bool
    veiled: set[str]
    names: set[str] = field(default_factory=set)
    # What its links add to its passages, in order and once each.
    asides: dict[str, None] = field(default_factory=dict)


class Drafts:
    def __init__(
        self, view: View, pages: Sequence[Page], is_public: set[str], just_added: Iterable[str] = ()
    ) -> None:
        """`is_public` has the paths of the pages that the players are to read. `just_added` are names."""
        self._in_the_open = cache(lambda key: linked(view, key))
        seeing = with_secrets(view) if view.has_played("prep") else view
        self._among_secrets = cache(lambda key: linked(seeing, key))
        self.is_public, self._just_added = is_public, set(map(key_of, just_added))
        # By every name that a link can give. A file's own name comes before another's alias.
        self._pages = {key_of(alias): page for page in pages for alias in page.properties.aliases}
        self._pages |= {key_of(page.name): page for page in pages}
        self._pages |= {key_of(str(PurePosixPath(page.path).with_suffix(""))): page for page in pages}

    def of(self, page: Page, veiled: Iterable[str], *, secret: bool) -> Drafted:
        text, passages = _parts(page)
        work = _Drafting(secret, set(veiled))
        text = outside_code(_BLOCK_ID.sub("", text), lambda link: self._in_words(link, work))
        about = tuple(ref for _, ref in self._subject(page, secret))[:1]
        for alias in page.properties.aliases:
            if (ref := "/" not in alias and self._bearer(key_of(alias), True)) and ref not in about:
                work.asides[who_is_meant(page.title, alias)] = None
                work.names.add(ref)
        properties = (
            [f"Properties:\n\n{_as_list(page.properties.written)}"] if page.properties.written else []
        )
        passages = [
            outside_code(each, lambda link: self._in_a_passage(link, work.names))
            for each in (*passages, *work.asides, *properties)
        ]
        # The title is drawn above the words, so it is not said twice.
        first, _, rest = text.partition("\n")
        if key_of(first) == key_of(f"# {page.title}") and rest.strip():
            text = rest.lstrip("\n")
        draft = Draft(text, page.title[:LONGEST_TITLE], about, tuple(passages))
        return Drafted(draft, {*work.names, *about}, work.veiled)

    def unknown(self, pages: Sequence[Page], *, gm: bool) -> list[Unknown]:
        """The names that the campaign lacks, the likeliest first. Without `gm`, only from words that are public."""
        found: dict[str, Unknown] = {}

        def take(name: str, page: Page | None, links: int, is_read: bool) -> None:
            if page and (page.kind == OTHER or any(self._subject(page, gm))):
                return
            if self._is_unknown(key := key_of(name), gm):
                was = found.get(key) or Unknown(name, 0, True)
                is_open = is_read or (page is not None and page.path in self.is_public)
                kind = was.kind or (page.kind if page else None)
                found[key] = Unknown(
                    was.name, was.links + links, was.secret and not is_open, was.has_page or bool(page), kind
                )

        for page in pages:
            if page.kind and (gm or page.path in self.is_public):
                take(without_tag(page.name), page, 0, False)
            for link, is_read in self._links_in(page, gm):
                name, to = page_named(link["target"]), self._page(key_of(link["target"]))
                if self._bearer(key_of(link["target"]), gm):
                    continue
                if to and (gm or to.path in self.is_public):
                    take(without_tag(to.name), to, 1, is_read and key_of(name) == key_of(to.name))
                else:
                    take(name, None, 1, is_read)
        return sorted(found.values(), key=lambda each: (not each.kind, not each.has_page, -each.links))

    def _links_in(self, page: Page, gm: bool) -> Iterator[tuple[re.Match[str], bool]]:
        """Each with whether the players read its target, as they do not in "[[Zorn|a stranger]]"."""
        text, passages = _parts(page)
        parts = [(text, page.path in self.is_public), *((each, False) for each in passages)]
        for words, is_open in [*parts, (page.properties.written, False)]:
            for link in LINK.finditer(CODE.sub("", words)) if is_open or gm else ():
                if (is_read := is_open and not (link["alias"] or link["embed"])) or gm:
                    yield link, is_read

    def _is_unknown(self, key: str, gm: bool) -> bool:
        is_name = 0 < len(key) <= LONGEST_NAME and not (ATTACHMENT.fullmatch(key) or session_in(key))
        return is_name and not self._bearer(key, gm)

    def _bearer(self, key: str, secret: bool) -> str | None:
        return (self._among_secrets if secret else self._in_the_open)(key)

    def _page(self, key: str) -> Page | None:
        return self._pages.get(key.removesuffix(".md")) or self._pages.get(last_part(key))

    def _subject(self, page: Page, secret: bool) -> Iterator[tuple[str, str]]:
        """The names that a page has in the campaign, with their ids. An alias may be its very secret."""
        own = without_tag(page.name)
        akin = (it for it in page.properties.aliases if is_short_for(it, own) or is_short_for(own, it))
        for name in (own, *((page.title, *akin) if secret or page.path in self.is_public else ())):
            if "/" not in name and (ref := self._bearer(key_of(name), secret)):
                yield name, ref

    def _leading_to(self, link: re.Match[str], secret: bool) -> tuple[str, str] | None:
        """The name and the id of what it leads to in the campaign."""
        key, written = key_of(link["target"]), page_named(link["target"])
        if ref := self._bearer(key, secret):
            return written if self._bearer(key_of(written), secret) == ref else link["target"], ref
        return next(self._subject(page, secret), None) if (page := self._page(key)) else None

    def _in_a_passage(self, link: re.Match[str], names: set[str]) -> str:
        key = key_of(link["target"])
        if (page := self._page(key)) and not self._bearer(key, True):
            for name in (without_tag(page.name), page.title, *page.properties.aliases):
                if "/" not in name and (ref := self._bearer(key_of(name), True)):
                    names.add(ref)
                    return _link_to(name, link)
        return link[0]

    def _in_words(self, link: re.Match[str], work: _Drafting) -> str:
        """These may be public one day, so they keep of a file's path and name only what Obsidian shows."""
        key, written = key_of(link["target"]), page_named(link["target"])
        if link["embed"] and not embeds_a_note(link):
            return f"![[{written}]]"
        page = self._page(key)
        if link["embed"] and not (page and page.path in self.is_public):
            work.asides[link[0].removeprefix("!")] = None
            return ""
        if not written:
            return link["alias"] or (link["heading"] or "").lstrip("^")
        shown = link["alias"] or written
        if not self._bearer(key, False) or last_part(key) in self._just_added:
            work.veiled.update([mark(last_part(key))] if link["alias"] else ())
        if led := self._leading_to(link, work.secret):
            name, ref = led
            is_alias = page and key_of(shown) in map(key_of, page.properties.aliases)
            is_known = self._bearer(key, False) and mark(last_part(key)) not in work.veiled
            is_no_veil = is_known and not (is_alias and link["alias"])
            if is_no_veil or is_short_for(without_tag(shown), page_named(name)):
                work.names.update([ref] if link["embed"] or key_of(shown) != key_of(name) else ())
                return _link_to(name, link)
        meant = led[0] if led else page.name if page else written
        if key_of(meant) != key_of(shown):
            work.asides[who_is_meant(shown, meant)] = None
        return link["alias"] or f"[[{written}]]"


def _link_to(name: str, link: re.Match[str]) -> str:
    """With the words that it showed, and no folder or heading."""
    written = page_named(link["target"])
    shown = link["alias"] or (written if name != written else "")
    bar = "\\|" if "\\|" in link[0] else "|"
    return f"[[{name}{bar}{shown}]]" if shown else f"[[{name}]]"


def has_open_words(page: Page) -> bool:
    """Whether there would be anything for the players to read."""
    return bool(LINK.sub(lambda link: "" if embeds_a_note(link) else link[0], _parts(page)[0]).strip())


def _parts(page: Page) -> tuple[str, list[str]]:
    return with_wikilinks(page.parted.public), list(map(with_wikilinks, page.parted.passages))


def _as_list(properties: str) -> str:
    """YAML, so that Markdown keeps its lines."""
    return re.sub(r"(?m)^(?=[^\s-])", "- ", re.sub("(?m)^-", "  -", properties))
