"""`rules show`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import any_player, read
from commands.service.house_rules.files import shipped
from commands.service.parameters import Argument, Option, ValueType
from ledger.engine.view import View
from ledger.errors import choose
from ledger.rules.actions import document_in
from ledger.rules.book import moves_in, rule_files, rule_ids
from projections.documents.answer import Answer
from projections.rulebook import built_in_rules, rule_report
from projections.rules import rule_files as views


def _texts(view: View) -> dict[str, str]:
    return shipped() | {file.key: file.text for file in rule_files(view)}


def _subjects(view: View) -> dict[str, str]:
    """The file that each name, move and rule id stands for."""
    files = rule_files(view)
    within = {
        name: file.key for file in files for name in (*moves_in(file.document), *rule_ids(file.document))
    }
    return within | {name: name for name in _texts(view)}


SUBJECT = ValueType("rule", choices=lambda view: [*_subjects(view), *built_in_rules()])


@read(players=any_player)
def show(
    context: Context,
    name: Annotated[
        str, Argument("NAME", SUBJECT, "A rule id such as P12, a rule file, or one of its moves.")
    ],
    text: Annotated[bool, Option(help="The whole file, as it was written.")] = False,
) -> Answer:
    """What a rule or a rule file says."""
    subjects, built_in = _subjects(context.view), built_in_rules()
    chosen = choose(name, {**subjects, **built_in}, "rule or rule file")
    if chosen in built_in:
        return rule_report(built_in[chosen])
    written = _texts(context.view)[subjects[chosen]]
    return views.one_file(document_in(written), written, whole=text)
