"""Remedies for scheduled payments."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "schedule.list": "See `schedule list`.",
    "schedule.label_day": "For months and dates, say which date today is with `day label DATE`.",
}
