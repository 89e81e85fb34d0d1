"""All that is known of a character, a place or a faction, to follow the head of their page."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.journal.steps import Step, own_day
from ledger.world.names import kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.brief import briefly
from projections.documents.templates import say
from projections.documents.text import Text, Words, entry_number
from projections.engine.audience import Audience
from projections.engine.formatting import Formatter, named
from projections.engine.shares import sheet_shares
from projections.history.overturned import overturned
from projections.overviews.meetings import PLAYERS_SIDE, with_the_party
from projections.past.standing import standing_in
from projections.world.notes import is_own, notes, own_notes

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel

MOST_OF_A_WAIT = 4
MOST_NOTES = 10
MOST_DEALINGS = 5
# How many of their latest entries are searched for dealings, so that the years make no difference.
MOST_SEARCHED = 100
NOT_DEALINGS = ("note.", "character.add", "character.change", "session.", "counter.", "name.")
# Each is a dealing only if what it reveals or amends is.
OF_ANOTHER = ("prep.reveal", "amend.entry")


class Noted(NamedTuple):
    entry: int
    day: int
    text: Words
    secret: bool


class Dealing(NamedTuple):
    entry: int
    day: int
    text: Words


def dossier(view: View, model: "ReadModel", ref: str, *, gm: bool, but: Collection[str] = ()) -> Answer:
    """How they stand with the party, each part's share, such as things and debts, then the latest notes and dealings."""
    report = with_the_party(view, model, ref) if kind_of(ref) in ("npc", "faction") else Answer()
    for share in sheet_shares(view, ref, gm=gm, but=but):
        report.add(share)
    if "note" not in but:
        report.add(_notes(view, model, ref, gm))
    return report.add(_dealings(view, model, ref, gm))


def _as_amended(view: View, numbers: Sequence[int]) -> Iterator[tuple[Entry, list[Step]]]:
    amendments = {each.key: each for each in view.load_each(Amendment, map(str, numbers))}
    for entry in sorted(view.entries(numbers), key=lambda entry: -entry.number):
        yield entry, amendments[str(entry.number)].applied_to(entry.steps)


def _notes(view: View, model: "ReadModel", ref: str, gm: bool) -> Answer:
    latest = list(islice(notes(view, model, Audience(gm), ref), MOST_NOTES + 1))
    name = name_of(view, ref)
    among = own_notes(view, model, Audience(gm), ref) if latest[MOST_NOTES:] else latest
    own = sorted(
        islice((it for it in among if is_own(it, name)), MOST_NOTES), key=lambda it: (it.secret, it.entry)
    )
    others = [it for it in latest if it not in own][: MOST_NOTES - len(own)]
    shown = [Noted(it.entry, it.day, Text(it.prose), it.secret) for it in own + others[::-1]]
    rows = (
        (
            entry_number(each.entry),
            f"day {each.day}",
            ("Secret: " if each.secret else "") + briefly(each.text, each.entry, gm=gm and each.secret),
        )
        for each in shown
    )
    earlier = say('There are earlier ones: `log --kind "note" --about {}`.', named(view, ref))
    notes_shown = section(
        "notes", "Notes", earlier if len(latest) > MOST_NOTES else None, lined_up(rows, right=[0])
    )
    return Answer({"notes": shown}, notes_shown)


def _their_share(steps: Sequence[Step], ref: str) -> Iterator[Step]:
    """Of a wait, the first of what befell them, since it may tell of much else."""
    theirs = [
        step
        for step in steps
        if own_day(step) and ref in (*step.values.values(), *step.values.get("holders", ()))
    ]
    if not theirs:
        yield from (step for step in steps if not step.day)
    for step in theirs[:MOST_OF_A_WAIT]:
        if step.day:
            yield Step("rules.day", None, {"day": step.day}, main=True, day=step.day)
        yield step._replace(main=True)
    if theirs[MOST_OF_A_WAIT:]:
        yield Step("rules.more", None, {}, main=True)


def _is_dealing(view: View, entry: int, action: str) -> bool:
    if action not in OF_ANOTHER:
        return not action.startswith(NOT_DEALINGS)
    told = (step.key for step in view.entry(entry).steps if step.main)
    return not all(key.startswith((*NOT_DEALINGS, "prep.", "amend.reason")) for key in told)


def _dealings(view: View, model: "ReadModel", ref: str, gm: bool) -> Answer:
    """The latest entries that involve both them and the players' side. Of a contest, only the last."""
    sql = f"""SELECT entry, on_day, within, action, refs FROM mentions CROSS JOIN entries USING (entry)
        WHERE ref = ? AND {standing_in(view)} ORDER BY entry DESC LIMIT {MOST_SEARCHED}"""
    latest: dict[int, tuple[int, int]] = {}
    for entry, day, within, action, refs in model.query(sql, ref):
        is_ours = any(kind_of(each) in PLAYERS_SIDE for each in refs.split())
        if is_ours and len(latest) < MOST_DEALINGS and _is_dealing(view, entry, action):
            latest.setdefault(within or entry, (entry, day))
    days, formatter, found = dict(latest.values()), Formatter.of(view, gm=gm), []
    wrong = {each.header.within or each.number for each in view.entries(overturned(view))}
    for entry, steps in _as_amended(view, list(days)):
        mark = " [overturned]" if (entry.header.within or entry.number) in wrong else ""
        told = formatter.headline(_their_share(steps, ref))
        found.append(Dealing(entry.number, days[entry.number], told + mark))
    found.reverse()
    lines = lined_up(((entry_number(each.entry), f"day {each.day}", each.text) for each in found), right=[0])
    title = "Latest dealings" if kind_of(ref) == "pc" else "Latest dealings with the party"
    return Answer({"dealings": found}, section("dealings", title, lines))
