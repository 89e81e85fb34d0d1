"""Remedies for notes."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {"note.list": "`log --kind note` lists the notes."}
