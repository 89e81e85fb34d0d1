"""Remedies for amendments."""

from commands.service.suggestions import Remedies

_OPTIONS = {
    "amount": "--amount AMOUNT",
    "purpose": "--for TEXT",
    "text": "--text TEXT",
    "title": "--title TEXT",
}


def _what_can_be(names: list[str], **_: object) -> str:
    otherwise = "back with `undo {entry}`, or make the change that is needed now, with --corrects {entry}."
    if not names:
        return f"Take it {otherwise}"
    ways = " or ".join(f"`amend {{entry}} {_OPTIONS[name]}`" for name in names)
    return f"Give {ways}. For anything else, take it {otherwise}"


REMEDIES: Remedies = {
    "amend.original": "Amend the entry that it amended: `amend {entry} --amount AMOUNT`.",
    "amend.owe": "To let the rest stand as a debt: `amend {entry} --amount {amount} --owe`.",
    "amend.undo": "If it never happened, take it back with `undo {entry}`.",
    "amend.what_can_be": _what_can_be,
}
