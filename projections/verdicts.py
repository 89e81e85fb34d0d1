"""What `verify` found."""

from ledger.history.verify import Verdict
from projections.report import Report
from projections.text import counted, heading, listed


def verdict_report(verdict: Verdict, *, deep: bool) -> Report:
    good = verdict.head.number
    data = {
        "ok": verdict.ok,
        "entries": good,
        "deep": deep,
        "bad_entry": verdict.bad_entry,
        "problem": verdict.problem,
    }
    if not verdict.ok:
        lines = [heading("The record does not hold up."), f"  {verdict.problem}"]
        return Report(data, lines + [f"  Everything up to entry {good} is sound."] * bool(good), ok=False)
    chance = verdict.chance
    lines = [
        heading(
            f"The record holds: {counted(good, 'entry', 'entries')} checked{' and performed again' * deep}."
        ),
        f"  Cards and dice: {chance['recomputed']:,} recomputed from published seeds, "
        f"{chance['waiting']:,} waiting for theirs, {chance['from_table']:,} from the table.",
    ]
    if changed := verdict.rule_changes:
        lines.append(
            f"  Today's rules would give another outcome for {counted(len(changed), 'entry', 'entries')}, first {changed[0]}."
        )
    if verdict.rebuilt:
        lines.append(f"  Rebuilt from the record, with nothing lost: {listed(verdict.rebuilt)}.")
    more = {"seal": verdict.head.seal, "chance": chance, "rebuilt": verdict.rebuilt, "rule_changes": changed}
    return Report(data | more, [*lines, f"  Seal: {verdict.head.seal}"])
