"""What rule files say."""

from typing import NamedTuple

from ledger.journal.encoding import Json
from ledger.rules.book import moves_in, rule_ids
from projections.documents.report import Report
from projections.documents.text import columns, heading, section


class Summary(NamedTuple):
    name: str
    about: str
    moves: list[str]


class Listing(NamedTuple):
    files: list[Summary]
    shipped: list[Summary]


class RuleFileShown(NamedTuple):
    name: str
    about: str
    moves: list[str]
    rules: list[str]
    text: str


def _summary(document: Json) -> Summary:
    return Summary(document["name"], document.get("about", ""), list(moves_in(document)))


def listing(in_force: list[Json], shipped: list[Json]) -> Report:
    found = Listing([*map(_summary, in_force)], [*map(_summary, shipped)])
    others = [each for each in found.shipped if each.name not in {file.name for file in found.files}]
    lines = section("The campaign plays by", columns(each[:2] for each in found.files)) or [
        "No rule files yet."
    ]
    return Report(
        found, [*lines, *section("Ready for `campaign rules add NAME`", columns(each[:2] for each in others))]
    )


def _term(written: Json) -> str:
    """A step or a guard that cites a rule."""
    if "require" not in written:
        return str(written.get("say") or written["do"])
    where = f"`{written['on']}` needs" if "on" in written else "It needs"
    return f"{where} {written['require']}." + (f" Otherwise: {written['else']}" if "else" in written else "")


def one_file(document: Json, text: str, *, whole: bool) -> Report:
    """With `whole`, its lines are the file's own."""
    shown = RuleFileShown(*_summary(document), list(rule_ids(document)), text)
    if whole:
        return Report(shown, text.rstrip("\n").split("\n"))
    moves = (
        (f"do {move.usage}", "players" if move.for_players else "GM", move.about)
        for move in moves_in(document).values()
    )
    rules = [(rule, _term(each)) for rule, cited in rule_ids(document).items() for each in cited]
    rules += [(shown.name, _term(each)) for each in document.get("guards", ()) if "rule" not in each]
    kinds = (kind for kind in ("counters", "clocks", "decks", "tables") if document.get(kind))
    lines = [
        f"{heading(shown.name)}: {shown.about}" if shown.about else heading(shown.name),
        *([document["credit"]] if "credit" in document else []),
        *section("Moves", columns(moves)),
        *section("Rules", columns(rules)),
        *section("It keeps", columns((kind, ", ".join(document[kind])) for kind in kinds)),
    ]
    return Report(shown, lines)
