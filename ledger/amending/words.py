"""Amending a purpose, a text or a title."""

from ledger.dues.debts import Debt
from ledger.dues.schedules import Schedule
from ledger.dues.threads import Thread
from ledger.engine.decision import Decision
from ledger.journal.steps import Step
from ledger.registry import game_of, part_of
from ledger.world.notes import Note
from ledger.world.session import Session

PURPOSE, TEXT, TITLE = "purpose", "text", "title"
_STEPS = {TEXT: ("note.written", "thread.added"), TITLE: ("session.started", "session.titled")}
_KEPT_BY: dict[str, type[Debt | Thread | Schedule]] = {
    "debt.added": Debt,
    "debt.lent": Debt,
    "thread.added": Thread,
    "schedule.added": Schedule,
}


def has_words(step: Step, name: str) -> bool:
    """Whether these words are the step's own to amend. A game's stay as played, and a due one's are a copy."""
    if name == PURPOSE:
        return PURPOSE in step.values and game_of(step.key) is None and part_of(step.key) != "due"
    return step.key in _STEPS[name]


def reword(decision: Decision, entry: int, step: Step, name: str, words: str) -> None:
    """Give the new words to whatever keeps the step's."""
    if step.key in _KEPT_BY:
        decision.rely_on(_KEPT_BY[step.key], str(step.values["id"])).reword(words)
    elif name == TEXT:
        decision.rely_on(Note, str(entry)).write(text=words)
    elif name == TITLE:
        session = decision.rely_on(Session, str(step.values["session"]))
        # Otherwise a later entry has given it another title, which stands.
        if session.title == step.values[TITLE]:
            session.entitle(words)
