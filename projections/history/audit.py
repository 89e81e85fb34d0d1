"""Everything in the record that a wary player would want to look at."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ledger.cards.pile import DRAWN
from ledger.chance.seeds import RESERVE_REPLACED, ROLLED, Chance
from ledger.engine.supply import LEDGER, TABLE
from ledger.engine.view import View
from ledger.history.copies import opened_secrets
from ledger.journal.entry import Entry, Progress
from ledger.requests.requests import request_numbered
from ledger.values import Inline
from ledger.world.wording import REDACTED
from projections.chance.luck import Luck
from projections.chance.reports import luck_report
from projections.documents.answer import Answer
from projections.documents.blocks import apart, lined_up, section, titled
from projections.documents.text import Text, Words, entry_number, join, plain
from projections.engine.formatting import Formatter

FINDINGS = {
    "undone_chance": "Undone draws or rolls",
    "undone": "Other undone entries",
    "late": "Entries recorded late",
    "overrules": "Overrules",
    "declarations": "Declarations",
    "corrections": "Corrections",
    "redactions": "Redactions",
    "granted": "Granted requests",
    "settings": "Changed settings",
    "restores": "Restores",
    "clocks": "Timestamps that ran backwards",
}
MOST_LATE_IN_A_ROW = 20


class Finding(NamedTuple):
    entry: int
    author: str
    text: str
    undone: bool
    particulars: Inline[Mapping[str, object]]


class UnpublishedSeed(NamedTuple):
    seed: int
    live: bool
    commitment: str


class _Audit:
    def __init__(self, view: View, gm: bool) -> None:
        self.view = view
        self.gm = gm
        self.found: dict[str, list[tuple[Finding, Text]]] = {key: [] for key in FINDINGS}
        self.sources: Counter[tuple[str, str]] = Counter()
        self.luck = Luck(view, set(opened_secrets(view.timeline.store, 1, view.head.number)))
        self.time = ""
        # The latest run of entries that were recorded late, and the last line that tells of one.
        self.late, self.last_late = range(0), Text()

    def take(self, entry: Entry) -> None:
        header = entry.header
        used = Counter(
            ("cards", draw["source"]) for _, draw in entry.facts(DRAWN) if draw["source"] in (TABLE, LEDGER)
        )
        used.update(("dice", roll["source"]) for _, roll in entry.facts(ROLLED) for _ in roll["faces"])
        self.sources += used
        if used and (undone_by := self.view.undone_by(entry.number)):
            source = LEDGER if any(key[1] == LEDGER for key in used) else TABLE
            self._take_undone("undone_chance", entry, undone_by, f"From the {source}; undone", source=source)
        elif used:
            self.luck.take(entry)
        if header.undoes and all(each.entry != header.undoes for each, _ in self.found["undone_chance"]):
            self._take_undone("undone", self.view.entry(header.undoes), entry.number, "Undone")
        if header.happened:
            self._take_late(entry)
        if header.overrule:
            self._note(
                "overrules",
                entry,
                f"{' '.join(header.overrule['rules'])}: {header.overrule['reason']}",
                **header.overrule,
            )
        if header.declared:
            self._note("declarations", entry, "")
        if header.corrects:
            self._note(
                "corrections", entry, f"It corrects entry {header.corrects}.", corrects=header.corrects
            )
        if entry.facts(REDACTED):
            self._note("redactions", entry, "", redacted=header.args.get("entry"))
        if header.grants:
            self._note(
                "granted",
                entry,
                "",
                request=header.grants,
                player=request_numbered(self.view, header.grants).player,
            )
        if header.action in ("setting.change", "setting.turn_on_effects"):
            self._note("settings", entry, "", **entry.steps[0].values)
        # By its event, so that no other kind of entry can change the reserve unseen.
        if entry.facts(RESERVE_REPLACED):
            sides = [step for step in entry.steps if step.key == "campaign.gave_up"]
            told = join(" ", map(Formatter.of(self.view).tell, sides))
            given_up = [step.values for step in sides]
            self._note("restores", entry, told, how=header.args.get("how"), given_up=given_up)
        if header.time < self.time:
            self._note(
                "clocks",
                entry,
                f"Its time, {header.time}, is before {self.time}.",
                time=header.time,
                previous=self.time,
            )
        self.time = header.time

    def _take_undone(self, finding: str, entry: Entry, undone_by: int, lead: str, **more: object) -> None:
        undo = self.view.entry(undone_by).header
        why = undo.args.get("why", "")
        note = f"{lead} by {undo.author} in entry {undone_by}{f': {why}' if why else ''}."
        self._note(finding, entry, note, undone_by=undone_by, **more, why=why)

    def _take_late(self, entry: Entry) -> None:
        """An import can bring thousands in a row. The last to be listed counts the rest."""
        header = entry.header
        self.late = range(
            self.late.start if entry.number == self.late.stop else entry.number, entry.number + 1
        )
        if len(self.late) <= MOST_LATE_IN_A_ROW:
            note = f"Recorded on day {header.day}, for {(header.happened or '').replace(':', ' ')}."
            self._note("late", entry, note, happened=header.happened, through=entry.number)
            self.last_late = self.found["late"][-1][1]
        else:
            found = self.found["late"][-1][0]
            found = found._replace(particulars={**found.particulars, "through": entry.number})
            self.found["late"][-1] = found, self.last_late + f" All up to entry {entry.number} are late too."

    def _note(self, finding: str, entry: Entry, note: Words, **more: object) -> None:
        told = Formatter.of(self.view.as_of(entry.number), gm=self.gm).headline(entry.steps)
        undone = self.view.undone_by(entry.number) is not None
        mark = " [undone]" if undone and not finding.startswith("undone") else ""
        found = Finding(entry.number, entry.header.author, plain(told), undone, more)
        self.found[finding].append((found, join(" ", (told, note)) + mark))


def _seeds(view: View) -> Answer:
    chance = view.load(Chance)
    roles = {number: role for role, number in chance.live.items()}
    found = [
        UnpublishedSeed(int(number), int(number) in roles, seed["commitment"])
        for number, seed in chance.unpublished.items()
    ]
    lines = [
        f"Seed {each.seed} is live: the end of the game session retires it."
        if each.live
        else f"Seed {each.seed} is retired, and waits for a game session to end with its cards face up."
        for each in found
    ]
    return Answer({"unpublished_seeds": found}, section("seeds", "Unpublished seeds", *lines))


def audit(view: View, progress: Progress, *, gm: bool) -> Answer:
    seen = _Audit(view, gm)
    for entry in progress(view.timeline.store.entries(1, view.head.number), view.head.number):
        seen.take(entry)
    report = Answer(
        {"entries": view.head.number}, titled("audit", f"Audit of entries 1 to {view.head.number}")
    )
    for key, title in FINDINGS.items():
        rows = lined_up(((entry_number(each.entry), line) for each, line in seen.found[key]), right=[0])
        report.add(Answer({key: [each for each, _ in seen.found[key]]}, section(key, title, rows)))
    if clear := [
        title.lower()
        for key, title in FINDINGS.items()
        if not (seen.found[key] or key in ("granted", "redactions"))
    ]:
        report.say(apart(f"There are no {', no '.join(clear)}."))
    sources = {
        what: {source: seen.sources[what, source] for source in (TABLE, LEDGER)} for what in ("cards", "dice")
    }
    lines = [
        f"{what.capitalize()}: {counts[TABLE]:,} from the table, taken on trust; {counts[LEDGER]:,} from the ledger."
        for what, counts in sources.items()
    ]
    report.add(Answer({"chance": sources}, section("chance", "Where chance came from", *lines))).add(
        _seeds(view)
    )
    return report.add(luck_report(seen.luck).as_section("luck", "Luck"))
