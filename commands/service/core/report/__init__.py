"""`report`. A game's own reports are in its `report` package."""

from commands.service.declaring import Group, Topic

TOPIC = Topic.HISTORY

report = Group("Tables of what happened, for the terminal, a spreadsheet or a chat.")
