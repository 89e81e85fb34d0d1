"""What is to become of each file of a folder. Words become public only where that is beyond doubt (G20)."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from commands.formats.doubts import Choice
from commands.formats.notes.folder import Page
from commands.formats.notes.knowing import Known
from commands.formats.plan import Plan, mark
from commands.formats.source import some
from commands.service.core.import_._drafts import has_open_words
from commands.service.notebook import Standing
from ledger.world.wording import Wording
from projections.documents.controls import visible
from projections.documents.templates import say


class Fate(Enum):
    ADD = auto()
    AMEND = auto()
    # A secret note is brought up to date, and revealed.
    PUBLISH = auto()
    # A public note is redacted, and the file comes in afresh.
    WITHDRAW = auto()
    STAY = auto()
    STAY_OUT = auto()


@dataclass(eq=False)
class File:
    page: Page
    # Whether it is meant to be public, by its own word or by --public.
    wanted: bool
    old: Known | None
    was: Standing | None
    fate: Fate = Fate.STAY
    secret: bool = True
    # What speaks of secrets in it, and whether that keeps it from the players or has been let pass.
    hints: list[str] = field(default_factory=list)
    is_held: bool = False
    is_cleared: bool = False
    # Its note was amended in the ledger, and those words stand.
    yields: bool = False

    @property
    def key(self) -> str:
        """For a question about it, which must neither name it nor come to mean another file."""
        return mark(self.page.path)[:6]

    @property
    def is_out(self) -> bool:
        """Whether its note was undone or redacted."""
        return self.old is not None and (self.was is None or self.was.undone or self.was.redacted)


def settle(
    plan: Plan,
    files: list[File],
    has_changed: Callable[[File], bool],
    keeps_its_words: Callable[[File], bool],
    words_of: Callable[[File], Wording],
    *,
    restore: bool,
) -> None:
    """Give each its fate. `keeps_its_words` says whether all that the players read of it would stay the same.

    `words_of` gives those that the file would now give its note.
    """
    withdrawn, to_publish, unpublished, rewritten, both_changed = (list[File]() for _ in range(5))
    for file in files:
        old, was, said = file.old, file.was, file.page.is_public
        if old is None or (file.is_out and (restore or has_changed(file))):
            file.fate, file.secret = Fate.ADD, not file.wanted
            withdrawn += [file] if old and file.wanted else []
        elif was is None or file.is_out:
            file.fate = Fate.STAY_OUT
        else:
            file.fate, file.secret = Fate.AMEND if has_changed(file) else Fate.STAY, was.secret
            if was.secret and file.wanted and old.held:
                to_publish += [] if file.hints else [file]
                file.is_held = bool(file.hints)
            elif was.secret and said and file.wanted and not (old.said and old.wanted):
                file.fate, file.secret = Fate.PUBLISH, False
            elif was.secret:
                to_publish += [file] if file.wanted and not old.wanted else []
            elif not file.wanted and (
                said != old.said or (file.fate is Fate.AMEND and not has_open_words(file.page))
            ):
                unpublished.append(file)
            elif file.fate is Fate.AMEND and not (file.wanted or keeps_its_words(file)):
                rewritten.append(file)
            if old.words not in ("", mark_of(was.wording)):
                now = mark_of(words_of(file))
                file.yields = now != mark_of(was.wording)
                both_changed += (
                    [file] if file.yields and now != old.words and not old.is_as(file.page) else []
                )

    def ask(topic: str, cause: str, asked: list[File], **choices: str) -> list[tuple[File, str]]:
        if not asked:
            return []
        entries = some([told.entry for each in asked if (told := each.was or each.old)])
        which = some([visible(each.page.path) for each in asked]) if plan.gm else f"see entry {entries}"
        offered = [Choice(*each) for each in choices.items()]
        answer = plan.ask(topic, say("{}: {:#note} ({}).", cause, len(asked), which), offered)
        return [(each, answer) for each in asked]

    for file, answer in ask(
        "both",
        "Amended in the ledger, and changed in its file too",
        [each for each in both_changed if each not in unpublished],
        ledger="The ledger's words stand. Only the marked passages are taken from the file.",
        file="The file's words replace the ledger's.",
    ):
        file.yields = answer == "ledger"
    for file, answer in ask(
        "withdrawn",
        "Undone or redacted before, and now to be public",
        withdrawn,
        secret="Each comes in as a secret.",
        public="Each comes in for the players to read.",
    ):
        file.secret = answer == "secret"
    for file, answer in ask(
        "publish",
        "Secret until now, and now to be public",
        to_publish,
        keep="Each stays secret.",
        reveal="Each is revealed, which cannot be undone.",
    ):
        if answer == "reveal":
            file.fate, file.secret = Fate.PUBLISH, False
    for file, answer in ask(
        "unpublished",
        "Public until now, and no longer published",
        unpublished,
        redact="Each is redacted for good, and comes in afresh as a secret.",
        keep="The players keep the words that they have. Any change comes in as a secret.",
    ):
        if answer == "redact" or file.fate is Fate.AMEND:
            file.fate, file.secret = Fate.WITHDRAW if answer == "redact" else Fate.ADD, True
    for file, answer in ask(
        "changed",
        "Public, but changed in a file that is not published",
        [each for each in rewritten if not each.yields],
        secret="The players keep the words that they have. The new ones come in as a secret.",
        public="Each is amended for the players to read.",
    ):
        if answer == "secret":
            file.fate, file.secret = Fate.ADD, True
    _ask_about_hints(plan, files)
    for file, answer in ask(
        "hidden",
        "Public words that are now marked as secret",
        [each for each in files if _hides_public_words(each, words_of)],
        redact="The earlier words are redacted for good, and the note comes in afresh.",
        keep="The players can still look up the earlier words.",
    ):
        if answer == "redact":
            file.fate, file.secret = Fate.WITHDRAW, file.secret or file.yields


def mark_of(wording: Wording) -> str:
    return mark(wording.title, wording.text)


def _ask_about_hints(plan: Plan, files: list[File]) -> None:
    """With --gm there is a question for each file. Otherwise one covers them all, since it can name none."""

    def is_in_doubt(file: File) -> bool:
        keeps_words = file.fate in (Fate.STAY, Fate.STAY_OUT) or (file.fate is Fate.AMEND and file.yields)
        cleared = file.old.cleared if file.old else ()
        return not (file.secret or keeps_words) and any(mark(each) not in cleared for each in file.hints)

    doubtful = [each for each in files if each.is_held or is_in_doubt(each)]
    counts = Counter(each.is_held for each in doubtful)
    choices = [
        Choice("keep", "It is kept as a secret."),
        Choice("public", "The players may read it."),
    ]
    for file in doubtful:
        # One that was kept back before is not let out by an answer about new ones.
        topic, default = ("held", "keep") if file.is_held else ("doubtful", None)
        cause = say(
            "{:#note} to be made public may hold secrets. --gm says which, and why.", counts[file.is_held]
        )
        if plan.gm:
            said = some([f"“{visible(each)}”" for each in file.hints])
            cause = say("{} would be public, but has {:said}.", visible(file.page.path), said)
        which = file.key if plan.gm or plan.was_asked(topic, file.key) else None
        answer = plan.ask(topic, cause, choices, which=which, default=default)
        file.is_cleared, file.is_held = answer == "public", answer == "keep"
        if file.is_cleared and default:
            file.fate, file.secret = Fate.PUBLISH, False
        elif not (file.is_cleared or default):
            was_secret = file.fate is Fate.PUBLISH
            file.fate, file.secret = Fate.AMEND if was_secret else Fate.ADD, True


def _hides_public_words(file: File, words_of: Callable[[File], Wording]) -> bool:
    """Whether words that the players have are gone from the file's open part, and are in a marked passage."""
    if not (file.old and file.was) or file.was.secret or file.is_out or file.old.is_as(file.page):
        return False
    if file.fate is Fate.WITHDRAW or (not file.wanted and file.page.is_public != file.old.said):
        return False
    if not (file.page.parted.passages and has_open_words(file.page)):
        return False
    texts = file.was.wording.text, words_of(file).text, "\n".join(file.page.parted.passages)
    was, now, marked = (re.findall(r"[^\W_]+", each.casefold()) for each in texts)
    gone = Counter(was) - Counter(now)
    moved, left = gone & Counter(marked), set(now)
    return bool(moved) and (
        2 * moved.total() >= gone.total()
        or any(word[3:] and word not in left for word in moved)
        or not (_runs(was) - _runs(now)).isdisjoint(_runs(marked))
    )


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(words, words[1:], words[2:], strict=False))
