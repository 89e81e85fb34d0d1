"""The results that the GM has put away. It is no part of the record, so it is kept beside the table's links."""

import re

from starlette.responses import RedirectResponse, Response

from commands.web.forms import one
from commands.web.links import kept_file
from commands.web.visits import Listed, Visit, is_gm
from ledger.errors import BadInput

# Each line is the hash of a result's last entry, which no other campaign has.
FILE = "put-away.txt"


def results_put_away() -> frozenset[str]:
    file = kept_file(FILE)
    return frozenset(file.read_text("ascii", "replace").split() if file.exists() else ())


def _put_away(visit: Visit) -> Response:
    result = one(visit.filled, "result")
    if not re.fullmatch("[0-9a-f]{64}", result):
        raise BadInput("There is no such result on the felt.", "Load the page again.")
    kept_file(FILE).parent.mkdir(parents=True, exist_ok=True)
    with kept_file(FILE).open("a", encoding="ascii") as file:
        file.write(f"{result}\n")
    return Response(status_code=204) if visit.is_fragment else RedirectResponse("./", 303)


PUT_AWAY: Listed = ("POST", "put-away", is_gm, _put_away)
