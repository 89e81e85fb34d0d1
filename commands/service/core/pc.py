"""`pc`."""

from commands.service.core._characters import character_commands
from commands.service.declaring import Topic

TOPIC = Topic.WORLD

pc = character_commands("pc", "Player characters.")
