"""Leaving out of a field the choices that could only fail, and putting in those that its type does not know."""

from collections.abc import Iterable

from commands.service.arguments import names_of
from commands.service.choices import listing_for, listing_of
from commands.service.context import Context
from commands.web.forms import Field, Filled, one, with_listing
from ledger.counters.counter import PARTY, SCOPES, Counter
from ledger.engine.view import View
from ledger.items.item import carried_by
from ledger.play.resting import reset_words
from ledger.world.names import PEOPLE, bearer_of, fold, in_use, kind_of


def sifted(context: Context, command: str, field: Field, filled: Filled) -> Field:
    view, noun = context.view, command.split()[0]
    if (command, field.name) == ("counter reset", "what"):
        return field._replace(choices=list(dict.fromkeys([*reset_words(view), *field.choices])))
    if noun == "counter" and field.name == "whose" and not context.seat:
        return _holders(context, field, one(filled, "name"))
    if noun == "item" and field.name == "to":
        return _only(field, (each for each in field.choices if not _is_an_empty_item(view, each)))
    return field


def with_the_only_one(command: str, field: Field, *, for_a_player: bool) -> Field:
    """The only deck is chosen already, and so is a player's only item."""
    is_meant = command.startswith("deck ") or (for_a_player and command in ("item give", "item use"))
    is_alone = len(field.choices) == 1 and not (field.values or field.search)
    return field._replace(values=field.choices) if is_meant and is_alone and field.name == "name" else field


def _only(field: Field, kept: Iterable[str]) -> Field:
    """The rest can still be typed."""
    wanted = {*kept, *field.values}
    choices = [each for each in field.choices if each in wanted]
    return field._replace(choices=choices, typed=field.typed or len(choices) < len(field.choices))


def _is_an_empty_item(view: View, name: str) -> bool:
    """Any item could hold others, but one that holds none is seldom a container."""
    bearers = {bearer_of(view, name, kind) for kind in ("item", "pc", "party", "place")}
    return all(kind_of(ref) == "item" and not carried_by(view, ref) for ref in bearers if ref) and any(
        bearers
    )


def _holders(context: Context, field: Field, chosen: str) -> Field:
    """Of the kinds that the chosen counter is kept for, or else that any is."""
    counters = in_use(context.view, "counter")
    meant = [each for each in counters if fold(each.name) == fold(chosen)] or counters
    scopes = sorted({context.view.load(Counter, each.key).scope for each in meant})
    kinds = [kind for scope in scopes for kind in (PEOPLE if scope == PARTY else SCOPES[scope])]
    listing = (
        listing_for(context, names_of(*dict.fromkeys(kinds)), retired=False) if kinds else listing_of([])
    )
    return with_listing(field, listing, closed=False)
