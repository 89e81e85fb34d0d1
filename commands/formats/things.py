"""Things and coins as players write them."""

import re
from typing import NamedTuple

from commands.formats.amounts import Amounts, coin_named
from commands.formats.counts import counted_thing
from commands.formats.grid import BLANKS, label
from commands.formats.layout import BULLET
from ledger.errors import BadInput


class Thing(NamedTuple):
    name: str
    count: int = 1  # type: ignore[assignment]
    # Of one.
    value: int | None = None
    holder: str = ""
    note: str = ""
    # What it comes to, if it is money.
    coins: int = 0


def gear_in(cell: str) -> list[Thing]:
    """Such as "Sabre; 3 torches". Commas part things only where nothing else does, and never inside brackets."""
    between = r"[;|\n]" if re.search(r"[;|\n]", cell) else r"(?<!\d),|,(?!\d{3})"
    parts = re.split(rf"(?:{between})(?![^()]*\))", cell)
    things = (Thing(*counted_thing(BULLET.sub("", part))) for part in parts)
    return [thing for thing in things if thing.count and label(thing.name) not in (*BLANKS, "none", "n/a")]


def money_in(amounts: Amounts, text: str) -> int | None:
    """What words such as "12gp 5sp" or "40 gold pieces" come to. None if they say anything else, or name no coin."""
    text = re.sub(r"(?i)^(worth|about|~)\s*", "", text.strip())
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?i)\b(coins?|pieces?|and)\b", "", text))
    if not (
        words
        and text[0].isdigit()
        and all(coin_named(amounts.coinage, word) in amounts.coinage.values for word in words)
    ):
        return None
    try:
        return amounts.read(text)
    except BadInput:
        return None


def coins_in(amounts: Amounts, thing: Thing) -> int:
    """What it comes to, if it is money and no thing."""
    if (
        re.fullmatch(r"(?i)(loose |party )?(coins?|coinage|cash|money|gold|purse|funds)", thing.name)
        and thing.value
    ):
        return thing.count * thing.value
    name = re.sub(r"(?i) \(\w+\)$|^(a )?(bag|pouch|purse|sack|chest) (of|with) ", "", thing.name)
    return (money_in(amounts, name) or 0) * thing.count or money_in(amounts, f"{thing.count} {name}") or 0
