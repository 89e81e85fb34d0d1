"""What each viewer's screen holds now, as regions of HTML.

What viewers share is made once for each change. A seat's own regions are made again only when what they read has changed.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, cast

from markupsafe import Markup

from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Request
from commands.service.moves import status_of_games
from commands.service.partings import parted_report
from commands.web.door import TableDoor
from commands.web.felt import gms_felt, seats_felt, shared_felt
from commands.web.happenings import LogLine, log_line
from commands.web.html import drawn, region
from commands.web.labels import Labels
from commands.web.links import GM, SCREEN, Viewer
from commands.web.live_table import LiveTable
from commands.web.regions import Regions as Regions
from commands.web.regions import regions_of
from commands.web.watching import Reads, WatchedTimeline
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.entry import Head
from ledger.money.purse import money
from ledger.secrets.overlay import with_secrets
from ledger.world.names import everyone
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, NEXT, Section, find, without
from projections.engine.shares import sheet_shares
from projections.overviews.character_sheet import character
from projections.overviews.status import status

LOG_LENGTH = 30
RECENT_ENTRIES = 8
ON_TELEVISION = ("heading", "felt", "latest", "clocks")
# Past this many new entries, it is quicker to make every region again than to look at what they changed.
MOST_FOLLOWED = 200
# The keys of the parts of `status` and of a sheet that the screens draw in their own way.
DRAWN = ("purses", "clocks", "hands", IN_PROGRESS, NEXT)


class Frame(NamedTuple):
    """One viewer's screen at one moment."""

    head: Head
    # An earlier head of the same history.
    follows: Head | None
    regions: Regions


class Purse(NamedTuple):
    name: str
    money: str
    is_pc: bool
    counters: dict[str, int]


class Moment:
    """The parts of one moment that several viewers share, each made when it is first wanted."""

    def __init__(self, context: Context, lines: dict[int, LogLine]) -> None:
        self.context, view = context, context.view
        numbers = range(view.head.number, max(0, view.head.number - LOG_LENGTH), -1)
        for entry in view.entries(number for number in numbers if number not in lines):
            lines[entry.number] = log_line(context, entry)
        for number in lines.keys() - set(numbers):
            del lines[number]
        self.log = [lines[number] for number in numbers]
        self.undone = {line.undoes for line in self.log}
        self.status = status(view, None, (), gm=context.gm)
        shares = [block for share in status_of_games(context) for block in share.blocks]
        whereabouts = find(self.status.blocks, "whereabouts")
        self.whereabouts = whereabouts.blocks if whereabouts else []
        panels = without([*self.status.blocks, *shares], "overview", *DRAWN)
        self.standing = [each for each in panels if isinstance(each, Section)]

    @cached_property
    def purses(self) -> list[Purse]:
        view = self.context.view
        pcs = {each.name for each in everyone(view, "pc")}
        counters = (
            carry_out(self.context, Request("counter list", {})).data["counters"]
            if view.has_played("counter")
            else []
        )
        return [
            Purse(
                name,
                money(view, balance),
                name in pcs,
                {each["name"]: each["values"][name] for each in counters if name in each["values"]},
            )
            for name, balance in self.status.data["balances"].items()
        ]

    def regions(self, *, gm: bool) -> Regions:
        data = self.status.data
        return shared_felt(self.context, self.log[0]) | regions_of(
            heading=lambda: (data, self.whereabouts, gm, self.context.gm),
            party=lambda: (self.purses, gm),
            clocks=lambda: (data.get("clocks", ()), gm),
            standing=lambda: (self.standing, TableDoor(gm=True) if gm else Labels()),
            log=lambda: (self.log, self.undone, gm),
        )


class Screens:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._head: Head | None = None
        self._follows: Head | None = None
        # These two are by whether it shows secrets.
        self._lines: dict[bool, dict[int, LogLine]] = {False: {}, True: {}}
        self._gms: dict[bool, Regions] = {}
        self._shared: Regions = {}
        self._television: Regions = {}
        self._seats: dict[Viewer, tuple[Regions, Reads]] = {}
        self._parting: tuple[object, Markup] | None = None

    def frames(self, viewers: Iterable[Viewer]) -> dict[Viewer, Frame]:
        """A player who has lost their seat has none."""
        with self.table.lock, self.table.campaign.reading(Actor()) as public:
            self._catch_up(public.view)
            moments: dict[bool, Moment] = {}
            return {
                viewer: Frame(public.view.head, self._follows, regions)
                for viewer in viewers
                if (regions := self._regions(viewer, public, moments))
            }

    def _parted(self, public: Context) -> Markup:
        """A copy can appear beside the campaign with no new entry, so this is looked at every time."""
        watch = public.watch
        state = public.view.head, watch.partings() if watch else []
        if self._parting is None or self._parting[0] != state:
            blocks = parted_report(watch, state[1]).blocks if watch and state[1] else []
            self._parting = state, region("parted", blocks, TableDoor(gm=True))
        return self._parting[1]

    def _catch_up(self, view: View) -> None:
        """Forget whatever the new entries have put out of date."""
        seen, store = self._head, view.timeline.store
        if seen == view.head:
            return
        continues = seen is not None and seen.number < view.head.number and store.head(seen.number) == seen
        if seen and continues and view.head.number - seen.number <= MOST_FOLLOWED:
            entries = view.entries(range(seen.number + 1, view.head.number + 1))
            # An entry with no event still changes a region that read everything.
            changed = {"", *(event.originator_id for entry in entries for event in entry.events)}
            self._seats = {
                each: kept for each, kept in self._seats.items() if not kept[1].touched_by(changed)
            }
        else:
            self._seats, self._lines = {}, {False: {}, True: {}}
        self._head, self._follows = view.head, seen if continues else None
        self._shared, self._gms, self._television = {}, {}, {}

    def _regions(self, viewer: Viewer, public: Context, moments: dict[bool, Moment]) -> Regions | None:
        def as_actor(view: View, actor: Actor) -> Context:
            return Context(view, actor, public.options, public.host, model=lambda: public.model)

        def moment(secrets: bool) -> Moment:
            if secrets not in moments:
                view = (
                    with_secrets(public.view) if secrets and public.view.has_played("prep") else public.view
                )
                moments[secrets] = Moment(as_actor(view, Actor(secrets=secrets)), self._lines[secrets])
            return moments[secrets]

        if viewer == GM:
            secrets = self.table.shows_secrets
            if secrets not in self._gms:
                own = gms_felt(moment(secrets).context)
                self._gms[secrets] = moment(secrets).regions(gm=True) | own
            return self._gms[secrets] | {"parted": self._parted(public)}
        if not self._shared:
            self._shared = moment(False).regions(gm=False)
        if viewer == SCREEN:
            if not self._television:
                recent = region("recent", moment(False).log[1 : 1 + RECENT_ENTRIES], moment(False).undone)
                self._television = {name: self._shared[name] for name in ON_TELEVISION} | {"recent": recent}
            return self._television
        if viewer not in self._seats:
            reads = Reads()
            watched = View(cast(Timeline, WatchedTimeline(public.view.timeline, reads)))
            try:
                context = as_actor(watched, Actor(player=viewer.player))
            except BadInput:
                return None
            self._seats[viewer] = _own_regions(context), reads
        return self._shared | self._seats[viewer][0]


def _sheet(context: Context, pc: str) -> Answer:
    """As `pc show`, without the notes and dealings. Those read the whole record, and are a tap away."""
    sheet = character(context.view, pc, context.audience)
    for share in sheet_shares(context.view, pc, gm=context.gm):
        sheet.add(share)
    return sheet


def _own_regions(context: Context) -> Regions:
    return regions_of(sheet=lambda: (_sheets(context),)) | seats_felt(context)


def _sheets(context: Context) -> list[tuple[object, ...]]:
    sheets: list[tuple[object, ...]] = []
    for pc in context.seat.pcs if context.seat else ():
        sheet = _sheet(context, pc)
        if not sheet.data["retired"]:
            head, *parts = sheet.blocks
            facts = without(head.blocks, "player", "purse") if isinstance(head, Section) else []
            hands = find(parts, "hands")
            shown = [*(hands.blocks if hands else ()), *facts, *without(parts, *DRAWN)]
            purse = money(context.view, sheet.data["balance"])
            sheets.append((sheet.data["name"], purse, drawn(shown, TableDoor(gm=False))))
    return sheets
