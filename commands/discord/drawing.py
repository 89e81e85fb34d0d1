"""A document as Discord's messages, a few at a time."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from commands.discord.controls import Button, Message, Tap, Verb, in_rows, with_rows
from commands.service.catalogue import member_at
from commands.service.declaring import Command
from ledger.journal.entry import Head
from projections.documents.blocks import Block
from projections.documents.door import Door, Offer
from projections.documents.messages import messages
from projections.documents.spans import Flag, Suggestion

MESSAGES_AT_ONCE = 4
# Discord has room for more, but the last rows are for the reply's own.
MOST_BUTTONS = 10
# The suggestions that become buttons. Each can be taken up as it stands, with nothing to fill in.
BUTTONS = {
    "request add": "Ask the GM",
    "request grant": "Grant",
    "request decline": "Decline",
    "request withdraw": "Withdraw",
}


class ChatDoor(Door):
    """A suggestion is written for /campaign. Given the `head` that the reader sees, it collects buttons too."""

    # A link in a note could pass for the bot's own, and hide where it leads.
    marks_up_notes = False

    def __init__(self, *, gm: bool, head: Head | None = None) -> None:
        self.gm = gm
        self.head = head
        self.buttons: list[Button] = []

    def labelled(self, option: Flag) -> str:
        return option.text

    def command(self, name: str) -> str:
        return f"“{name}”"

    def offer(self, suggestion: Suggestion) -> Offer | None:
        found = member_at(tuple(suggestion.command.split())) if suggestion.command else None
        if isinstance(found, Command) and (found.local or not (self.gm or found.players)):
            return None
        # The account says who acts.
        own = suggestion._replace(options=tuple(each for each in suggestion.options if each.flag != "--as"))
        if self.head and own.command in BUTTONS and (own.button or not self.gm):
            self.buttons.append(Button(BUTTONS[own.command], Tap(Verb.GIVE, own.words).at(self.head)))
        return None if own.button else Offer(f"“/campaign command: {own.line.partition(' ')[2]}”")


def drawn(blocks: Iterable[Block], *, gm: bool = False, head: Head | None = None) -> list[Message]:
    """A block that has buttons ends its message, so that they are beside what they are about."""
    found: list[Message] = []
    waiting: list[Block] = []
    for block in blocks:
        waiting.append(block)
        door = ChatDoor(gm=gm, head=head)
        if head and messages([block], door=door) and door.buttons:
            buttons = list({each.tap.id: each for each in door.buttons}.values())
            found += with_rows(_plain(waiting, gm), *in_rows(buttons[:MOST_BUTTONS]))
            waiting = []
    return [*found, *_plain(waiting, gm)] or [Message("There is nothing to show.")]


def _plain(blocks: Iterable[Block], gm: bool) -> list[Message]:
    return [Message(text.strip()) for text in messages(blocks, door=ChatDoor(gm=gm)) if text.strip()]


def page_of(whole: Sequence[Message], read: Tap | None = None) -> list[Message]:
    """`read` gives the same messages again, and says which of them are wanted."""
    if read and read.page and read.hash != _hash_before(whole, read.page):
        again = Message("This has changed since, so here it is from the start.")
        return [again, *page_of(whole, read._replace(page=0))]
    start = read.page * MESSAGES_AT_ONCE if read else 0
    shown, left = list(whole[start : start + MESSAGES_AT_ONCE]), len(whole) - start - MESSAGES_AT_ONCE
    if left <= 0:
        return shown or [whole[-1]]
    if read and (more := read._replace(page=read.page + 1, hash=_hash_before(whole, read.page + 1))).fits:
        return with_rows(shown, [Button("More", more)])
    return [*shown, Message("That is as much as fits here.")]


def _hash_before(whole: Sequence[Message], page: int) -> str:
    return sha256(repr([it.text for it in whole[: page * MESSAGES_AT_ONCE]]).encode()).hexdigest()[:8]
