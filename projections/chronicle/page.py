"""Putting the data, the styles and the scripts into one page."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from ledger.cards.tarot import MAJORS
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.founding import CAMPAIGN
from projections.chronicle.chapters import Chapters
from projections.chronicle.people import people, report_tables
from projections.reports.scope import Scope
from projections.text import CARD, END, HEADING, plain

STYLES = ("page.css", "cards.css")
SCRIPTS = (
    "elements.js",
    "cards.js",
    "record.js",
    "entries.js",
    "timeline.js",
    "charts.js",
    "pages.js",
    "main.js",
)
# A phone's preview of an attachment runs no script, so the latest entries are in the page itself too.
WITHOUT_SCRIPT = 300


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")


def _allowed(source: str) -> str:
    """How a content security policy names one script or style, so that nothing else can run or be fetched."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _embedded(data: Json) -> str:
    """JSON that cannot end the element that holds it."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    for letter in ("<", CARD, HEADING, END):
        text = text.replace(letter, f"\\u{ord(letter):04x}")
    return text


def page(scope: Scope) -> str:
    cast = people(scope)
    chapters = Chapters(scope, [person["id"] for person in cast])
    head = scope.view.head
    facts = {"name": scope.name(CAMPAIGN), "day": today(scope.view), "count": head.number, "seal": head.seal}
    data = {
        **facts,
        **chapters.data(),
        "majors": MAJORS,
        "people": cast,
        "reports": report_tables(scope, cast),
    }
    style = "".join(map(_asset, STYLES))
    script = '"use strict";\n' + "".join(map(_asset, SCRIPTS))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["plain"] = plain
    return environment.from_string(_asset("page.html")).render(
        **facts,
        gm=scope.gm,
        latest=chapters.latest(WITHOUT_SCRIPT),
        style=style,
        script=script,
        data=_embedded(data),
        policy=f"default-src 'none'; base-uri 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}",
    )
