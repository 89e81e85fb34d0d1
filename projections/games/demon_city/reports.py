"""Demon City: cases, and fate cards over time."""

from collections import defaultdict

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.text import card
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope

CASES = (
    *WHEN,
    Column("name"),
    Column("party"),
    Column("status"),
    Column("closed_day", Kind.NUMBER),
    Column("throws", Kind.NUMBER),
    Column("combats", Kind.NUMBER),
    Column("defeated", Kind.LIST),
    Column("claimed", Kind.CARDS),
    Column("note"),
)
FATES = (
    *WHEN,
    Column("pc"),
    Column("card"),
    Column("gained"),
    Column("foe"),
    Column("in_case"),
    Column("status"),
    Column("ended_entry", Kind.ENTRY),
    Column("ended_day", Kind.NUMBER),
    Column("note"),
)


def cases(scope: Scope) -> Answer:
    rows: dict[str, Json] = {}
    entries = defaultdict(list)
    for step in scope.steps("horror.*", "fate.claimed"):
        if not (ref := step.values.get("case")):
            continue
        entries[ref].append(step.entry)
        match step.key:
            case "horror.opened":
                rows[ref] = step.opening(CASES) | {"name": scope.name(ref), "party": scope.name(step.party)}
                rows[ref] |= {"status": "open", "throws": 0, "combats": 0}
            case "horror.thrown":
                rows[ref]["throws"] += 1
            case "horror.round":
                rows[ref]["combats"] += step.values["round"] == 1
            case "horror.defeated":
                rows[ref]["defeated"].append(scope.name(step.values["foe"]))
            case "fate.claimed":
                rows[ref]["claimed"].append(step.values["card"])
            case "horror.closed":
                rows[ref] |= {"status": "closed", "closed_day": step.day, "note": step.values["note"] or None}
    chosen = [row for ref, row in rows.items() if scope.admits(entries[ref])]
    return scope.report("Cases", [Table("cases", scope.fitted(CASES), scope.in_story_order(chosen))])


def fates(scope: Scope) -> Answer:
    """A row for each time that a PC held a card, from gaining it to losing it."""
    rows, held = [], defaultdict[tuple[str, str], list[Json]](list)
    for step in scope.steps("fate.claimed", "fate.granted", "fate.used", "fate.revoked", "fate.lapsed"):
        values, what = step.values, step.key.removeprefix("fate.")
        gains, note = what in ("claimed", "granted"), values.get("purpose") or values.get("why") or None
        if ending := held[values["pc"], values["swapped" if gains else "card"]]:
            last = ending.pop(0)
            last |= {"status": "swapped" if gains else what, "ended_entry": step.entry, "ended_day": step.day}
            last["note"] = (not gains and note) or last["note"]
        if gains:
            row: Json = step.opening(FATES) | {"pc": scope.name(values["pc"]), "note": note}
            held[values["pc"], values["card"]].append(row)
            row |= {
                "card": card(values["card"]),
                "gained": "declared" if what == "granted" else what,
                "status": "held",
            }
            row |= {"foe": scope.name_if(values.get("foe")), "in_case": scope.name_if(values["case"])}
            rows.append((values["pc"], values.get("foe"), row))
    times = scope.narrowed(about=())
    chosen = [
        row
        for *sides, row in rows
        if set(scope.wanted.about) <= set(sides) and times.admits([row["entry"], row["ended_entry"]])
    ]
    return scope.report("Fate cards", [Table("fates", FATES, scope.in_story_order(chosen))])


REPORTS = Reports(
    listings={"cases": Listing(CASES, cases), "fates": Listing(FATES, fates)},
    routine=(
        "horror.round",
        "horror.thrown",
        "horror.clashed",
        "horror.settled",
        "fate.offered",
        "fate.passed",
    ),
)
