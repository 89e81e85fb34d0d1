"""Remedies for payments."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "money.second_share": "Give a second share with `pay`.",
    "money.short": "They are {short} short. The GM can record any missing income with `pay`.",
}
