"""`rules add`."""

from commands.service.context import Context
from commands.service.declaring import change
from commands.service.house_rules.files import Which, add_file, rule_file
from ledger.rules.book import RuleFile, moves_in
from projections.documents.report import Report
from projections.documents.text import columns, section


@change(tried_on_secrets=False)
def add(context: Context, file: Which) -> Report:
    """Play by a rule file from now on. A changed file replaces its earlier self."""
    report = add_file(context, rule_file(file, context.host))
    moves = moves_in(context.view.load(RuleFile, report.data["name"]).document).values()
    return report.say(
        *section("Its moves", columns((f"campaign do {move.usage}", move.about) for move in moves))
    )
