"""`import notes`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from commands.formats.doubts import Choice, InDoubt, Shown
from commands.formats.notes.folder import Folder, Page
from commands.formats.notes.knowing import Known, Pairing
from commands.formats.passages import parted
from commands.formats.plan import Plan
from commands.formats.source import MOST_NAMED, numbered, some
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.core.import_._drafts import Drafts, Unknown, has_open_words
from commands.service.core.import_._fates import Fate, File, settle
from commands.service.core.import_._importing import plan_options, remember
from commands.service.core.import_._options import concluded
from commands.service.declaring import change
from commands.service.host import Request
from commands.service.notebook import Notebook
from commands.service.options import Options
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput, LedgerError
from ledger.journal.encoding import decode
from ledger.money.importing import recipes
from projections.documents.answer import Answer
from projections.documents.controls import visible
from projections.documents.templates import say
from projections.documents.text import Words, counted, listed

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
        return File(page, wanted, old, self.notebook.standing(old.entry) if old else None)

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
        return concluded(Answer({"withdrawn": len(entries)}, told), [], dry_run=self.dry_run)

    def bring_in(self, *, restore: bool) -> Answer:
        drafts = Drafts(self.context.view, self.pages, {each.page.path for each in self.files if each.wanted})
        settle(
            self.plan,
            self.files,
            lambda file: self._has_changed(drafts, file),
            lambda file: self._keeps_its_words(drafts, file),
            restore=restore,
        )
        drafts.is_public = {each.page.path for each in self.files if not each.secret}
        unknown = drafts.unknown(self.pages, gm=self.context.gm)
        kinds = {each: self._offer(each) for each in self._offered(unknown)}
        drops = bool(self.gone) and self._ask_about_gone() == "undo"
        if not (self.dry_run or self.plan.open):
            if self._add_names(kinds):
                drafts = Drafts(self.context.view, self.pages, drafts.is_public)
                for file in self.files:
                    if file.fate is Fate.STAY and self._has_changed(drafts, file):
                        file.fate = Fate.AMEND
            self._withdraw(self.gone if drops else [])
            self._record(drafts)
        report = self._report([each for each in unknown if kinds.get(each, "text") == "text"], drops)
        if not self.plan.open:
            report = concluded(report, self.folder.warnings, dry_run=self.dry_run)
        shown = Shown(report.data, *report.blocks)
        shown.doubts = self.plan.doubts
        if self.plan.open:
            raise InDoubt(visible(self.folder.name), shown)
        return shown

    def _has_changed(self, drafts: Drafts, file: File) -> bool:
        """Or has a name that the campaign has gained since."""
        assert file.old is not None
        if not file.old.is_as(file.page):
            return True
        if file.is_out or not file.was or not (file.was.secret or file.wanted):
            return False
        return not drafts.of(file.page, secret=file.was.secret).names.issubset(file.old.names)

    def _keeps_its_words(self, drafts: Drafts, file: File) -> bool:
        assert file.was is not None
        draft = drafts.of(file.page, secret=False).draft
        return (draft.text.strip(), draft.title, draft.about) == (*file.was.wording[:2], file.was.about)

    def _offered(self, unknown: list[Unknown]) -> list[Unknown]:
        return [
            it for at, it in enumerate(unknown) if at < MOST_NAMED or self.plan.was_asked("name", it.name)
        ]

    def _offer(self, unknown: Unknown) -> str:
        """It has an answer already, so it stops nothing."""
        how = "a secret" if unknown.secret else "a new"
        choices = [
            Choice("text", "It stays text."),
            Choice("npc", f"It is {how} NPC."),
            Choice("place", f"It is {how} place."),
        ]
        cause = say('Nothing is called "{:said}", which has {:#link}.', unknown.name, unknown.links)
        return self.plan.ask("name", cause, choices, which=unknown.name, given="text")

    def _ask_about_gone(self) -> str:
        choices = [
            Choice("keep", "Each stays in the campaign."),
            Choice("undo", "Each is undone if it is secret, and redacted if it is public."),
        ]
        cause = f"The folder no longer has what came in as {numbered(self.gone, 'entry', 'entries')}."
        return self.plan.ask("gone", cause, choices, given="keep")

    def _add_names(self, kinds: dict[Unknown, str]) -> bool:
        added = {each: kind for each, kind in kinds.items() if kind != "text"}
        for each, kind in added.items():
            carry_out(
                self.context, Request(f"{kind} add", {"name": each.name}, Options(in_secret=each.secret))
            )
        return bool(added)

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
        if old and file.fate in (Fate.STAY, Fate.STAY_OUT):
            return Known.of(old.entry, self.folder.name, file.page, file.wanted, old.names)
        draft, names = drafts.of(file.page, secret=file.secret)
        if old and file.fate is Fate.WITHDRAW:
            notebook.withdraw(old.entry)
        if old and file.fate in (Fate.AMEND, Fate.PUBLISH):
            entry = old.entry
            notebook.amend(entry, draft, whole=True)
            if file.fate is Fate.PUBLISH:
                notebook.reveal(entry)
        else:
            entry = notebook.write(draft, secret=file.secret).entry or 0
        return Known.of(entry, self.folder.name, file.page, file.wanted, names)

    def _let_go(self) -> None:
        timeline = self.context.view.timeline
        if len(timeline.unsaved) >= ENTRIES_HELD and not timeline.is_past:
            timeline.save()

    def _report(self, unknown: list[Unknown], drops: bool) -> Answer:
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
        )
        report = Answer(tally)
        for fate, verbs in VERBS.items():
            verb = verbs[self.dry_run or bool(self.plan.open)]
            for secret in (False, True):
                if files := [each for each in self.files if (each.fate, each.secret) == (fate, secret)]:
                    report.say(self._told(verb, files, secret))
        if not report.blocks:
            report.say("Nothing is new." if self.files else "The folder has no note to bring in.")
        if tally.known:
            report.say(say("{:#note} came in before.", tally.known))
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
        return report.add(self._names_to_add(unknown))

    def _told(self, verb: str, files: list[File], secret: bool) -> Words:
        if secret and not self.context.gm:
            return say("{} {:#secret note}.", verb, len(files))
        titles = some([visible(parted(each.page.title).public) for each in files])
        return say(
            "{} {}: {:said}.", verb, counted(len(files), "secret note" if secret else "public note"), titles
        )

    def _names_to_add(self, unknown: list[Unknown]) -> Answer:
        report = Answer()
        if unknown:
            report.say(
                say("A link to an unknown name stays text until you add the name ({:,}):", len(unknown))
            )
        for each in unknown[:MOST_NAMED]:
            if each.secret:
                report.note(say("`npc add {name} --secret` or `place add {name} --secret`", name=each.name))
            else:
                report.note(say("`npc add {name}` or `place add {name}`", name=each.name))
        if not self.context.gm and any(each.secret and each.fate in VERBS for each in self.files):
            report.say(say("--gm names the secret notes, and any unknown names in them."))
        return report
