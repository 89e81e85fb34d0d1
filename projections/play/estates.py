"""G10: offering a returned character what their heir still has."""

from ledger.engine.view import View
from ledger.items.item import RECLAIMED
from ledger.play.estates import estate_of
from projections.documents.answer import Answer
from projections.documents.blocks import section, under
from projections.documents.templates import say, suggestion
from projections.documents.text import Text
from projections.engine.formatting import named, priced
from projections.items.phrases import some


def left_with_heir(view: View, ref: str) -> Answer:
    if not ((estate := estate_of(view, ref)) and (estate.money or estate.items)):
        return Answer()
    heir, who, money = named(view, estate.heir), named(view, ref), priced(view, estate.money)
    offers = [(money, suggestion("pay {} {} {}", heir, who, money))] if estate.money else []
    for item, count in estate.items.items():
        name = named(view, item)
        give = suggestion("item give {} --count {} --from {} --to {}", name, count, heir, who)
        offers.append((Text() + some(name, count), give))
    offers = [(what, way.given("--for", RECLAIMED)) for what, way in offers]
    at_once = say(
        "For all of it in one entry, `undo {}` and bring them back with --reclaim.", view.head.number
    )
    return Answer(
        {"offered": [{"what": what, "command": way.line} for what, way in offers]},
        section(
            "offered",
            say("{} still has this of {}'s, and can give it back", heir, who),
            *(under(Text(way), lead=what) for what, way in offers),
            at_once if len(offers) > 1 else None,
        ),
    )
