"""Remedies for consequences, and for the wait of P12."""

from collections.abc import Callable

from commands.service.suggestions import Remedies


def _dated(template: str) -> Callable[..., str]:
    """The words, after the entry and day that they are about if the remedy gives those."""
    return lambda **values: "Entry {entry}, day {day}. " + template if "entry" in values else template


REMEDIES: Remedies = {
    "consequence.give_term": "Give it with --{term}.",
    "consequence.leave_out_term": "Leave out --{term}.",
    "consequence.list": "`consequence list` shows them.",
    "consequence.mark": _dated(
        "The {kind} has not come yet: when it has, mark it with `consequence done {id}`."
    ),
    "consequence.new_day": _dated("The last attempt was today: a new day comes with `day next`."),
    "consequence.settle": _dated(
        "The {kind} of {owed} is unpaid: settle it with `consequence pay {id}`, "
        "or refuse it with `consequence refuse {id}`."
    ),
    "consequence.wait_out": _dated("The {kind} lasts until day {ends_on}: `day next {days}` gets there."),
    "consequence.waive": "To waive it, use `consequence cancel {id}`.",
}
