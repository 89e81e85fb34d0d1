"""`run`."""

from pathlib import Path
from typing import Annotated

from commands.formats.text_files import decode_text, read_bytes
from commands.service.batch import Batch, Terms
from commands.service.declaring import Topic, tool
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput
from projections.report import Report

TOPIC = Topic.FILES
LARGEST_FILE_MB = 20


@tool("deal", "author", "happened")
def run(
    workspace: Workspace,
    file: Annotated[Path, Argument("FILE")],
    dry_run: Annotated[bool, Option(help="Check every line, and record nothing.")] = False,
    again: Annotated[bool, Option(help="Run it although it has been run before.")] = False,
    only_new: Annotated[
        bool, Option("--new", help="Run only the lines added since it was last run.")
    ] = False,
) -> Report:
    """Run a text file of commands, one a line: all of it, or none."""
    if again and only_new:
        raise BadInput("--again and --new cannot both be given.")
    text, guessed = decode_text(read_bytes(file, LARGEST_FILE_MB), str(file))
    report = Batch(workspace, file.name, text).run(Terms(dry_run, again, only_new))
    if guessed:
        report.say(f"{file} is not UTF-8, so it was read as Windows-1252. Check any accented names.")
    return report
