"""Dice notation, read as Foundry VTT reads it. A bare form that dice rollers disagree about is refused."""

import operator
import re
from typing import NamedTuple

from ledger.errors import BadInput

MOST_DICE = 1000
MOST_SIDES = 1_000_000
LONGEST = 200
FATE = "dF"

KEEP_OR_DROP = ("kh", "kl", "dh", "dl")
# "xo" explodes once only.
EXPLODE = "x"
REROLL_ONCE, REROLL = "r", "rr"
AT_LEAST, AT_MOST = "min", "max"
COUNT_SUCCESSES = "cs"

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Modifier(NamedTuple):
    """`number` is how many dice are kept or dropped, or else the face that dice are compared with."""

    name: str
    number: int
    comparison: str = "="

    def matches(self, face: int) -> bool:
        return bool(_COMPARISONS[self.comparison](face, self.number))


class Dice(NamedTuple):
    number: int
    die: str
    # Applied in order.
    modifiers: tuple[Modifier, ...] = ()


class Pool(NamedTuple):
    """Rolls in braces, whose totals are kept or dropped as single dice are."""

    rolls: tuple["Expression", ...]
    modifiers: tuple[Modifier, ...] = ()


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Dice | Pool | Operation

_KEEP = r"[kd][hl][0-9]*"
_TEST = r"(?:[<>]=?|=)[0-9]+"
_MODIFIER = rf"{_KEEP}|(?:min|max)[0-9]+|(?:rr?|xo|cs)(?:{_TEST}|[0-9]*)|x(?:{_TEST})?|!(?!!)"
_TOKEN = re.compile(rf"\s*(?:([0-9]*)d([0-9]+|%|f)((?:{_MODIFIER})*)|[0-9]+|[-+*(){{,]|}}(?:{_KEEP})*)\s*")
# What does not change a roll: the chat command, the brackets of an inline roll, labels and a closing remark.
_DECORATION = re.compile(r"^\s*(?:\[\[)?\s*(?:/r(?:oll)? )?|\[[^][]*]|(?:#.*|]])\s*$")
_SIGNS = str.maketrans("×−–—‐‑‒", "*------")
_DISPUTED = (
    (
        r"[0-9%f!}]k(?![hl])",
        '"k" keeps the highest dice in some rollers and the lowest in others.',
        "Write kh or kl.",
    ),
    (
        r"(d[0-9%f]+!?|})d(?![hl])",
        '"d" after dice does not drop the same ones in every roller.',
        "Write dl or dh.",
    ),
    (r"[0-9%f]ro", 'Rollers that write "ro" mean another thing by "r".', "Write r to reroll once, or rr."),
    (
        r"![!p0-9<>=]",
        "Rollers disagree about compounding, penetrating and targeted explosions.",
        "Write a plain !, or x with a comparison, as in d10x>=9.",
    ),
    (
        r"[0-9%f)}]\s*[<>=]",
        "A comparison counts successes in some rollers and tests the total in others, and > may include its number.",
        "Roll the plain dice, or count successes as in 5d6cs>=5.",
    ),
    (
        r"(?<!ma)x\s*[0-9(]",
        '"x" with a number multiplies in some rollers and explodes in others.',
        "Write * to multiply. To explode, write ! or x=10.",
    ),
    (r"/", "Rollers round a division in different ways.", "Roll without it, and divide the total."),
)


def faces_of(die: str) -> range:
    return range(-1, 2) if die == FATE else range(1, int(die[1:]) + 1)


def parse(text: str) -> Expression:
    """The roll that a text such as "4d6kh3 + 2" stands for."""
    if len(text) > LONGEST:
        raise BadInput(f"A roll can be at most {LONGEST} characters long.")
    parser = _Parser(text)
    expression = parser.sum()
    if parser.tokens:
        raise parser.unreadable()
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = _DECORATION.sub(" ", text.lower().translate(_SIGNS))
        self.dice = 0
        self.tokens = list(_TOKEN.finditer(self.plain))
        if sum(len(token[0]) for token in self.tokens) != len(self.plain):
            raise self.unreadable()

    def unreadable(self) -> BadInput:
        for pattern, why, hint in _DISPUTED:
            if re.search(pattern, self.plain):
                return BadInput(f'"{self.text}" is ambiguous. {why}', hint)
        return BadInput(
            f'"{self.text}" is not a roll.', 'Write it like 2d6+1, d%, 4dF, 4d6kh3, "d6!" or "3d6*10".'
        )

    def accept(self, *signs: str) -> str | None:
        """Take the next token if it starts with one of these signs."""
        if self.tokens and self.tokens[0][0].strip().startswith(signs):
            return self.tokens.pop(0)[0].strip()
        return None

    def expect(self, sign: str) -> str:
        if token := self.accept(sign):
            return token
        raise self.unreadable()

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
            self.expect(")")
            return inner
        if self.accept("{"):
            return self.pool()
        if not self.tokens or self.accept("*", ")", ",", "}"):
            raise self.unreadable()
        token = self.tokens.pop(0)
        return self.dice_in(token) if token[2] else int(token[0])

    def pool(self) -> Pool:
        rolls = [self.sum()]
        while self.accept(","):
            rolls.append(self.sum())
        modifiers = tuple(map(self.keeping, re.findall(_KEEP, self.expect("}"))))
        if modifiers and len(rolls) == 1:
            raise BadInput(
                f'"{self.text}" is ambiguous. From one roll in braces, some rollers keep dice and others the total.',
                "Leave out the braces, or part the rolls with commas.",
            )
        return Pool(tuple(rolls), modifiers)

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
        return Dice(number, die, tuple(self.modifier(each, die) for each in re.findall(_MODIFIER, token[3])))

    def keeping(self, written: str) -> Modifier:
        if not (count := int(written[2:] or 1)):
            raise BadInput(f'"{self.text}" keeps or drops no dice.', "Give a number from 1 up, as in 4d6kh3.")
        return Modifier(written[:2], count)

    def modifier(self, written: str, die: str) -> Modifier:
        if written.startswith(KEEP_OR_DROP):
            return self.keeping(written)
        name, comparison, number = re.findall("([a-z]+)([<>=]*)([0-9]*)", written.replace("!", EXPLODE))[0]
        faces = faces_of(die)
        usual = 1 if name in (REROLL, REROLL_ONCE) else faces[-1]
        modifier = Modifier(name, int(number or usual), comparison or "=")
        if name in (EXPLODE, REROLL) and modifier.matches(faces[0]) and modifier.matches(faces[-1]):
            raise BadInput(f'"{self.text}" would never stop: every face of a {die} is rolled again.')
        return modifier
