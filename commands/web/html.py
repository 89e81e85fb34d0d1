"""The templates, which escape everything, and the ledger's documents within them."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from commands.web.labels import Labels
from commands.web.name_links import Links, link_to
from ledger.cards.tarot import MAJORS
from projections.documents.blocks import Block, Cards
from projections.documents.door import Door
from projections.documents.html import Html
from projections.documents.portions import clipped
from projections.documents.text import Words, plain

# Where a form gets its one-time key and its entry. Escaping keeps anyone's text from passing for it.
STAMP = Markup("<!--stamp-->")
COMMAND, AFTER, KEY = "_command", "_after", "_key"


def words(text: Words) -> Markup:
    """With no link or button in it."""
    return Markup(Html(Labels(), in_a_line=True).text(text))


def linked(text: Words, door: Door | None = None) -> Markup:
    """With each name and entry a link to its page."""
    return Markup(f'<span class="document">{Html(door or Links(), in_a_line=True).text(text)}</span>')


def drawn(blocks: Iterable[Block], door: Door | None = None) -> Markup:
    """The script opens its links and buttons in the dialog."""
    return Markup(f'<div class="document">{Html(door or Labels()).blocks(blocks)}</div>')


def address(command: str, values: Mapping[str, Any] | None = None) -> str:
    """Of a command's form with these values filled in, or of a read's answer. It is the same for every viewer."""
    given = {
        name: value for name, value in (values or {}).items() if value is not None and value is not False
    }
    return "do?" + urlencode({COMMAND: command, **given}, doseq=True)


def stamped(html: str, entry: int) -> str:
    """With the entry that the campaign stands at, and a key of its own, in each form."""
    first, *rest = str(html).split(STAMP)
    stamp = '<input type="hidden" name="{}" value="{}">'
    return first + "".join(
        stamp.format(AFTER, entry) + stamp.format(KEY, secrets.token_hex(12)) + each for each in rest
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(words=words, linked=linked, clipped=clipped, plain=plain, drawn=drawn)
    templates.globals.update(
        cards=lambda layout: Markup(Html().blocks([Cards(layout)])),
        address=address,
        link_to=link_to,
        stamp=STAMP,
        majors=MAJORS,
    )
    return templates


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates().get_template(f"{template}.html").render(values))


def region(name: str, /, *values: Any) -> Markup:
    """One part of a screen, which is a macro of felt.html or of panels.html."""
    felt, panels = (_templates().get_template(each).module for each in ("felt.html", "panels.html"))
    return Markup(getattr(felt if hasattr(felt, name) else panels, name)(*values))
