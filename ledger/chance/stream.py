"""The ledger's own chance: a pure function of a seed, a counter and the players' cut."""

import hmac
from hashlib import sha256


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def stirred(seed: str, stir: str) -> str:
    """The seed that serves an entry with this stir. Neither the GM nor the player knows it alone."""
    return hmac.digest(bytes.fromhex(seed), f"stir:{stir}".encode(), "sha256").hex()


def below(size: int, seed: str, counter: int, cut: str, bits: int = 256) -> tuple[int, int]:
    """A uniform number from 0 to size - 1, and the next unused counter. Tests lower `bits` to show bias."""
    fair_limit = 2**bits // size * size
    while True:
        block = hmac.digest(bytes.fromhex(seed), f"{counter}:{cut}".encode(), "sha256")
        value = int.from_bytes(block) >> (256 - bits)
        counter += 1
        if value < fair_limit:
            return value % size, counter


def several_below(size: int, count: int, seed: str, counter: int, cut: str) -> tuple[list[int], int]:
    values = []
    for _ in range(count):
        value, counter = below(size, seed, counter, cut)
        values.append(value)
    return values, counter
