"""Reading effects as people write them, such as "lose 1d4 gp; -2 on next social roll". See docs/effects.md."""

import re
from typing import NamedTuple

from ledger.chance.notation import parse
from ledger.errors import BadInput, within
from ledger.folding import fold
from ledger.registry import ChangeOfKind, Lazy, games
from ledger.world.names import WORLD

MONEY, ITEM, COUNTER = "money", "item", "counter"
# Whose an effect is, when it is not the character's.
PARTY, OWN = "party", ""
# After "against", this stands for whatever the roll that brought the effect was against.
IT = "it"
# In place of the amount of a loss.
ALL = "all"
MOST_EFFECTS = 20
LONGEST_EFFECT = 500
LONGEST_NAME = 60
LARGEST = 1_000_000
EXAMPLES = (
    'Write it like "gain 2d6 gp", "lose 1 item Rope", "gain 1 counter Stress", "-2 on next social roll", '
    '"bar haggling for 3 days", "condition poisoned for 2 days" or "pending The guards are told", '
    "with a semicolon between two."
)


class Change(NamedTuple):
    """`name` is the coin, the item, the counter, or a sort of a game's own kind. It may be empty."""

    sign: int
    amount: str
    kind: str
    name: str


class Rolls(NamedTuple):
    """Which rolls a bonus or a bar bears on, and for how long. What is empty sets no limit."""

    kind: str = ""
    subject: str = ""
    days: str = ""
    until_day: int | None = None
    until: str = ""


class Bonus(NamedTuple):
    sign: int
    amount: str
    # None for every roll.
    uses: int | None
    rolls: Rolls


class Bar(NamedTuple):
    rolls: Rolls


class Condition(NamedTuple):
    name: str
    # Only its ending is set.
    rolls: Rolls


class Cure(NamedTuple):
    """The end of a condition."""

    name: str


class Pending(NamedTuple):
    text: str


class Effect(NamedTuple):
    written: str
    whose: str
    does: Change | Bonus | Bar | Condition | Cure | Pending


_WHOSE = re.compile(rf"(?:({PARTY}|{WORLD}) ?: ?)?(.*)", re.I)
_CHANGE = re.compile(r"(gain|lose) (all(?= )|\S*[0-9%)!]) ?([^\W\d_]+)(?: (?:of )?(.+))?", re.I)
_BONUS = re.compile(r"([-+−–]) ?(\S+) on (?:(every)|next(?: ([0-9]{1,9}))?)( .+)", re.I)
_ENDING = (
    r"(?: for (?P<days>\S+) days?| until day (?P<day>[0-9]{1,9})| until (?P<until>.+)| (?P<ever>for good))?"
)
_ROLLS = re.compile(r"(?P<kind>.*?)(?: rolls?)?(?: against (?P<subject>.+?))?" + _ENDING, re.I)
_CONDITION = re.compile(r"(?P<end>end )?condition:?(?P<name> .*?)??" + _ENDING, re.I)
ENDINGS = '"for N days", "until day N", "until SOMETHING" or "for good"'


def game_kinds() -> dict[str, Lazy[ChangeOfKind]]:
    """What games add to the things that can be gained and lost, each with the function that changes it."""
    return {kind: change for _, game in games() for kind, change in game.kinds.items()}


def read_effects(text: str) -> list[Effect]:
    """Each effect in a text, where semicolons or new lines part them."""
    clauses = [" ".join(clause.split()) for clause in re.split(r"[;\n]", text) if clause.strip()]
    within(len(clauses), 0, MOST_EFFECTS, "The number of effects")
    return [_effect(clause) for clause in clauses]


def _effect(written: str) -> Effect:
    within(len(written), 1, LONGEST_EFFECT, "The length of an effect")
    whose, rest = _WHOSE.findall(written)[0]
    try:
        effect = Effect(written, whose.lower(), _does(rest))
        _check_holder(effect)
    except BadInput as error:
        raise BadInput(f'The effect "{written}" cannot be read. {error.message}', EXAMPLES) from None
    return effect


def _does(text: str) -> Change | Bonus | Bar | Condition | Cure | Pending:
    verb, _, rest = text.partition(" ")
    if verb.lower().removesuffix(":") == "pending" and rest:
        return Pending(rest)
    # A spreadsheet takes a cell that starts with a sign for a formula, so a word may come first.
    text = (rest if verb.lower() == "take" else text).removesuffix(".")
    if verb.lower() == "bar" and rest:
        return Bar(_rolls(text[len(verb) :], needs_an_end=True))
    if match := _CONDITION.fullmatch(re.sub(r"(?i) for (?:a|one) day$", " for 1 day", text)):
        return _condition(match)
    if match := _CHANGE.fullmatch(text):
        return _change(*match.groups(""))
    if match := _BONUS.fullmatch(text):
        sign, amount, every, uses, rolls = match.groups()
        times = None if every else within(int(uses or 1), 1, LARGEST, "The number of rolls")
        return Bonus(1 if sign == "+" else -1, _amount(amount), times, _rolls(rolls))
    raise BadInput(
        "It is not a gain or a loss with its amount, a bonus, a bar, a condition or something pending."
    )


def _change(verb: str, amount: str, word: str, name: str) -> Change:
    sign, singular = 1 if verb.lower() == "gain" else -1, word.lower().removesuffix("s")
    kinds = (ITEM, COUNTER, *game_kinds())
    kind = next((kind for kind in kinds if kind.removesuffix("s") == singular), MONEY)
    if kind == MONEY:
        if name:
            raise BadInput(f"After the amount comes a coin alone, or one of: {', '.join(kinds)}.")
        name = "" if singular == "coin" else word
    if kind in (ITEM, COUNTER) and not fold(name):
        raise BadInput(f"It does not name the {kind}.")
    within(len(fold(name)), 0, LONGEST_NAME, "The length of a name")
    if amount.lower() != ALL:
        return Change(sign, _amount(amount), kind, name)
    if sign > 0 or kind == MONEY:
        raise BadInput('"All" is for losing items, counters and the like.')
    return Change(sign, ALL, kind, name)


def _amount(text: str) -> str:
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", text):
        text = text.replace(",", "")
    if text.startswith(("-", "−", "–")):
        raise BadInput("An amount cannot be negative.")
    if isinstance(amount := parse(text), int):
        within(amount, 1, LARGEST, "An amount")
    return text


def _rolls(text: str, *, needs_an_end: bool = False) -> Rolls:
    match = _ROLLS.fullmatch(text)
    if not match or re.search(r" (for|until|against)\b", match["kind"], re.I):
        raise BadInput(f"It may end with {ENDINGS}.")
    if needs_an_end and not any(match.group("days", "day", "until", "ever")):
        raise BadInput(f"A bar ends with {ENDINGS}.")
    return _ending(match)._replace(kind=match["kind"].strip(), subject=match["subject"] or "")


def _ending(match: re.Match[str]) -> Rolls:
    return Rolls(
        days=_amount(match["days"]) if match["days"] else "",
        until_day=int(match["day"]) if match["day"] else None,
        until=match["until"] or "",
    )


def _condition(match: re.Match[str]) -> Condition | Cure:
    name = (match["name"] or "").strip()
    if not fold(name):
        raise BadInput("It does not name the condition.")
    within(len(name), 1, LONGEST_NAME, "The length of a name")
    if re.search(r"(^| )(for|until)\b", name, re.I):
        raise BadInput(f"It may end with {ENDINGS}.")
    if match["end"] and any(match.group("days", "day", "until", "ever")):
        raise BadInput("A condition that is ended ends at once.")
    return Cure(name) if match["end"] else Condition(name, _ending(match))


def _check_holder(effect: Effect) -> None:
    does = effect.does
    if isinstance(does, Change) and effect.whose and does.kind == MONEY:
        raise BadInput("Money is gained and lost by a character.")
    if isinstance(does, Change) and effect.whose == WORLD and does.kind != COUNTER:
        raise BadInput(f"The world keeps no {does.kind.removesuffix('s')}s.")
