"""What the GM has prepared and not yet revealed. None of this is for the players."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from ledger.engine.view import View
from ledger.journal.encoding import decode
from ledger.journal.steps import Step, StoredStep
from ledger.secrets.overlay import Overlay, Preparation, with_secrets
from ledger.world.notes import Note
from projections.documents.blocks import Items, lined_up
from projections.documents.brief import briefly
from projections.documents.templates import button, say
from projections.documents.text import Words, entry_number, join
from projections.engine.formatting import Formatter

NOTE = "note.write"


class Unrevealed(NamedTuple):
    entry: int
    day: int
    action: str
    text: Words
    # The secret entries that must be revealed no later than it.
    rests_on: list[int]
    # It changes something secret, and is revealed with that.
    follows: bool
    # Why it cannot be revealed as things stand.
    problem: str | None


class Secretly(NamedTuple):
    """What a public change also did among the secrets."""

    secretly: tuple[str, ...] = ()


def unrevealed(view: View, secret_notes: Iterable[int] | None = None) -> list[Unrevealed]:
    """Every secret entry and secret note that stands and has not been revealed, oldest first.

    A caller who knows which entries wrote a secret note can spare it from loading every note.
    """
    view = with_secrets(view)
    written = view.all(Note) if secret_notes is None else view.load_each(Note, map(str, secret_notes))
    formatter = Formatter.of(view, gm=True)
    notes = [
        Unrevealed(entry.number, entry.header.day, NOTE, formatter.headline(entry.steps), [], False, None)
        for entry in view.entries(int(note.key) for note in written if note.secret)
    ]
    return sorted([*described(view, cast(Overlay, view.timeline).preparations), *notes])


def described(view: View, preparations: Iterable[Preparation]) -> list[Unrevealed]:
    """Of an amended note, only the latest version."""
    formatter, notes = Formatter.of(view, gm=True), cast(Overlay, view.timeline).notes
    preparations = [
        it for it in preparations if not (note := notes.note(it.entry)) or note.entries[-1] == it.entry
    ]
    view.find_secrets(each.plan.args["words"] for each in preparations if "words" in each.plan.args)
    return [
        Unrevealed(
            each.entry,
            each.day,
            each.plan.action,
            formatter.headline(each.steps) if each.steps else _in_full(view, formatter, each.entry),
            sorted(each.rests_on),
            each.plan.follows,
            each.problem,
        )
        for each in preparations
    ]


def _in_full(view: View, formatter: Formatter, entry: int) -> Words:
    """One that no longer holds is told as it was made. Every step, since nothing else can be read of it."""
    account = view.secret(view.entry(entry).steps[0].values["account"]).value
    return say("Secret: {}", as_made(formatter, account, in_full=True))


def as_made(formatter: Formatter, account: str, *, in_full: bool) -> Words:
    """The words of a secret entry's account, with the names of its day."""
    return as_told(formatter, **decode(account.encode()), in_full=in_full)


def as_told(
    formatter: Formatter, steps: Iterable[StoredStep], names: Mapping[str, str], *, in_full: bool
) -> Words:
    then = formatter.with_names(lambda ref: names.get(ref) or formatter.name_of(ref))
    then.opened = formatter.opened
    return join(" ", (then.tell(step) for step in map(Step.from_stored, steps) if in_full or step.main))


def unrevealed_lines(found: Iterable[Unrevealed]) -> Items:
    rows = (
        (
            entry_number(each.entry),
            f"day {each.day}",
            briefly(each.text, each.entry, gm=True)
            + (f" [no longer holds: {each.problem}]" if each.problem else "")
            + ("" if each.problem or each.rests_on else button("Reveal", "reveal {}", each.entry)),
        )
        for each in found
    )
    return lined_up(rows, right=[0])
