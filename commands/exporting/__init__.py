"""`export`: writing files for other programs and for the players."""

from commands.framework.verbs import Noun

commands = Noun()
exporting = commands.noun("export", "Write a file for another program, or for the players.", package=__name__)
