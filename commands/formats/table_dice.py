"""Which dice a table is rolled with, and what to do where its rows do not fit them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.plan import Plan
from commands.formats.source import some
from commands.formats.table_keys import all_dice_in, spelt_out
from commands.formats.tables import Written
from ledger.chance.notation import parse
from ledger.errors import BadInput
from ledger.tables.coverage import Flaws, as_rolled, dice_for, ends_of, extremes_of, flaws_of
from ledger.tables.rows import Row, key_for, span
from ledger.tables.table import Table
from projections.documents.spans import Flag
from projections.documents.templates import say


class Fitted(NamedTuple):
    rows: list[Row]
    dice: str | None
    rolls_again: bool


def fitted(
    plan: Plan, written: Written, roll: str | None, house_dice: str | None, house: list[Row]
) -> Fitted:
    """Foundry says what a gap and an overlap mean, so its tables leave no doubt of them."""

    def flaws() -> Flaws:
        return flaws_of(Table("", dice or house_dice, rows, house))

    dice = roll or _readable(plan, written)
    if dice:
        _check(dice)
    rows = spelt_out(written.rows, dice or house_dice)
    is_named = bool(dice or house_dice)
    if dice := dice or (None if house_dice else dice_for([*rows, *house])):
        _check(dice := as_rolled(dice, rows))
    if written.rolls_again:
        return Fitted(rows, dice, bool(flaws().gaps))
    if overlaps := flaws().overlaps:
        rows = _without_overlaps(plan, rows, overlaps)
    if dice and is_named and not roll and (beyond := flaws().unreachable) and (other := dice_for(rows)):
        cause = f"The file names {dice}, which never gives {some(beyond)}."
        dice = _ask_for_dice(plan, cause, [dice, as_rolled(other, rows)])
    return Fitted(rows if house or not dice else _without_gaps(plan, rows, dice), dice, False)


def _check(dice: str) -> None:
    try:
        parse(dice)
    except BadInput as error:
        raise BadInput(
            "The table's dice cannot be rolled. " + error.words, say("Give others with --roll.")
        ) from None


def _ask_for_dice(plan: Plan, cause: str, dice: Sequence[str]) -> str:
    choices = [
        Choice(each, f"It is rolled with {each}.", [Flag("--roll", each)]) for each in dict.fromkeys(dice)
    ]
    return plan.ask("dice", cause, choices)


def _readable(plan: Plan, written: Written) -> str | None:
    """Dice such as "1d6;1d6" may be added, or read as tens and units."""
    text = written.dice_written or written.dice or ""
    named = [each.lower() for each in all_dice_in(text)]
    try:
        if written.dice:
            parse(written.dice)
        if not written.dice_written or (len(named) < 2 and not re.search(r"\d ?[+*] ?[a-z@]{3}", text)):
            return written.dice
    except BadInput:
        pass
    readings = [
        "+".join(named),
        *(["*10+".join(named)] if len(named) == 2 else []),
        *named[:1],
        dice_for(written.rows) or "",
    ]
    readings = sorted(
        filter(None, readings),
        key=lambda each: extremes_of(as_rolled(each, written.rows)) != ends_of(written.rows),
    )
    return (
        _ask_for_dice(plan, f'"{text}" cannot be read as one roll.', readings) if readings else written.dice
    )


def _without_overlaps(plan: Plan, rows: list[Row], overlaps: Sequence[str]) -> list[Row]:
    choices = [
        Choice("earlier", "It belongs to the earlier row."),
        Choice("later", "It belongs to the later row."),
        Choice("together", "The rows are read together."),
    ]
    answer = plan.ask(
        "overlap", f"More than one row covers {some(overlaps)}.", choices, about=[row["key"] for row in rows]
    )
    if answer == "together":
        return rows
    order, kept = 1 if answer == "earlier" else -1, list[Row]()
    words, taken = set[str](), list[range]()
    for row in rows[::order]:
        if numbers := span(row["key"]):
            parts = [numbers]
            for other in taken:
                ends = (
                    (
                        range(each.start, min(each.stop, other.start)),
                        range(max(each.start, other.stop), each.stop),
                    )
                    for each in parts
                )
                parts = [part for pair in ends for part in pair if part]
            kept += [row | {"key": key_for(part)} for part in parts[::order]]
            taken += parts
        elif row["key"] not in words:
            words.add(row["key"])
            kept.append(row)
    return kept[::order]


def _without_gaps(plan: Plan, rows: list[Row], dice: str) -> list[Row]:
    """Rows for 3, 5 and 6 may stand for 1 to 3, 4 to 5, and 6. Any other gap is only named."""
    numbers = [each.start for row in rows if len(each := span(row["key"]) or range(0)) == 1]
    gaps, ends = flaws_of(Table("", dice, rows, [])).gaps, extremes_of(dice)
    if not ends or len(gaps) < 2 or len(numbers) < len(rows) or numbers != sorted({*numbers}):
        return rows
    choices = [
        Choice("nothing", "Such a roll gives nothing."),
        Choice("up to", "Each row covers the rolls up to its number."),
        Choice("from", "Each row covers the rolls from its number on."),
    ]
    if (answer := plan.ask("gaps", f"No row covers {some(gaps)}.", choices, about=gaps)) == "nothing":
        return rows
    cuts = [*numbers, max(ends[1], numbers[-1]) + 1]
    if answer == "up to":
        cuts = [min(ends[0], numbers[0]), *(each + 1 for each in numbers)]
    return [row | {"key": key_for(range(*cut))} for row, cut in zip(rows, pairwise(cuts), strict=True)]
