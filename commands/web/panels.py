"""What the panels beside the felt hold. A long section shows its start, and leads to the whole."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from commands.service.context import Context
from commands.service.moves import status_of_games
from commands.web.door import TableDoor
from commands.web.html import drawn
from commands.web.name_links import link_to
from ledger.effects.waiting import conditions_of
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, money
from ledger.world.names import OWNERS, Named, bearer_of, everyone, in_use, kind_of
from projections.counters.counters import standings_of
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, NEXT, Block, Section, filled, section, without
from projections.documents.door import Door
from projections.documents.portions import clipped, glimpse
from projections.documents.text import Text, Words, counted, name_text
from projections.engine.shares import sheet_shares
from projections.items.items import newest_things
from projections.overviews.character_sheet import character
from projections.overviews.status import status
from projections.world.parties import party_line, party_summary

# The keys of the parts of `status` and of a sheet that the screens draw in their own way.
DRAWN = ("purses", "clocks", "hands", "requests", "whispers", IN_PROGRESS, NEXT)
AT_HAND = ("counters", "conditions")
THINGS_AT_A_GLANCE, MOST_NAMED = 12, 8


class Panel(NamedTuple):
    title: Words
    document: Markup
    # The address of the whole, if this is only its start.
    whole: str | None


class Purse(NamedTuple):
    ref: str
    name: str
    money: str
    is_pc: bool
    counters: dict[str, int]
    conditions: list[str]


class OwnSheet(NamedTuple):
    ref: str
    name: str
    purse: str
    panels: list[Panel]


Things = Callable[[Context, str], list[Panel]]


def _keyed(blocks: Iterable[Block]) -> Iterable[tuple[str, Section]]:
    """A block that is not a plain section is put in one."""
    for at, block in enumerate(filled(blocks)):
        is_plain = isinstance(block, Section) and not block.lead
        part = block if isinstance(block, Section) and is_plain else Section("", "", [block])
        yield part.key or str(at), part


def panels_of(blocks: Iterable[Block], door: Door, whole: Callable[..., str]) -> list[Panel]:
    """`whole` gives the address of the section with a `key`."""
    found = []
    for key, part in _keyed(blocks):
        shown, has_more = glimpse(part.blocks)
        found.append(Panel(part.title, drawn(shown, door), whole(key=key) if has_more else None))
    return found


def whole_of(blocks: Iterable[Block], key: str) -> list[Block]:
    return [part for each, part in _keyed(blocks) if each == key] or ["There is nothing here any more."]


def _panels(context: Context, ref: str, blocks: Iterable[Block]) -> list[Panel]:
    door = TableDoor(gm=context.seat is None, context=context)
    return panels_of(blocks, door, partial(link_to, "about", ref=ref, tab="whole"))


def things_panels(context: Context, ref: str) -> list[Panel]:
    """One of its newest things, if it has any."""
    if not (kind_of(ref) in (*OWNERS, "item") and context.view.has_played("item")):
        return []
    things, has_more = newest_things(context.view, ref, THINGS_AT_A_GLANCE)
    whole = link_to("about", ref=ref, tab="whole", key="items")
    found = _panels(context, ref, [section("items", "Things", things)])
    return [each._replace(whole=whole) if has_more else each for each in found]


def panels_about(
    context: Context, ref: str, blocks: Iterable[Block], things: Things = things_panels
) -> list[Panel]:
    """The blocks of a name's page or sheet, with its newest things after its facts and what is kept at hand."""
    blocks, first, rest = list(blocks), list[Panel](), list[Panel]()
    for (key, _), panel in zip(_keyed(blocks), _panels(context, ref, blocks), strict=True):
        (first if key in AT_HAND or not (panel.title or rest) else rest).append(panel)
    return [*first, *things(context, ref), *rest]


def standing(context: Context) -> tuple[Answer, list[Section]]:
    """The answer of `status`, and those of its sections that are drawn as they are."""
    answer = status(context.view, None, (), gm=context.gm)
    shares = [block for share in status_of_games(context) for block in share.blocks]
    sections = [
        it for it in without([*answer.blocks, *shares], "overview", *DRAWN) if isinstance(it, Section)
    ]
    # Someone is waiting for a ruling.
    return answer, sorted(sections, key=lambda each: each.key != "disputes")


def whereabouts(view: View) -> list[Words]:
    """A line for each party. A large one's members are only counted, so that its place and game session show."""
    found = []
    for party in (party_summary(view, each.key) for each in in_use(view, "party")):
        members = party.members if len(party.members) <= MOST_NAMED else [counted(len(party.members), "PC")]
        found.append(clipped(party_line(view, party._replace(members=members))))
    return found


def running_clocks(view: View, status: Answer) -> list[tuple[Text, Json]]:
    faces = status.data.get("clocks", ())
    return [(name_text(each["name"], bearer_of(view, each["name"], "clock") or ""), each) for each in faces]


def party_purses(view: View) -> list[Purse]:
    """Of the PCs who are in play, and then of the accounts and factions."""
    counters = in_use(view, "counter") if view.has_played("counter") else []
    standings = {each.name: standings_of(view, each.key, None) for each in counters}
    found = []
    for each in (*everyone(view, "pc"), *everyone(view, "account", "faction")):
        is_pc, balance, who = (
            kind_of(each.key) == "pc",
            balance_of(view, each.key),
            name_text(each.name, each.key),
        )
        if not each.retired or (balance and not is_pc):
            own = {name: held[who].value for name, held in standings.items() if who in held}
            conditions = conditions_of(view, each.key) if is_pc else []
            found.append(Purse(each.key, each.name, money(view, balance), is_pc, own, conditions))
    return found


def own_sheets(context: Context, things: Things) -> list[OwnSheet]:
    """As each PC's page, without the notes and dealings. Those read the whole record, and are a tap away."""
    view, found = context.view, []
    for pc in view.load_each(Named, context.seat.pcs if context.seat else ()):
        if not pc.retired:
            # Their cards are on the felt, so a deal need not make every sheet again.
            head, *parts = character(view, pc.key, None).blocks
            parts += (
                it for share in sheet_shares(view, pc.key, gm=False, but=["item"]) for it in share.blocks
            )
            facts = without(head.blocks, "player", "purse") if isinstance(head, Section) else []
            panels = panels_about(
                context, pc.key, [section("facts", "", *facts), *without(parts, *DRAWN)], things
            )
            found.append(OwnSheet(pc.key, pc.name, money(view, balance_of(view, pc.key)), panels))
    return found
