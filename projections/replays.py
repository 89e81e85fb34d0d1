"""Telling a disputed outcome step by step, and whether it comes out the same again."""

from ledger.engine.view import View
from ledger.history.replay import Replayed, replay
from ledger.registry import rules_of
from projections.entries import account_of
from projections.report import Report
from projections.text import counted


def whole_of(view: View, number: int) -> list[int]:
    """The entries of the contest, turn or combat that this one is part of, or else itself."""
    within = view.entry(number).header.within
    return list(view.linked("within", within)) if within else [number]


def replay_report(view: View, numbers: list[int], *, gm: bool) -> Report:
    report = Report({"entries": []})
    results = [replay(view.timeline.store, number) for number in numbers]
    for result in results:
        told = account_of(view, result.entry, gm=gm)
        verdict = {
            "matches": result.difference is None,
            "difference": result.difference,
            "rules_changed": result.rules_changed,
        }
        report.add(Report({"entries": [told.data | verdict]}, [*told.lines, *_difference(result), ""]))
    matches = all(result.difference is None for result in results)
    report.data["matches"] = matches
    report.ok = not any(result.failed for result in results)
    if matches:
        return report.say(
            f"Performed again with the same cards and dice: {counted(len(results), 'entry', 'entries')}, no difference."
        )
    return report.say(
        "The rules have changed since. The recorded outcome stands."
        if report.ok
        else "The record does not hold up."
    )


def _difference(result: Replayed) -> list[str]:
    if result.difference is None:
        return []
    if result.failed:
        return [f"  DOES NOT MATCH: {result.difference}."]
    header = result.entry.header
    return [f"  Recorded under rules {header.rules}. Under {rules_of(header.action)}, {result.difference}."]
