"""`rules`: house rules and other games, from a file."""

from commands.service.declaring import Group, Topic

TOPIC = Topic.START

rules = Group("House rules and other games, from a file.", default="list")
