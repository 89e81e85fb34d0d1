"""`run`."""

from pathlib import Path
from typing import Annotated

from commands.formats.source import Source
from commands.service.batch import Batch, Terms
from commands.service.core.import_._options import Encoding
from commands.service.declaring import Topic, tool
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.FILES
LARGEST_FILE_MB = 20


@tool("deal", "author", "happened")
def run(
    workspace: Workspace,
    file: Annotated[Path, Argument("FILE")],
    dry_run: Annotated[bool, Option(help="Check every line, and record nothing.")] = False,
    again: Annotated[bool, Option(help="Run it although it has been run before.")] = False,
    only_new: Annotated[
        bool, Option("--new", help="Run only the lines that have not been run before.")
    ] = False,
    encoding: Encoding = None,
) -> Answer:
    """Run a text file of commands, one a line: all of it, or none."""
    if again and only_new:
        raise BadInput(say("--again and --new cannot both be given."))
    source = Source(file, LARGEST_FILE_MB, encoding)
    report = Batch(workspace, file.name, source.text).run(Terms(dry_run, again, only_new))
    return report.say(*source.warnings)
