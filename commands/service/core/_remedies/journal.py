"""Remedies for looking back and undoing."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "journal.correct": "Instead, make the change that is needed now, with `--corrects {entry}`.",
    "journal.undo_first": "Undo {first}, or make the change that is needed now, with `--corrects {entry}`.",
    "journal.name_entry": "If you mean it, give its number: `undo {entry}`.",
    "journal.overrule_reason": 'For example: --overrule "he is in disguise".',
    "journal.export": "Make one with `export journal FILE`.",
    "journal.see_secrets": "Add --gm, with the screen turned away.",
    "journal.verify": "`verify` names the first bad entry. Keep this file: `restore` lists its backups.",
}
