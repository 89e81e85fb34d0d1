"""The notes that a reader may see, as they stand."""

from collections.abc import Iterator, Mapping
from heapq import merge
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.secrets.overlay import Overlay
from ledger.world.links import key_of
from ledger.world.names import name_of
from ledger.world.notes import Note
from projections.documents.spans import Prose
from projections.engine.audience import Audience
from projections.engine.formatting import Formatter
from projections.model.noted import ANY_NOTE, keys_for
from projections.model.retelling import MAYBE_AMENDED

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel

# A dossier wants only the first few, and a vault wants them all.
FIRST_PAGE, PAGE = 12, 500


class NoteRow(NamedTuple):
    # Where the log has it. For a revealed note that is the reveal.
    entry: int
    # Its title, its Markdown and what its links lead to.
    prose: Prose
    # The ids of its subjects: those that were given, then those of its links.
    about: tuple[str, ...]
    day: int
    session: int | None
    # Not for the players: it is still secret, or it is redacted.
    secret: bool = False
    redacted: bool = False
    # The note whose marked passages it is, while it is secret.
    passages_of: int | None = None
    # What `passages_of` knows it by: the entry that first wrote it, in secret or not.
    number: int = 0


# The secret notes of each view of the GM's, since a chronicle asks after every character in turn.
_BY_SUBJECT: WeakKeyDictionary[Overlay, dict[str | None, list[NoteRow]]] = WeakKeyDictionary()


def notes(
    view: View, model: "ReadModel", audience: Audience, about: str | None = None, *, titled: str = ""
) -> Iterator[NoteRow]:
    """As amended, without the undone, and the latest first. The secret ones are the GM's, or whispered to a seat.

    With `titled`, it may pass over those that have another title.
    """
    formatter = Formatter.of(view, gm=audience.gm)
    found = merge(
        _public(view, model, formatter, about, titled),
        _secret(view, model, formatter, about) if audience.gm else _whispered(view, model, formatter),
        key=lambda note: -note.entry,
    )
    return (note for note in found if about is None or about in note.about)


def is_own(note: NoteRow, name: str) -> bool:
    """Whether it is the page of whatever has that name, and does not only speak of it."""
    return key_of(note.prose.title) == key_of(name)


def own_notes(view: View, model: "ReadModel", audience: Audience, about: str) -> Iterator[NoteRow]:
    """As `notes`, without reading the thousands that may only link to it."""
    name = name_of(view, about)
    return (each for each in notes(view, model, audience, about, titled=name) if is_own(each, name))


def note_row(formatter: Formatter, entry: int, values: Json, day: int, session: int | None) -> NoteRow | None:
    """From the values of a `note.written`. None if its words are withheld."""
    if (prose := formatter.prose(values)) is None:
        return None
    about = tuple(dict.fromkeys([*values.get("about", ()), *(link.ref for link in prose.links)]))
    redacted = formatter.wordings.is_redacted(values)
    return NoteRow(entry, prose, about, day, session, redacted, redacted, number=values.get("note", entry))


def _public(
    view: View, model: "ReadModel", formatter: Formatter, about: str | None, titled: str
) -> Iterator[NoteRow]:
    # In a stored `Prose`, the list of links follows the title.
    has_title = f"(instr(lower(headline), lower(json_quote(?5)) || ',[') OR {MAYBE_AMENDED})"
    sql = f"""SELECT entry, on_day, in_session FROM entries
        WHERE entry IN (SELECT entry FROM noted WHERE ref IN (SELECT value FROM json_each(?1)) AND entry <= ?3)
        AND (undone_by IS NULL OR undone_by > ?2) AND (?5 = '' OR {has_title}) ORDER BY entry DESC LIMIT ?4"""
    keys, until, most = keys_for(model.db, about or ANY_NOTE), view.head.number, FIRST_PAGE
    while rows := model.query(sql, keys, view.head.number, until, most, titled):
        numbers = [row[0] for row in rows]
        entries, amended = view.entries(numbers), view.load_each(Amendment, map(str, numbers))
        for entry, amendment, (_, day, session) in zip(entries, amended, rows, strict=True):
            for secret in entry.secrets:
                view.timeline.remember(secret)
            for step in reversed(amendment.applied_to(entry.steps)):
                if step.key == "note.written":
                    row = note_row(formatter, entry.number, step.values, day, session)
                elif step.key == "note.secret":
                    row = _of_the_first_release(view, formatter, entry.number, step.values, day, session)
                else:
                    continue
                yield from filter(None, [row])
        until, most = numbers[-1] - 1, PAGE


def _of_the_first_release(
    view: View, formatter: Formatter, entry: int, values: Json, day: int, session: int | None
) -> NoteRow | None:
    """Its secret notes said whom they were about."""
    if revealed := view.load(Note, str(entry)).text:
        return note_row(formatter, entry, values | {"text": revealed}, day, session)
    if formatter.reveal is None:
        return None
    row = note_row(formatter, entry, values | {"text": formatter.reveal(values["secret"])}, day, session)
    return row and row._replace(secret=True)


def _secret(view: View, model: "ReadModel", formatter: Formatter, about: str | None) -> list[NoteRow]:
    if not isinstance(overlay := view.timeline, Overlay):
        return []
    if overlay not in _BY_SUBJECT:
        by_subject: dict[str | None, list[NoteRow]] = {}
        for row in _all_secret(view, overlay, model, formatter):
            for subject in (None, *row.about):
                by_subject.setdefault(subject, []).append(row)
        _BY_SUBJECT[overlay] = by_subject
    return _BY_SUBJECT[overlay].get(about, [])


def _all_secret(view: View, overlay: Overlay, model: "ReadModel", formatter: Formatter) -> Iterator[NoteRow]:
    kept = sorted(overlay.notes, key=lambda note: -note.number)
    view.find_secrets(note.args["words"] for note in kept if "words" in note.args)
    places = _places(model, [note.number for note in kept])
    for note in kept:
        if row := note_row(formatter, note.number, note.args, *places[note.number]):
            yield row._replace(secret=True, passages_of=note.args.get("of"))


def _whispered(view: View, model: "ReadModel", formatter: Formatter) -> Iterator[NoteRow]:
    """One that has been revealed since is among the public ones."""
    heard = {each.secret: each for each in view.heard().values() if each.note}
    ids = (f"{kind}:{number}" for number in heard for kind in ("prep", Note.KIND))
    unrevealed = [heard[int(it.key)] for it in view.timeline.hold_all(ids) if it.state()["secret"]]
    places = _places(model, [each.entry for each in unrevealed]) if unrevealed else {}
    for each in sorted(unrevealed, key=lambda each: -each.entry):
        if row := note_row(formatter, each.entry, each.note or {}, *places[each.entry]):
            yield row._replace(secret=True)


def _places(model: "ReadModel", numbers: list[int]) -> Mapping[int, tuple[int, int | None]]:
    sql = "SELECT entry, on_day, in_session FROM entries WHERE entry IN (SELECT value FROM json_each(?))"
    return {entry: (day, session) for entry, day, session in model.query(sql, str(numbers))}
