"""The templates, which escape everything, and the ledger's marked text as HTML."""

import secrets
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ledger.cards.tarot import MAJORS
from projections.documents.text import CARD, UNSAFE, plain, styled, visible

# Where a form gets its one-time key and its entry. Escaping keeps anyone's text from passing for it.
STAMP = Markup("<!--stamp-->")
COMMAND, AFTER, KEY = "_command", "_after", "_key"


def words(line: str) -> Markup:
    """A line of the ledger's, with its cards and headings marked up."""

    def element(mark: str, text: str) -> str:
        return f'<span data-chip="{text}">{text}</span>' if mark == CARD else f"<b>{text}</b>"

    safe = "\n".join(map(visible, line.split("\n"))) if UNSAFE.search(line) else line
    return Markup(styled(str(escape(safe)), element))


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
    templates.filters.update(words=words, plain=plain)
    templates.globals.update(address=address, stamp=STAMP, majors=MAJORS)
    return templates


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_templates().get_template(f"{template}.html").render(values))


def region(name: str, /, *values: Any) -> Markup:
    """One part of a screen, which is a macro of regions.html."""
    return Markup(getattr(_templates().get_template("regions.html").module, name)(*values))
