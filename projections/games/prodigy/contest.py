"""Contests in words."""

from ledger.cards.playing import RANKS, SUITS
from ledger.engine.view import View
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.cardplay.bout import Bout
from ledger.games.prodigy.contest.contest import Contest
from ledger.games.prodigy.contest.skills import failure_table, skill_names
from ledger.world.parties import for_party
from projections.formatting import Formatter, Phrase
from projections.games.prodigy.cardplay import open_bouts, table
from projections.games.prodigy.progress import in_progress
from projections.report import Report
from projections.text import columns, heading, section

NOUN = "contest"


def _titled(template: str) -> Phrase:
    return lambda t, v: t.fill(template, v | {"skill": v["skill"].title()})


PHRASES: dict[str, Phrase] = {
    "contest.abandoned": _titled("{pc:name}'s {skill} contest is abandoned: {why}."),
    "contest.began": _titled(
        '{pc:name}[, with {companions:names},] tries {skill} at difficulty {difficulty}[: "{purpose}"].'
    ),
    "contest.lost": _titled(
        '{pc:name} fails at {skill}[ ("{purpose}")][, with {undefeated:cards} undefeated].'
    ),
    "contest.rolled": "The {dice} for {card:card} shows {faces:numbers}, which makes {total}.",
    "contest.won": _titled('{pc:name} succeeds at {skill}[ ("{purpose}")].'),
}


def contest_report(view: View, bout: Bout, gm: bool) -> Report:
    contest, shown = view.load(Contest, bout.key), table(view, bout, gm=gm)
    title = Formatter.of(view).fill(
        '{pc:name} is trying {skill} at difficulty {difficulty}[: "{purpose}"]',
        contest.state() | {"skill": contest.skill.title()},
    )
    data = {"skill": contest.skill, "difficulty": contest.difficulty, "purpose": contest.purpose}
    return Report({"kind": NOUN, **shown.data, **data}, section(f"{title} (entry {bout.entry})", shown.lines))


def skills_report(view: View) -> Report:
    names = skill_names(view)
    lines = [name + " (your own)" * (name not in CONTEST_SKILLS) for name in names]
    return Report({"skills": names}, [*lines, "`campaign contest skills SKILL` shows what its failures are."])


def failures_report(view: View, skill: str) -> Report:
    failures = failure_table(view, skill)
    keys = (key for suit, name in SUITS.items() for key in (name, *(rank + suit for rank in RANKS)))
    rows = [
        {"key": key, "text": found.text, "own": not found.house_default}
        for key in keys
        if (found := failures.find(key))
    ]
    marked = (
        (row["key"], f"{row['text']}{' (your own)' if row['own'] and failures.house else ''}") for row in rows
    )
    note = "A card with no row takes its suit's, with its value as the intensity. (S2)"
    return Report(
        {"skill": skill, "rows": rows}, [heading(skill.title()), *columns(marked, indent="  "), note]
    )


def status(view: View, gm: bool) -> Report:
    return in_progress(contest_report(view, bout, gm) for bout in open_bouts(view, NOUN))


def sheet(view: View, ref: str, gm: bool) -> Report:
    return in_progress(contest_report(view, bout, gm) for bout in open_bouts(view, NOUN) if bout.pc == ref)


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        for_party(
            view,
            bout.key,
            f"The contest begun at entry {bout.entry}: finish it, or `campaign contest abandon`.",
        )
        for bout in open_bouts(view, NOUN)
        if bout.pc == ref
    ]
