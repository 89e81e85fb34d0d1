"""What lets a seat be added to a phone's home screen."""

from starlette.responses import JSONResponse, Response

from commands.web.visits import Listed, Visit

FELT = "#1f4a39"


def _manifest(visit: Visit) -> Response:
    """It starts from the seat's link, since an iPhone gives such an app cookies of its own."""
    manifest = {
        "id": f"/{visit.viewer.place}/",
        "name": f"{visit.viewer.player}'s seat",
        "start_url": f"join?token={visit.token}",
        "scope": "./",
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "icons": [
            {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
            for size in (192, 512)
        ],
    }
    return JSONResponse(manifest, media_type="application/manifest+json")


MANIFEST: Listed = ("GET", "manifest.json", lambda viewer: viewer.player is not None, _manifest)
