"""Remedies for finding a campaign."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "campaign.start_or_name": "Start one with `init NAME`, try `demo`, or name one with `-c FILE`.",
    "campaign.start_or_copy": "Start one with `init NAME`, or bring one with `copy`.",
}
