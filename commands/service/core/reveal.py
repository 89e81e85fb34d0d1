"""`reveal`."""

from typing import Annotated

from commands.service.arguments import ENTRY, entry_number, is_last
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.notebook import Notebook
from commands.service.parameters import Argument
from commands.service.whispering import ToPlayers, players_named, tell
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError, Refused, Remedies, Remedy
from ledger.secrets.notes import SecretNotes
from ledger.secrets.overlay import Overlay
from ledger.secrets.prep import Prep, Reveal
from ledger.secrets.whispers import Tell
from ledger.world.notes import NoteRevealed, RevealNote
from ledger.world.wording import Wordings
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.secrets.unrevealed import unrevealed, unrevealed_lines

TOPIC = Topic.WORLD


def _secret_meant(view: View, typed: str) -> int:
    """A secret note's marked passages come after it, and are revealed only by their own number."""
    entry = entry_number(view, typed)
    note = SecretNotes.of(view).note(entry) if is_last(typed) else None
    return int(note.args.get("of", entry)) if note else entry


@change(tried_on_secrets=False)
def reveal(
    context: Context,
    entry: Annotated[
        int | None,
        Argument(
            "ENTRY",
            ENTRY._replace(read=_secret_meant),
            "Its number, or `=last`. Without it, --gm lists what is secret.",
        ),
    ] = None,
    to: ToPlayers = None,
) -> Answer:
    """Make something secret public, which proves when it was made. This cannot be undone."""
    if entry is None:
        return _listing(context)
    if context.view.entry(entry).header.action == Tell.NAME:
        raise BadInput(f"Entry {entry} only whispers another entry's secret.", Remedy("prep.list"))
    players = players_named(context.view, to or ())
    set_apart = Notebook(context).set_apart(entry)
    return (tell(context, entry, players) if to else _reveal(context, entry)).add(set_apart)


def _reveal(context: Context, entry: int) -> Answer:
    secret = context.view.load(Prep, str(entry)).secret
    if secret is None:
        return context.do(RevealNote(entry))
    overlay = Overlay(context.view.timeline)
    note = overlay.notes.note(entry)
    *superseded, latest = note.entries if note else [entry]
    objection = _objection(overlay, latest, superseded)
    if objection is None:
        report = context.do(
            Reveal((latest,) if note else tuple(overlay.revealed_with(entry)), tuple(superseded))
        )
        wording = note and Wordings.of(context.view).read(note.args)
        return report.add(Answer(NoteRevealed(wording.text))) if wording else report
    if not context.gm:
        objection = Refused("G16", f"Entry {entry} cannot be revealed yet.", Remedy("journal.see_secrets"))
    context.rests_on([secret], objection)
    return Answer()


def _objection(overlay: Overlay, entry: int, superseded: list[int]) -> LedgerError | None:
    wanted = next(each for each in overlay.preparations if each.entry == entry)
    if wanted.problem:
        remedy = Remedy("prep.undo", entry=entry)
        return Refused("G16", f"Entry {entry} no longer holds. {wanted.problem}", remedy)
    if first := min(wanted.rests_on.difference(superseded), default=None):
        message = f"Entry {entry} rests on entry {first}, which is still secret."
        return Refused("G16", message, Remedy("prep.reveal", entry=first), entry=first)
    return None


def _listing(context: Context) -> Answer:
    if not context.gm:
        raise BadInput("Give the number of the entry to reveal.", Remedy("prep.list"))
    found = unrevealed(context.view)
    return Answer(
        {"unrevealed": found}, either(unrevealed_lines(found), "Nothing is waiting to be revealed.")
    )


REMEDIES: Remedies = {
    "prep.list": "`reveal --gm` lists what is still secret.",
    "prep.reveal": "Reveal it first, with `reveal {entry}`.",
    "prep.reveal_or_hide": "Reveal it first, with `reveal {entry}`, or keep this secret too, with {flag}.",
    "prep.undo": "Put that right, or take the secret back with `undo {entry}`.",
}
