"""What each kind of step claims of the record, as the `claims.toml` files in the ledger's packages declare it.

docs/format.md explains the claims, under "Steps".
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ledger.registry import games

LEDGER = Path(__file__).parents[1]
# Not a check: it lists the values that only performing the entry again can prove.
DEEP = "deep"


class Claim(NamedTuple):
    """Such as "paid amount {payer} {payee}": a check's name, then its words."""

    check: str
    words: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join((self.check, *self.words))


def declared_claims() -> dict[str, list[Claim]]:
    """By step key."""
    return {key: claims for path in _files() for key, claims in _claims_in(path)}


def _files() -> Iterator[Path]:
    yield from sorted(LEDGER.glob("*/claims.toml"))
    for name, game in games():
        yield from (LEDGER / "games" / name / file for file in game.claims)


@cache
def _claims_in(path: Path) -> list[tuple[str, list[Claim]]]:
    found = []
    for keys, lines in tomllib.loads(path.read_text("utf-8")).items():
        claims = [Claim(check, tuple(words)) for check, *words in map(str.split, lines)]
        found += [(key, claims) for key in keys.split()]
    return found
