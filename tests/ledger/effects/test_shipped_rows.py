"""Every row of every table that ships. A game's new table joins as a house default, or by having any effect."""

import re
import tomllib
from pathlib import Path

import pytest

import ledger.games
from ledger.effects.spelling import Bar, Bonus, Change, Pending, read_effects
from ledger.games.levels.catalogue import effects
from ledger.games.levels.uses import all_uses
from ledger.tables.table import house_tables

GAMES = Path(ledger.games.__path__[0])
TABLE_IN = {f"{game}/{file}": name for name, (game, file) in house_tables().items()}
WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "five": "5"}
# What a text says of something that the ledger keeps.
AMOUNT = re.compile(r"\b(\d+) (?:portions?|coins?(?! each)|picks?|damage|injury)\b(?! at)")
BONUS = re.compile(r"(?<![\w+])([-+]\d+)\b|go up by (\d+)|(\d+) more card")
BAR = re.compile(r"jams for good|can never|never again")


def rows_in(written, path):
    for key, value in written.items():
        if isinstance(value, str) and key != "dice":
            yield (*path, key), {"text": value}
        elif isinstance(value, dict) and "text" in value:
            yield (*path, key), value
        elif isinstance(value, dict):
            yield from rows_in(value, (*path, key))


def shipped_rows():
    """What success levels buy is not spelt in rows, and has its own test below."""
    for path in sorted(GAMES.rglob("*.toml")):
        file, text = path.relative_to(GAMES).as_posix(), path.read_text("utf-8")
        if file in TABLE_IN or ("applies" in text and path.parent.name != "levels"):
            yield from rows_in(tomllib.loads(text), (file,))


def spelt(row):
    return row.get("applies") or row.get("grants") or ""


ROWS = dict(shipped_rows())
WITH_EFFECTS = [where for where, row in ROWS.items() if spelt(row)]


def test_a_row_that_names_an_amount_a_bonus_or_a_bar_has_that_effect():
    named = 0
    for where, row in ROWS.items():
        does, text = [effect.does for effect in read_effects(spelt(row))], row["text"]
        for amount in AMOUNT.findall(text):
            assert amount in [each.amount for each in does if isinstance(each, Change)], where
        for bonus in map("".join, BONUS.findall(text)):
            assert int(bonus) in [each.sign * int(each.amount) for each in does if isinstance(each, Bonus)], (
                where
            )
        if BAR.search(text):
            assert any(isinstance(each, Bar) for each in does), where
        named += any(pattern.search(text) for pattern in (AMOUNT, BONUS, BAR))
    assert named >= 19


def holdings(table):
    """All that an effect can change, by kind and name."""
    sheet, status = table("pc show Pip"), table("status")
    return {
        ("money", ""): sheet["balance"] // 100,
        ("portions", ""): sum(table("pantry")["portions"].values()),
        **{("counter", name.lower()): value for name, value in sheet.get("counters", {}).items()},
        **{("item", each["name"].lower()): each["count"] for each in sheet.get("items", ())},
        ("waiting", ""): [(each["amount"], each["uses"]) for each in status.get("waiting_effects", ())],
        ("pending", ""): len(table("consequence list")["consequences"]),
    }


@pytest.mark.parametrize("where", WITH_EFFECTS, ids="/".join)
def test_playing_a_row_makes_the_change_that_it_names(table, where):
    row = ROWS[where]
    does = [effect.does for effect in read_effects(spelt(row))]
    table("pc add Pip --purse 50gp", "pantry add grain=50")
    for each in does:
        if isinstance(each, Change) and each.sign < 0 and each.kind in ("item", "counter"):
            table(["effect", "apply", f"gain 50 {each.kind} {each.name}", "--to", "Pip"])
    expected = holdings(table)
    for each in does:
        if isinstance(each, Change):
            key = (each.kind, each.name.lower())
            expected[key] = expected.get(key, 0) + each.sign * int(each.amount)
        elif isinstance(each, Pending):
            expected["pending", ""] += 1
        else:
            expected["waiting", ""].append(
                (each.sign * int(each.amount), each.uses) if isinstance(each, Bonus) else (None, None)
            )

    name = TABLE_IN.get(where[0])
    if name and where[-1].isdigit() and "applies" in row and "against it" not in spelt(row):
        table(f"table roll {name} --by Pip --dice {where[-1]}")
    else:
        # Its game says when it comes up and what "it" is, which that game's own tests cover.
        table(["effect", "apply", spelt(row).replace("against it", "against the door"), "--to", "Pip"])
    assert holdings(table) == expected


def test_what_levels_buy_has_a_use_for_each_number_of_stress_sway_or_score_that_it_names():
    counted = re.compile(r"\b(\d+|a|two|five) (?:of a Facet's )?(Stress|Strain|Shock|Sway)")
    # With a Drama Pool, Comic's 1 is for each die in it, and the ledger keeps no Drama Pool.
    left_to_the_table = {("success/Jeer/Comic", "1", "Stress")}
    named = 0
    for effect in effects().values():
        uses, text = all_uses().get(effect.id, []), " ".join(effect.texts)
        assert any(use.changes_score for use in uses) == (effect.category == "Score"), effect.id
        spelt = [each.does for use in uses for each in read_effects(use.with_amount(use.most))]
        for number, counter in counted.findall(text):
            number, named = WORDS.get(number, number), named + 1
            if (effect.id, number, counter) not in left_to_the_table:
                assert any(each.amount == number and counter in each.name for each in spelt), (
                    effect.id,
                    number,
                )
    assert named >= 20
    assert all_uses().keys() <= effects().keys()
