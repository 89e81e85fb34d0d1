"""Carrying out one request."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from commands.framework.context import Context
from commands.framework.files import existing_file, files_here, named_file, new_file
from commands.framework.guests import GUEST
from commands.framework.options import Options
from commands.framework.output import with_progress
from commands.framework.verbs import Kind, Request
from ledger.campaign import StoredCampaign
from ledger.cards.reading import phrases
from ledger.chance.supply import TABLE, Missing, Supply, read_dice
from ledger.engine.unit_of_work import UnitOfWork
from ledger.errors import BadInput, LedgerError, Unusable
from ledger.journal.entry import Entry
from ledger.store.files import new_store
from ledger.store.location import Location
from ledger.typed import quote
from ledger.world.settings import setting
from projections.report import Report

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel


def carry_out(request: Request) -> Report:
    verb = request.verb
    if verb.kind is Kind.TOOL:
        return verb.function(request, **request.arguments)
    if verb.kind is Kind.CREATE:
        return _create(request)
    path = existing_file(request.file)
    if verb.kind is Kind.READ:
        with reading_desk(path, request.shared) as context:
            return verb.function(context, **request.arguments)
    with closing(StoredCampaign.open(path)) as campaign:
        return _change(campaign, path, request)


def file_trouble(error: OSError) -> Unusable:
    return Unusable(f"{error.filename or 'A file'} could not be used: {error.strerror or error}.")


def session_ended(work: UnitOfWork) -> int | None:
    """The last game session to end in a unit of work that is not yet saved."""
    ending = work.timeline.last_unsaved.get("session.end")
    return None if ending is None else ending.header.session


def backed_up(path: Location, session: int | None) -> Report:
    """The backup after a game session. Its entry is saved by now, so nothing here may fail the command."""
    if session is None:
        return Report()
    from ledger.safekeeping.rotation import back_up_session

    try:
        made = back_up_session(path, session, _progress)
    except LedgerError as error:
        problem = error.message
    except OSError as error:
        problem = file_trouble(error).message
    except KeyboardInterrupt:
        problem = "It was stopped."
    else:
        return Report(
            {"backup": made and str(made), "backup_problem": None}, [f"Backed up to {made}."] * bool(made)
        )
    problem = problem.removesuffix(" Nothing was changed.")
    return Report(
        {"backup": None, "backup_problem": problem},
        [
            "That is recorded, but the automatic backup was not made.",
            f"  {problem}",
            "  Make one with `campaign backup FILE`.",
        ],
    )


def _progress(entries: Iterable[Entry], count: int) -> Iterable[Entry]:
    return entries if GUEST.get() else with_progress(entries, count)


def supply_for(shared: Options, *, deal: bool) -> Supply:
    cards = None if shared.cards is None else phrases(",".join(shared.cards))
    return Supply(cards, None if shared.dice is None else read_dice(" ".join(shared.dice)), deal=deal)


def where_it_is(path: Location) -> Report:
    """Tell of a new file, and of how to reach it if it will not be found by itself."""
    report = Report({"file": str(path)}, [f"The campaign is kept in {path}."])
    if (str(named_file(None)) != str(path)) if named_file(None) else (files_here() != [path]):
        report.say(f"Reach it with `campaign -c {quote(str(path))} ...`, or set CAMPAIGN_FILE.")
    return report


@contextmanager
def reading_desk(path: Location, shared: Options) -> Iterator[Context]:
    with ExitStack() as stack:
        campaign = stack.enter_context(closing(StoredCampaign.open(path)))
        view = stack.enter_context(campaign.reading())

        @cache
        def model() -> "ReadModel":
            from projections.model.read_model import ReadModel, cache_path

            cached = cache_path(existing_file(path))
            return stack.enter_context(closing(ReadModel(campaign.store, cached, _progress)))

        if shared.at is not None:
            from projections.moments import entry_at

            view = view.as_of(entry_at(view, model, shared.at))
        yield Context(view, shared, model=model)


def _create(request: Request) -> Report:
    path = new_file(request.file, request.arguments["name"])
    with new_store(path) as store, StoredCampaign(store).changing() as work:
        report = request.verb.function(Context(work, request.shared), **request.arguments)
    return report.add(where_it_is(path))


def _change(campaign: StoredCampaign, path: Location, request: Request) -> Report:
    if request.shared.ask and request.shared.deal:
        raise BadInput("--ask and --deal cannot both be given.")
    asks = False

    def attempt(shared: Options) -> Report:
        nonlocal asks
        with campaign.changing() as work:
            asks = shared.ask or (not shared.deal and setting(work, "chance") == TABLE)
            context = Context(work, shared, supply_for(shared, deal=not asks))
            report = request.verb.function(context, **request.arguments)
            session = session_ended(work)
        return report.add(backed_up(path, session))

    try:
        return attempt(request.shared)
    except Missing as missing:
        if not asks or GUEST.get():
            raise
        from commands.framework.prompting import ask_until_done

        return ask_until_done(attempt, request.shared, missing)
