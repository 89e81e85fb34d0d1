"""Writing and amending notes, however they come. A marked passage always becomes a secret of its own (G16)."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from commands.formats.labels import is_tagged_secret
from commands.formats.notes.links import outside_code
from commands.formats.passages import parted, parted_in_a_move
from commands.service.context import Context
from commands.service.secrecy import keep_note, passages_kept
from commands.service.whispering import only_for, whispers_of
from ledger.engine.decision import Decision, Hidden, Packed
from ledger.engine.text_limit import LONGEST_TEXT
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.history.undo import Undo
from ledger.journal.encoding import utf8
from ledger.secrets.notes import SecretNote, SecretNotes
from ledger.secrets.overlay import Overlay, in_the_open
from ledger.secrets.prep import Reveal
from ledger.secrets.whispers import whispers
from ledger.world.links import is_short_for, key_of, last_part, linked, targets_in
from ledger.world.names import Named
from ledger.world.notes import WriteNote, tellings
from ledger.world.redaction import Redact
from ledger.world.wording import Wording, Wordings
from projections.documents.answer import Answer
from projections.documents.templates import say

LONGEST_TITLE = 300
SET_APART = "Entry {:entry} has taken off whatever it had from its note that the players cannot read."


class Draft(NamedTuple):
    """A note as someone wrote it, marked passages and all."""

    text: str
    title: str = ""
    # The ids of what it is about, besides its links.
    about: tuple[str, ...] = ()
    # The GM's words that have been taken out of the text already.
    passages: tuple[str, ...] = ()


class Standing(NamedTuple):
    """A note as it is now, without its marked passages."""

    # The entry to amend or redact. For a revealed note that is the reveal.
    entry: int
    wording: Wording
    about: tuple[str, ...]
    secret: bool
    redacted: bool = False
    undone: bool = False


class Noted(NamedTuple):
    # The entries of the note or its amendment, and of its marked passages. None if that part made none.
    entry: int | None
    passages: int | None
    report: Answer


def check_length(text: str, name: str = "A note") -> None:
    if len(text) > LONGEST_TEXT:
        raise BadInput(
            f"{name} can have at most {LONGEST_TEXT:,} characters; this has {len(text):,}.",
            "Split it into several, or keep it in a file of its own and note where.",
        )


def who_is_meant(shown: str, name: str) -> str:
    """For a note's passages, where its own words must not say."""
    return f"“{shown.strip()}” is [[{name}]]."


class Notebook:
    """One serves any number of notes in a command, each in constant time."""

    def __init__(self, context: Context) -> None:
        self.context = context
        # A link to a secret thing is stored just as one to an unknown name is.
        self._open = in_the_open(context.view)
        self._names: dict[str, str] = {}

    def write(self, draft: Draft, *, secret: bool = False, to: tuple[str, ...] = ()) -> Noted:
        """A note that is all marked passages is only a secret. The players that it is `to` are not told those."""
        if isinstance(self.context.view, Decision):
            return self._write_in_a_move(draft)
        if not (secret or to) and is_tagged_secret(f"{draft.title}\n{draft.text}"):
            noted = self.write(draft, secret=True)
            noted.report.note("Its tag marks it as secret, so none of it is public.")
            return noted
        public, marked = self._parted(draft, secret=secret)
        if not (public or marked):
            raise BadInput("The note is empty.")
        if public is None and to:
            raise BadInput("It is all marked as secret, so there is nothing to tell.", "Take the marks off.")
        if public is None:
            entry, report = self._record(marked, draft.about, secret=True)
            return Noted(entry, None, report.note("It is all marked as secret, so none of it is public."))
        if not (secret or to):
            # The passages come first, so that `undo` and `redact last` mean the note, and the table shows it.
            of = self.context.view.head.number + 2
            kept = self._with_passages(Noted(None, None, Answer()), marked, draft.about, of=of)
            entry, report = self._record(public, draft.about, secret=False)
            return _together(Noted(entry, None, report), kept)
        entry, report = self._record(public, draft.about, secret=True, to=to)
        if secret and (seat := self.context.seat):
            report.note(only_for([seat.player]))
        return self._with_passages(Noted(entry, None, report), marked, draft.about, of=entry)

    def _write_in_a_move(self, draft: Draft) -> Noted:
        """A move is one entry, performed again from its public file. So its notes are hashed, as they always were."""
        context, text, passages = self.context, draft.text, ""
        if context.view.rules >= 2 and (marked := parted_in_a_move(text)).passages:
            text, passages = marked.public, "\n\n".join(marked.passages)
        if title := parted_in_a_move(draft.title).public:
            text = f"# {title}\n\n{text}"
        report = context.do(WriteNote(text, draft.about)) if text or not passages else None
        kept = context.do(WriteNote(Hidden(passages), draft.about)) if passages else None
        return Noted(None, None, report or kept or Answer())

    def standing(self, entry: int) -> Standing | None:
        """None if that entry is no note, or was a secret one and has been undone."""
        view = self._open
        if len(told := tellings(view, entry)) > 1:
            raise BadInput(f"Entry {entry} holds several notes, so it cannot be amended.")
        wordings = Wordings.of(view, gm=True)
        if told:
            # It brings debts and counters with it, which a new note need not wait for.
            from ledger.amending.amendment import Amendment

            (number, place, step), *_ = told
            values = view.load(Amendment, str(number)).values_of(place, step.values)
            marks = wordings.is_redacted(values), view.undone_by(number) is not None
            return Standing(number, _read(wordings, values), tuple(values.get("about", ())), False, *marks)
        if kept := self._secrets.note(entry):
            return Standing(kept.number, _read(wordings, kept.args), tuple(kept.args.get("about", ())), True)
        return None

    def amend(self, entry: int, draft: Draft, *, why: str = "", whole: bool = False) -> Noted:
        """Only what has changed is recorded, secretly if the note is secret.

        A `whole` draft's passages replace those that the note had. Otherwise they are one more secret.
        """
        if (was := self.standing(entry)) is None:
            raise BadInput(f"Entry {entry} is not a note.", Remedy("note.list"))
        if was.redacted:
            raise Refused("G16", f"The note of entry {entry} has been redacted.", "Write a new note.")
        public, marked = self._parted(draft, was.wording, secret=was.secret)
        if not (was.secret or whole) and is_tagged_secret(draft.text) > is_tagged_secret(was.wording.text):
            public = None
        if public is None and was.secret:
            public, marked = marked, None
        if public is None:
            raise BadInput(
                f"Nothing public would be left of the note of entry {entry}.",
                say("To withhold it from the players: `redact {}`.", entry),
            )
        kept = Noted(None, None, Answer())
        number = was.entry if was.secret else tellings(self._open, entry)[0].note
        if not whole or (earlier := self._secrets.passages_of(number)) is None:
            kept = self._with_passages(kept, marked, draft.about, of=number)
        else:
            kept = self._with_passages_replaced(kept, marked, draft.about, earlier)
        if (public[:2], draft.about) == (was.wording[:2], was.about):
            return kept
        return _together(self._reworded(entry, was, public, draft.about, why), kept)

    def wording_of(self, draft: Draft, *, secret: bool) -> Wording:
        """What its note would have, apart from any marked passages."""
        public, marked = self._parted(draft, secret=secret)
        return public or marked or Wording("")

    def reveal(self, entry: int) -> None:
        """A secret note that rests on no other secret, without its marked passages."""
        if kept := self._secrets.note(entry):
            self.context.perform(Reveal(kept.entries[-1:], kept.entries[:-1]))
            self._secrets.drop(kept)

    def set_apart(self, entry: int) -> Answer:
        """Passages have their note's title and subjects. Before they are told, they lose any that are not public."""
        kept = self._secrets.note(entry)
        if not (kept and "of" in kept.args):
            return Answer()
        note = self.standing(kept.args["of"])
        if note is None or note.secret or note.redacted:
            note = Standing(0, Wording(""), (), False)
        elif note.entry == kept.args["of"]:
            # It was never secret, so each of its versions can be looked up.
            return Answer()
        was, about = _read(Wordings.of(self._open, gm=True), kept.args), tuple(kept.args.get("about", ()))
        known = {*targets_in(was.text), *note.wording.links}
        links = {key: ref for key, ref in was.links.items() if key in known}
        now = Wording(was.text, was.title and note.wording.title, links)
        still_about = tuple(each for each in about if each in note.about)
        if (now, still_about) == (was, about):
            return Answer()
        number, _ = self._record(now, still_about, secret=True, note=kept.number, of=kept.args["of"])
        return Answer().note(say(SET_APART, number))

    def withdraw(self, entry: int) -> None:
        """Undo a secret note, or redact a public one. Its marked passages are undone."""
        if passages := self._secrets.passages_of(entry):
            self._undo(passages)
        if kept := self._secrets.note(entry):
            self._undo(kept)
        else:
            self.context.perform(Redact(entry, whispers=whispers_of(self._open, entry)))

    def _undo(self, kept: SecretNote) -> None:
        for entry in reversed(kept.entries):
            self.context.perform(Undo(entry))
        self._secrets.drop(kept)

    def _reworded(self, entry: int, was: Standing, now: Wording, about: tuple[str, ...], why: str) -> Noted:
        if kept := was.secret and self._secrets.note(entry):
            to = self._told_of.get(kept.entries[-1], ())
            number, report = self._record(
                now, about, secret=True, note=kept.number, of=kept.args.get("of"), to=to
            )
            return Noted(number, None, report)
        # As in `standing`.
        from ledger.amending.actions import Amend

        amendment = Amend(was.entry, why=why, words=Packed(now.stored()), about=about)
        done = self.context.perform(amendment)
        return Noted(done.entry.number, None, done.report)

    def _with_passages(
        self, noted: Noted, marked: Wording | None, about: tuple[str, ...], of: int, note: int | None = None
    ) -> Noted:
        if marked is None:
            return noted
        entry, kept = self._record(marked, about, secret=True, note=note, of=of)
        report = noted.report if noted.entry else Answer(kept.data)
        return Noted(noted.entry, entry, report.add(passages_kept(entry)))

    def _with_passages_replaced(
        self, noted: Noted, marked: Wording | None, about: tuple[str, ...], earlier: SecretNote
    ) -> Noted:
        if marked is None:
            self._undo(earlier)
            return noted._replace(passages=self.context.view.head.number)
        was = _read(Wordings.of(self._open, gm=True), earlier.args)
        if (was[:2], set(was.links), tuple(earlier.args.get("about", ()))) == (
            marked[:2],
            set(marked.links),
            about,
        ):
            return noted
        return self._with_passages(noted, marked, about, earlier.args["of"], earlier.number)

    def _record(
        self,
        wording: Wording | None,
        about: tuple[str, ...],
        *,
        secret: bool,
        note: int | None = None,
        of: int | None = None,
        to: tuple[str, ...] = (),
    ) -> tuple[int, Answer]:
        assert wording is not None
        context = self.context
        party = context.party_about([*about, *filter(None, () if secret else wording.links.values())])
        action = WriteNote(about=about, words=Packed(wording.stored()), note=note, of=of)
        if context.in_secret or not secret:
            report = context.do(action, party)
            context.whisper_to += to
        else:
            report, plan = keep_note(context, action, party, to, self._secret_names(about))
            if "_secrets" in vars(self):
                self._secrets.take(context.view.head.number, plan)
        return context.view.head.number, report

    def _secret_names(self, refs: tuple[str, ...]) -> dict[str, str]:
        """An import's note may be about a secret thing."""
        unnamed = [each.key for each in self._open.load_each(Named, refs) if not each.name]
        if not self._names.keys() >= set(unnamed):
            overlay = Overlay(self._open.timeline)
            self._names = {each.key: each.name for each in View(overlay).load_each(Named, overlay.things)}
        return {ref: self._names[ref] for ref in unnamed if self._names.get(ref)}

    @cached_property
    def _secrets(self) -> SecretNotes:
        return SecretNotes.of(self._open)

    @cached_property
    def _told_of(self) -> dict[int, tuple[str, ...]]:
        """By entry, whom a note was written to. They are told of its amendments too."""
        return {each.entry: tuple(each.players) for each in whispers(self._open).values()}

    def _parted(
        self, draft: Draft, was: Wording | None = None, *, secret: bool
    ) -> tuple[Wording | None, Wording | None]:
        """The passages are about whatever the rest is, and have its title."""
        check_length(draft.text)
        utf8(draft.text + draft.title)
        text, title = parted(draft.text), parted(draft.title)
        heading = " ".join(title.public.split())
        if len(draft.title) > LONGEST_TEXT or len(heading) > LONGEST_TITLE:
            raise BadInput(
                f"A title can have at most {LONGEST_TITLE} characters; this has {len(draft.title):,}."
            )
        meant: dict[str, None] = {}
        heading, words = (
            outside_code(each, lambda link: self._veiled(link, was, secret, meant))
            for each in (heading, text.public)
        )
        aside = "\n\n".join([*title.passages, *text.passages, *meant, *draft.passages])
        links = self._links([heading, words], was)
        public = Wording(words, heading, links) if words or (heading and not aside) else None
        return public, Wording(aside, heading, links | self._links([aside])) if aside else None

    def _veiled(self, link: re.Match[str], was: Wording | None, secret: bool, meant: dict[str, None]) -> str:
        """Of "[[Zorn|a stranger]]", the players get only the shown words unless they know of Zorn already."""
        key, shown = key_of(link["target"]), link["alias"]
        if not (shown and key) or link["embed"] or key_of(shown) == key:
            return link[0]
        is_known = (was and was.links.get(key)) or linked(self._open, key)
        if is_known or (secret and is_short_for(shown, last_part(key))):
            return link[0]
        meant[who_is_meant(shown, link["target"].strip())] = None
        return shown

    def _links(self, texts: Sequence[str], was: Wording | None = None) -> dict[str, str | None]:
        """A link that the note had goes on leading where it did, unless the note now calls that by its new name."""
        now = {key: linked(self._open, key) for key in targets_in("\n".join(texts))}
        known = was.links if was else {}
        added = {ref for key, ref in now.items() if key not in known}
        kept = {key: ref for key, ref in known.items() if not (now.get(key) and ref in added)}
        return {key: kept.get(key) or ref for key, ref in now.items()}


def _together(noted: Noted, kept: Noted) -> Noted:
    """A note or its amendment, with its passages."""
    if kept.passages is None:
        return noted
    told = Answer({"passages": kept.passages}, *kept.report.blocks)
    return Noted(noted.entry, kept.passages, noted.report.add(told))


def _read(wordings: Wordings, values: dict[str, object]) -> Wording:
    wording = wordings.read(values)
    assert wording is not None
    return wording
