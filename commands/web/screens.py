"""What each viewer's screen holds now, as regions of HTML.

What viewers share is made once for each change. A seat's own regions are made again only when what they read has changed.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import NamedTuple, TypeVar, cast

from markupsafe import Markup

from commands.service.actors import Actor, Seat, seats
from commands.service.context import Context
from commands.service.partings import parted_report
from commands.web.door import TableDoor
from commands.web.felt import gms_felt, seats_felt, shared_felt
from commands.web.html import region
from commands.web.labels import Labels
from commands.web.links import GM, SCREEN, Viewer
from commands.web.live_table import LiveTable
from commands.web.name_links import Links, link_to
from commands.web.panels import (
    Purse,
    own_sheets,
    panels_of,
    party_purses,
    running_clocks,
    standing,
    things_panels,
    whereabouts,
)
from commands.web.put_away import results_put_away
from commands.web.recent_log import RecentLog
from commands.web.regions import Regions, regions_of
from commands.web.request_panels import RequestPanels, own_requests
from commands.web.rulings import ReadMark, Ruling, rulings_for
from commands.web.watching import Kept
from commands.web.whispers import own_lines, unread_whispers
from ledger.engine.view import View
from ledger.folding import fold
from ledger.journal.entry import Head
from ledger.secrets.overlay import with_secrets
from projections.history.record import Line

RECENT_ENTRIES = 8
MOST_RULINGS = 3
# Past this many new entries, it is quicker to make every region again than to look at what they changed.
MOST_FOLLOWED = 200

T = TypeVar("T")


class Frame(NamedTuple):
    """One viewer's screen at one moment."""

    head: Head
    # An earlier head of the same history.
    follows: Head | None
    regions: Regions


class Moment:
    """The parts of one moment that several viewers share, each made when it is first wanted."""

    def __init__(self, context: Context, log: RecentLog) -> None:
        self.context, self._log = context, log
        self.lines = log.catch_up(context.view)
        self.status, self.sections = standing(context)
        self.whereabouts = whereabouts(context.view)

    @cached_property
    def purses(self) -> list[Purse]:
        return party_purses(self.context.view)

    @cached_property
    def felt(self) -> Regions:
        return shared_felt(self.context)

    def regions(self, *, gm: bool) -> Regions:
        view, door = self.context.view, TableDoor(gm=True) if gm else Links()
        return self.felt | regions_of(
            heading=lambda: (self.status.data, self.whereabouts, door, gm, self.context.gm),
            party=lambda: (self.purses, gm),
            clocks=lambda: (running_clocks(view, self.status), door, gm),
            standing=lambda: (panels_of(self.sections, door, partial(link_to, "standing")),),
            log=lambda: (self.lines, self._log.undoable(view) if gm else ()),
        )

    def for_television(self) -> Regions:
        """Nothing on it is a link."""
        return shared_felt(self.context, Labels()) | regions_of(
            heading=lambda: (self.status.data, self.whereabouts, Labels(), False, False),
            clocks=lambda: (running_clocks(self.context.view, self.status), Labels(), False),
            recent=lambda: (self.lines[1 : 1 + RECENT_ENTRIES],),
        )


def _new_logs() -> dict[bool, RecentLog]:
    return {secrets: RecentLog(gm=secrets) for secrets in (False, True)}


class Screens:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._head: Head | None = None
        self._follows: Head | None = None
        # These two are by whether it shows secrets.
        self._logs = _new_logs()
        self._gms: dict[bool, Regions] = {}
        self._shared: Regions = {}
        self._television: Regions = {}
        # The parts of each seat's own regions.
        self._seats = Kept()
        self._heard: dict[Seat, Regions] = {}
        self._seated: dict[str, Seat] | None = None
        self._requests = RequestPanels()
        self._put_away: frozenset[str] = frozenset()
        self._parting: tuple[object, Markup] | None = None

    def frames(self, viewers: Iterable[Viewer]) -> dict[Viewer, Frame]:
        """A player who has lost their seat has none."""
        with self.table.lock, self.table.campaign.reading(Actor()) as public:
            self._catch_up(public.view)
            # Putting a result away changes the felt, and makes no entry.
            if (put_away := results_put_away()) != self._put_away:
                self._put_away, self._shared, self._gms, self._television = put_away, {}, {}, {}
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
            self._seats.forget(changed)
        else:
            self._seats, self._logs = Kept(), _new_logs()
        self._head, self._follows, self._seated = view.head, seen if continues else None, None
        self._heard = {}
        self._shared, self._gms, self._television, self._requests = {}, {}, {}, RequestPanels()

    def _own(self, seat: Seat, make: Callable[..., T], within: Context, *more: str) -> T:
        """A move in a game changes every seat's moves, few of their sheets, and none of their things."""

        def made(view: View) -> T:
            return make(
                Context(view, Actor(player=seat.player), within.options, within.host, seat=seat), *more
            )

        return self._seats.of((seat, make, more), within.view, made)

    def _sheets(self, context: Context) -> tuple[Regions, list[Ruling]]:
        seat = cast(Seat, context.seat)
        things = partial(self._own, seat, things_panels)
        return regions_of(sheet=lambda: (own_sheets(context, things),)), rulings_for(context.view, seat)

    def _whispers_waiting(self, view: View) -> Markup:
        unread = unread_whispers(view, self.table.identity)
        return (
            region("whispers_waiting", Counter(each.header.author for each in unread)) if unread else Markup()
        )

    def _whispers(self, view: View, seat: Seat, shared: Callable[[], list[Line]]) -> Regions:
        """A seat has a log of its own only while that has one of its whispers."""
        if seat not in self._heard:
            self._heard[seat] = {"whispers": Markup()}
            if view.has_played("whisper"):
                latest, log = own_lines(view, seat.player, shared())
                self._heard[seat] = regions_of(whispers=lambda: (latest,))
                self._heard[seat] |= regions_of(log=lambda: (log, ())) if log != shared() else {}
        return self._heard[seat]

    def _regions(self, viewer: Viewer, public: Context, moments: dict[bool, Moment]) -> Regions | None:
        def moment(secrets: bool) -> Moment:
            if secrets not in moments:
                view = (
                    with_secrets(public.view) if secrets and public.view.has_played("prep") else public.view
                )
                # It has no read model, whose file a reader may be holding.
                context = Context(view, Actor(secrets=secrets), public.options, public.host)
                moments[secrets] = Moment(context, self._logs[secrets])
            return moments[secrets]

        if viewer == GM:
            secrets = self.table.shows_secrets
            if secrets not in self._gms:
                own = gms_felt(moment(secrets).context)
                self._gms[secrets] = moment(secrets).regions(gm=True) | own
            shows_words = secrets or self.table.shows_requests
            requests = self._requests.for_the_gm(public, shows_words=shows_words, has_switch=not secrets)
            return self._gms[secrets] | {
                "parted": self._parted(public),
                "requests": requests,
                "whispers": self._whispers_waiting(public.view),
            }
        if viewer == SCREEN:
            self._television = self._television or moment(False).for_television()
            return self._television
        self._shared = self._shared or moment(False).regions(gm=False)
        if self._seated is None:
            self._seated = {fold(each.player): each for each in seats(public.view)}
        if (seat := self._seated.get(fold(viewer.player or ""))) is None:
            return None
        sheets, rulings = self._own(seat, self._sheets, public)
        unread = ReadMark(self.table.identity, viewer).unread(rulings)
        return (
            self._shared
            | sheets
            | self._own(seat, seats_felt, public)
            | {
                "requests": self._requests.for_a_seat(
                    public, seat.player, self._own(seat, own_requests, public)
                )
            }
            | self._whispers(public.view, seat, lambda: moment(False).lines)
            | {"notices": region("notices", unread[:MOST_RULINGS]) if unread else Markup()}
        )
