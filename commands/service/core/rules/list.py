"""`rules list`."""

from commands.service.context import Context
from commands.service.declaring import any_player, read
from commands.service.house_rules.files import shipped
from ledger.rules.actions import document_in
from ledger.rules.book import rule_files
from projections.documents.answer import Answer
from projections.rules.rule_files import listing


@read(players=any_player)
def list(context: Context) -> Answer:
    """The rule files that the campaign plays by, and those that ship."""
    in_force = [file.document for file in rule_files(context.view)]
    return listing(in_force, [document_in(text) for text in shipped().values()])
