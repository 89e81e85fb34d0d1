"""Remedies for names."""

from commands.service.catalogue import words_after
from commands.service.suggestions import Remedies


def _new(kind: str, **_: object) -> str:
    verb = "new" if "new" in words_after((kind,)) else "add"
    return f"If it is a new one, the GM makes it first with `{kind} {verb} {{name}}`."


REMEDIES: Remedies = {"name.new": _new}
