"""The Horror's Deck in words."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city.case import Tie, open_cases
from ledger.games.demon_city.scene import Scene
from ledger.journal.encoding import Json
from ledger.world.names import everyone, name_of
from projections.documents.report import Report
from projections.documents.text import card, counted, listed
from projections.engine.formatting import Formatter, Phrase
from projections.engine.shares import way_to_tie_up
from projections.games.demon_city.cases import (
    CaseSummary,
    case_summary,
    conditions,
    spoken,
    worth,
)


def _thrown(formatter: Formatter, values: Json) -> str:
    verb = "throws for damage" if values["damage"] else "throws"
    start = formatter.fill("{foe:name} " + verb + "[ ({purpose})]", values)
    return f"{start}: {worth(values['cards'], values['values'])}."


def _tied(formatter: Formatter, values: Json) -> str:
    if formatter.reveal is None:
        return "What the cards stand for is the GM's secret."
    ties = (
        f"{card(each)} is {spoken(Tie.read(formatter.secret(secret)))}" for each, secret in values["ties"]
    )
    return f"In secret, {'; '.join(ties)}."


def _read(formatter: Formatter, values: Json) -> str:
    source = " (house default)" if values["house_default"] else ""
    parts = [values["text"] + source] if values["text"] else []
    if values["stands_for"]:
        parts.append(f"in this case, {listed(spoken(Tie(**tie)) for tie in values['stands_for'])}")
    if formatter.reveal and values["secrets"]:
        ties = (Tie.read(formatter.secret(secret)) for secret in values["secrets"])
        parts.append(f"in secret, {listed(map(spoken, ties))}")
    elif values["secrets"]:
        parts.append("its secret is for the GM (--gm)")
    return f"{card(values['card'])}: {'; '.join(parts) or 'nothing to tell'}."


def _divined(formatter: Formatter, values: Json) -> str:
    kinds = " and ".join(kind for kind in ("general", "specific") if values[kind])
    return formatter.fill("A " + kinds + " reading of the deck[ by {who:name}]: {cards:cards}.", values)


def _armed(formatter: Formatter, values: Json) -> str:
    terms = conditions(values["when"], values["once"])
    ending = ": {secret:secret}" if formatter.reveal else "."
    return formatter.fill("Trigger {id} is set on {cards:cards}" + terms + ending, values)


def _fired(formatter: Formatter, values: Json) -> str:
    if values["text"]:
        ending = ": {text}"
    else:
        ending = ", in secret: {secret:secret}" if formatter.reveal else ". Its text is for the GM (--gm)."
    return formatter.fill("Trigger {id} fires on {cards:cards}" + ending, values)


def _clashed(formatter: Formatter, values: Json) -> str:
    start = formatter.fill("{pc:name} Clashes with {foe:name}: {values:numbers}", values)
    bonus = f" ({values['bonus']:+})" if values["bonus"] else ""
    result = f"{formatter.name(values['winner'])} wins" if values["winner"] else "It is a tie"
    return f"{start}{bonus} against {worth(values['cards'], values['worth'])}. {result}."


PHRASES: dict[str, Phrase] = {
    "horror.added": lambda t, v: t.fill(
        "The deck of {case:name} gains {cards:cards}, and now has {size:#card}."
        if v["cards"]
        else "The GM adds to what the cards of {case:name} stand for.",
        v,
    ),
    "horror.armed": _armed,
    "horror.carried": lambda t, v: (
        f"{t.name(v['foe'])} carries {worth(v['cards'], v['values'], ', then ')} into a later Clash."
    ),
    "horror.clashed": _clashed,
    "horror.closed": "The case {case:name} is closed[: {note}].",
    "horror.combat_ended": "The combat ends, after {rounds:#round}.",
    "horror.defeated": "{pc:name} defeats {foe:name}[ in round {round}][: {note}].",
    "horror.disarmed": "Trigger {id} is removed.",
    "horror.divined": _divined,
    "horror.downtime": "Fate cards and open offers last until the next case opens.",
    "horror.dropped": "{foe:name} no longer carries {cards:cards}.",
    "horror.due": lambda t, v: (
        f"{t.name(v['foe'])}'s Clash starts with {worth(v['cards'], v['values'], ', then ')}."
    ),
    "horror.filled": lambda t, v: f"The theme, {v['theme']}, supplies {counted(len(v['cards']), 'card')}.",
    "horror.fired": _fired,
    "horror.looked_up": "The deck is drawn on as the table {table}[, for {purpose}]: {cards:cards}.",
    "horror.nothing_offered": lambda t, v: t.fill(
        ("No card that {foe:name} threw" if v["round"] else "No card")
        + " is on the table, so nothing is offered.",
        v,
    ),
    "horror.opened": "The case {case:name} opens, with a deck of {size:#card}.",
    "horror.read": _read,
    "horror.removed": "The deck of {case:name} loses {cards:cards}, and now has {size:#card}[: {why}].",
    "horror.revealed": "In {case:name}, {card:card} stands for the {role} {name}.",
    "horror.rolled": "{pc:name} throws {dice}: {faces:numbers}.",
    "horror.round": lambda t, v: "Combat begins: round 1." if v["round"] == 1 else f"Round {v['round']}.",
    "horror.settled": "The Host gives the tie between {pc:name} and {foe:name} to {winner:name}.",
    "horror.spent": "{card:card} was carried, so it is worth its second digit, {value}, and is now spent.",
    "horror.stranded": "Trigger {id} cannot fire without {cards:cards}.",
    "horror.thrown": _thrown,
    "horror.tied": _tied,
}


class OpenCases(NamedTuple):
    in_progress: list[CaseSummary]


def status(view: View) -> Report:
    found = [case_summary(view, case) for case in open_cases(view)]
    return Report(
        OpenCases([summary for summary, _ in found]), [line for _, lines in found for line in lines]
    )


def loose_ends(view: View, ref: str) -> list[str]:
    ends = []
    for party in everyone(view, "party"):
        scene = view.load(Scene, party.key)
        if carried := scene.carried(ref):
            ends.append(
                f"{name_of(view, ref)} carries {', '.join(carried)} in the combat begun at entry "
                f"{scene.combat}: {way_to_tie_up(view, 'horror end', party.key)} drops it."
            )
    return ends
