"""The style sheet and the script, each served as one file."""

from importlib.resources import files

from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response


def _own(ending: str, first: list[str], last: str) -> list[tuple[str, str]]:
    """Every such file in `assets`. Those that the others rest on come first, and the rest go by name."""
    names = {each.name for each in files(__package__).joinpath("assets").iterdir()}
    rest = sorted(each for each in names - {*first, last} if each.endswith(ending))
    return [(__package__, name) for name in (*first, *rest, last)]


ASSETS = {
    "table.css": (
        "text/css",
        [
            ("projections.chronicle", "cards.css"),
            ("projections.documents", "documents.css"),
            *_own(".css", ["table.css", "forms.css", "panels.css", "felt.css"], "sizes.css"),
        ],
    ),
    "table.js": (
        "text/javascript",
        [
            *(("projections.chronicle", name) for name in ("elements.js", "cards.js")),
            *_own(".js", ["drawing.js", "seals.js", "forms.js"], "live.js"),
        ],
    ),
    "icon.svg": ("image/svg+xml", [(__package__, "icon.svg")]),
    **{name: ("image/png", [(__package__, name)]) for name in ("icon-192.png", "icon-512.png")},
}


def asset(request: HttpRequest) -> Response:
    if request.path_params["name"] not in ASSETS:
        return PlainTextResponse("Not Found", 404)
    media_type, parts = ASSETS[request.path_params["name"]]
    text = b"".join(files(package).joinpath("assets", name).read_bytes() for package, name in parts)
    return Response(text, media_type=media_type)
