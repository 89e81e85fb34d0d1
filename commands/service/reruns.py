"""G20: which commands of a file have been run before, so that none is recorded twice by mistake."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from commands.service.command_file import Line
from commands.service.host import Request
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.folding import fold
from ledger.history.scripts import RecordRun, already_run, earlier_runs, fingerprints, marks
from ledger.journal.entry import Entry
from projections.documents.templates import say
from projections.documents.text import listed

# Mending these words leaves a command the same deed.
REMARKS = ("purpose", "why")
# Every evening has these, so they do not show that two files are of one evening.
ROUTINE = ("session start", "session end")
# This does no harm beside the one that it was meant to replace.
NOTE = "note.write"
MOST_NAMED = 12


def _deed(request: Request) -> str:
    """What a command does, however it was typed."""
    given = sorted((name, value) for name, value in request.arguments.items() if name not in REMARKS)
    options = request.options
    terms = (options.party, options.as_player, options.happened, options.cards, options.dice)
    return fold(repr((request.command, given, terms)))


def _says_the_same(request: Request, entry: Entry) -> bool:
    """Whether its remarks are the entry's, give or take a slip. "Week 2" is no slip for "week 1"."""
    now, then = (
        fold(" ".join(str(given.get(name) or "") for name in REMARKS))
        for given in (request.arguments, entry.header.args)
    )
    if not (now and then):
        return True
    return re.findall("[0-9]+", now) == re.findall("[0-9]+", then) and bool(get_close_matches(now, [then]))


def _numbered(noun: str, plural: str, numbers: Sequence[int]) -> str:
    more = [f"{len(numbers) - MOST_NAMED:,} more"] if len(numbers) > MOST_NAMED else []
    return f"{noun if len(numbers) == 1 else plural} {listed([*map(str, numbers[:MOST_NAMED]), *more])}"


class Rerun:
    """A file's commands, beside those of the files that were run before it. A command is known by its place."""

    def __init__(self, view: View, name: str, commands: Sequence[tuple[Line, Request]]) -> None:
        self.view, self.name, self.commands = view, name, commands
        # The entry that each command has made, in this run or an earlier one.
        self.made: dict[int, int] = {}
        # What came of lines that the earlier file had and this one lacks.
        self._dropped: list[Entry] = []

    def to_run(self, *, again: bool, only_new: bool) -> list[int]:
        """The places of the commands to run. Unless told how, refuse a file of which some have been."""
        everything = list(range(len(self.commands)))
        if again or (not self.view.head.number and not only_new):
            return everything
        start = self._same_start(only_new) if self.view.head.number else 0
        self._find_lines()
        rest = [at for at in everything[start:] if at not in self.made]
        if only_new and not (start or self.made):
            raise BadInput(
                say(
                    "No command of {} is known from an earlier run, so --new cannot tell what is new.",
                    self.name,
                ),
                say(
                    "If a line that was run has been edited, change it back. If none has been run, leave out --new."
                ),
            )
        if self.made and not (only_new and rest):
            raise self._doubt(rest)
        return rest

    def note(self, at: int, entry: Entry) -> None:
        """Take in what a command has made. Refuse if an earlier form of its line has made the like."""
        self.made[at] = entry.number
        action = entry.header.action
        for old in self._dropped:
            if old.header.action == action and action != NOTE:
                raise BadInput(
                    f"This may be an edited form of the line that made entry {old.number}, which still stands.",
                    say(
                        "Undo that entry first, or amend it and take this line out. If the whole file is new, use --again."
                    ),
                    entry=old.number,
                    cited=True,
                )

    def record(self, first: int) -> RecordRun:
        fingerprint = self._fingerprints()[-1]
        known = marks(self.view, fingerprint, self._deeds())
        return RecordRun(
            self.name, fingerprint, first, tuple((known[at], self.made[at]) for at in sorted(self.made))
        )

    def _fingerprints(self) -> list[str]:
        return fingerprints(self.view, (line.words for line, _ in self.commands))

    def _deeds(self) -> list[str]:
        return [_deed(request) for _, request in self.commands]

    def _same_start(self, only_new: bool) -> int:
        """How many of the first commands are, word for word, a file that has been run."""
        count, entry = already_run(self.view, self._fingerprints()) or (0, None)
        if count == len(self.commands):
            hint = say("To record it all twice, add --again.")
            raise Refused("G6", f"{self.name} has been run already.", hint, entry=entry)
        if count and not only_new:
            raise Refused(
                "G6",
                f"As far as line {self.commands[count - 1][0].number}, {self.name} is a file that has been run already.",
                say("Add --new to run only the lines after that, or --again to record it all twice."),
                entry=entry,
            )
        return count

    def _find_lines(self) -> None:
        """Two files are of one evening if half of what either does, routine aside, is in the other."""
        if not self.view.head.number:
            return
        view, deeds = self.view, self._deeds()
        telling = {at for at, (_, request) in enumerate(self.commands) if request.command not in ROUTINE}
        for fingerprint, lines in earlier_runs(view):
            same = {
                at: lines[mark] for at, mark in enumerate(marks(view, fingerprint, deeds)) if mark in lines
            }
            size = min(len(telling), len(lines) - len(same.keys() - telling))
            alike = sum(
                _says_the_same(self.commands[at][1], view.entry(same[at])) for at in same.keys() & telling
            )
            if 0 < 2 * alike >= size:
                self.made |= {at: entry for at, entry in same.items() if view.undone_by(entry) is None}
                self._dropped += view.entries(set(lines.values()) - set(same.values()))
        kept = set(self.made.values())
        self._dropped = [
            each for each in self._dropped if each.number not in kept and view.undone_by(each.number) is None
        ]

    def _doubt(self, rest: Sequence[int]) -> BadInput:
        def lines(places: Sequence[int]) -> str:
            return _numbered("line", "lines", [self.commands[at][0].number for at in places])

        before = sorted(self.made)
        entries = _numbered("entry", "entries", [self.made[at] for at in before])
        hint = [say("Add --new to run only {}.", lines(rest)) if rest else "There is nothing else in it."]
        if self._dropped:
            dropped = _numbered("entry", "entries", sorted({each.number for each in self._dropped}))
            hint.append(f"What has been edited or taken out since still stands, as {dropped}.")
        hint.append(
            say("Put an entry right with `amend` or `undo`. If every line is new after all, add --again.")
        )
        return BadInput(
            f"{self.name} has been run before, at least in part: {lines(before)}, as {entries}.", hint
        )
