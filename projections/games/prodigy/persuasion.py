"""Persuasion in words."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.consequences.wait import obstacles
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.persuasion.persuasion import Persuasion, trial_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase, named
from projections.engine.shares import way_to_tie_up
from projections.games.prodigy.cardplay import attempt_report, open_attempts

PART = "persuasion"


class PersuasionView(NamedTuple):
    addressed: Sequence[Words]
    request: str


class Prospects(NamedTuple):
    hand: int
    resistance: int
    # Those whom the party cannot try yet (P12).
    waiting_for: Sequence[Words]


PHRASES: dict[str, Phrase] = {
    "persuasion.abandoned": "{pc:name}'s attempt on {addressed:names} is abandoned: {why:said}.",
    "persuasion.began": '{pc:name}[, with {companions:names},] tries to persuade {addressed:names}[: "{request:said}"].',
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


def title_of(view: View, attempt: Attempt) -> Words:
    state = view.load(Persuasion, attempt.key).state()
    return Formatter.of(view).fill('{pc:name} is persuading {addressed:names}[: "{request:said}"]', state)


def persuasion_report(view: View, attempt: Attempt, prompt: Answer, *, gm: bool) -> Answer:
    """A persuasion in progress, ending with the prompt."""
    persuasion = view.load(Persuasion, attempt.key)
    data = PersuasionView([named(view, person) for person in persuasion.addressed], persuasion.request)
    return attempt_report(view, attempt, title_of(view, attempt), prompt, gm=gm).add(Answer(data))


def prospects(view: View, pc: str, addressed: list[str]) -> Answer:
    """What the players can know of an attempt before it is dealt."""
    sheet, npc = view.load(Sheet, pc), view.load(Sheet, addressed[0])
    barred = [named(view, each) for each in addressed if obstacles(view, sheet.party or "", each)]
    tiers = trial_of(view, pc, addressed).expected(view)
    found = Prospects(tiers.hand, max(tiers.resistance, 1), barred)
    line = say(
        "{} would draw {:#card}, against {}'s {}, and see {} of those first.",
        named(view, pc),
        found.hand,
        named(view, npc.key),
        found.resistance,
        min(sheet.skill("grokist"), found.resistance),
    )
    return Answer(found, line, *(say("The party cannot try {} again yet. (P12)", name) for name in barred))


def involving(view: View, ref: str) -> list[Attempt]:
    """The persuasions in progress that this character makes, or is addressed in."""
    attempts = open_attempts(view, PART)
    return [each for each in attempts if ref in (each.pc, *view.load(Persuasion, each.key).addressed)]


def loose_ends(view: View, ref: str) -> list[Words]:
    return [
        say(
            "The persuasion begun at entry {:entry}: finish it, or {}.",
            attempt.entry,
            way_to_tie_up(view, "persuade abandon", attempt.key),
        )
        for attempt in involving(view, ref)
    ]
