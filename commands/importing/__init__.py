"""`import`: bringing files in."""

from commands.framework.verbs import Noun

commands = Noun()
importing = commands.noun("import", "Bring a file in.", package=__name__)
