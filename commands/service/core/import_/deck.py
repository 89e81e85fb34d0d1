"""`import deck`."""

from typing import Any

from commands.formats.decks import ROLES, read_deck
from commands.formats.source import some
from commands.service.context import Context
from commands.service.core.import_._importing import importing, plan_options
from commands.service.core.import_._options import File, Name
from commands.service.core.import_._secrets import Secrets
from commands.service.declaring import change
from ledger.cards.decks import ImportDeck
from projections.documents.answer import Answer
from projections.documents.blocks import under

LARGEST_FILE_MB = 10


@change(more=plan_options(ROLES), tried_on_secrets=False)
def deck(context: Context, file: File, name: Name = None, **options: Any) -> Answer:
    """Bring in a deck of cards, from Foundry VTT or a list."""
    with importing(context, "deck", file, LARGEST_FILE_MB, ROLES, options) as run:
        written, secrets = read_deck(run.source), Secrets(run)
        name = (written.name or file.stem) if name is None else name
        report = run.context.do(
            ImportDeck(name, tuple(written.cards), written.kind, tuple(written.texts.items()))
        )
        report.add(Answer({"cards": written.cards}, under(f"It holds {some(written.cards)}.")))
        if written.texts:
            report.add(Answer({"texts": written.texts}, under(f"With a text: {some(list(written.texts))}.")))
        secrets.note(written.secrets, run.context.find(name, "deck"))
        secrets.note_the_rest()
        return run.finish(report.add(secrets.report()))
