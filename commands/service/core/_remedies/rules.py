"""Remedies for rule files."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "rules.add": "`rules list` shows the files that ship, and `rules new NAME` starts one of your own.",
    "rules.usage": "It is written: campaign do {usage}",
}
