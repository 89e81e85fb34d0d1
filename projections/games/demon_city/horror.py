"""The Horror's Deck in words."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.demon_city.case import Tie, open_cases
from ledger.games.demon_city.scene import Scene
from ledger.journal.encoding import Json
from ledger.world.names import everyone
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words, card, counted, join, listed
from projections.engine.formatting import Formatter, Phrase, named
from projections.engine.shares import way_to_tie_up
from projections.games.demon_city.cases import (
    CaseSummary,
    case_summary,
    conditions,
    spoken,
    worth,
)


def _thrown(formatter: Formatter, values: Json) -> Words:
    verb = "throws for damage" if values["damage"] else "throws"
    start = formatter.fill("{foe:name} {verb}[ ({purpose:said})]", values, verb=verb)
    return say("{}: {}.", start, worth(values["cards"], values["values"]))


def _tied(formatter: Formatter, values: Json) -> Words:
    if formatter.reveal is None:
        return "What the cards stand for is the GM's secret."
    ties = (
        say("{:card} is {}", each, spoken(Tie.read(formatter.reveal(secret))))
        for each, secret in values["ties"]
    )
    return say("In secret, {}.", join("; ", ties))


def _read(formatter: Formatter, values: Json) -> Words:
    source = " (house default)" if values["house_default"] else ""
    parts: list[Words] = [values["text"] + source] if values["text"] else []
    if values["stands_for"]:
        parts.append(f"in this case, {listed(spoken(Tie(**tie)) for tie in values['stands_for'])}")
    if formatter.reveal and values["secrets"]:
        ties = (Tie.read(formatter.reveal(secret)) for secret in values["secrets"])
        parts.append(f"in secret, {listed(map(spoken, ties))}")
    elif values["secrets"]:
        parts.append(say("its secret is for the GM (--gm)"))
    return say("{:card}: {}.", values["card"], join("; ", parts) or "nothing to tell")


def _divined(formatter: Formatter, values: Json) -> Words:
    kinds = " and ".join(kind for kind in ("general", "specific") if values[kind])
    return formatter.fill(
        "A {kinds} reading of the deck[ by {who:name}]: {cards:cards}.", values, kinds=kinds
    )


def _armed(formatter: Formatter, values: Json) -> Words:
    terms = conditions(values["when"], values["once"])
    ending = ": {secret:secret}" if formatter.reveal else "."
    return formatter.fill("Trigger {id} is set on {cards:cards}{when}" + ending, values, when=terms)


def _fired(formatter: Formatter, values: Json) -> Words:
    if values["text"]:
        ending = ": {text}"
    else:
        ending = ", in secret: {secret:secret}" if formatter.reveal else ". Its text is for the GM (--gm)."
    return formatter.fill("Trigger {id} fires on {cards:cards}" + ending, values)


def _clashed(formatter: Formatter, values: Json) -> Words:
    start = formatter.fill("{pc:name} Clashes with {foe:name}: {values:numbers}", values)
    bonus = f" ({values['bonus']:+})" if values["bonus"] else ""
    result = say("{} wins", formatter.name(values["winner"])) if values["winner"] else "It is a tie"
    return say("{}{} against {}. {}.", start, bonus, worth(values["cards"], values["worth"]), result)


PHRASES: dict[str, Phrase] = {
    "horror.added": lambda t, v: t.fill(
        "The deck of {case:name} gains {cards:cards}, and now has {size:#card}."
        if v["cards"]
        else "The GM adds to what the cards of {case:name} stand for.",
        v,
    ),
    "horror.armed": _armed,
    "horror.carried": lambda t, v: say(
        "{} carries {} into a later Clash.", t.name(v["foe"]), worth(v["cards"], v["values"], ", then ")
    ),
    "horror.clashed": _clashed,
    "horror.closed": "The case {case:name} is closed[: {note:said}].",
    "horror.combat_ended": "The combat ends, after {rounds:#round}.",
    "horror.defeated": "{pc:name} defeats {foe:name}[ in round {round}][: {note:said}].",
    "horror.disarmed": "Trigger {id} is removed.",
    "horror.divined": _divined,
    "horror.downtime": "Fate cards and open offers last until the next case opens.",
    "horror.dropped": "{foe:name} no longer carries {cards:cards}.",
    "horror.due": lambda t, v: say(
        "{}'s Clash starts with {}.", t.name(v["foe"]), worth(v["cards"], v["values"], ", then ")
    ),
    "horror.filled": lambda t, v: f"The theme, {v['theme']}, supplies {counted(len(v['cards']), 'card')}.",
    "horror.fired": _fired,
    "horror.looked_up": "The deck is drawn on as the table {table}[, for {purpose:said}]: {cards:cards}.",
    "horror.nothing_offered": lambda t, v: t.fill(
        ("No card that {foe:name} threw" if v["round"] else "No card")
        + " is on the table, so nothing is offered.",
        v,
    ),
    "horror.opened": "The case {case:name} opens, with a deck of {size:#card}.",
    "horror.read": _read,
    "horror.removed": "The deck of {case:name} loses {cards:cards}, and now has {size:#card}[: {why:said}].",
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


def status(view: View) -> Answer:
    found = [case_summary(view, case) for case in open_cases(view)]
    return Answer(OpenCases([summary for summary, _ in found]), *(shown for _, shown in found))


def loose_ends(view: View, ref: str) -> list[Words]:
    ends: list[Words] = []
    for party in everyone(view, "party"):
        scene = view.load(Scene, party.key)
        if carried := scene.carried(ref):
            ends.append(
                say(
                    "{} carries {} in the combat begun at entry {:entry}: {} drops it.",
                    named(view, ref),
                    join(", ", map(card, carried)),
                    scene.combat,
                    way_to_tie_up(view, "horror end", party.key),
                )
            )
    return ends
