"""Pages for looking things up."""

from commands.service.host import Request
from commands.web.answers import Reply, number_in
from commands.web.door import TableDoor
from commands.web.forms import Filled
from commands.web.happenings import cards_of
from commands.web.html import drawn, render
from commands.web.links import GM, Viewer
from commands.web.live_table import LiveTable
from commands.web.shortcuts import catalogue
from commands.web.visits import Listed, Visit, acts
from ledger.history.undo import is_secret


class Lookups:
    def __init__(self, table: LiveTable) -> None:
        self.table = table

    def pages(self) -> list[Listed]:
        return [
            ("GET", "commands", acts, self.commands),
            ("GET", "why", acts, lambda visit: self.explain(visit.viewer, visit.filled)),
        ]

    def commands(self, visit: Visit) -> Reply:
        return Reply(render("commands", topics=catalogue(for_players=visit.viewer != GM)))

    def explain(self, viewer: Viewer, filled: Filled) -> Reply:
        """Why an entry came out as it did."""
        number, campaign, actor = (
            number_in(filled, "entry") or 0,
            self.table.campaign,
            self.table.actor(viewer),
        )
        with campaign.reading(actor) as context:
            entry = context.view.entry(number)
            layouts = cards_of(context, entry)
            is_hidden = not context.gm and is_secret(context.view, entry)
        is_own = entry.header.seat and entry.header.author == viewer.player
        replay = drawn(
            campaign.view(actor, Request("replay", {"what": str(number)})).blocks, TableDoor(gm=viewer == GM)
        )
        may = {"may_undo": (is_own or viewer == GM) and not is_hidden, "may_amend": viewer == GM}
        return Reply(render("why", entry=number, layouts=layouts, document=replay, **may))
