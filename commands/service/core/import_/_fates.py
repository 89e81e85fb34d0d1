"""What is to become of each file of a folder. Words become public only where that is beyond doubt (G20)."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from commands.formats.doubts import Choice
from commands.formats.notes.folder import Page
from commands.formats.notes.knowing import Known
from commands.formats.plan import Plan
from commands.formats.source import some
from commands.service.core.import_._drafts import has_open_words
from commands.service.notebook import Standing
from projections.documents.controls import visible
from projections.documents.templates import say


class Fate(Enum):
    ADD = auto()
    AMEND = auto()
    # A secret note is brought up to date, and revealed.
    PUBLISH = auto()
    # A public note is redacted, and the file comes in as a secret.
    WITHDRAW = auto()
    STAY = auto()
    STAY_OUT = auto()


@dataclass
class File:
    page: Page
    # Whether it is meant to be public, by its own word or by --public.
    wanted: bool
    old: Known | None
    was: Standing | None
    fate: Fate = Fate.STAY
    secret: bool = True

    @property
    def is_out(self) -> bool:
        """Whether its note was undone or redacted."""
        return self.old is not None and (self.was is None or self.was.undone or self.was.redacted)


def settle(
    plan: Plan,
    files: list[File],
    has_changed: Callable[[File], bool],
    keeps_its_words: Callable[[File], bool],
    *,
    restore: bool,
) -> None:
    """Give each its fate. `keeps_its_words` says whether all that the players read of it would stay the same."""
    withdrawn, to_publish, unpublished, rewritten = (list[File]() for _ in range(4))
    for file in files:
        old, was, said = file.old, file.was, file.page.is_public
        if old is None or (file.is_out and (restore or has_changed(file))):
            file.fate, file.secret = Fate.ADD, not file.wanted
            withdrawn += [file] if old and file.wanted else []
        elif was is None or file.is_out:
            file.fate = Fate.STAY_OUT
        else:
            file.fate, file.secret = Fate.AMEND if has_changed(file) else Fate.STAY, was.secret
            if was.secret and said and file.wanted and not (old.said and old.wanted):
                file.fate, file.secret = Fate.PUBLISH, False
            elif was.secret:
                to_publish += [file] if file.wanted and not old.wanted else []
            elif not file.wanted and (
                said != old.said or (file.fate is Fate.AMEND and not has_open_words(file.page))
            ):
                unpublished.append(file)
            elif file.fate is Fate.AMEND and not (file.wanted or keeps_its_words(file)):
                rewritten.append(file)

    def ask(topic: str, cause: str, asked: list[File], **choices: str) -> list[tuple[File, str]]:
        if not asked:
            return []
        entries = some([each.old.entry for each in asked if each.old])
        which = some([visible(each.page.path) for each in asked]) if plan.gm else f"see entry {entries}"
        offered = [Choice(*each) for each in choices.items()]
        answer = plan.ask(topic, say("{}: {:#note} ({}).", cause, len(asked), which), offered)
        return [(each, answer) for each in asked]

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
        rewritten,
        secret="The players keep the words that they have. The new ones come in as a secret.",
        public="Each is amended for the players to read.",
    ):
        if answer == "secret":
            file.fate, file.secret = Fate.ADD, True
