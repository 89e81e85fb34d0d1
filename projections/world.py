"""Lists of parties, places, accounts, game sessions and settings."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of, coinage, money
from ledger.registry import Setting
from ledger.world.names import everyone, name_of
from ledger.world.parties import Sitting
from ledger.world.sessions import Session
from ledger.world.settings import COINS, EFFECTS, HouseRule, all_settings, setting
from ledger.world.sheet import members
from ledger.world.travel import Place, place_of
from projections.purses import purse_lines
from projections.report import Report
from projections.text import columns, heading, listed


class PartySummary(NamedTuple):
    name: str
    members: list[str]
    place: str | None
    day_rate: int | None
    session: int | None
    last_session: int | None


class PlaceSummary(NamedTuple):
    name: str
    day_rate: int | None
    parties: list[str]


class AccountSummary(NamedTuple):
    name: str
    balance: int


class SessionSummary(NamedTuple):
    session: int
    party: str
    title: str
    first_entry: int | None
    last_entry: int | None


def party_summary(view: View, party: str) -> PartySummary:
    place, sitting = place_of(view, party), view.load(Sitting, party)
    return PartySummary(
        name=name_of(view, party),
        members=[name_of(view, pc) for pc in members(view, party)],
        place=place and name_of(view, place),
        day_rate=view.load(Place, place).day_rate if place else None,
        session=sitting.session,
        last_session=sitting.last,
    )


def party_line(view: View, party: PartySummary) -> str:
    line = f"{party.name}: {listed(party.members)}"
    line += f", in {party.place}" if party.place else ""
    line += f" (day rate {money(view, party.day_rate)})." if party.day_rate else "."
    if number := party.last_session:
        title = view.load(Session, str(number)).title
        line += f' Game session {number}, "{title}",' if title else f" Game session {number}"
        line += " is under way." if party.session else " has ended."
    return line


def parties(view: View) -> Report:
    found = [party_summary(view, party.key) for party in everyone(view, "party")]
    return Report({"parties": found}, [party_line(view, party) for party in found])


def _place_summary(view: View, ref: str) -> PlaceSummary:
    there = [party.name for party in everyone(view, "party") if place_of(view, party.key) == ref]
    return PlaceSummary(name_of(view, ref), view.load(Place, ref).day_rate, there)


def place(view: View, ref: str) -> Report:
    """The head of a place's dossier."""
    found = _place_summary(view, ref)
    facts = [
        ("Day rate", found.day_rate and money(view, found.day_rate)),
        ("Here now", ", ".join(found.parties)),
    ]
    return Report(
        found, [heading(f"{found.name} (place)"), *columns((fact for fact in facts if fact[1]), indent="  ")]
    )


def places(view: View) -> Report:
    found = [_place_summary(view, each.key) for each in everyone(view, "place")]
    rows = (
        (
            each.name,
            f"day rate {money(view, each.day_rate)}" if each.day_rate else "no day rate",
            ", ".join(each.parties),
        )
        for each in found
    )
    return Report({"places": found}, columns(rows) or ["No places yet. Add one with `campaign place add`."])


def accounts(view: View) -> Report:
    found = [AccountSummary(each.name, balance_of(view, each.key)) for each in everyone(view, "account")]
    lines = purse_lines(view, dict(found)) or ["No accounts yet. Add one with `campaign account add`."]
    return Report({"accounts": found}, lines)


def sessions(view: View, party: str | None) -> Report:
    found = [
        SessionSummary(
            int(each.key), name_of(view, each.party), each.title, each.first_entry, each.last_entry
        )
        for each in sorted(view.all(Session), key=lambda each: int(each.key))
        if party in (None, each.party)
    ]
    rows = (
        (each.session, each.party, f"entries {each.first_entry} to {each.last_entry or 'now'}", each.title)
        for each in found
    )
    return Report({"sessions": found}, columns(rows, right=[0]) or ["No game sessions yet."])


def _choices(view: View, declared: Setting) -> str:
    choices = declared.choices
    if declared is COINS:
        return coinage(view).describe()
    return f"{choices[0]} to {choices[-1]}" if isinstance(choices, range) else " or ".join(choices)


def settings(view: View) -> Report:
    found, rows = {}, []
    for name, declared in all_settings().items():
        value = found[name] = setting(view, name)
        since = "" if value == declared.default else f" (since entry {view.load(HouseRule, name).entry})"
        if declared is EFFECTS and view.load(HouseRule, name).value is None:
            since = " (until the next change)"
        rows.append((name, value + since, f"{declared.meaning} [{_choices(view, declared)}]"))
    return Report({"settings": found}, columns(rows))
