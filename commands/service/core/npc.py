"""`npc`."""

from commands.service.core._characters import character_commands
from commands.service.declaring import Topic

TOPIC = Topic.WORLD

npc = character_commands("npc", "Non-player characters.")
