"""What `verify` found."""

from ledger.history.verify import Verdict
from ledger.journal.encoding import Json
from projections.report import Report
from projections.text import counted, heading, listed


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def verdict_report(verdict: Verdict, *, deep: bool) -> Report:
    good = verdict.head.number
    data: Json = {"ok": verdict.ok, "entries": good, "deep": deep}
    data |= {"bad_entry": verdict.bad_entry, "line": verdict.line, "problem": verdict.problem}
    if not verdict.ok:
        where = f"Line {verdict.line}: " if verdict.line else ""
        lines = [heading("The record does not hold up."), f"  {where}{verdict.problem}"]
        return Report(data, lines + [f"  Everything up to entry {good} is sound."] * bool(good), ok=False)
    chance, changed = verdict.chance, verdict.rule_changes
    notes = (
        f"Cards and dice: {chance['recomputed']:,} recomputed from published seeds, "
        f"{chance['waiting']:,} waiting for theirs, {chance['from_table']:,} from the table.",
        verdict.sealed
        and f"It matches the seal, so nothing up to entry {verdict.sealed[-1].number} has changed since.",
        verdict.not_performed
        and f"Not performed again, for want of a secret: {_entries(verdict.not_performed)}.",
        changed
        and f"Today's rules would give another outcome for {_entries(len(changed))}, first {changed[0]}.",
        verdict.rebuilt and f"Rebuilt from the record, with nothing lost: {listed(verdict.rebuilt)}.",
        f"Seal: {verdict.head.seal}",
    )
    more = {
        "seal": verdict.head.seal,
        "sealed_to": verdict.sealed[-1].number if verdict.sealed else None,
        "chance": chance,
        "rebuilt": verdict.rebuilt,
        "rule_changes": changed,
        "not_performed": verdict.not_performed,
    }
    title = heading(f"The record holds: {_entries(good)} checked{' and performed again' * deep}.")
    return Report(data | more, [title, *(f"  {note}" for note in notes if note)])
