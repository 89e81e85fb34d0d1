"""What a subject or a game supplies to the views that all share. It is `VIEWS`, in the package of its name.

Each piece is imported only when it is needed, and its names are checked then.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from ledger.parts import SUBJECTS
from ledger.registry import GAMES, Lazy, check_parts, part_of, subject_of
from projections.documents.text import Words

if TYPE_CHECKING:
    from ledger.engine.view import View
    from ledger.journal.entry import Entry
    from projections.cards.felt import InPlay
    from projections.chronicle.layouts import Layouts
    from projections.documents.answer import Answer
    from projections.documents.layouts import Layout
    from projections.engine.formatting import Formatter, Phrase
    from projections.engine.shares import Correction
    from projections.reports.listing import Listing
    from projections.reports.scope import StepRow

    Phrases = Mapping[str, Phrase]
    # It is given the party that was asked about, if any.
    Status = Callable[[View, str | None], Answer] | None
    # It is given whose dossier it is, and whether the GM is reading.
    Sheet = Callable[[View, str, bool], Answer] | None
    Corrections = Callable[[View, Entry], Iterable[Correction]] | None
    StepLayout = Callable[[Layouts, StepRow], Layout]
    Lying = Callable[[View, Formatter], Iterable[InPlay]]


class PartViews(NamedTuple):
    """The words for one part's steps, and its shares. Only an optional part has shares, once it has an event."""

    phrases: "Phrases"
    # A game's share of `status` comes with its moves instead.
    status: "Status" = None
    # Its share of a dossier. A game's part is asked only of characters.
    sheet: "Sheet" = None
    # What a retired character leaves behind.
    loose_ends: "Callable[[View, str], Iterable[Words]] | None" = None
    # The faction that a character belongs to, and its members.
    fellows: "Callable[[View, str], Iterable[str]] | None" = None
    # What an overturned entry brought about, and how to put it right.
    corrections: "Corrections" = None
    # Its steps tell of people's past, so whoever they name has not thereby been met.
    is_backstory: bool = False


class Reports(NamedTuple):
    # Those that need no argument, by name. Each is a SQL table and a table in the chronicle too.
    listings: Mapping[str, "Listing"] = {}
    # The steps that are only moves within a contest, which a recap leaves out. A key's start will do.
    routine: tuple[str, ...] = ()
    # The explaining steps that change a contest's result, which a recap therefore tells.
    decisive: tuple[str, ...] = ()
    # The steps that end an attempt on the NPCs in `addressed`, each as "won", "lost" or "abandoned".
    attempts: Mapping[str, Literal["won", "lost", "abandoned"]] = {}


class Cards(NamedTuple):
    # How a step's cards lie on the table, by its key or else by its part.
    layouts: Mapping[str, "StepLayout"] = {}
    # The latest such step of a `pc` is drawn on that PC's page, under this title.
    portraits: Mapping[str, str] = {}
    # By part, each unfinished game as it lies now.
    in_play: Mapping[str, "Lying"] = {}
    # By part, how its latest games came out. The live table shows these until they are put away.
    results: Mapping[str, "Lying"] = {}


class Views(NamedTuple):
    parts: Mapping[str, Lazy[PartViews]]
    reports: Lazy[Reports] = Reports
    cards: Lazy[Cards] = Cards
    # Other words for its parts, as kinds of entry in the log.
    aliases: Mapping[str, str] = {}
    # The file in its package that has its rules in plain words.
    rulebook: str | None = None


def subjects() -> Iterator[str]:
    """The core's, then the games."""
    yield from SUBJECTS
    yield from (f"games.{game}" for game in GAMES)


@cache
def views_of(subject: str) -> Views:
    views: Views = import_module(f"projections.{subject}").VIEWS
    check_parts(subject, [*views.parts, *views.aliases.values()])
    return views


@cache
def part_views(part: str) -> PartViews:
    """A part that this program does not know has no words and no shares."""
    subject = subject_of(part)
    if subject is None or part not in views_of(subject).parts:
        return PartViews({})
    found = views_of(subject).parts[part]()
    check_parts(subject, found.phrases)
    return found


@cache
def reports_of(subject: str) -> Reports:
    reports = views_of(subject).reports()
    _check_steps(subject, reports.attempts, starts=reports.routine)
    return reports


@cache
def cards_of(subject: str) -> Cards:
    cards = views_of(subject).cards()
    _check_steps(subject, [*cards.layouts, *cards.portraits])
    check_parts(subject, [*cards.layouts, *cards.in_play, *cards.results])
    return cards


def _check_steps(subject: str, keys: Iterable[str], starts: Iterable[str] = ()) -> None:
    """Every step has a phrase, so a key that has none is misspelt. A part's name stands for all its steps."""
    unknown = [key for key in keys if key != part_of(key) and key not in part_views(part_of(key)).phrases]
    for start in starts:
        if not any(key.startswith(start) for key in part_views(part_of(start)).phrases):
            unknown.append(start)
    if unknown:
        raise LookupError(f'{subject} names the step "{unknown[0]}", which has no phrase.')
