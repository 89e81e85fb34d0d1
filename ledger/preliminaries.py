"""What the ledger must record of its own accord before a campaign is changed. None of it can be undone."""

from ledger.engine.action import Action
from ledger.engine.decision import Call
from ledger.store.provenance import RESCUES
from ledger.unit_of_work import UnitOfWork
from ledger.world.settings import EFFECTS, HouseRule

AUTHOR = "the ledger"


def perform_preliminaries(work: UnitOfWork, made_by: str | None) -> None:
    """`made_by` is the campaign's provenance."""
    rescue = made_by if made_by in RESCUES else None
    has_chosen = work.load(HouseRule, EFFECTS.name).value is not None
    if has_chosen and not rescue:
        return
    # A campaign needs them only once.
    from ledger.play.house import TurnOnEffects
    from ledger.play.recovery import Recover

    due: list[Action] = [Recover(rescue)] if rescue else []
    if not has_chosen:
        due.append(TurnOnEffects())
    work.preliminaries = [work.perform(action, Call(AUTHOR)) for action in due]
    # To the change, even a dry run's, they are then as any earlier entry. Nothing is committed yet.
    work.timeline.save()
    work.timeline.last_unsaved.clear()
