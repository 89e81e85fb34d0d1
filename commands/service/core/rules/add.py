"""`rules add`."""

from commands.formats.passages import parted_in_a_move
from commands.service.context import Context
from commands.service.declaring import change
from commands.service.house_rules.files import Which, add_file, rule_file
from ledger.rules.book import FileMove, RuleFile, moves_in
from projections.documents.answer import Answer, warning
from projections.documents.blocks import lined_up, section
from projections.documents.spans import Blank, Suggestion
from projections.documents.text import Text


def _usage(move: FileMove) -> Text:
    blanks = map(Blank, move.usage.split()[1:])
    return Text(Suggestion("do", (move.name, *blanks)))


def _marks_a_note(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_marks_a_note, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and value.startswith("note ") and bool(parted_in_a_move(value).passages)


@change(tried_on_secrets=False)
def add(context: Context, file: Which) -> Answer:
    """Play by a rule file from now on. A changed file replaces its earlier self."""
    report = add_file(context, rule_file(file, context.host))
    document = context.view.load(RuleFile, report.data["name"]).document
    moves = moves_in(document).values()
    if _marks_a_note(document):
        report.add(
            warning(
                "A note in it has a passage that is marked as secret. But the players can read a rule file."
            )
        )
    return report.say(section("moves", "Its moves", lined_up((_usage(move), move.about) for move in moves)))
