"""E6: portions that an effect gains or loses. During a job they count towards it."""

from collections import Counter

from ledger.engine.decision import Decision
from ledger.games.exploration.job import Job, bring_home
from ledger.games.exploration.pantry import Shelf, owner_to_name, put_away, shelves, stock
from ledger.games.exploration.portions import ASSORTED, category_named


def change_portions(decision: Decision, by: int, name: str, cause: str) -> int:
    """Returns how many were gained, or as a negative number lost. With no `name`, the ledger picks the category."""
    job, party = decision.rely_on(Job, decision.party), owner_to_name(decision, decision.party)
    known = [*(job.needs if job.is_open else ()), *shelves(decision, decision.party)]
    category = category_named(name, known) if name else None
    if by > 0:
        if job.is_open:
            gained = {category or job.usual_category: by}
            bring_home(decision, job, gained)
        else:
            gained = {category or ASSORTED: by}
            put_away(decision, gained)
        decision.explain("pantry.added", "E6", party=party, gained=gained, why=cause)
        return by
    lost = _lose(decision, job, -by, category)
    if lost:
        decision.explain("pantry.lost", "E6", party=party, lost=lost, why=cause)
    return -sum(lost.values())


def _lose(decision: Decision, job: Job, count: int, category: str | None) -> dict[str, int]:
    """The job's own finds go first, and then the rest of the pantry. In each, what there is most of goes first."""
    held = Counter({name: has for name, has in stock(decision, job.key).items() if category in (None, name)})
    carried = held & Counter(job.gathered if job.is_open else {})
    lost: Counter[str] = Counter()
    for name, has in (*carried.most_common(), *(held - carried).most_common()):
        if taken := min(has, count - lost.total()):
            lost[name] += taken
    for name, taken in lost.items():
        decision.rely_on(Shelf, f"{job.key}/{name}").use(taken)
        if carried[name]:
            job.spill(name, min(taken, carried[name]))
    return dict(lost)
