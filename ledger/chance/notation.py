"""Dice notation, read as Foundry VTT reads it. What dice rollers disagree about is refused."""

import re
from typing import NamedTuple

from ledger.errors import BadInput

MOST_DICE = 1000
MOST_SIDES = 1_000_000
LONGEST = 200
FATE = "dF"
EXPLODE = "!"


class Dice(NamedTuple):
    number: int
    die: str
    # Applied in order: ("kh", 3) or (EXPLODE, 0).
    modifiers: tuple[tuple[str, int], ...] = ()


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Dice | Operation

_MODIFIER = r"(kh|kl|dh|dl)([0-9]*)|[!x]"
_TOKEN = re.compile(rf"\s*(?:([0-9]*)d([0-9]+|%|f)((?:{_MODIFIER})*)|[0-9]+|[-+*()])\s*")
_DISPUTED = (
    (
        r"[0-9%f!]k(?![hl])",
        '"k" keeps the highest dice in some rollers and the lowest in others.',
        "Write kh or kl.",
    ),
    (
        r"d[0-9%f]+!?d(?![hl])",
        '"d" after dice does not drop the same ones in every roller.',
        "Write dl or dh.",
    ),
    (
        r"[<>=]",
        "A comparison counts successes in some rollers and tests the total in others, and > may include its number.",
        "Roll the plain dice, such as 5d6: every face is shown.",
    ),
    (
        r"x\s*[0-9(]",
        '"x" with a number multiplies in some rollers and explodes in others.',
        "Write * or a plain !.",
    ),
    (
        r"![!p0-9]",
        "Rollers disagree about compounding, penetrating and targeted explosions.",
        "Write a plain !.",
    ),
    (r"/", "Rollers round a division in different ways.", "Roll without it, and divide the total."),
)


def faces_of(die: str) -> range:
    return range(-1, 2) if die == FATE else range(1, int(die[1:]) + 1)


def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise BadInput(f"A roll can be at most {LONGEST} characters long.")
    plain = text.lower().replace("×", "*").replace("−", "-")
    for pattern, why, hint in _DISPUTED:
        if re.search(pattern, plain):
            raise BadInput(f'"{text}" is ambiguous. {why}', hint)
    parser = _Parser(text, plain)
    expression = parser.sum()
    if parser.tokens:
        raise parser.unreadable()
    return expression


class _Parser:
    def __init__(self, text: str, plain: str) -> None:
        self.text = text
        self.dice = 0
        self.tokens = list(_TOKEN.finditer(plain))
        if sum(len(token[0]) for token in self.tokens) != len(plain):
            raise self.unreadable()

    def unreadable(self) -> BadInput:
        return BadInput(
            f'"{self.text}" is not a roll.', 'Write it like 2d6+1, d%, 4dF, 4d6kh3, "d6!" or "3d6*10".'
        )

    def accept(self, *signs: str) -> str | None:
        return self.tokens.pop(0)[0].strip() if self.tokens and self.tokens[0][0].strip() in signs else None

    def sum(self) -> Expression:
        expression = self.product()
        while sign := self.accept("+", "-"):
            expression = Operation(sign, expression, self.product())
        return expression

    def product(self) -> Expression:
        expression = self.term()
        while self.accept("*"):
            expression = Operation("*", expression, self.term())
        return expression

    def term(self) -> Expression:
        if sign := self.accept("-", "+"):
            return Operation(sign, 0, self.term())
        if self.accept("("):
            inner = self.sum()
            if not self.accept(")"):
                raise self.unreadable()
            return inner
        if not self.tokens or self.accept("*", ")"):
            raise self.unreadable()
        token = self.tokens.pop(0)
        return self.dice_in(token) if token[2] else int(token[0])

    def dice_in(self, token: re.Match[str]) -> Dice:
        number = int(token[1] or 1)
        die = {"%": "d100", "f": FATE}.get(token[2]) or f"d{int(token[2])}"
        self.dice += number
        if number < 1 or self.dice > MOST_DICE:
            raise BadInput(
                f'"{self.text}" asks for {self.dice if number else 0:,} dice; roll from 1 to {MOST_DICE:,}.'
            )
        if die != FATE and not 1 <= int(die[1:]) <= MOST_SIDES:
            raise BadInput(f"There is no {die}: a die has from 1 to {MOST_SIDES:,} sides.")
        modifiers = tuple(
            (match[1], int(match[2] or 1)) if match[1] else (EXPLODE, 0)
            for match in re.finditer(_MODIFIER, token[3])
        )
        if die == "d1" and (EXPLODE, 0) in modifiers:
            raise BadInput("An exploding d1 would never stop.")
        if any(name != EXPLODE and not count for name, count in modifiers):
            raise BadInput(f'"{self.text}" keeps or drops no dice.', "Give a number from 1 up, as in 4d6kh3.")
        return Dice(number, die, modifiers)
