"""Seats: the links that the GM gives out, and the seals that a seat checks."""

from urllib.parse import urlsplit

import segno
from markupsafe import Markup
from starlette.responses import JSONResponse, RedirectResponse, Response

from commands.service.actors import Actor
from commands.web import addresses
from commands.web.answers import Reply, number_in
from commands.web.forms import one
from commands.web.html import render
from commands.web.live_table import LiveTable
from commands.web.rulings import ReadMark
from commands.web.visits import Listed, Visit, acts, is_gm
from commands.web.whispers import unread_whispers
from ledger.errors import BadInput
from ledger.world.names import everyone
from ledger.world.sheet import Sheet
from projections.history.record import lines

MOST_SEALS_ASKED = 100


class SeatPages:
    def __init__(self, table: LiveTable, hosts: set[str], *, lan: bool) -> None:
        """`hosts` are the names that the server answers to. An address that the GM chooses joins them."""
        self.table, self.hosts, self.lan = table, hosts, lan

    def pages(self) -> list[Listed]:
        return [
            ("GET", "seals", acts, self.seals),
            ("POST", "requests", is_gm, self.switch_requests),
            ("POST", "whispers", is_gm, self.read_whispers),
            ("GET", "seats", is_gm, self.seats),
            ("POST", "seats", is_gm, self.revoke),
            ("POST", "address", is_gm, self.choose_address),
        ]

    def seals(self, visit: Visit) -> Response:
        """Of those among the entries asked for that the campaign has."""
        asked = visit.filled.get("entry", ())
        if len(asked) > MOST_SEALS_ASKED:
            raise BadInput(f"Ask for at most {MOST_SEALS_ASKED} seals at once.")
        numbers = [number_in({"entry": [each]}, "entry") or 0 for each in asked]
        with self.table.campaign.reading(Actor()) as context:
            store, last = context.view.timeline.store, context.view.head.number
            return JSONResponse([store.head(each).seal for each in numbers if 1 <= each <= last])

    def switch_requests(self, visit: Visit) -> Response:
        self.table.shows_requests = one(visit.filled, "show") == "yes"
        return Response(status_code=204) if visit.is_fragment else RedirectResponse("./", 303)

    def read_whispers(self, visit: Visit) -> Reply:
        """Asking for them shows their words, whether or not Secrets is on."""
        with self.table.campaign.reading(Actor()) as context:
            entries = unread_whispers(context.view, self.table.identity)
            told = lines(context.view, entries, gm=True)
        if entries:
            ReadMark(self.table.identity, visit.viewer).move_to(entries[-1])
        return Reply(
            render("whispers", lines=told, players=dict.fromkeys(each.header.author for each in entries))
        )

    def seats(self, visit: Visit) -> Reply:
        """Only the code that was asked for is shown, since the others may be looking."""
        viewers = sorted(self.table.tokens(), key=lambda each: each.player is None)
        chosen = next((each for each in viewers if each.place == one(visit.filled, "place")), None)
        link = self.table.link(chosen) if chosen else ""
        code = (
            segno.make(link).svg_inline(omitsize=True, border=3, light="#fff", title="QR code")
            if link
            else ""
        )
        with self.table.campaign.reading(Actor()) as context:
            pcs = [each for each in everyone(context.view, "pc") if not each.retired]
            unplayed = [each.name for each in pcs if not context.view.load(Sheet, each.key).detail("player")]
        html = render(
            "seats",
            viewers=viewers,
            chosen=chosen,
            link=link,
            code=Markup(code),
            unplayed=unplayed,
            lan=self.lan,
            is_public=self.table.is_public,
            in_links=urlsplit(self.table.url).hostname,
            addresses=addresses.own_addresses() if self.lan else [],
        )
        return Reply(html)

    def revoke(self, visit: Visit) -> Reply:
        self.table.revoke(one(visit.filled, "place"))
        return self.seats(visit)

    def choose_address(self, visit: Visit) -> Reply:
        if not self.lan:
            raise BadInput("Only this computer can reach the table, so it has no other address.")
        addresses.choose(address := one(visit.filled, "address"))
        self.hosts.add(address)
        self.table.url = f"http://{address}:{urlsplit(self.table.url).port}/"
        return self.seats(visit)
