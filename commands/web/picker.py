"""Asking which card or face came up, where the table deals and rolls for itself."""

from markupsafe import Markup

from commands.service.context import Context
from commands.web.html import render
from ledger.chance.notation import faces_of
from ledger.engine.supply import Missing

MOST_FACES_TO_TAP = 20


def picker(missing: Missing, carried: list[tuple[str, str]], context: Context | None = None) -> Markup:
    """The form that was `carried`, with one more of the table's cards or dice to choose."""
    need = missing.need
    faces = [] if need.what == "card" else list(dict.fromkeys(faces_of(need.what)))
    return render(
        "picker",
        need=need,
        carried=carried,
        cards=list(dict.fromkeys(missing.cards)),
        faces=faces if len(faces) <= MOST_FACES_TO_TAP else [],
    )
