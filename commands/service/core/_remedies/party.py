"""Remedies for a campaign of several parties."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {"party.say_which": "Say which with --party."}
