"""Readings whose people are not all named yet. Naming another in someone's place is a correction, not a move."""

from collections.abc import Iterator
from itertools import count

from commands.service.context import Context
from commands.service.games.prodigy._progress import next_report
from commands.service.moves import Ask, Move, acts_for, prompts
from ledger.engine.view import View
from ledger.games.prodigy.tarot.pc_reading import Reading
from ledger.world.names import Named, bearer_of, everyone
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.games.prodigy.tarot import role_text


def moves(context: Context) -> Iterator[Move]:
    for pc in everyone(context.view, "pc"):
        if acts_for(context, pc.key):
            yield from _naming(context.view, context.view.load(Reading, pc.key))


def _naming(view: View, reading: Reading) -> Iterator[Move]:
    pc, roles = view.load(Named, reading.key), reading.unnamed
    if reading.cards and roles and not pc.retired:
        # Doubling soon passes any number of strangers.
        names = (f"Stranger {2**power}" for power in count())
        unused = next(name for name in names if not bearer_of(view, name, "npc"))
        yield Move(
            "tarot person",
            f"Name someone in {pc.name}'s reading",
            example={"pc": pc.name, "role": roles[0], "name": unused},
            choices={"role": roles},
            prompt={"pc": pc.name, "role": Blank("ROLE"), "name": Blank("NAME")},
            asks={
                "role": Ask("Who", {role: role_text(reading, role) for role in roles}),
                "name": Ask("Their name"),
            },
        )


def next_in(context: Context, reading: Reading) -> Answer:
    """What this actor is prompted to do with a reading."""
    prompted = prompts(context, _naming(context.view, reading))
    return next_report(
        prompted,
        *(next_up(say("Next: {}, for any of: {}.", each, ", ".join(reading.unnamed))) for each in prompted),
    )
