"""Remedies for counters."""

from commands.service.suggestions import Remedies


def _spend_rest(left: int, **_: object) -> str:
    return (
        "`counter spend {counter} {left} {who}` takes all that is left."
        if left
        else "There is none left to spend."
    )


REMEDIES: Remedies = {"counter.spend_rest": _spend_rest}
