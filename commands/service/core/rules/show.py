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
from projections import rule_files as views
from projections.report import Report


def _texts(view: View) -> dict[str, str]:
    return shipped() | {file.key: file.text for file in rule_files(view)}


def _subjects(view: View) -> dict[str, str]:
    """The file that each name, move and rule id stands for."""
    files = rule_files(view)
    within = {
        name: file.key for file in files for name in (*moves_in(file.document), *rule_ids(file.document))
    }
    return within | {name: name for name in _texts(view)}


SUBJECT = ValueType("rule", choices=lambda view: list(_subjects(view)))


@read(players=any_player)
def show(
    context: Context,
    name: Annotated[str, Argument("NAME", SUBJECT, "A rule file, one of its moves, or a rule id.")],
    text: Annotated[bool, Option(help="The whole file, as it was written.")] = False,
) -> Report:
    """What a rule or a rule file says."""
    subjects = _subjects(context.view)
    written = _texts(context.view)[subjects[choose(name, subjects, "rule or rule file")]]
    return views.one_file(document_in(written), written, whole=text)
