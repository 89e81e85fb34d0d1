"""`import notes`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from commands.formats.doubts import Choice, InDoubt, Shown
from commands.formats.notes.folder import Folder, Page
from commands.formats.notes.knowing import NEW, Known, Pairing
from commands.formats.passages import parted
from commands.formats.plan import Plan, mark
from commands.formats.source import MOST_NAMED, numbered, some
from commands.service.context import Context
from commands.service.core.import_._drafts import Drafted, Drafts, Unknown, has_open_words
from commands.service.core.import_._fates import Fate, File, mark_of, settle
from commands.service.core.import_._importing import plan_options, remember
from commands.service.core.import_._names import add_names, kinds_for, names_to_add
from commands.service.core.import_._options import concluded
from commands.service.declaring import change
from commands.service.notebook import Notebook
from commands.service.parameters import Argument, Option
from ledger.engine.decision import Call
from ledger.errors import BadInput, LedgerError
from ledger.journal.encoding import decode
from ledger.money.importing import recipes
from ledger.world.session import Session
from ledger.world.tally import Tally as Count
from ledger.world.wording import Wording
from projections.documents.answer import Answer
from projections.documents.controls import visible
from projections.documents.spans import Flag
from projections.documents.templates import say
from projections.documents.text import Text, counted, listed

COMMAND = "notes"
# The log has this, since even the folder's name may be a secret.
LOGGED_AS = "a folder of notes"
# So many entries at a time are written into the open transaction. Each one that waits slows the next.
ENTRIES_HELD = 100
VERBS = {
    Fate.ADD: ("Added", "Would add"),
    Fate.AMEND: ("Amended", "Would amend"),
    Fate.PUBLISH: ("Revealed", "Would reveal"),
    Fate.WITHDRAW: ("Redacted, and kept as", "Would redact, and keep as"),
}


class Tally(NamedTuple):
    added: int
    amended: int
    published: int
    withdrawn: int
    known: int
    # These two are entries.
    kept_out: list[int]
    gone: list[int]
    passed_over: dict[str, int]
    unknown_names: list[str]
    # The notes that the players get new words of: their titles, or with --gm their paths.
    public: list[str]
    # How many are kept as secrets, because they speak of some.
    held: int


@change(more=plan_options(), tried_on_secrets=False)
def notes(
    context: Context,
    folder: Annotated[Path, Argument(metavar="FOLDER")],
    public: Annotated[
        bool, Option(help="Let the players read every note that does not say otherwise.")
    ] = False,
    undo: Annotated[bool, Option(help="Take back its notes. The public ones are redacted.")] = False,
    restore: Annotated[bool, Option(help="Bring back notes that were undone or redacted.")] = False,
    **options: Any,
) -> Answer:
    """Bring in an Obsidian vault, or any folder of Markdown. Notes are secret unless they say `=publish: true`.

    Give it again to bring in what is new or changed.
    """
    if undo and (public or restore):
        raise BadInput(say("--undo goes with neither --public nor --restore."))
    run = _Run(context, folder, public, options)
    return run.take_back() if undo else run.bring_in(restore=restore)


class _Placed(Context):
    """A page of a vault belongs to a game session only if it says so, and not because one is under way."""

    def call(self, party: str | None = None) -> Call:
        call = super().call(party)
        return call._replace(sessionless=call.happened is None)


class _Run:
    def __init__(self, context: Context, path: Path, public: bool, options: dict[str, Any]) -> None:
        self.context, self.notebook, self.dry_run = context, Notebook(context), options["dry_run"]
        self.plan = Plan(answer=options["answer"] or (), as_read=options["as_read"], gm=context.gm)
        self.known: dict[int, Known] = {}
        self.left_out: set[str] = set()
        for recipe in (decode(each.encode()) for each in recipes(context.view, COMMAND)):
            self.known |= {each[0]: Known(*each) for each in recipe["files"]}
            self.left_out.update(recipe["left_out"])
            for entry in recipe["dropped"]:
                del self.known[entry]
        self.folder = Folder(path, self.plan, options["encoding"], self.left_out)
        self.pages = self.folder.pages(context.host.progress("Reading"))
        pairing = Pairing(self.plan, self.folder, self.pages, self.known.values(), self._words_of)
        self.files = [self._file(page, pairing.earlier.get(page.path), public) for page in self.pages]
        self.gone = [each.entry for each in pairing.gone if self._stands(each.entry)]

    def _file(self, page: Page, old: Known | None, public: bool) -> File:
        wanted = (public if page.is_public is None else page.is_public) and has_open_words(page)
        file = File(page, wanted, old, self.notebook.standing(old.entry) if old else None)
        if page.is_public is not False:
            is_to_come = page.session and 0 < self.context.view.load(Count, "session").last < page.session
            ahead = is_to_come and not page.properties.publishes
            file.hints = [
                *page.hints,
                *([f"game session {page.session}, still to be played"] if ahead else ()),
            ]
        return file

    def _words_of(self, entry: int) -> str:
        return was.wording.text if (was := self.notebook.standing(entry)) else ""

    def _stands(self, entry: int) -> bool:
        was = self.notebook.standing(entry)
        return was is not None and not (was.undone or was.redacted)

    def take_back(self) -> Answer:
        entries = [*self.gone, *(each.old.entry for each in self.files if each.old and not each.is_out)]
        if not entries:
            raise BadInput("The campaign has no note from that folder.")
        self._withdraw(entries)
        told = say("{} {:#note}.", "Would take back" if self.dry_run else "Took back", len(entries))
        return concluded(
            Answer({"withdrawn": len(entries)}, told), self.plan.unused_answers, dry_run=self.dry_run
        )

    def bring_in(self, *, restore: bool) -> Answer:
        drafts = Drafts(self.context.view, self.pages, {each.page.path for each in self.files if each.wanted})
        settle(
            self.plan,
            self.files,
            lambda file: self._has_changed(drafts, file),
            lambda file: self._keeps_its_words(drafts, file),
            lambda file: self._words_now(drafts, file),
            restore=restore,
        )
        drafts.is_public = {each.page.path for each in self.files if not each.secret}
        unknown = drafts.unknown(self.pages, gm=self.context.gm)
        kinds = kinds_for(self.plan, unknown)
        drops = bool(self.gone) and self._ask_about_gone() == "undo"
        if not (self.dry_run or self.plan.open):
            if kinds:
                with self._in_session(None):
                    add_names(self.notebook.context, kinds)
                drafts = Drafts(self.context.view, self.pages, drafts.is_public, (it.name for it in kinds))
                for file in self.files:
                    if file.fate is Fate.STAY and self._has_changed(drafts, file):
                        file.fate = Fate.AMEND
            self._withdraw(self.gone if drops else [])
            self._record(drafts)
        report = self._report(unknown, kinds, drops)
        if not self.plan.open:
            report = concluded(
                report, [*self.folder.warnings, *self.plan.unused_answers], dry_run=self.dry_run
            )
        shown = Shown(report.data, *report.blocks)
        shown.doubts = self.plan.doubts
        if self.plan.open:
            raise InDoubt(visible(self.folder.name), shown, self.plan.unused_answers)
        return shown

    def _has_changed(self, drafts: Drafts, file: File) -> bool:
        """Or has a name that the campaign has gained since."""
        assert file.old is not None
        if not file.old.is_as(file.page):
            return True
        if file.is_out or not file.was or not (file.was.secret or file.wanted):
            return False
        return not self._drafted(drafts, file, secret=file.was.secret).names.issubset(file.old.names)

    def _keeps_its_words(self, drafts: Drafts, file: File) -> bool:
        assert file.was is not None
        draft = self._drafted(drafts, file, secret=False).draft
        return (draft.text.strip(), draft.title, draft.about) == (*file.was.wording[:2], file.was.about)

    def _drafted(self, drafts: Drafts, file: File, *, secret: bool) -> Drafted:
        return drafts.of(file.page, file.old.veiled if file.old else (), secret=secret)

    def _words_now(self, drafts: Drafts, file: File) -> Wording:
        secret = bool(file.was and file.was.secret)
        return self.notebook.wording_of(self._drafted(drafts, file, secret=secret).draft, secret=secret)

    def _ask_about_gone(self) -> str:
        choices = [
            Choice("keep", "Each stays in the campaign."),
            Choice("undo", "Each is undone if it is secret, and redacted if it is public."),
        ]
        cause = f"The folder no longer has what came in as {numbered(self.gone, 'entry', 'entries')}."
        return self.plan.ask("gone", cause, choices, default="keep")

    def _withdraw(self, entries: list[int]) -> None:
        for entry in (
            self.context.host.progress("Taking back")(entries, len(entries)) if not self.dry_run else ()
        ):
            self.notebook.withdraw(entry)
            self._let_go()

    def _record(self, drafts: Drafts) -> None:
        learnt, dropped = [], []
        for file in self.context.host.progress("Importing")(self.files, len(self.files)):
            try:
                known = self._record_one(drafts, file)
            except LedgerError as error:
                error.locate(say("{}: ", visible(file.page.path)))
                raise
            learnt += [list(known)] if known != file.old else []
            dropped += [file.old.entry] if file.old and file.old.entry != known.entry else []
            self._let_go()
        if (left_out := sorted(self.folder.left_out - self.left_out)) or learnt:
            remember(
                self.context, COMMAND, LOGGED_AS, {"files": learnt, "dropped": dropped, "left_out": left_out}
            )

    def _record_one(self, drafts: Drafts, file: File) -> Known:
        old, notebook = file.old, self.notebook
        known = (old or NEW).as_now(self.folder.name, file.page, file.wanted)._replace(held=file.is_held)
        if file.is_cleared:
            known = known._replace(cleared=sorted(map(mark, file.hints)))
        if old and file.fate in (Fate.STAY, Fate.STAY_OUT):
            return known
        draft, names, veiled = self._drafted(drafts, file, secret=file.secret)
        words = mark_of(notebook.wording_of(draft, secret=file.secret))
        if old and file.fate is Fate.WITHDRAW:
            notebook.withdraw(old.entry)
        if old and file.was and file.fate in (Fate.AMEND, Fate.PUBLISH):
            entry = old.entry
            if file.yields:
                draft = draft._replace(text=file.was.wording.text, title=file.was.wording.title)
            with self._in_session(None):
                notebook.amend(entry, draft, whole=True)
            with self._in_session(self._session_of(file)):
                if file.fate is Fate.PUBLISH:
                    notebook.reveal(entry)
        else:
            with self._in_session(self._session_of(file)):
                entry = notebook.write(draft, secret=file.secret).entry or 0
        return known._replace(entry=entry, names=sorted(names), veiled=sorted(veiled), words=words)

    def _session_of(self, file: File) -> int | None:
        number = file.page.session
        return number if number and self.context.view.load(Session, str(number)).exists else None

    @contextmanager
    def _in_session(self, number: int | None) -> Iterator[None]:
        context = self.context
        happened = context.options.happened or (f"session:{number}" if number else None)
        placed = _Placed(
            context.view, context.actor, context.options._replace(happened=happened), context.host
        )
        placed.supply, placed.performed = context.supply, context.performed
        self.notebook.context = placed
        yield
        self.notebook.context = context

    def _let_go(self) -> None:
        timeline = self.context.view.timeline
        if len(timeline.unsaved) >= ENTRIES_HELD and not timeline.is_past:
            timeline.save()

    def _report(self, names: list[Unknown], kinds: dict[Unknown, str], drops: bool) -> Answer:
        unknown, is_preview = (
            [each for each in names if each not in kinds],
            self.dry_run or bool(self.plan.open),
        )
        counts = Counter(each.fate for each in self.files)
        kept_out = [each.old.entry for each in self.files if each.old and each.fate is Fate.STAY_OUT]
        tally = Tally(
            counts[Fate.ADD],
            counts[Fate.AMEND],
            counts[Fate.PUBLISH],
            counts[Fate.WITHDRAW],
            counts[Fate.STAY],
            kept_out,
            self.gone,
            dict(self.folder.passed_over),
            [each.name for each in unknown],
            [self._name_of(each) for each in self.files if each.fate in VERBS and not each.secret],
            sum(each.is_held for each in self.files),
        )
        report = Answer(tally)
        for fate, verbs in VERBS.items():
            verb = verbs[is_preview]
            for secret in (False, True):
                if files := [each for each in self.files if (each.fate, each.secret) == (fate, secret)]:
                    report.add(self._told(verb, files, secret))
        if kinds:
            report.say(say("{} {:#name}.", VERBS[Fate.ADD][is_preview], len(kinds)))
        if not report.blocks:
            report.say("Nothing is new." if self.files else "The folder has no note to bring in.")
        if tally.known:
            report.say(say("{:#note} came in before.", tally.known))
        if tally.held:
            how = "To publish one:" if self.context.gm else say("--gm says which.")
            report.say(say("Kept back for what may be secrets: {:#note}. {}", tally.held, how))
        for file in (each for each in self.files if each.is_held and self.context.gm):
            answer = Text(Flag("--answer", f"held {file.key}=public"))
            report.note(say("{:said}: {}", visible(file.page.path), answer))
        if kept_out:
            entries = numbered(kept_out, "entry", "entries")
            report.say(say("What was undone or redacted stays out: {}. --restore brings it back.", entries))
        if self.gone:
            fate_of_gone = (
                "It is taken back." if drops else say("It stays, unless you give `--answer gone=undo`.")
            )
            entries = numbered(self.gone, "entry", "entries")
            report.say(say("The folder no longer has what came in as {}. {}", entries, fate_of_gone))
        if passed := sorted(self.folder.passed_over.items()):
            report.say(f"Passed over: {listed(counted(count, kind) for kind, count in passed)}.")
        report.add(names_to_add(unknown))
        if not self.context.gm and any(each.secret and each.fate in VERBS for each in self.files):
            report.say(say("--gm names the secret notes, and any unknown names in them."))
        return report

    def _told(self, verb: str, files: list[File], secret: bool) -> Answer:
        """A preview names every note that the players would get, since that cannot be called back."""
        count = counted(len(files), "secret note" if secret else "public note")
        if secret and not self.context.gm:
            return Answer().say(f"{verb} {count}.")
        names = [visible(self._name_of(each)) for each in files]
        if len(names) > MOST_NAMED and not secret and (self.dry_run or self.plan.open):
            return Answer().say(f"{verb} {count}:").note(*(say("{:said}", each) for each in names))
        return Answer().say(say("{} {}: {:said}.", verb, count, some(names)))

    def _name_of(self, file: File) -> str:
        """A public note's folder may be a secret."""
        return file.page.path if self.context.gm else parted(file.page.title).public
