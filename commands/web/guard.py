"""What every request passes before it reaches a page, and what every answer carries."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_FORM = 64 * 1024
# Room for a backup of a long campaign. An import has a lower limit of its own.
LARGEST_UPLOAD = 1024 * 1024 * 1024
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """`hosts` are the names that this server goes by, in lower case. Any other is a web site's, pointed here."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self.app = app
        self.hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if _name_in(host) not in self.hosts:
            return PlainTextResponse("This table does not go by that name.", 421)
        if scope["method"] in ("GET", "HEAD"):
            return None
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("That came from another site, so nothing was recorded.", 403)
        length = headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in headers:
            return PlainTextResponse("A form must say how long it is.", 411)
        is_upload = scope["path"] == "/gm/files"
        if int(length) > (LARGEST_UPLOAD if is_upload else LARGEST_FORM):
            limit = f"{LARGEST_UPLOAD // 2**30} GB" if is_upload else f"{LARGEST_FORM // 2**10} kB"
            return PlainTextResponse(f"That is over the limit of {limit}, so nothing was recorded.", 413)
        return None


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
