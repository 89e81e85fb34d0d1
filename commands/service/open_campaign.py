"""A campaign that is open, for one command or for hours. Every front door goes through this."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Condition, RLock
from typing import NamedTuple

from commands.service.actors import Actor, Seat, seat_of
from commands.service.admission import carry_out, command_for, with_files_read
from commands.service.backups import backed_up, session_ended
from commands.service.changes import Change, changes_since, check_still
from commands.service.context import Context, supply_for
from commands.service.declaring import Kind
from commands.service.host import Host, Request
from commands.service.moves import Offer, offers
from commands.service.notices import WAITS_FOR_THE_GM, preliminaries_notice
from commands.service.options import Options
from commands.service.purging import purge_cache, redacts
from commands.service.read_context import reading
from commands.service.stirring import Stirring
from ledger.campaign import StoredCampaign
from ledger.engine.supply import TABLE, Missing, Stir
from ledger.errors import BadInput, Parted, Refused, Unusable
from ledger.journal.entry import Entry, Head
from ledger.store.location import Location
from ledger.world.settings import PLAYERS_CHANCE, setting
from projections.documents.answer import Answer
from projections.documents.templates import say

# How often someone who waits for a change looks for one saved by another process.
POLL_SECONDS = 0.1


class Receipt(NamedTuple):
    """What a change saved, and what it has to say."""

    entries: list[Entry]
    report: Answer


class OpenCampaign:
    """Any thread may use it. Calls take turns, and between them it holds no lock on the campaign."""

    def __init__(self, location: Location, host: Host) -> None:
        self.location = location
        self.host = host
        self._lock = RLock()
        self._saved = Condition()
        self._stirring = Stirring()
        self._stored: StoredCampaign | None = StoredCampaign.open(location)
        self._process = os.getpid()

    def perform(
        self, actor: Actor, request: Request, *, after: int | None = None, stir: str | None = None
    ) -> Receipt:
        """Make a change and save it. With `after`, refuse if its game has moved on since that entry.

        `stir` is from a player's phone: see `stirring.py`.
        """
        try:
            return self._perform(actor, request, after, stir)
        except Refused as error:
            if error.rule == "G11" and actor.player is not None:
                # Only a player who is refused needs it.
                from commands.service.requests.remedy import offer_to_ask

                # Someone who has no seat is told only of the refusal.
                with suppress(BadInput), self.reading(Actor(player=actor.player)) as context:
                    offer_to_ask(error, context, request)
            raise

    def _perform(self, actor: Actor, request: Request, after: int | None, stir: str | None) -> Receipt:
        if command_for(actor, request, self.host).kind is not Kind.CHANGE:
            raise BadInput(say("{:command} is not a change.", request.command))
        request = with_files_read(actor, request, self.host)
        with _discreetly(actor), self._turn() as stored, stored.changing() as work:
            context = Context(work, actor, request.options, self.host)
            with self._stirring.of(context, request.command, stir) as stirred:
                report = _with_chance(context, request, stirred)
                if after is not None:
                    check_still(work, context.performed, after)
            report.add(preliminaries_notice(work))
            report.add(_reminders(context))
            session, has_redacted = session_ended(work), redacts(work)
        if has_redacted:
            purge_cache(self.location)
        with self._saved:
            self._saved.notify_all()
        report.add(backed_up(self.location, session, self.host))
        return Receipt([each.entry for each in context.performed], report)

    def view(self, actor: Actor, request: Request) -> Answer:
        """Answer a command that only reads."""
        if command_for(actor, request, self.host).kind is not Kind.READ:
            raise BadInput("That command changes the campaign, and only reading is allowed here.")
        with self.reading(actor, request.options) as context:
            return carry_out(context, request)

    def moves(self, actor: Actor) -> list[Offer]:
        """What this actor can do now in each game in progress."""
        with self.reading(actor) as context:
            return offers(context)

    def seat(self, player: str) -> Seat:
        with self.reading(Actor()) as context:
            return seat_of(context.view, player)

    def head(self) -> Head:
        with self.reading(Actor()) as context:
            return context.view.head

    def changes(self, actor: Actor, since: Head, *, wait: float = 0) -> Iterator[Change]:
        """The entries after `since`, whoever saved them. If there is none yet, wait that many seconds for one."""
        deadline = time.monotonic() + wait
        while True:
            with self.reading(actor) as context:
                page = changes_since(context, since)
            if page:
                yield from page
                since, deadline = page[-1].head, 0
            elif time.monotonic() >= deadline:
                return
            else:
                with self._saved:
                    self._saved.wait(POLL_SECONDS)

    @contextmanager
    def reading(self, actor: Actor, options: Options | None = None) -> Iterator[Context]:
        """For several reads of one moment. Other calls wait until the block ends."""
        with (
            self._turn() as stored,
            reading(stored, self.location, actor, options or Options(), self.host) as context,
        ):
            yield context

    def close(self) -> None:
        with self._lock:
            if self._stored:
                self._stored.close()
            self._stored = None

    @contextmanager
    def _turn(self) -> Iterator[StoredCampaign]:
        """The lock, and a connection to whatever is at the location now."""
        with self._lock:
            if self._process != os.getpid():
                # After a fork the connection is still the parent's, and closing it would cut the parent off.
                self._inherited, self._stored, self._process = self._stored, None, os.getpid()
            if self._stored and not self._stored.store.connection.is_current():
                self.close()
            if self._stored is None:
                self._stored = StoredCampaign.open(self.location)
            yield self._stored


@contextmanager
def _discreetly(actor: Actor) -> Iterator[None]:
    """The names of the GM's files, and the choice between them, are not for a player."""
    try:
        yield
    except Parted:
        if actor.player is None:
            raise
        raise Unusable(WAITS_FOR_THE_GM) from None


def _reminders(context: Context) -> Answer:
    """What the GM should bear in mind about a single change."""
    if len(context.performed) != 1 or not context.view.has_played("consequence"):
        return Answer()
    # Only a campaign with consequences needs it.
    from projections.consequences.grudges import grudges_met

    return grudges_met(context.view, context.performed[0].entry)


def _with_chance(context: Context, request: Request, stir: Stir | None = None) -> Answer:
    """Carry out a change, with cards and dice from the table or from the ledger, as the settings say."""
    options, view = request.options, context.view
    if options.ask and options.deal:
        raise BadInput(say("--ask and --deal cannot both be given."))
    may_type = context.seat is None or setting(view, PLAYERS_CHANCE.name) == TABLE
    asks = may_type and (options.ask or (not options.deal and setting(view, "chance") == TABLE))
    context.supply = supply_for(options, deal=not asks)
    context.supply.stir = stir
    try:
        return carry_out(context, request)
    except Missing as missing:
        missing.ask_the_table = asks
        raise
