"""A request from a known viewer, and the pages that answer one."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.responses import HTMLResponse, Response

from commands.service.folder import file_trouble
from commands.web.answers import Reply, Spreadsheet, refused
from commands.web.forms import Filled
from commands.web.html import render, stamped
from commands.web.links import GM, SCREEN, Viewer
from commands.web.live_table import LiveTable
from commands.web.uploads import Upload
from ledger.errors import LedgerError


class Visit(NamedTuple):
    viewer: Viewer
    filled: Filled
    token: str
    # Whether the script asks, for an answer without the page around it.
    is_fragment: bool
    upload: Upload | None = None


Page = Callable[[Visit], Reply | Spreadsheet | Response]


def anyone(viewer: Viewer) -> bool:
    return True


def acts(viewer: Viewer) -> bool:
    return viewer != SCREEN


def is_gm(viewer: Viewer) -> bool:
    return viewer == GM


# Its method, its path under the viewer's place, who may have it, and what answers.
Listed = tuple[str, str, Callable[[Viewer], bool], Page]


def respond(table: LiveTable, page: Page, visit: Visit) -> Response:
    try:
        answer = page(visit)
    except LedgerError as error:
        answer = refused(error, visit.viewer, visit.filled)
    except OSError as error:
        answer = refused(file_trouble(error), visit.viewer, {})
    if isinstance(answer, Response):
        return answer
    if isinstance(answer, Spreadsheet):
        headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
        # Excel takes a file for UTF-8 only if it starts with the byte order mark.
        return Response(answer.text.encode("utf-8-sig"), media_type="text/csv", headers=headers)
    html = answer.html if visit.is_fragment else render("alone", answer=answer.html)
    return HTMLResponse(stamped(html, _latest_entry(table)), answer.status)


def _latest_entry(table: LiveTable) -> int:
    try:
        return table.campaign.head().number
    except LedgerError:
        return 0
