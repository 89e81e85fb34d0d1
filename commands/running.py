"""Command files, and the examples that are made of them."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.batch import Batch, Terms
from commands.framework.command_file import split
from commands.framework.dispatch import carry_out
from commands.framework.files import SUFFIX, files_here, named_file, new_file
from commands.framework.root import parse
from commands.framework.text_files import decode_text, read_bytes
from commands.framework.verbs import Noun, Request
from ledger.errors import BadInput, choose
from ledger.typed import quote
from projections.report import Report
from projections.text import heading

commands = Noun()

LARGEST_FILE_MB = 20


@commands.tool("run", "deal", "author", "happened")
def run(
    request: Request,
    file: Annotated[Path, Argument(metavar="FILE")],
    dry_run: Annotated[bool, Option("--dry-run", help="Check every line, and record nothing.")] = False,
    again: Annotated[bool, Option("--again", help="Run it although it has been run before.")] = False,
    only_new: Annotated[
        bool, Option("--new", help="Run only the lines added since it was last run.")
    ] = False,
) -> Report:
    """Run a text file of commands, one a line: all of it, or none."""
    if again and only_new:
        raise BadInput("--again and --new cannot both be given.")
    text, guessed = decode_text(read_bytes(file, LARGEST_FILE_MB), str(file))
    report = Batch(file.name, text).run(request.file, Terms(request.shared, dry_run, again, only_new))
    return report.say(
        *[f"{file} is not UTF-8, so it was read as Windows-1252. Check any accented names."] * guessed
    )


def examples() -> dict[str, str]:
    found = sorted(files("campaigns").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".txt"): file.read_text("utf-8")
        for file in found
        if file.name.endswith(".txt")
    }


@commands.tool("demo", "author")
def demo(
    request: Request,
    name: Annotated[str, Argument(metavar="EXAMPLE", help="Which example to build.")] = "gelgelim",
) -> Report:
    """Build an example campaign, and replay a disputed outcome from it."""
    known = examples()
    name = choose(name, known, "example")
    path = new_file(request.file or Path(name + SUFFIX), name)
    # A second campaign in a GM's own folder would make every plain command there ambiguous.
    if request.file is None and any(other != path for other in files_here()):
        Path("demo").mkdir(exist_ok=True)
        path = Path("demo", name + SUFFIX)
    built = not path.exists()
    if built:
        Batch(f"{name}.txt", known[name]).run(path, Terms(request.shared))
    prefix = (
        "campaign" if files_here() == [path] and not named_file(None) else f"campaign -c {quote(str(path))}"
    )
    report = Report(
        {"file": str(path), "built": built}, [f"Built {path}." if built else f"{path} is here already."]
    )
    # An example says in comments what to tell, what to show, and what to suggest.
    for directive, rest in re.findall(r"^# (say|show|try): ?(.*)$", known[name], re.MULTILINE):
        if directive == "show" and isinstance(shown := parse(split(rest)), Request):
            report.say("", heading(f"$ {prefix} {rest}"), *carry_out(shown._replace(file=path)).lines)
        elif directive == "try":
            report.add(Report({"try": [f"{prefix} {rest}"]}, [f"  {prefix} {rest}"]))
        else:
            report.say(rest)
    others = [other for other in known if other != name]
    return report.say(*["", f"Other examples, for `campaign demo NAME`: {', '.join(others)}."] * bool(others))
