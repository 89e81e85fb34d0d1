"""docs/format-tables.md, and the tables in docs/verify_journal.py, which are made from the code.

`python -m tests.docs.reference` writes them.
"""

import inspect
import re
from pathlib import Path

from ledger import registry
from ledger.engine.aggregate import _EVENTS, not_always_reverted
from ledger.history.claims import DEEP, declared_claims
from ledger.history.step_check import StepCheck

DOCS = Path(__file__).parents[2] / "docs"
PAGE, VERIFIER = DOCS / "format-tables.md", DOCS / "verify_journal.py"
TEMPLATE = """\
# Tables of the file format

This page is generated from the code, by `python -m tests.docs.reference`. [The file format](format.md) explains it.

## Versions of the rules

{rules}

## The checks

{checks}

## The claims of each step

The last column lists the numbers and cards that no claim proves. It leaves out numbers that only name an entry, a day,
a round or the like. Each package declares its claims in `claims.toml`, where `deep VALUE...` fills that column.

{steps}

## The events that a verifier reads

A field marked `?` is left out at its default. Any aggregate but a purse or `chance:` may also have `reverted`, with the field `to`.

{events}
"""


def current():
    """What each file should hold."""
    tables = {"rules": _rules(), "checks": _checks(), "steps": _steps(), "events": _events()}
    page = TEMPLATE.format_map({name: "\n".join(lines) for name, lines in tables.items()})
    verifier = VERIFIER.read_text("utf-8")
    begin = "# BEGIN tables made by `python -m tests.docs.reference`"
    return {PAGE: page, VERIFIER: _filled(verifier, begin, "# END tables", _python())}


def _filled(text, begin, end, lines):
    before, rest = text.split(begin)
    return "\n".join([before + begin, *lines, end + rest.split(end, 1)[1]])


def _checked(claims):
    return [str(claim) for claim in claims if claim.check != DEEP]


def _python():
    lines = [f"RULES = {registry.RULES}", "REVERTED = {"]
    lines += [f'    "{kind}": "{when}",' for kind, when in not_always_reverted().items()]
    lines += ["}", "OWNERS = {"]
    lines += [f'    "{part}": "{name}",' for name, game in registry.games() for part in game.parts]
    lines += ["}", "CLAIMS = {"]
    for key, claims in sorted(declared_claims().items()):
        quoted = [f'"{claim}"' for claim in _checked(claims)]
        line = f'    "{key}": [{", ".join(quoted)}],'
        if len(line) > 110:
            lines += [f'    "{key}": [', *(f"        {claim}," for claim in quoted), "    ],"]
        elif quoted:
            lines.append(line)
    return [*lines, "}"]


def _code(words, separator=", "):
    return separator.join(f"`{word}`".replace("|", "\\|") for word in words)


def _rules():
    rows = (f"| `{name}` | {_code(game.parts)} |" for name, game in registry.games())
    latest = f"The latest version is {registry.RULES}."
    return [latest, "", "| Owner | Actions that start with |", "|---|---|", *rows, "| `core` | All others |"]


def checks():
    """The docstring of each check that a claim can name, on one line."""
    return {
        name: " ".join((member.__doc__ or "").split())
        for name, member in vars(StepCheck).items()
        if callable(member) and name[0] != "_" and name != "check"
    }


def _checks():
    rows = (f"| {text.replace('`: ', '` | ', 1)} |" for text in checks().values())
    return ["| Check | True when |", "|---|---|", *rows]


def _steps():
    lines = ["| Step | Claims | Proved by `--deep` alone |", "|---|---|---|"]
    for key, claims in sorted(declared_claims().items()):
        deep = [word for claim in claims if claim.check == DEEP for word in claim.words]
        lines.append(f"| `{key}` | {_code(_checked(claims), '; ')} | {_code(deep)} |")
    return lines


def event_fields():
    """The fields of each shipped event, by kind of aggregate and topic. One that may be left out ends in "?"."""
    registry.load_all_rules()
    shipped = ("ledger.games", *(f"ledger.games.{name}" for name, _ in registry.games()))
    return {
        (kind, topic): [
            name if default is inspect.Parameter.empty else f"{name}?"
            for name, default in event.FIELDS.items()
        ]
        for (kind, topic), event in sorted(_EVENTS.items())
        if topic != "reverted"
        and event.__module__.startswith("ledger.")
        and event.__module__.startswith(shipped[1:]) == event.__module__.startswith(shipped[0])
    }


def _events():
    """Those that a verifier needs: of money, piles and chance, those that open a secret, and those that a claim names."""
    claims = (claim for each in declared_claims().values() for claim in each)
    named = {name for claim in claims for word in claim.words for name in re.split(r"\|", word)}
    named |= {"sheet.described", "table.imported"}
    rows = [
        f"| `{kind}` | `{topic}` | {_code(fields)} |"
        for (kind, topic), fields in event_fields().items()
        if kind in ("purse", "pile", "chance") or "salt" in fields or topic in named
    ]
    return ["| Aggregate | Event | Fields |", "|---|---|---|", *rows]
