"""The addresses of the pages for looking things up."""

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup
from starlette.responses import RedirectResponse, Response

from commands.service.context import Context
from commands.web import name_pages
from commands.web.answers import Reply, number_in
from commands.web.door import TableDoor
from commands.web.finding import catalogue, search
from commands.web.forms import Filled, one
from commands.web.html import drawn, render
from commands.web.live_table import LiveTable
from commands.web.panels import standing, whole_of
from commands.web.request_forms import askable_among
from commands.web.rulings import ReadMark
from commands.web.visits import Listed, Page, Visit, acts
from commands.web.why import why_page
from ledger.errors import BadInput
from projections.documents.portions import portion
from projections.history import record
from projections.history.log import Filter
from projections.reports.scope import Scope

ENTRIES_A_PAGE = 30


class Lookups:
    def __init__(self, table: LiveTable) -> None:
        self.table = table

    def pages(self) -> list[Listed]:
        reads = {"commands": _find, "why": _why, "about": _about, "record": _record, "standing": _standing}
        return [
            *(("GET", path, acts, self._reading(page)) for path, page in reads.items()),
            ("POST", "rulings", lambda viewer: viewer.player is not None, self.have_read),
        ]

    def _reading(self, page: Callable[[Context, Filled], Markup]) -> Page:
        def answer(visit: Visit) -> Reply:
            with self.table.campaign.reading(self.table.actor(visit.viewer)) as context:
                return Reply(page(context, visit.filled))

        return answer

    def have_read(self, visit: Visit) -> Response:
        with self.table.campaign.reading(self.table.actor(visit.viewer)) as context:
            entry = context.view.entry(number_in(visit.filled, "entry") or 0)
        ReadMark(self.table.identity, visit.viewer).move_to(entry)
        return Response(status_code=204) if visit.is_fragment else RedirectResponse("./", 303)


def _part(filled: Filled) -> int:
    return number_in(filled, "part") or 0


def _find(context: Context, filled: Filled) -> Markup:
    typed, is_player = one(filled, "words").strip(), context.seat is not None
    found = search(context.view, typed, for_players=is_player) if typed else None
    askable = askable_among(search(context.view, typed, for_players=False)) if typed and is_player else []
    return render(
        "commands", typed=typed, found=found, askable=askable, topics=catalogue(for_players=is_player)
    )


def _why(context: Context, filled: Filled) -> Markup:
    return why_page(context, number_in(filled, "entry") or 0, _part(filled))


def _standing(context: Context, filled: Filled) -> Markup:
    key, part = one(filled, "key"), _part(filled)
    blocks, has_more = portion(whole_of(standing(context)[1], key), part)
    document = drawn(blocks, TableDoor(gm=context.seat is None, context=context))
    return render("standing", key=key, part=part, document=document, has_more=has_more)


def _record(context: Context, filled: Filled) -> Markup:
    return render("record", **_entries(context, filled))


def _about(context: Context, filled: Filled) -> Markup:
    ref, part = one(filled, "ref"), _part(filled)
    heading = name_pages.heading_of(context, ref)
    tab = one(filled, "tab") if heading.exists else "history"
    if tab == "history":
        values = _entries(context, filled, ref)
    elif tab == "statement" and heading.purse is not None:
        values = name_pages.payments(context, ref, part)
    elif tab == "whole":
        values = name_pages.whole_section(context, ref, one(filled, "key"), part)
    else:
        tab, values = "", {"panels": name_pages.overview(context, ref)}
    return render("about", it=heading, tab=tab, part=part, key=one(filled, "key"), **values)


def _entries(context: Context, filled: Filled, *about: str) -> Mapping[str, Any]:
    """A page of the record, the latest first. A number finds the entry that has it, too."""
    view, typed, before = context.view, one(filled, "words").strip(), number_in(filled, "before")
    scope, trouble = Scope(view, context.model, Filter(about), gm=context.gm), None
    try:
        numbers = record.latest(scope, typed, before, ENTRIES_A_PAGE + 1)
    except BadInput as error:
        numbers, trouble = [], error.message
    found = record.lines(view, view.entries(numbers[:ENTRIES_A_PAGE]), gm=context.gm)
    is_number = typed.isascii() and typed.isdecimal() and len(typed) < 12
    return {
        "typed": typed,
        "before": before,
        "trouble": trouble,
        "numbered": int(typed) if is_number and 1 <= int(typed) <= view.head.number else None,
        "lines": record.folded(record.in_brief(line, typed) for line in found),
        "has_more": len(numbers) > ENTRIES_A_PAGE,
    }
