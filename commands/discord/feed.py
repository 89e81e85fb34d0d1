"""What the channel is told. All of it is read as the shared screen reads, with no secret and no seat."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from hashlib import sha256

from commands.discord import playing
from commands.discord.controls import REQUESTS, Button, Menu, Message, Tap, Verb, with_rows
from commands.discord.doorkeeper import Doorkeeper
from commands.discord.drawing import MESSAGES_AT_ONCE, drawn, page_of
from commands.discord.outbox import Outbox, Post
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Request
from commands.service.open_campaign import OpenCampaign
from ledger.engine.view import View
from ledger.journal.entry import Head
from ledger.world.notes import tellings
from ledger.world.redaction import Redaction
from ledger.world.session import Session
from ledger.world.wording import REDACTIONS
from projections.documents.answer import Answer
from projections.documents.blocks import sentences, titled
from projections.documents.templates import say
from projections.documents.text import plain
from projections.engine.failing import or_else
from projections.engine.formatting import Formatter, as_one_list
from projections.history.entries import remarks
from projections.history.record import SECRET, lines

ENTRY, BRIEF, SEAL, RECAP, BOARD, RESTORED = "entry", "brief", "seal", "recap", "board", "restored"
# If more entries than this are waiting, only the last few are told one by one.
MOST_IN_FULL, LAST_FEW = 20, 5
MOST_MISSED_SEALS, MOST_REASONS, LONGEST_IN_BOLD = 10, 30, 200


class Feed:
    """Its methods may wait for the campaign, so they are for a worker thread."""

    def __init__(
        self, campaign: OpenCampaign, door: Doorkeeper, outbox: Outbox, lock: AbstractContextManager[object]
    ) -> None:
        self._campaign, self._door, self._outbox, self._lock = campaign, door, outbox, lock
        self._looked_at: tuple[Head, int] | None = None

    @property
    def channel(self) -> int | None:
        binding = self._door.bindings.binding()
        return binding and binding.channel

    def owed(self) -> list[Post]:
        """In order. Later entries wait for these, so a channel that is long out of reach gets them in brief."""
        with self._lock:
            if (channel := self.channel) is None:
                return []
            head = self._door.head()
            if (head, channel) != self._looked_at:
                self._outbox.redirect(channel)
                with self._campaign.reading(Actor()) as context:
                    self._follow_any_restore(context.view, channel)
                    if not self._outbox.owed():
                        self._plan(context, channel)
                        self._looked_at = context.view.head, channel
            return self._outbox.owed()

    def _follow_any_restore(self, view: View, channel: int) -> None:
        """What was told of entries that are gone stays in the channel, as evidence."""
        told, store = self._outbox.told(), view.timeline.store
        if told is None or store.holds(told):
            return
        posts = [each for each in self._outbox.since(0) if each.kind != BOARD]
        kept = [each for each in posts if store.holds(Head(each.last, each.mark))]
        last = store.head(max((each.last for each in kept), default=min(told.number - 1, view.head.number)))
        # A lost recap may tell of a note that is still there, so a redaction must be able to remove it.
        self._outbox.forget(each for each in set(posts).difference(kept) if each.kind != RECAP)
        self._outbox.add([Post(RESTORED, told.number, last.number, last.hash, channel)], last)

    def _plan(self, context: Context, channel: int) -> None:
        view, told = context.view, self._outbox.told()
        wanted = _news(view, told.number) if told else [(SEAL, view.head.number, view.head.number)]
        posts = [Post(kind, first, last, view.entry(last).hash, channel) for kind, first, last in wanted]
        again = self._touched_by_redaction(view, told.number) if told else []
        old, look = self._outbox.latest(BOARD), _look(playing.board(context))
        # One that looks the same is brought up to date where it is. Otherwise the new one goes last.
        again += [old] if old else []
        if old is None or (old.mark, old.channel) != (look, channel):
            posts.append(Post(BOARD, 0, 0, look, channel))
        self._outbox.add(posts, view.head, again)

    def _touched_by_redaction(self, view: View, told: int) -> list[Post]:
        """A note's words can be in a recap or an undo too, so all that was posted since it is made again."""
        made = view.all(Redaction)
        fresh = (
            it.entry for it in made if it.entry and any(view.timeline.touching(REDACTIONS + it.key, told))
        )
        notes = [min(each.note, each.entry) for entry in fresh for each in tellings(view, entry)]
        return (
            [each for each in self._outbox.since(min(notes)) if each.kind in (ENTRY, RECAP)] if notes else []
        )

    def messages(self, post: Post) -> list[Message]:
        """As it should read now."""
        with self._lock:
            self._door.head()
            with self._campaign.reading(Actor()) as context:
                if post.kind == BOARD:
                    latest = self._outbox.latest(BOARD)
                    return playing.board(context) if latest and latest.id == post.id else []
                if not context.view.timeline.store.holds(Head(post.last, post.mark)):
                    return []
                return or_else(f"entry {post.last}", lambda: _told(context, post), lambda why: drawn([why]))


def _news(view: View, told: int) -> Iterator[tuple[str, int, int]]:
    """Each post's kind, and its first and last entry."""
    head = view.head.number
    skipped = head - LAST_FEW if head - told > MOST_IN_FULL else told
    if skipped > told:
        yield BRIEF, told + 1, skipped
        sessions = view.all(Session)
        ends = sorted(it.last_entry for it in sessions if it.last_entry and told < it.last_entry <= skipped)
        starts = (it.first_entry for it in sessions if it.first_entry and told < it.first_entry <= skipped)
        for number in sorted([*starts, *ends])[-MOST_MISSED_SEALS:]:
            yield from [(kind, number, number) for kind in (ENTRY, SEAL, *[RECAP] * (number in ends[-1:]))]
    for entry in view.entries(range(skipped + 1, head + 1)):
        more = {"session.start": [SEAL], "session.end": [SEAL, RECAP]}.get(entry.header.action, [])
        yield from [(kind, entry.number, entry.number) for kind in (ENTRY, *more)]


def _told(context: Context, post: Post) -> list[Message]:
    view = context.view
    if post.kind == ENTRY:
        return _entry(view.as_of(post.last))
    if post.kind == SEAL:
        then = Context(view.as_of(post.last), context.actor, context.options, context.host)
        return drawn(then.sealed(Answer()).blocks)
    if post.kind == RECAP:
        session = str(view.entry(post.last).header.session)
        recap = carry_out(context, Request("report recap", {"number": session}))
        return page_of(drawn(recap.blocks), Tap(Verb.READ, ["report", "recap", session]))
    if post.kind == RESTORED:
        words = (
            "The campaign no longer holds entry {} as it was posted, perhaps because a backup was restored."
        )
        return drawn([say(words, post.first), say("It goes on from entry {:entry}.", post.last)])
    told = drawn(
        [say("Entries {:entry} to {:entry} are too many to post one by one.", post.first, post.last)]
    )
    log = Button("Log", Tap(Verb.READ, ["log"]))
    return with_rows(told, [log, *[REQUESTS] * view.has_played("request")])


def _entry(view: View) -> list[Message]:
    """The view's last, as it then stood. A later correction has a post of its own."""
    entry = view.entry(number := view.head.number)
    (line,), header = lines(view, [entry], gm=False), entry.header
    formatter = Formatter.of(view)
    reasons = [formatter.tell(step) for step in as_one_list(entry.steps) if not step.main]
    title = say("Entry {:entry}[, from {}].", number, header.seat and header.author)
    more = (
        [say("There is more to it: {:#step}.", len(reasons) - MOST_REASONS)] if reasons[MOST_REASONS:] else []
    )
    particulars = sentences([*reasons[:MOST_REASONS], *more, *remarks(entry)])
    # What runs on from a title is in bold.
    is_short = len(plain(line.text)) <= LONGEST_IN_BOLD
    told = titled("entry", title, particulars, lead=" " + line.text if is_short else " ")
    blocks = [told] if is_short else [told._replace(blocks=[line.text, *told.blocks])]
    whole, show = drawn(blocks), Tap(Verb.READ, ["show", str(number)]).at(entry.head)
    found = whole[:MESSAGES_AT_ONCE]
    if found != whole or reasons[MOST_REASONS:]:
        return with_rows(found, [Button("Show all of it", show)])
    if header.action in ("request.add", "request.decline"):
        return with_rows(found, [REQUESTS])
    # Every secret has the button, so it does not tell which are whispers.
    if SECRET in line.marks:
        return with_rows(found, [Button("Read it, if it is for you", show._replace(verb=Verb.LOOK))])
    return found


def _look(messages: list[Message]) -> str:
    """A digest of all that a reader sees, which leaves out the entry that the controls were made at."""
    seen: list[object] = [each.text for each in messages]
    for row in (row for each in messages for row in each.rows):
        seen += (
            [row.tap.words, *(it.value for it in row.choices)]
            if isinstance(row, Menu)
            else [it.tap.words for it in row]
        )
    return sha256(repr(seen).encode()).hexdigest()
