"""A request from a known viewer, and the pages that answer one."""

from collections.abc import Callable
from typing import NamedTuple

from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from commands.web.answers import Reply, Spreadsheet
from commands.web.file_commands import Upload
from commands.web.forms import Filled
from commands.web.links import GM, SCREEN, Viewer


class Visit(NamedTuple):
    viewer: Viewer
    filled: Filled
    request: HttpRequest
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
