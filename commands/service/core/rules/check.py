"""`rules check`."""

from typing import NamedTuple

from commands.service.declaring import tool
from commands.service.house_rules.examples import Played, play_examples, scratch
from commands.service.house_rules.files import Which, rule_file
from commands.service.workspace import Workspace
from ledger.rules.actions import document_in
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up


class Checked(NamedTuple):
    name: str
    ok: bool
    examples: list[Played]


@tool()
def check(workspace: Workspace, file: Which) -> Answer:
    """Check a rule file, and play its examples in a scratch campaign."""
    found = rule_file(file, workspace.host)
    with scratch(found, workspace.host):
        document = document_in(found.text)
    played = list(play_examples(found, document.get("examples", []), workspace.host))
    failed = sum(each.problem is not None for each in played)
    lines = lined_up(
        ("FAILS", f"{each.about} At {each.problem}") if each.problem else ("holds", each.about)
        for each in played
    )
    if failed:
        verdict = f"{failed} of {len(played)} examples failed."
    else:
        verdict = f"{found.name} is sound" + (
            ", and its examples hold." if played else ". It has no examples."
        )
    return Answer(Checked(document["name"], not failed, played), lines, verdict, ok=not failed)
