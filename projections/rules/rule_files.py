"""What rule files say."""

from typing import NamedTuple

from ledger.journal.encoding import Json
from ledger.rules.book import moves_in, rule_ids, steps_within
from projections.documents.answer import Answer
from projections.documents.blocks import Verbatim, either, labelled, lined_up, section, titled
from projections.documents.templates import say
from projections.documents.text import Words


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


def listing(in_force: list[Json], shipped: list[Json]) -> Answer:
    found = Listing([*map(_summary, in_force)], [*map(_summary, shipped)])
    others = [each for each in found.shipped if each.name not in {file.name for file in found.files}]
    in_force_shown = section("files", "The campaign plays by", lined_up(each[:2] for each in found.files))
    ready = section("shipped", say("Ready for `rules add NAME`"), lined_up(each[:2] for each in others))
    return Answer(found, either(in_force_shown, "No rule files yet."), ready)


def _term(written: Json) -> Words:
    """A step, a guard, a limit or a trigger."""
    if "measure" in written:
        return f"For each {written['each']}, {written['measure']} is at most {written['most']}."
    if "steps" in written:
        does = [each["do"] for each in steps_within(written["steps"]) if "do" in each]
        when = f"When the {written['on']} changes" if " " in written["on"] else f"Each {written['on']}"
        return f"{when}, it may: {'; '.join(does)}." if does else f"{when}, it is asked."
    if "require" not in written:
        return str(written.get("say") or written["do"])
    where = say("{:command} needs", written["on"]) if "on" in written else "It needs"
    return say("{} {}.", where, written["require"]) + (
        f" Otherwise: {written['else']}" if "else" in written else ""
    )


def one_file(document: Json, text: str, *, whole: bool) -> Answer:
    """With `whole`, its lines are the file's own."""
    shown = RuleFileShown(*_summary(document), list(rule_ids(document)), text)
    if whole:
        return Answer(shown, Verbatim(text.rstrip("\n").split("\n")))
    moves = (
        (f"do {move.usage}", "players" if move.for_players else "GM", move.about)
        for move in moves_in(document).values()
    )
    rules = [(rule, _term(each)) for rule, cited in rule_ids(document).items() for each in cited]
    rules += [
        (shown.name, _term(each))
        for kind in ("guards", "limits", "triggers")
        for each in document.get(kind, ())
        if "rule" not in each
    ]
    kinds = (kind for kind in ("counters", "clocks", "decks", "tables") if document.get(kind))
    return Answer(
        shown,
        titled("file", shown.name, lead=shown.about and f": {shown.about}"),
        document.get("credit"),
        section("moves", "Moves", lined_up(moves)),
        section("rules", "Rules", lined_up(rules)),
        section("kept", "It keeps", labelled((kind, ", ".join(document[kind])) for kind in kinds)),
    )
