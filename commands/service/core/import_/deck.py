"""`import deck`."""

from commands.formats.decks import read_deck
from commands.formats.source import Source, some
from commands.service.context import Context
from commands.service.core.import_._options import (
    DryRun,
    Encoding,
    File,
    Name,
    SheetName,
    concluded,
    context_for,
)
from commands.service.declaring import change
from ledger.cards.decks import ImportDeck
from projections.documents.answer import Answer
from projections.documents.blocks import under

LARGEST_FILE_MB = 10


@change()
def deck(
    context: Context,
    file: File,
    name: Name = None,
    sheet: SheetName = None,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> Answer:
    """Bring in a deck of cards, from Foundry VTT or a list."""
    source = Source(file, LARGEST_FILE_MB, encoding, sheet)
    written = read_deck(source)
    name = (written.name or file.stem) if name is None else name
    action = ImportDeck(name, tuple(written.cards), written.kind, tuple(written.texts.items()))
    report = context_for(context, dry_run=dry_run).do(action)
    report.add(Answer({"cards": written.cards}, under(f"It holds {some(written.cards)}.")))
    if written.texts:
        report.add(Answer({"texts": written.texts}, under(f"With a text: {some(list(written.texts))}.")))
    return concluded(report, source.warnings, dry_run=dry_run)
