"""What every request passes before it reaches a page, and what every answer carries."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from commands.web.entrances import Entrances, entrance_of, place_in
from commands.web.links import GM
from ledger.engine.text_limit import LONGEST_TEXT

READING = ("GET", "HEAD")
LARGEST_FORM = 64 * 1024
# These take a whole note. A character may be four bytes, and a form writes each byte as three.
NOTE_FORMS, LARGEST_NOTE_FORM = ("note", "amend"), 12 * LONGEST_TEXT + LARGEST_FORM
# Room for a backup of a long campaign. An import has a lower limit of its own.
LARGEST_UPLOAD = 1024 * 1024 * 1024
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
UNKNOWN_NAME = "This table does not go by that name. Behind a proxy, open it with --public-url."
NOT_THE_GMS_WAY = (
    "The GM's screen is not open at this address. Use the link in the terminal where the table was opened. "
    "To use it from another computer, open the table with --public-url and --public-gm."
)
ONLY_THE_GMS_WAY = "This port is for the GM's screen alone. A proxy must lead to the one that --port names."


class Guard:
    def __init__(self, app: ASGIApp, entrances: Entrances) -> None:
        self.app = app
        self.entrances = entrances

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].endswith("/join"):
                    # The address of this page holds a token, even if it let nobody in.
                    headers["Referrer-Policy"] = "no-referrer"
                if "set-cookie" in headers and entrance_of(scope, self.entrances).public:
                    headers["set-cookie"] += "; Secure"
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        entrance, headers = entrance_of(scope, self.entrances), Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not entrance.goes_by(host):
            return PlainTextResponse(UNKNOWN_NAME, 421)
        if not entrance.admits(scope):
            return PlainTextResponse(
                NOT_THE_GMS_WAY if place_in(scope) == GM.place else ONLY_THE_GMS_WAY, 403
            )
        if scope["method"] in READING:
            return None
        if "origin" in headers and not entrance.is_own_origin(headers["origin"].lower(), host):
            return PlainTextResponse("That came from another site, so nothing was recorded.", 403)
        length = headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in headers:
            return PlainTextResponse("A form must say how long it is.", 411)
        # Which command a form is for is known only once it has been read.
        return too_long(scope, may_be_note=scope["path"].endswith("/do"))


def too_long(scope: Scope, *, may_be_note: bool) -> PlainTextResponse | None:
    most = (
        LARGEST_UPLOAD if scope["path"] == "/gm/files" else LARGEST_NOTE_FORM if may_be_note else LARGEST_FORM
    )
    if int(Headers(scope=scope)["content-length"]) <= most:
        return None
    limit = f"{most // 2**30} GB" if most >= 2**30 else f"{most // 2**10:,} kB"
    return PlainTextResponse(f"That is over the limit of {limit}, so nothing was recorded.", 413)
