"""reporting."""

from commands.framework.verbs import Noun

commands = Noun()
