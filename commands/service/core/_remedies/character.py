"""Remedies for characters and their sheets."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "character.name_player": "The GM gives a player their seat with `pc set NAME --player PLAYER`.",
    "character.own_option": "Set it with --{name}.",
    "character.write_skill": "Write it as --skill orator=2.",
    "character.set_something": "For example: --skill orator=2.",
    "character.bring_back": "Bring them back with `{kind} return`.",
    "character.retired_already": "`{kind} return` brings them back, and `pay` moves their money.",
}
