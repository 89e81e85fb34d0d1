"""A test's steps in words, and each character's unspent levels."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.levels.catalogue import FAILURE, KINDS, SUCCESS, effect_with_id, spelled
from ledger.games.levels.result import Result, Tally, latest_result, unspent_results
from ledger.journal.encoding import Json
from ledger.values import Inline
from ledger.world.names import kind_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase, named

VERBS = {"pass": "passes", "fail": "fails", "stalemate": "reaches a stalemate in"}


class ResultSummary(NamedTuple):
    name: Words
    test: int
    score: int
    difficulty: int
    result: str
    facet: str | None
    purpose: str
    unspent: Inline[Tally]


class Spent(NamedTuple):
    effect: str
    kind: str
    levels: int


class ResultDetails(NamedTuple):
    summary: Inline[ResultSummary]
    earned: Tally
    spent: list[Spent]
    cancelled: int = 0


class Unspent(NamedTuple):
    unspent_levels: list[ResultSummary]


class LevelsOnSheet(NamedTuple):
    levels: ResultDetails


def tally(counts: Tally) -> str:
    """Such as "2 successes and 1 failure"."""
    found = (spelled(kind, count) for kind, count in zip(KINDS, counts, strict=True) if count)
    return " and ".join(found) or "no levels"


def _tally_of(values: Json) -> str:
    return tally(Tally(values["successes"], values["failures"]))


def _tested(formatter: Formatter, values: Json) -> Words:
    template = (
        "{who:name} {verb} a test[ of {facet}][ for {purpose}], {score} against {difficulty}, with {tally}."
    )
    return formatter.fill(template, values | {"verb": VERBS[values["result"]], "tally": _tally_of(values)})


def _giving(reason: str) -> Phrase:
    return lambda t, v: say(
        "{}: {}.", t.fill(reason, v), _tally_of(v) if v["successes"] or v["failures"] else "waived"
    )


def _rescored(formatter: Formatter, values: Json) -> str:
    told = f"The Score goes from {values['was']} to {values['score']}, against {values['difficulty']}: a {values['result']}."
    gained = Tally(max(values["successes"], 0), max(values["failures"], 0))
    lost = Tally(max(-values["successes"], 0), max(-values["failures"], 0))
    if any(gained):
        told += f" That earns {tally(gained)} more."
    if any(lost):
        told += f" That takes away {tally(lost)}, unless already spent."
    return told


PHRASES: dict[str, Phrase] = {
    "levels.added": lambda t, v: t.fill(
        "{who:name}'s test at entry {test:entry} gains {tally}: {why}.", v | {"tally": _tally_of(v)}
    ),
    "levels.anti_facet": _giving("{facet} is the anti-Facet of {trump}"),
    "levels.bonus": "The trump Facet adds {bonus} to {base}, for a score of {score}.",
    "levels.borderline": _giving("Exactly on the difficulty is borderline"),
    "levels.cancelled": lambda t, v: f"That cancels {spelled(FAILURE, v['failures'])}.",
    "levels.colour": _giving("{facet} is {colour}, and {trump} is not"),
    "levels.doubles": _giving("The roll of {roll} ends in a double"),
    "levels.effect": lambda t, v: effect_with_id(v["id"]).text(v["levels"]),
    "levels.fraction": _giving("The score is under 1/{fraction} of the difficulty"),
    "levels.geometry": _giving("The roll's digits come to {number}, their Geometry"),
    "levels.left": lambda t, v: f"That leaves {_tally_of(v)} unspent.",
    "levels.multiple": _giving("The score holds the difficulty {times} times"),
    "levels.nemesis": _giving("The roll's digits come to {number}, their Nemesis"),
    "levels.ordeal": lambda t, v: (
        t.fill("The Ordeal's {cards:cards} make {pips:#pip}[, with 2 more for {trumps:cards} as trumps].", v)
        + (" With no roll, they stand for it (house default)." if v["scored"] else "")
    ),
    "levels.rescored": _rescored,
    "levels.rolled": "{notation} rolls {total}, with dice {faces:numbers}[, dropping {dropped:numbers}].",
    "levels.spent": lambda t, v: t.fill(
        "{who:name} spends {cost} on {effect} ({category})[: {note}].",
        v | {"cost": spelled(v["kind"], v["levels"])},
    ),
    "levels.tao": _giving("{facet} is {tao}, and {trump} is not"),
    "levels.tested": _tested,
    "levels.trump": _giving("{facet} is the trump Facet"),
    "levels.unrolled": "The value of {value} is not rolled, so its digits earn nothing.",
}


def lacks_numbers(view: View, who: str) -> bool:
    """Whether L4 is in force, and a PC's sheet gives it nothing to match."""
    has_numbers = {"geometry", "nemesis"} & set(view.load(Sheet, who).details)
    return kind_of(who) == "pc" and setting(view, "levels.numerology") == "true" and not has_numbers


def _summary(view: View, result: Result) -> ResultSummary:
    return ResultSummary(
        named(view, result.who),
        result.entry,
        result.score,
        result.difficulty,
        result.result,
        result.facet,
        result.purpose,
        result.unspent,
    )


def headline(formatter: Formatter, result: Result) -> Words:
    """How a test stands, with all that it has earned."""
    return _tested(
        formatter, result.state() | Tally(result.earned[SUCCESS], result.earned[FAILURE])._asdict()
    )


def _details(view: View, result: Result) -> tuple[ResultDetails, list[Words]]:
    earned = Tally(result.earned[SUCCESS], result.earned[FAILURE])
    bought = ((effect_with_id(effect), levels) for effect, levels in sorted(result.bought.items()))
    spent = [Spent(effect.name, effect.kind, levels) for effect, levels in bought]
    lines: list[Words] = [
        say("Entry {:entry}: {}", result.entry, headline(Formatter.of(view), result)),
        *(f"Spent {spelled(each.kind, each.levels)} on {each.effect}." for each in spent),
    ]
    if result.cancelled:
        lines.append(f"Cancelled: {spelled(FAILURE, result.cancelled)}.")
    lines.append(f"Unspent: {tally(result.unspent)}.")
    return ResultDetails(_summary(view, result), earned, spent, result.cancelled), lines


def details(view: View, result: Result) -> Answer:
    """One test: how it came out, and what its levels have bought."""
    shown, lines = _details(view, result)
    return Answer(shown, *lines)


def unspent(view: View) -> Answer:
    """From the latest test of each character in play."""
    found = [_summary(view, result) for result in unspent_results(view)]
    rows = ((each.name, tally(each.unspent), f"from entry {each.test}") for each in found)
    return Answer(Unspent(found), lined_up(rows))


def status(view: View) -> Answer:
    found = unspent(view)
    return found.as_section("levels", "Unspent levels") if found.blocks else Answer()


def sheet(view: View, ref: str, gm: bool) -> Answer:
    result = latest_result(view, ref)
    if result is None:
        return Answer()
    shown, lines = _details(view, result)
    return Answer(LevelsOnSheet(shown), section("levels", "Latest test", *lines))


def loose_ends(view: View, ref: str) -> list[str]:
    result = latest_result(view, ref)
    if result is None or not result.has_unspent:
        return []
    return [f"Unspent from the test at entry {result.entry}: {tally(result.unspent)}."]
