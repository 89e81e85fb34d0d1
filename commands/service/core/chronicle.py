"""The campaign as a web page."""

from functools import partial
from typing import NamedTuple

from commands.service.context import Context
from commands.service.core._characters import whole_sheet
from commands.service.declaring import Topic, read
from commands.service.new_files import Replace, Target, draft_of
from commands.service.reports import whole_campaign
from projections.chronicle.page import page
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.HISTORY


class Written(NamedTuple):
    file: str
    entries: int
    seal: str
    gm: bool


@read()
def chronicle(context: Context, file: Target, replace: Replace = False) -> Answer:
    """Write the whole campaign as one HTML file, which works offline and on a phone."""
    with draft_of(file, replace=replace, secret=context.gm) as draft:
        draft.write_bytes(page(whole_campaign(context), partial(whole_sheet, context)).encode())
    head = context.view.head
    whose = "It holds the GM's secrets: keep it from the players." if context.gm else "It holds no secret."
    return Answer(
        Written(str(file), head.number, head.seal, context.gm),
        say(
            "The chronicle of {:#entry/entries} is in {:file}. Open it in a browser. {}",
            head.number,
            file,
            whose,
        ),
    )
