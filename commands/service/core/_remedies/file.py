"""Remedies for a campaign that cannot be opened, saved or copied."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "file.utf8_database": "Make one with: createdb --encoding UTF8 --template template0 NAME",
    "file.start": "Start a campaign with `init NAME`. If it was lost, `restore` lists its backups.",
    "file.salvage": "`salvage NEW` saves the entries that are still good, and `restore` lists the backups.",
    "file.salvage_if_campaign": (
        "If it was a campaign, keep it: `salvage NEW` saves the entries that are still good,"
        " and `restore` lists its backups."
    ),
    "file.list_backups": "`restore` lists the backups.",
    "file.choose_other": "To play on from the other side: `restore {file}`",
    "file.choose_this": "To play on from the campaign as it is: `restore --keep`",
    "file.check_log": "It is there whole, or not at all. Look at `log` before you try again.",
}
