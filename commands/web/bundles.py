"""The style sheet and the script, each served as one file."""

from importlib.resources import files

from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response

ASSETS = {
    "table.css": (
        "text/css",
        [
            ("projections.chronicle", "cards.css"),
            ("projections.documents", "documents.css"),
            *((__package__, f"{name}.css") for name in ("table", "forms", "panels", "felt", "sizes")),
        ],
    ),
    "table.js": (
        "text/javascript",
        [
            *(("projections.chronicle", name) for name in ("elements.js", "cards.js")),
            *((__package__, name) for name in ("drawing.js", "seals.js", "forms.js", "live.js")),
        ],
    ),
    "icon.svg": ("image/svg+xml", [(__package__, "icon.svg")]),
}


def asset(request: HttpRequest) -> Response:
    if request.path_params["name"] not in ASSETS:
        return PlainTextResponse("Not Found", 404)
    media_type, parts = ASSETS[request.path_params["name"]]
    text = b"".join(files(package).joinpath("assets", name).read_bytes() for package, name in parts)
    return Response(text, media_type=media_type)
