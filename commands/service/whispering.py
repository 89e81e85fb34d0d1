"""G16: telling a secret to some players."""

from collections.abc import Iterable
from typing import Annotated

from commands.service.actors import seat_of, seats
from commands.service.context import Context
from commands.service.parameters import Option, ValueType
from ledger.engine.decision import Packed
from ledger.engine.view import View
from ledger.engine.whispered import Whispered
from ledger.errors import BadInput, Remedy
from ledger.folding import fold
from ledger.journal.encoding import decode
from ledger.journal.steps import Step
from ledger.secrets.notes import SecretNotes
from ledger.secrets.prep import Prep
from ledger.secrets.whispers import Tell, whispers
from ledger.world.names import name_of
from ledger.world.notes import Note, tellings
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words, listed

PLAYER = ValueType("player", choices=lambda view: [seat.player for seat in seats(view)])
ToPlayers = Annotated[
    list[str] | None,
    Option("--to", metavar="PLAYER", type=PLAYER, help="Whisper it to this player alone.", gm_only=True),
]


def players_named(view: View, typed: Iterable[str]) -> tuple[str, ...]:
    """A PC's name stands for whoever plays them now. Only whole names will do, since a slip cannot be unsaid."""
    known = seats(view)
    by_name = {fold(name_of(view, pc)): seat.player for seat in known for pc in seat.pcs}
    by_name |= {fold(seat.player): seat.player for seat in known}
    names = (
        name.strip() for each in typed for name in ([each] if fold(each) in by_name else each.split(","))
    )
    return tuple(dict.fromkeys(by_name.get(fold(name)) or seat_of(view, name).player for name in names))


def only_for(players: Iterable[str]) -> Words:
    return say("Only {} can read it.", listed([*players, "the GM"]))


def whispers_of(view: View, entry: int) -> tuple[int, ...]:
    """The entries that tell some player what this one holds: it alone if it only tells, and otherwise every one."""
    told = whispers(view).values()
    if view.entry(entry).header.action == Tell.NAME or not told:
        return tuple(each.entry for each in told if each.entry == entry)
    note = SecretNotes.of(view).note(entry)
    secrets = {entry, note and note.number, *(each.note for each in tellings(view, entry))}
    return tuple(each.entry for each in told if each.secret in secrets)


def tell(context: Context, entry: int, players: tuple[str, ...]) -> Answer:
    """They are told its words as they are now, and nothing of what is later done with it."""
    view, number = context.view, context.view.head.number + 1
    if view.load(Prep, str(entry)).secret:
        note = SecretNotes.of(view).note(entry)
        kept = view.entry(note.entries[-1] if note else entry)
        account = decode(view.secret(kept.steps[0].values["account"]).value.encode())
        told = Whispered(list(players), note.number if note else entry, entry=number, **account)
    elif digest := view.load(Note, str(entry)).secret:
        about = view.entry(entry).header.args.get("about", ())
        step = Step("note.written", None, {"text": view.secret(digest).value, "about": about}, main=True)
        told = Whispered(
            list(players), entry, [step.stored()], {it: name_of(view, it) for it in about}, number
        )
    else:
        raise BadInput(f"Entry {entry} holds no secret to tell.", Remedy("prep.list"))
    return context.do(Tell(Packed(told.stored()))).note(only_for(players))
