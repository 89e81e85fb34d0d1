"""Persuasion in words."""

from typing import NamedTuple

from ledger.consequences.wait import obstacles
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.persuasion.persuasion import Persuasion, trial_of
from ledger.world.names import name_of
from ledger.world.sheet import Sheet
from projections.documents.report import Report
from projections.documents.text import counted
from projections.engine.formatting import Formatter, Phrase
from projections.engine.shares import way_to_tie_up
from projections.games.prodigy.cardplay import attempt_report, open_attempts

PART = "persuasion"


class PersuasionView(NamedTuple):
    addressed: list[str]
    request: str


class Prospects(NamedTuple):
    hand: int
    resistance: int
    # Those whom the party cannot try yet (P12).
    waiting_for: list[str]


PHRASES: dict[str, Phrase] = {
    "persuasion.abandoned": "{pc:name}'s attempt on {addressed:names} is abandoned: {why}.",
    "persuasion.began": '{pc:name}[, with {companions:names},] tries to persuade {addressed:names}[: "{request}"].',
    "persuasion.debt": "{card:card} is the day rate of {rate:money}, doubled {doublings} times.",
    "persuasion.lost": "{pc:name} fails to persuade {addressed:names}[, with {undefeated:cards} undefeated].",
    "persuasion.neutralised": "{spade:card} neutralises {card:card}[, so {revived:card} is undefeated again].",
    "persuasion.repeated": "The ace of spades repeats the consequence of {card:card}.",
    "persuasion.spade_idle": "{spade:card} finds no card that it can neutralise.",
    "persuasion.temper": lambda t, v: (
        t.fill("The d10 for {card:card} shows {roll}: ", v)
        + (
            "under its value, so blows follow."
            if v["hit"]
            else "not under its value, so nothing comes of it."
        )
    ),
    "persuasion.wait": (
        "{party:name} cannot try {addressed:names} again before a new day"
        "[, nor with {pending:#consequence} pending]."
    ),
    "persuasion.won": "{pc:name} persuades {addressed:names}.",
}


def title_of(view: View, attempt: Attempt) -> str:
    state = view.load(Persuasion, attempt.key).state()
    return Formatter.of(view).fill('{pc:name} is persuading {addressed:names}[: "{request}"]', state)


def persuasion_report(view: View, attempt: Attempt, prompt: Report, *, gm: bool) -> Report:
    """A persuasion in progress, ending with the prompt."""
    persuasion = view.load(Persuasion, attempt.key)
    data = PersuasionView([name_of(view, person) for person in persuasion.addressed], persuasion.request)
    return attempt_report(view, attempt, title_of(view, attempt), prompt, gm=gm).add(Report(data))


def prospects(view: View, pc: str, addressed: list[str]) -> Report:
    """What the players can know of an attempt before it is dealt."""
    sheet, npc = view.load(Sheet, pc), view.load(Sheet, addressed[0])
    barred = [name_of(view, each) for each in addressed if obstacles(view, sheet.party or "", each)]
    tiers = trial_of(view, pc, addressed).expected(view)
    found = Prospects(tiers.hand, max(tiers.resistance, 1), barred)
    line = (
        f"{name_of(view, pc)} would draw {counted(found.hand, 'card')}, against {name_of(view, npc.key)}'s "
        f"{found.resistance}, and see {min(sheet.skill('grokist'), found.resistance)} of those first."
    )
    return Report(found, [line, *(f"The party cannot try {name} again yet. (P12)" for name in barred)])


def involving(view: View, ref: str) -> list[Attempt]:
    """The persuasions in progress that this character makes, or is addressed in."""
    attempts = open_attempts(view, PART)
    return [each for each in attempts if ref in (each.pc, *view.load(Persuasion, each.key).addressed)]


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        f"The persuasion begun at entry {attempt.entry}: finish it, or "
        f"{way_to_tie_up(view, 'persuade abandon', attempt.key)}."
        for attempt in involving(view, ref)
    ]
