"""What the pages of a vault are, and what each says. Each is a document, with properties for queries."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ledger.dues.due import numbered
from ledger.dues.threads import Thread
from ledger.items.item import Item, counters_on, holdings_of, owner_of
from ledger.money.purse import balance_of
from ledger.play.founding import CAMPAIGN
from ledger.world.calendar import today
from ledger.world.names import Named, everyone, kind_of
from ledger.world.session import Session
from ledger.world.sheet import Sheet
from ledger.world.tally import Tally
from projections.documents.answer import Answer
from projections.documents.blocks import (
    IN_PROGRESS,
    NEXT,
    Block,
    Section,
    labelled,
    section,
    sentences,
    without,
)
from projections.documents.templates import say
from projections.documents.text import Text, Words, join, name_text, said
from projections.engine.formatting import named
from projections.past.places import AMEND
from projections.recap.recap import recap
from projections.reports.scope import Scope
from projections.secrets.whispers import secrets_told
from projections.vault.naming import Subject
from projections.vault.notes import Notes
from projections.world.notes import is_own

# What `show` says of a character, a faction, a place or an item.
Show = Callable[[str], Answer]
# By kind: its folder, and what it is called.
KINDS = {
    "index": ("", "index"),
    "pc": ("Characters", "PC"),
    "npc": ("Characters", "NPC"),
    "faction": ("Factions", "faction"),
    "place": ("Places", "place"),
    "item": ("Items", "item"),
    "session": ("Sessions", "session"),
    "thread": ("Threads", "thread"),
    "note": ("Notes", "note"),
    "notes": ("Notes", "notes"),
}
IN_INDEX = {
    "session": "Game sessions",
    "pc": "Player characters",
    "npc": "NPCs",
    "faction": "Factions",
    "place": "Places",
    "item": "Items",
    "thread": "Threads",
    "note": "Notes",
}
INDEX, LOOSE_NOTES = "index:1", "notes:1"
# A page has its own of these, or they are moves to make at the table.
LEFT_OUT = (NEXT, IN_PROGRESS, "notes", "threads", "with_the_party")
WORDS_IN_A_THREADS_NAME = 8


class Page(NamedTuple):
    title: Words
    properties: dict[str, Any]
    blocks: Sequence[Block]


def _list(key: str, title: str, lines: Iterable[Words]) -> Section:
    return section(key, title, sentences(lines, bulleted=True))


def _session_name(number: int) -> Text:
    return name_text(f"Session {number}", f"session:{number}")


class Pages:
    def __init__(self, scope: Scope, show: Show, notes: Notes) -> None:
        self.scope, self.view, self.show, self.notes = scope, scope.view, show, notes
        played = numbered(self.view, Thread, past=True) if self.view.has_played("thread") else []
        self.threads = {each.number: each for each in played}
        self._notes_on, self._threads_on = (
            defaultdict[str, list[str]](list),
            defaultdict[str, list[Thread]](list),
        )
        for note, row in notes.rows.items():
            for ref in (*row.about, f"session:{row.session}"):
                if not notes.is_told_with(note, ref):
                    self._notes_on[ref].append(note)
        for thread in played:
            for ref in thread.about:
                self._threads_on[ref].append(thread)
        self._sessions_of = defaultdict[str, list[int]](list)
        # An amendment may count by then, though the game session in which it was made is still to come.
        begun = f"in_session <= {scope.view.load(Tally, 'session').last} AND action != '{AMEND}'"
        live = f"{scope.live} AND ({scope.so_far} OR {begun})"
        sql = f"""SELECT DISTINCT ref, in_session FROM mentions CROSS JOIN entries USING (entry)
            WHERE {live} AND in_session IS NOT NULL ORDER BY in_session"""
        for ref, number in scope.model.query(sql):
            self._sessions_of[ref].append(number)
        sql = f"SELECT in_session, count(*) FROM entries WHERE {live} AND in_session GROUP BY 1 ORDER BY 1"
        # How many entries each game session has.
        self.lengths: dict[str, int] = {
            f"session:{number}": length for number, length in scope.model.query(sql)
        }
        self.names = dict(self._names())
        listed = {note for ref in self.names for note in self._notes_on.get(ref, ())}
        listed.update(*notes.passages.values())
        self._loose = [each for each in notes.rows if each not in listed and each not in notes.names]
        if self._loose:
            self.names[LOOSE_NOTES] = "Other notes"

    def _names(self) -> Iterator[tuple[str, str]]:
        """Of namesakes, the one that comes first here gets the plain file name."""
        view = self.view
        for kind in ("pc", "npc", "faction", "place", "item"):
            yield from (
                (it.key, it.name) for it in everyone(view, kind) if kind != "item" or self._is_notable(it.key)
            )
        yield INDEX, "Index"
        yield from ((ref, f"Session {ref.partition(':')[2]}") for ref in self.lengths)
        for number, thread in self.threads.items():
            yield f"thread:{number}", " ".join(thread.text.split()[:WORDS_IN_A_THREADS_NAME])
        yield from self.notes.names.items()

    def _is_notable(self, item: str) -> bool:
        """Anything but a plain stack, such as arrows, or what is used up and had no value."""
        terms, count = self.view.load(Item, item), sum(each.count for each in holdings_of(self.view, item))
        is_told_of = terms.note or item in self._notes_on or item in self._threads_on
        return bool(is_told_of or count == 1 or (not count and (terms.value or counters_on(self.view, item))))

    @property
    def subjects(self) -> list[Subject]:
        return [Subject(ref, name, *KINDS[kind_of(ref)]) for ref, name in self.names.items()]

    def of(self, ref: str) -> Page:
        kind, _, key = ref.partition(":")
        match kind:
            case "index":
                page = self._index()
            case "session":
                page = self._session(int(key))
            case "thread":
                page = self._thread(self.threads[int(key)])
            case "note":
                page = self._note(ref)
            case "notes":
                page = Page(
                    self.names[ref], {}, [sentences(map(self.notes.line, self._loose), bulleted=True)]
                )
            case _:
                page = self._dossier(ref)
        properties = {"type": kind} | {
            key: it for key, it in page.properties.items() if it not in (None, "", [])
        }
        return page._replace(properties=properties)

    def _link(self, ref: str) -> Text:
        return name_text(self.names[ref], ref)

    def _named(self, refs: Iterable[str]) -> list[Text]:
        return [named(self.view, ref) for ref in dict.fromkeys(refs)]

    def _day(self, day: int | None) -> str | None:
        return self.scope.span([day]) if day else None

    def _index(self) -> Page:
        lines = defaultdict(list)
        for ref in self.names:
            lines["note" if ref == LOOSE_NOTES else kind_of(ref)].append(self._in_a_list(ref))
        day = today(self.view)
        lists = (_list(kind, title, lines[kind]) for kind, title in IN_INDEX.items())
        facts = labelled([("Today", self._day(day))])
        told = _list("whispered", "Whispered to you", (words for _, words in secrets_told(self.view)))
        properties = {"day": day, "date": self.scope.date(day)}
        return Page(said(self.scope.name_of(CAMPAIGN)), properties, [facts, *lists, told])

    def _in_a_list(self, ref: str) -> Words:
        kind, _, key = ref.partition(":")
        if kind == "session":
            return say("{}[: {:said}]", self._link(ref), self.view.load(Session, key).title)
        if kind == "thread":
            thread = self.threads[int(key)]
            due = thread.due and f"due on day {thread.due}"
            return say("{}[ ({})]", name_text(thread.text, ref), "closed" if thread.closed_by else due)
        is_retired = kind in ("pc", "npc", "faction") and self.view.load(Named, ref).retired
        return self._link(ref) + (" (retired)" if is_retired else "")

    def _session(self, number: int) -> Page:
        told = recap(self.scope.narrowed(session=str(number)))
        tables, session = {each.key: each for each in told.tables}, self.view.load(Session, str(number))
        story = {row["entry"]: row["text"] for row in tables["story"].rows}
        notes = [it for it in self._notes_on[f"session:{number}"] if self.notes.rows[it].entry not in story]
        came = [row["pc"] for row in tables["attendance"].rows if row["came"]]
        first, last = told.data["first_day"], told.data["last_day"]
        around = [_session_name(each) for each in (number - 1, number + 1) if f"session:{each}" in self.names]
        facts = [("When", first and self.scope.span([first, last])), ("Present", join(", ", came))]
        blocks: list[Block] = [
            labelled(facts),
            _list("story", "What happened", story.values()),
            _list("notes", "Notes", map(self.notes.line, notes)),
            *(
                _list(table.key, table.title, map(table.sentence, table.rows))
                for table in told.tables
                if table.sentence and table.key != "story"
            ),
            section("around", "Before and after", join(" · ", around)),
        ]
        properties = {
            "session": number,
            "title": session.title,
            "party": session.party and named(self.view, session.party),
            "first_day": first,
            "last_day": last,
            "present": came,
        }
        return Page(say("Session {}[: {:said}]", number, session.title), properties, blocks)

    def _thread(self, thread: Thread) -> Page:
        about, status = self._named(thread.about), "closed" if thread.closed_by else "open"
        facts = [
            ("About", join(", ", about)),
            ("Opened", self._day(thread.day)),
            ("Due", self._day(thread.due)),
            ("Status", say("{}[: {:said}]", status, thread.how)),
        ]
        properties = {"status": status, "about": about, "day": thread.day, "due_day": thread.due}
        return Page(said(thread.text), properties, [labelled(facts)])

    def _note(self, ref: str) -> Page:
        note = self.notes.rows[ref]
        about = self._named(note.about)
        facts = [
            (
                "Written",
                say("{}[, in {}]", self._day(note.day), note.session and _session_name(note.session)),
            ),
            ("About", join(", ", about)),
            ("Secret", "yes" if note.secret else None),
        ]
        properties = {"entry": note.entry, "day": note.day, "session": note.session, "about": about}
        # The page has its title for a heading.
        prose = self.notes.prose(ref)
        first, _, rest = prose.source.partition("\n")
        source = rest if first.startswith("#") and first.strip("# ") == prose.title else prose.source
        words = Text(prose._replace(title="", source=source))
        kept = [Text(self.notes.prose(each)._replace(title="")) for each in self.notes.passages.get(ref, ())]
        return Page(
            said(self.names[ref]),
            properties | {"secret": note.secret},
            [
                words,
                section("passages", "Secret part", *kept),
                section("about", "About this note", labelled(facts)),
            ],
        )

    def _dossier(self, ref: str) -> Page:
        shown, name = self.show(ref), self.names[ref]
        head, *rest = without(shown.blocks, *LEFT_OUT)
        # It would say "3 days ago", and so change with every day.
        met = shown.data.get("last_met", ())
        meetings = [
            (
                f"Last met by {each['party']}" if met[1:] else "Last met",
                say(
                    "{}[, in {}]", self._day(each["day"]), each["session"] and _session_name(each["session"])
                ),
            )
            for each in met
        ]
        notes = sorted(self._notes_on.get(ref, ()), key=lambda it: not is_own(self.notes.rows[it], name))
        blocks: list[Block] = [
            *(head.blocks if isinstance(head, Section) else [head]),
            section("with_the_party", "With the party", labelled(meetings)),
            _list("notes", "Notes", map(self.notes.line, notes)),
            _list(
                "threads",
                "Threads",
                (self._in_a_list(f"thread:{it.number}") for it in self._threads_on.get(ref, ())),
            ),
            *rest,
            section("sessions", "Game sessions", join(", ", map(_session_name, self._sessions_of[ref]))),
        ]
        properties = {"name": name, **self._properties(ref, shown)}
        properties["last_met_day"] = max((each["day"] for each in met), default=None)
        return Page(said(name), properties, blocks)

    def _properties(self, ref: str, shown: Answer) -> dict[str, Any]:
        """A sheet's own keys get a prefix, so that none means anything to Obsidian, as `tags` and `publish` do."""
        view, kind = self.view, kind_of(ref)
        found: dict[str, Any] = {}
        if kind == "item":
            holders = (owner_of(view, each.holder) for each in holdings_of(view, ref))
            found = {"value": view.load(Item, ref).value, "held_by": self._named(holders)}
        elif kind != "place":
            found = {"retired": view.load(Named, ref).retired, "balance": balance_of(view, ref)}
        own = {"counter": shown.data.get("counters", {})}
        if kind in ("pc", "npc"):
            sheet = view.load(Sheet, ref)
            found |= {"party": sheet.party and named(view, sheet.party), **sheet.details}
            own |= {"field": sheet.fields, "skill": sheet.skills}
        for prefix, values in own.items():
            found |= {"_".join([prefix, *re.findall(r"\w+", key.lower())]): it for key, it in values.items()}
        return found
