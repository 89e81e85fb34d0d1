"""Remedies for readings."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "tarot.allow_pc": "If your table allows it, add --overrule REASON.",
    "tarot.describe": "Describe them with `{kind} set {name} --about TEXT`.",
    "tarot.read": "Give them one with `tarot read {pc}`.",
    "tarot.show": "`tarot show {pc}` lays it out. To replace it, add --overrule REASON.",
}
