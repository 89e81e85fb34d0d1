"""What a player has missed, and what waits for them. However long they were away, it takes as long and is as short."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from commands.service.actors import Seat
from commands.service.bookmarks import Place
from commands.service.context import Context
from commands.service.moves import offers
from ledger.engine.view import View
from ledger.folding import fold
from ledger.history.disputes import Dispute
from ledger.journal.entry import Entry
from ledger.journal.steps import own_day
from ledger.money.purse import balance_of
from ledger.registry import game_of
from ledger.requests.requests import requests_of
from ledger.world.calendar import today
from ledger.world.names import name_of
from ledger.world.session import Session
from ledger.world.sheet import Sheet
from projections.consequences.consequences import involving, row_of
from projections.documents.answer import Answer
from projections.documents.blocks import Paragraph, Section, section, sentences, titled
from projections.documents.portions import clipped
from projections.documents.templates import button, say
from projections.documents.text import Words, counted, join, names_in, said
from projections.dues.debts import debts_of, owing
from projections.dues.threads import threads_of
from projections.engine.formatting import named, priced
from projections.history.record import SECRET, UNDONE, lines
from projections.history.untold import REMEMBERING
from projections.recap.narration import sentence
from projections.recap.open_matters import with_due
from projections.recap.recap import BOOKKEEPING
from projections.requests.requests import answers_since, outcome, summary
from projections.secrets.whispers import whispered_since

# The keys of the parts that a front door may show in its own way.
RULINGS, DONE = "rulings", "done"
MOST_OF_A_KIND = 6
MOST_SESSIONS = 3
# Only so many of the latest entries are read.
MOST_READ = 150
# In days. What is due later is not yet waiting.
SOON = 7


class Since(NamedTuple):
    """Each list has only the latest few."""

    # The last entry that they saw, and the last that this covers.
    after: int
    entry: int
    whispers: Sequence[Words]
    answers: Sequence[Words]
    rulings: Sequence[Words]
    waiting: Sequence[Words]
    # The days, the game sessions and their purses.
    overview: Sequence[Words]
    # Entries that involve their PCs, and then the others.
    yours: Sequence[Words]
    others: Sequence[Words]

    @property
    def has_missed(self) -> bool:
        return bool(self.overview or self.yours or self.others)


def rulings_on(view: View, seat: Seat) -> list[Dispute]:
    """The disputes that a player raised and the GM has ruled on, in the order of the rulings."""
    own = {fold(seat.player), *(fold(name_of(view, pc)) for pc in seat.pcs)}
    ruled = (each for each in view.all(Dispute) if each.ruled_in and fold(each.by or "") in own)
    return sorted(ruled, key=lambda each: each.ruled_in or 0)


def _answers(view: View, seat: Seat, read: int) -> list[Words]:
    found = answers_since(view, seat.player, read)
    told = [(each.closed_in or 0, each, outcome(each)) for each in found]
    for asked in requests_of(view, seat.player):
        # Nothing but an undo of its grant comes after the making of one that is open.
        if undo := max(view.timeline.touching(asked.id, max(read, asked.asked_in)), default=None):
            again = say("Its grant was undone in entry {:entry}, so it is open again.", undo)
            told.append((undo, summary(view, asked, may_read=True), again))
    return [
        say("You asked: {} {}", sentence(clipped(each.words or "")), then)
        for _, each, then in sorted(told, key=lambda it: it[0])
    ]


def _rulings(view: View, seat: Seat, read: int) -> list[Words]:
    ruled = (each for each in rulings_on(view, seat) if (each.ruled_in or 0) > read)
    told = 'Entry {:entry} is {}. You said: "{}" The GM said: "{}"'
    return [
        say(told, it.entry, it.status, clipped(said(it.claim)), clipped(said(it.reason or "")))
        for it in ruled
    ]


def _waiting(context: Context, seat: Seat) -> Iterator[Words]:
    """The most pressing first."""
    view, soon = context.view, today(context.view) + SOON
    # A rule file's moves can be made at any time, so nobody waits for one.
    pressing = (each for each in offers(context) if game_of(each.game) and not each.aside)
    if moves := list(dict.fromkeys(each.label for each in pressing)):
        yield say("Your move: {}.", join("; ", moves[:MOST_OF_A_KIND]))
    parties = (each.party for each in view.load_each(Sheet, seat.pcs) if each.party)
    for whose in dict.fromkeys([*seat.pcs, *parties]):
        for each in involving(view, whose) if whose in seat.pcs else ():
            yield say("{}: {}", *row_of(view, each)[1:])
        debts = debts_of(view, whose) if view.has_played("debt") else []
        threads = threads_of(view, whose) if view.has_played("thread") else []
        yield from (with_due(view, owing(view, it), it.due) for it in debts if it.due and it.due <= soon)
        yield from (with_due(view, said(it.text), it.due) for it in threads if it.due and it.due <= soon)
    if asked := requests_of(view, seat.player):
        yield f"The GM has yet to answer {counted(len(asked), 'request')} of yours."


def _overview(view: View, seat: Seat, seen: int) -> Iterator[Words]:
    then = view.as_of(max(seen, 1))
    if (days := today(view) - today(then)) > 0:
        yield f"{counted(days, 'day')} went by. It is now day {today(view)}."
    played = [it for it in view.all(Session) if it.exists and (it.last_entry or 0) > seen]
    for each in sorted(played, key=lambda it: it.last_entry or 0)[-MOST_SESSIONS:]:
        recap = button("Recap", "report recap {}", each.key)
        yield say("Game session {}[, {:said},] was played.", each.key, each.title) + recap
    if earlier := played[MOST_SESSIONS:]:
        yield f"There {'was one' if len(earlier) == 1 else f'were {len(earlier):,}'} more before those."
    for pc in seat.pcs:
        now = balance_of(view, pc)
        if change := now - balance_of(then, pc):
            told = "{} is {} {}, and has {}."
            yield say(
                told,
                named(view, pc),
                priced(view, abs(change)),
                "up" if change > 0 else "down",
                priced(view, now),
            )


def _is_news(entry: Entry, seat: Seat, seen: int) -> bool:
    """They know what they did themselves. An undo matters only if they saw what it undid."""
    header = entry.header
    is_theirs = fold(header.author) == fold(seat.player)
    is_told_apart = header.action.startswith((*BOOKKEEPING, REMEMBERING, "calendar."))
    return not (
        is_theirs or (is_told_apart and not any(map(own_day, entry.steps))) or (header.undoes or 0) > seen
    )


def _story(view: View, seat: Seat, seen: int) -> tuple[list[Words], list[Words]]:
    """What involves their PCs, and the rest."""
    last = view.head.number
    entries = view.entries(range(max(seen, last - MOST_READ) + 1, last + 1))
    yours, others = list[Words](), list[Words]()
    for line in lines(view, (each for each in entries if _is_news(each, seat, seen)), gm=False):
        # The entry that revealed a secret tells it.
        if line.text and not {SECRET, UNDONE, "revealed"}.intersection(line.marks):
            text = line.text
            if undone := view.entry(line.entry).header.undoes:
                text = say("{} It was: {}", text, lines(view, [view.entry(undone)], gm=False)[0].text)
            is_yours = any(name.ref in seat.pcs for name in names_in(text))
            (yours if is_yours else others).append(text)
    return yours, others


def _latest(key: str, title: str, found: Sequence[Words], more: Words) -> Section:
    shown = sentences(found[-MOST_OF_A_KIND:], bulleted=True)
    return section(key, title, shown, more if found[MOST_OF_A_KIND:] else None)


def since(context: Context, seat: Seat, place: Place) -> tuple[Since, Answer]:
    """What was addressed to them stays until they have read it. The story starts after what they last saw."""
    view, last = context.view, context.view.head.number
    seen = min(place.seen, last)
    yours, others = ([clipped(line) for line in each] for each in _story(view, seat, seen))
    found = Since(
        seen,
        last,
        [clipped(words) for _, words in whispered_since(view, place.read)],
        _answers(view, seat, place.read),
        _rulings(view, seat, place.read),
        [clipped(each) for each in dict.fromkeys(_waiting(context, seat))],
        list(_overview(view, seat, seen)) if seen < last else [],
        yours,
        others,
    )
    is_news = found.has_missed or found.whispers or found.answers or found.rulings
    is_cut = last - seen > MOST_READ or yours[MOST_OF_A_KIND:] or others[MOST_OF_A_KIND:]
    document = titled(
        "since",
        "Since you were last here",
        None if is_news else "Nothing has happened.",
        _latest("whispers", "Whispered to you", found.whispers, say("There are earlier ones in `log`.")),
        _latest(
            "answers", "Your requests", found.answers, say("There are earlier ones in `request list --all`.")
        ),
        _latest(RULINGS, "Your disputes", found.rulings, say("There are earlier ones in `dispute list`.")),
        section(
            "waiting",
            "Waiting for you",
            sentences(found.waiting[:MOST_OF_A_KIND], bulleted=True),
            f"There are {len(found.waiting) - MOST_OF_A_KIND:,} more on your sheet."
            if found.waiting[MOST_OF_A_KIND:]
            else None,
        ),
        section("overview", "Meanwhile", sentences(found.overview, bulleted=True)),
        _latest("yours", "To do with you", yours, ""),
        _latest("others", "Also", others, ""),
        say("These are the latest of {:#entry/entries}. The rest are in `log`.", last - seen)
        if is_cut
        else None,
        Paragraph(say("Once you have read this: `since --read {}`.", last), DONE) if is_news else None,
        flush=True,
    )
    lists = {
        key: getattr(found, key)[-MOST_OF_A_KIND:]
        for key in ("whispers", "answers", "rulings", "yours", "others")
    }
    found = found._replace(waiting=found.waiting[:MOST_OF_A_KIND], **lists)
    return found, Answer(found, document)
