"""Luck in words and pictures, for the audit, `report dice` and the chronicle."""

import json
from collections.abc import Sequence
from itertools import pairwise

from ledger.chance.notation import faces_of
from ledger.chance.seeds import Chance
from projections.chance.luck import Luck
from projections.chance.odds import straying_with
from projections.chance.verdicts import ORDINARY, TOO_FEW, UNUSUAL, Faces, Fortune, judged
from projections.documents.answer import Answer
from projections.documents.bars import Bar, Chart
from projections.documents.blocks import Bars, Block, titled
from projections.documents.tables import Column, Kind, Table
from projections.documents.text import counted, listed
from projections.reports.scope import AMONG, Scope

# A die with more sides than this is drawn in ranges.
MOST_BARS, RANGES = 100, 20
# Of one roller, apart from any that are unusual.
MOST_CHARTS = 12
MOST_FACES_NAMED = 5
ENTRIES_AT_A_TIME = 2000
WORTH_A_LOOK = "That is worth a look, and is no proof."
COLUMNS = (
    Column("player"),
    Column("die"),
    Column("face", Kind.NUMBER),
    Column("count", Kind.NUMBER),
    Column("fair", Kind.NUMBER),
)


def luck_report(luck: Luck) -> Answer:
    found = judged(luck.records)
    players = dict.fromkeys(each.player for each in found)
    blocks = (
        titled("roller", player, *(block for it in found if it.player == player for block in _told(it)))
        for player in players
    )
    return Answer({"luck": found}, *blocks)


def dice_rolled(scope: Scope) -> Luck:
    """In the entries that the filters choose."""
    store, luck = scope.view.timeline.store, Luck(scope.view)
    touched = list(store.index.touching(f"{Chance.KIND}:", 0, scope.view.head.number))
    numbers = sorted(row["entry"] for row in scope.entries(AMONG, json.dumps(touched)))
    for at in range(0, len(numbers), ENTRIES_AT_A_TIME):
        for entry in store.entries_numbered(numbers[at : at + ENTRIES_AT_A_TIME]).values():
            luck.take_dice(entry)
    return luck


def dice_report(scope: Scope) -> Answer:
    luck = dice_rolled(scope)
    told = luck_report(luck)
    rows = [
        {
            "player": record.player,
            "die": die,
            "face": face,
            "count": counts[face],
            "fair": round(counts.total() / len(faces), 4),
        }
        for record in luck.records
        for die, counts in record.dice.items()
        for faces in [faces_of(die)]
        for face in (faces if len(faces) <= MOST_BARS else sorted(counts))
    ]
    blocks = told.blocks or ["Nothing matches." if scope.is_filtered else "No dice have been rolled."]
    return Answer(
        told.data, titled("report", "Dice", *blocks, flush=True), tables=[Table("faces", COLUMNS, rows)]
    )


def _how_often(chance: float, *, exact: bool) -> str:
    if chance <= 1e-6:
        return "less than one time in a million"
    return f"{'' if exact else 'at most '}one time in {1 / chance:,.0f}"


def _strays(chance: float, *, exact: bool) -> str:
    return f"Fair play strays that far {_how_often(chance, exact=exact)}. {WORTH_A_LOOK}"


def _leaning(luck: Fortune) -> list[str]:
    """What the sum of several kinds of die can hide."""
    if luck.lean is None:
        return []
    found = [
        f"{each.count_:,} rolls of a {each.die} came to {total.got:,}, where {total.expected:,.10g} is par."
        f" {_strays(total.chance, exact=total.exact)}"
        for each in luck.faces
        if (total := each.total).verdict == UNUSUAL
    ]
    if found or luck.lean.verdict != UNUSUAL or luck.sum_verdict == UNUSUAL:
        return found
    return [
        f"With big and small dice weighed alike, they lean one way. {_strays(luck.lean.chance, exact=False)}"
    ]


def _standing_out(faces: Faces) -> list[int]:
    return [] if faces.face is None else straying_with(faces.die, faces.counts, faces.face)


def _told(luck: Fortune) -> list[Block]:
    """What is unusual comes first."""
    if luck.of == "dice":
        facts = f"{counted(luck.count_, 'die', 'dice')} came to {luck.got:,}"
    else:
        facts = f"{counted(luck.count_, 'card')} held {luck.got:,} of jack or better"
    is_a_bound = luck.of == "dice" and not luck.exact
    if luck.sum_verdict == UNUSUAL:
        verdict = f" {_strays(luck.chance, exact=not is_a_bound)}"
    elif luck.verdict == UNUSUAL:
        verdict = ""
    elif luck.verdict == TOO_FEW:
        verdict = " That is too few to say anything."
    elif is_a_bound:
        verdict = " That is nothing unusual."
    else:
        often = "most of the time" if luck.chance > 0.6 else _how_often(luck.chance, exact=True)
        verdict = f" Fair play strays that far {often}: nothing unusual."
    even = [each.die for each in luck.faces if each.verdict == each.total.verdict == ORDINARY]
    return [
        *(_uneven(each) for each in luck.faces if each.verdict == UNUSUAL),
        *_leaning(luck),
        f"{facts}, where {luck.expected:,.10g} is par.{verdict}",
        f"No face of the {listed(even)} stands out." if even else "",
        *_drawn(luck.faces),
    ]


def _uneven(faces: Faces) -> str:
    rolls = f"{faces.count_:,} rolls of a {faces.die}"
    if faces.face is None:
        facts = f"In {rolls}, the faces came up unevenly."
    else:
        named = _standing_out(faces)
        named = named if len(named) <= MOST_FACES_NAMED else [faces.face]
        counts = [faces.counts.get(face, 0) for face in named]
        which = f"the face{'s' * (len(named) > 1)} {listed([*map(str, named)])}"
        times = f"{listed([f'{count:,}' for count in counts])} times"
        if len(set(counts)) == 1:
            which, times = which + " each" * (len(named) > 1), counted(counts[0], "time")
        par = round(faces.expected, 2) or faces.expected
        facts = f"In {rolls}, {which} came up {times}, where {par:,g} is par."
    return f"{facts} Fair dice are that uneven {_how_often(faces.chance, exact=False)}. {WORTH_A_LOOK}"


def _drawn(kinds: Sequence[Faces]) -> list[Block]:
    most_rolled = {each.die for each in sorted(kinds, key=lambda each: -each.count_)[:MOST_CHARTS]}
    shown = [
        each for each in kinds if each.die in most_rolled or UNUSUAL in (each.verdict, each.total.verdict)
    ]
    left_out = len(kinds) - len(shown)
    return [
        Bars(list(map(_chart, shown))),
        f"Not drawn: {counted(left_out, 'more kind')} of die, seldom rolled." if left_out else "",
    ]


def _chart(rolled: Faces) -> Chart:
    faces = faces_of(rolled.die)
    count = len(faces) if len(faces) <= MOST_BARS else RANGES
    bars, standing_out = [], _standing_out(rolled)
    for start, stop in pairwise(len(faces) * at // count for at in range(count + 1)):
        own = faces[start:stop]
        times = sum(times for face, times in rolled.counts.items() if face in own)
        label = f"{own[0]}" if len(own) == 1 else f"{own[0]}–{own[-1]}"
        stands_out = any(face in own for face in standing_out)
        bars.append(Bar(label, times, rolled.expected * len(own), stands_out))
    return Chart(f"{rolled.die}, rolled {counted(rolled.count_, 'time')}", bars)
