"""A seat opens on what its player has missed. That stays, on any of their devices, until they have read it."""

from markupsafe import Markup
from starlette.responses import RedirectResponse, Response

from commands.service.bookmarks import READ, SEEN, Bookmark
from commands.service.context import Context
from commands.service.since import DONE, RULINGS, since
from commands.web.answers import Reply, number_in
from commands.web.door import TableDoor
from commands.web.html import drawn, render
from commands.web.links import Viewer
from commands.web.live_table import LiveTable
from commands.web.visits import Listed, Visit
from ledger.world.parties import Sitting, sitting_parties
from ledger.world.session import Session
from projections.documents.blocks import Section, without
from projections.engine.failing import or_else


def _plays(viewer: Viewer) -> bool:
    return viewer.player is not None


def _is_same_evening(context: Context, seen: int) -> bool:
    """Whether they were last here in a game session that is still under way."""
    view = context.view
    sessions = (view.load(Session, str(view.load(Sitting, each).session)) for each in sitting_parties(view))
    return any((each.first_entry or 0) <= seen for each in sessions)


class SincePages:
    def __init__(self, table: LiveTable) -> None:
        self.table = table

    def pages(self) -> list[Listed]:
        return [
            ("GET", "since", _plays, lambda visit: Reply(self.panel(visit.viewer))),
            # It changes nothing in the campaign, so it is no POST: it must not use up a seat's changes.
            ("GET", "seen", _plays, lambda visit: self._move(visit, SEEN)),
            ("POST", "since", _plays, lambda visit: self._move(visit, SEEN, READ)),
        ]

    def panel(self, viewer: Viewer) -> Markup:
        if not _plays(viewer):
            return Markup()
        return or_else(
            "what you missed", lambda: self._panel(viewer), lambda _: render("since", document=None)
        )

    def _panel(self, viewer: Viewer) -> Markup:
        with self.table.campaign.reading(self.table.actor(viewer)) as context:
            assert context.seat
            bookmark = Bookmark(context.view, context.seat.player)
            if not bookmark.place().seen:
                # Whoever comes for the first time has missed nothing.
                bookmark.move_to(context.view.head.number, SEEN)
            found, answer = since(context, context.seat, bookmark.place())
            if not (found.has_missed or found.whispers or found.answers):
                return render("since", document=None)
            # A ruling has a notice of its own, which also comes up while they are here.
            (whole,) = without(answer.blocks, DONE, RULINGS)
            assert isinstance(whole, Section)
            return render(
                "since",
                title=whole.title,
                document=drawn(whole.blocks, TableDoor(gm=False, context=context)),
                entry=found.entry,
                has_missed=found.has_missed,
                # A phone that was only locked for a few minutes must not bury the game.
                is_open=found.whispers or found.answers or not _is_same_evening(context, found.after),
            )

    def _move(self, visit: Visit, *kinds: str) -> Response:
        with self.table.campaign.reading(self.table.actor(visit.viewer)) as context:
            bookmark = Bookmark(context.view, visit.viewer.player or "")
            bookmark.move_to(number_in(visit.filled, "entry") or 0, *kinds)
        return Response(status_code=204) if visit.is_fragment else RedirectResponse("./", 303)
