"""Remedies for dates."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "date.other_calendar": "For other months, first use `import calendar FILE`.",
    "date.leap_years": "It depends on leap years: see `day calendar`.",
}
