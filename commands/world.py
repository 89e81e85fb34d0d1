"""Parties, places, days, game sessions and notes."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import EntryNumber, NewName, names_of
from commands.framework.context import Context
from commands.framework.verbs import Noun
from commands.renaming import add_rename
from ledger.engine.action import Hidden
from ledger.world.almanac import LabelDay, read_date, reckoning_of
from ledger.world.calendar import PassDays
from ledger.world.notes import RevealNote, WriteNote
from ledger.world.parties import AddParty, Sitting, party_playing
from ledger.world.sessions import EndSession, StartSession, TitleSession
from ledger.world.travel import AddPlace, EnterPlace, PricePlace
from projections import calendar, world
from projections.report import Report

commands = Noun()

PlaceName = Annotated[str, Argument(metavar="NAME", autocompletion=names_of("place"))]
DAY_RATE = Option(metavar="AMOUNT", help="A day's wage there, on which bribes and debts are based.")
Title = Annotated[str, Option(metavar="TEXT", help="A title for it.")]

party = commands.noun("party", "Parties. A campaign starts with one.", default="list")


@party.change("add")
def add_party(context: Context, name: NewName) -> Report:
    """Add a party, with its own place, game sessions and waits."""
    return context.do(AddParty(name))


add_rename(party, "party")


@party.read("list")
def list_parties(context: Context) -> Report:
    """Each party, with its PCs and place."""
    return world.parties(context.view)


place = commands.noun("place", "Places and their day rates.", default="list")


@place.change("add")
def add_place(context: Context, name: NewName, day_rate: Annotated[str | None, DAY_RATE] = None) -> Report:
    """Add a place. Parties start in the first one."""
    return context.do(AddPlace(name, None if day_rate is None else context.money(day_rate)))


@place.change("set")
def set_place(context: Context, name: PlaceName, day_rate: Annotated[str, DAY_RATE]) -> Report:
    """Change a place's day rate."""
    return context.do(PricePlace(context.find(name, "place"), context.money(day_rate)))


@place.change("enter")
def enter_place(context: Context, name: PlaceName) -> Report:
    """Move the party to a place."""
    return context.do(EnterPlace(context.find(name, "place")))


add_rename(place, "place")


@place.read("list")
def list_places(context: Context) -> Report:
    """Each place, and who is there."""
    return world.places(context.view)


day = commands.noun("day", "The game's calendar.", default="show")


@day.change("next")
def next_day(context: Context, days: Annotated[int, Argument(metavar="DAYS")] = 1) -> Report:
    """Let a day pass, or several."""
    return context.do(PassDays(days))


@day.read("show")
def show_day(context: Context) -> Report:
    """Which game day it is, and its date."""
    return calendar.day(context.view)


@day.change("label")
def label_day(
    context: Context, date: Annotated[list[str], Argument(metavar="DATE", help='Such as "30 March 1492".')]
) -> Report:
    """Say which date today is. The calendar is Gregorian until one is imported."""
    return context.do(LabelDay(*read_date(reckoning_of(context.view), " ".join(date))))


@day.read("calendar")
def show_calendar(context: Context) -> Report:
    """The months of the calendar in use."""
    return calendar.months(context.view)


session = commands.noun("session", "Game sessions: the evenings at the table.", default="list")


@session.change("start")
def start_session(
    context: Context,
    title: Title = "",
    number: Annotated[int | None, Option(metavar="N", help="Skip ahead to this number.")] = None,
) -> Report:
    """Start a game session, and print a seal."""
    return context.sealed(context.do(StartSession(title, number)))


@session.change("end")
def end_session(context: Context, title: Title = "") -> Report:
    """End the game session, publish its seeds, and print a seal. This cannot be undone."""
    sitting = party_playing(
        context.view,
        context.party,
        lambda each: context.view.load(Sitting, each).session is not None,
        "a game session",
    )
    return context.sealed(context.do(EndSession(title), sitting))


@session.change("title")
def title_session(
    context: Context,
    title: Annotated[str, Argument(metavar="TITLE")],
    number: Annotated[int | None, Option(metavar="N", help="Which one. Default: the party's latest.")] = None,
) -> Report:
    """Give a game session a title."""
    return context.do(TitleSession(title, number))


@session.read("list")
def list_sessions(context: Context) -> Report:
    """Each game session, with its entries."""
    return world.sessions(context.view, context.party)


@commands.change("note")
def note(
    context: Context,
    words: Annotated[list[str], Argument(metavar="TEXT")],
    secret: Annotated[bool, Option("--secret", help="Show it only with --gm.")] = False,
    about: Annotated[
        list[str] | None, Option(metavar="NAME", help="Whom it concerns. This is never secret.")
    ] = None,
) -> Report:
    """Write a note into the record."""
    text = " ".join(words)
    return context.do(WriteNote(Hidden(text) if secret else text, tuple(map(context.holder, about or ()))))


@commands.change("reveal")
def reveal(context: Context, entry: EntryNumber) -> Report:
    """Make a secret note public, which proves when it was written. This cannot be undone."""
    return context.do(RevealNote(entry))
