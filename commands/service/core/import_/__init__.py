"""`import`: bringing files in."""

from commands.service.declaring import Group, Topic

TOPIC = Topic.FILES

import_ = Group("Bring a file in.")
