"""`export`: writing files for other programs and for the players."""

from commands.service.declaring import Group, Topic

TOPIC = Topic.FILES

export = Group("Write a file for another program, or for the players.")
