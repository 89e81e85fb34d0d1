"""Remedies for the table's cards and dice."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "chance.give_more": "{so_far}Give them in order with --{what}, or use --ask.",
    "chance.give_fewer": "Leave the rest out of --{what}.",
    "chance.give_none": "Leave out --{what}.",
    "chance.write_dice": 'Give the numbers rolled, like --dice "4 2".',
    "chance.cut": 'Ask a player for any: `cut "salt and iron"`.',
}
