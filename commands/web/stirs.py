"""What a seat's page needs to check that the record carries the stirs that it sent."""

from starlette.responses import JSONResponse, Response

from commands.service.stirring import own_deals
from commands.web.answers import number_in
from commands.web.live_table import LiveTable
from commands.web.visits import Listed, Visit, acts


def stir_pages(table: LiveTable) -> list[Listed]:
    def stirs(visit: Visit) -> Response:
        with table.campaign.reading(table.actor(visit.viewer)) as context:
            return JSONResponse(own_deals(context, number_in(visit.filled, "after") or 0)._asdict())

    return [("GET", "stirs", acts, stirs)]
