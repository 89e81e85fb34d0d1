"""Contests in words."""

from typing import NamedTuple

from ledger.cards.playing import RANKS, SUITS
from ledger.engine.view import View
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.contest.contest import Contest
from ledger.games.prodigy.contest.skills import failure_table, skill_names
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, titled
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase
from projections.engine.shares import way_to_tie_up
from projections.games.prodigy.cardplay import attempt_report, open_attempts

PART = "contest"


class ContestView(NamedTuple):
    skill: str
    difficulty: int
    purpose: str
    obstacle: str = ""


class Skills(NamedTuple):
    skills: list[str]


class FailureRow(NamedTuple):
    key: str
    text: str
    own: bool


class FailureTable(NamedTuple):
    skill: str
    rows: list[FailureRow]


def _titled(template: str) -> Phrase:
    return lambda t, v: t.fill(template, {"obstacle": ""} | v | {"skill": v["skill"].title()})


PHRASES: dict[str, Phrase] = {
    "contest.abandoned": _titled("{pc:name}'s {skill} contest is abandoned: {why:said}."),
    "contest.applied": "The ledger has applied that, so consequence {id} is not left pending.",
    "contest.began": _titled(
        '{pc:name}[, with {companions:names},] tries {skill}[ on {obstacle}] at difficulty {difficulty}[: "{purpose:said}"].'
    ),
    "contest.lost": _titled(
        '{pc:name} fails at {skill}[ on {obstacle}][ ("{purpose:said}")][, with {undefeated:cards} undefeated].'
    ),
    "contest.rolled": "The {dice} for {card:card} shows {faces:numbers}, which makes {total}.",
    "contest.won": _titled('{pc:name} succeeds at {skill}[ on {obstacle}][ ("{purpose:said}")].'),
}


def title_of(view: View, attempt: Attempt) -> Words:
    contest = view.load(Contest, attempt.key)
    return Formatter.of(view).fill(
        '{pc:name} is trying {skill}[ on {obstacle}] at difficulty {difficulty}[: "{purpose:said}"]',
        contest.state() | {"skill": contest.skill.title()},
    )


def contest_report(view: View, attempt: Attempt, prompt: Answer, *, gm: bool) -> Answer:
    """A contest in progress, ending with the prompt."""
    contest = view.load(Contest, attempt.key)
    data = ContestView(contest.skill, contest.difficulty, contest.purpose, contest.obstacle)
    return attempt_report(view, attempt, title_of(view, attempt), prompt, gm=gm).add(Answer(data))


def skills_report(view: View) -> Answer:
    names = skill_names(view)
    lines = [name if name in CONTEST_SKILLS else f"{name} (your own)" for name in names]
    return Answer(Skills(names), *lines, say("`contest skills SKILL` shows what its failures are."))


def failures_report(view: View, skill: str) -> Answer:
    failures = failure_table(view, skill)
    keys = (key for suit, name in SUITS.items() for key in (name, *(rank + suit for rank in RANKS)))
    rows = [
        FailureRow(key, found.text, not found.house_default) for key in keys if (found := failures.find(key))
    ]
    marked = ((row.key, f"{row.text}{' (your own)' if row.own and failures.house else ''}") for row in rows)
    note = "A card with no row takes its suit's, with its value as the intensity. (S2)"
    return Answer(FailureTable(skill, rows), titled("failures", skill.title(), lined_up(marked)), note)


def loose_ends(view: View, ref: str) -> list[Words]:
    return [
        say(
            "The contest begun at entry {:entry}: finish it, or {}.",
            attempt.entry,
            way_to_tie_up(view, "contest abandon", attempt.key),
        )
        for attempt in open_attempts(view, PART)
        if attempt.pc == ref
    ]
