"""Persuasion in words."""

from ledger.engine.view import View
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.persuasion.attempt import Attempt
from ledger.world.names import name_of
from ledger.world.parties import for_party
from projections.formatting import Formatter, Phrase
from projections.games.prodigy.cardplay import open_bouts, table
from projections.games.prodigy.progress import in_progress
from projections.report import Report
from projections.text import section

NOUN = "persuade"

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


def attempt_report(view: View, bout: Bout, gm: bool) -> Report:
    attempt, shown = view.load(Attempt, bout.key), table(view, bout, gm=gm)
    title = Formatter.of(view).fill(
        '{pc:name} is persuading {addressed:names}[: "{request}"]', attempt.state()
    )
    data = {"addressed": [name_of(view, person) for person in attempt.addressed], "request": attempt.request}
    return Report(
        {"kind": "persuasion", **shown.data, **data}, section(f"{title} (entry {bout.entry})", shown.lines)
    )


def _involving(view: View, ref: str) -> list[Bout]:
    bouts = open_bouts(view, NOUN)
    return [bout for bout in bouts if ref in (bout.pc, *view.load(Attempt, bout.key).addressed)]


def status(view: View, gm: bool) -> Report:
    return in_progress(attempt_report(view, bout, gm) for bout in open_bouts(view, NOUN))


def sheet(view: View, ref: str, gm: bool) -> Report:
    return in_progress(attempt_report(view, bout, gm) for bout in _involving(view, ref))


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        for_party(
            view,
            bout.key,
            f"The persuasion begun at entry {bout.entry}: finish it, or `campaign persuade abandon`.",
        )
        for bout in _involving(view, ref)
    ]
