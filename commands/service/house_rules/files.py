"""Finding a rule file, among those that ship or on this computer, and adding it."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated, NamedTuple

from commands.formats.source import Source
from commands.service.context import Context
from commands.service.host import Host
from commands.service.house_rules.checking import check_file
from commands.service.house_rules.shape import at
from commands.service.parameters import Argument, ValueType
from ledger.engine.text_limit import check_texts
from ledger.errors import BadInput, did_you_mean
from ledger.rules.actions import AddRules, document_in
from ledger.rules.book import EDITION
from projections.documents.answer import Answer

SUFFIX = ".toml"


class Found(NamedTuple):
    name: str
    text: str


def shipped() -> dict[str, str]:
    """The text of each rule file that ships, by name."""
    found = sorted(files("campaigns").iterdir(), key=lambda file: file.name)
    return {
        each.name.removesuffix(SUFFIX): each.read_text("utf-8")
        for each in found
        if each.name.endswith(SUFFIX)
    }


Which = Annotated[
    str,
    Argument(
        "FILE",
        ValueType("rule file", choices=lambda _: list(shipped())),
        "A file, or the name of one that ships.",
    ),
]


def rule_file(typed: str, host: Host) -> Found:
    """Only someone at this computer can name a file on it."""
    known = shipped()
    if typed in known:
        return Found(typed, known[typed])
    if not host.local or not (Path(typed).suffix or Path(typed).exists()):
        hint = did_you_mean(typed, known) or f"These ship: {', '.join(known)}."
        if host.local:
            hint += f" For a file of your own, give its whole name, such as {typed}{SUFFIX}."
        raise BadInput(f'No rule file "{typed}" ships with the ledger.', hint)
    source = Source(Path(typed), megabytes=1)
    return Found(source.name, source.text)


def add_file(context: Context, found: Found) -> Answer:
    with at(found.name):
        check_texts([found.text])
        check_file(context.view, document_in(found.text))
        return context.do(AddRules(found.text, EDITION))
