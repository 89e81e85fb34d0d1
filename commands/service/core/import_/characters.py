"""`import characters`."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from commands.formats.character_columns import COUNTER, FIELD, GEAR, MOST, SKILL, WITH_MAXIMUM, roles
from commands.formats.characters import USUAL_HEADINGS, Character, Roster
from commands.formats.doubts import Choice
from commands.formats.layout import UNUSED
from commands.formats.lists import LEFT_OUT
from commands.formats.plan import IGNORE, label
from commands.formats.source import some
from commands.service.context import Context
from commands.service.core.import_._holders import former_bearer
from commands.service.core.import_._importing import Import, importing, plan_options
from commands.service.core.import_._options import DecimalMark, File
from commands.service.core.import_._secrets import Secret, Secrets
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.counters.actions import NewCounter, SetCounter
from ledger.counters.counter import standing
from ledger.engine.action import Action
from ledger.errors import BadInput, choose
from ledger.items.actions import AddItem
from ledger.items.item import Holding
from ledger.money.actions import Pay
from ledger.money.purse import Purse, balance_of, coinage
from ledger.play.characters import AddCharacter, ChangeCharacter
from ledger.secrets.overlay import with_secrets
from ledger.world.names import PEOPLE, WORLD, Named, bearer_of, creation_order, kind_of
from ledger.world.parties import AddParty
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.spans import Flag
from projections.documents.templates import say
from projections.documents.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    updated: int
    known: int
    names: list[str]
    unused: list[str]
    counters: list[str]
    gear: list[str]
    fields: list[str]


@change(more=plan_options(roles()), tried_on_secrets=False)
def characters(
    context: Context,
    file: File,
    kind: Annotated[
        str | None,
        Option(
            "--kind",
            metavar="KIND",
            help="pc or npc, for rows that do not say. Default: pc, or npc with --secret.",
        ),
    ] = None,
    skill: Annotated[
        list[str] | None, Option(metavar="HEADER", help="A column that holds a skill which no game uses.")
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Change the sheets of those who are here already.")
    ] = False,
    secret: Secret = False,
    decimal: DecimalMark = None,
    **options: Any,
) -> Answer:
    """Bring in PCs and NPCs, from a spreadsheet or a note: all of them, or none."""
    kind = kind and choose(kind, PEOPLE, "kind of character")
    options["column"] = [*(options["column"] or ()), *(f"{SKILL}={each}" for each in skill or ())]
    with importing(context, "characters", file, LARGEST_FILE_MB, roles(), options) as run:
        view = run.context.view
        roster, start = Roster(run.source, coinage(view), kind, decimal, secret=secret), view.head.number
        cast = _Cast(run, roster, update=update)
        known = len(roster.characters) - len(cast.added) - cast.updated
        names = [each.name for each in cast.added if run.context.gm or not each.row.private]
        *own, unused = (
            roster.listing.names(*each) for each in ([COUNTER, MOST], [GEAR], [FIELD], [UNUSED, IGNORE])
        )
        entry = view.head.number if view.head.number > start else None
        report = Answer(
            Imported(entry, len(cast.added), cast.updated, known, names, unused, *own), *cast.report.blocks
        )
        report.say(
            f"{run.source.name}: {counted(len(cast.added), 'character')} new, {cast.updated:,} changed, {known:,} here already."
        )
        for title, headers in zip(
            ("As counters", "As items", "As fields", "Not used"), (*own, unused), strict=True
        ):
            if headers:
                report.note(f"{title}: {', '.join(headers)}.")
        if any(own):
            report.note(
                say("`--column ROLE=HEADER` gives a column another role, and `--skip HEADER` leaves it out.")
            )
        return run.finish(report.add(cast.secrets.report()))


class _Cast:
    """Records a roster. Secrets come last, so that no open row takes a secret one's name."""

    def __init__(self, run: Import, roster: Roster, *, update: bool) -> None:
        self._run, self._context, self._view, self._roster = run, run.context, run.context.view, roster
        self.report, self.secrets = Answer(), Secrets(run)
        self.added: list[Character] = []
        self.updated = 0
        sees = self._context.gm or any(each.row.private for each in roster.characters)
        self._seen = with_secrets(self._view) if sees else self._view
        here, new = [], []
        for each in sorted(roster.characters, key=lambda each: each.row.private):
            with run.source.at(each.row.number):
                ref = self._known(each)
                here.append((each, ref)) if ref else new.append(each)
        self._change(here, update=update)
        for each in new:
            with run.source.at(each.row.number):
                self._add(each)
        for each, ref in here:
            self.secrets.note(each.row.secrets, ref, rests=not self._is_open(ref))
        self.secrets.note_the_rest()

    def _is_open(self, ref: str) -> bool:
        return bool(self._view.load(Named, ref).name)

    def _known(self, each: Character) -> str | None:
        view = self._seen if each.row.private or self._context.gm else self._view
        ref = bearer_of(view, each.name, "pc") or former_bearer(self._view, each.name, "pc")
        if ref and kind_of(ref) not in PEOPLE:
            raise BadInput(f'The name "{each.name}" is taken ({kind_of(ref)}).', "Rename one of them.")
        return ref

    def _do(self, each: Character, action: Action, *, is_secret: bool) -> None:
        if is_secret:
            self.secrets.keep(action, follows=True)
        elif each.row.private:
            self.secrets.keep(action)
        else:
            self.report.say(*self._context.do(action).blocks)

    def _party(self, each: Character) -> str | None:
        """The party that the row names, which is formed if there is none."""
        context = self._context
        if not each.party or context.party:
            return context.party
        if not (bearer_of(self._view, each.party, "party") or each.row.private):
            self.report.say(*context.do(AddParty(each.party)).blocks)
        return bearer_of(self._view, each.party, "party")

    def _add(self, each: Character) -> None:
        kind, is_secret = each.kind or "pc", each.row.private
        party = self._party(each) if kind == "pc" else None
        if is_secret:
            self._hide_counters(each)
        skills, details = tuple(each.skills.items()), tuple(each.details.items())
        action = AddCharacter(
            kind,
            each.name,
            skills,
            details,
            each.purse,
            tuple(each.fields.items()),
            imported=bool(each.purse),
        )
        self._make_counters(each)
        # Gear that rested on another secret's would not be revealed with its owner.
        self.secrets.since = self._view.head.number + 1
        if is_secret:
            self.secrets.keep(action, party)
        else:
            self.report.say(*self._context.do(action, party).blocks)
        ref = f"{kind}:{self.secrets.entries[-1]}" if is_secret else self._context.find(each.name, kind)
        for following in (*self._counts(each, ref, is_new=True), *self._gear(each, ref)):
            self._do(each, following, is_secret=is_secret)
        self.secrets.note(each.row.secrets, ref, rests=is_secret)
        self.secrets.since = 0
        self.added.append(each)

    def _hide_counters(self, each: Character) -> None:
        """Everyone can see which counters there are, so an unusual one that only a secret has is kept as a field."""
        for name, (value, most) in list(each.counters.items()):
            if not (
                bearer_of(self._view, name, "counter") or label(name) in (*USUAL_HEADINGS, *WITH_MAXIMUM)
            ):
                each.fields[label(name)] = str(value) if most is None else f"{value}/{most}"
                del each.counters[name]

    def _make_counters(self, each: Character) -> None:
        for name in each.counters:
            if bearer_of(self._view, name, "counter") is None:
                lowest = min(other.counters.get(name, (0, None))[0] for other in self._roster.characters)
                self.report.say(*self._context.do(NewCounter(name, low=min(lowest, 0))).blocks)

    def _counts(self, each: Character, ref: str, *, is_new: bool = False) -> Iterator[SetCounter]:
        """For the row's counters that the character does not have as it says."""
        view = self._view if self._is_open(ref) else self._seen
        for name, (value, most) in each.counters.items():
            counter = bearer_of(self._view, name, "counter") or ""
            has = standing(view, counter, ref) if not is_new and bearer_of(view, name, "counter") else None
            if has is None or has.value != value or most not in (None, has.high):
                # A hero's current hit points may be above their usual greatest.
                yield SetCounter(counter, value, (ref,), most and max(most, value))

    def _gear(self, each: Character, ref: str) -> list[AddItem]:
        return [
            AddItem(thing.name, ref, thing.count, purpose=f"from {self._run.source.name}")
            for thing in each.gear
        ]

    def _sheet(self, each: Character, ref: str) -> ChangeCharacter | None:
        """What differs on it, but for the party."""
        sheet = (self._view if self._is_open(ref) else self._seen).load(Sheet, ref)
        skills = tuple((name, tier) for name, tier in each.skills.items() if sheet.skill(name) != tier)
        details = tuple((name, value) for name, value in each.details.items() if sheet.detail(name) != value)
        fields = tuple((name, text) for name, text in each.fields.items() if sheet.fields.get(name) != text)
        party = self._context.party or bearer_of(self._view, each.party, "party")
        moves = kind_of(ref) == "pc" and bool(each.party) and party != sheet.party
        return (
            ChangeCharacter(ref, skills, details, (party or "") if moves else None, fields)
            if skills or details or fields or moves
            else None
        )

    def _lacking(self, each: Character, ref: str) -> list[Action]:
        """The purse and the gear of one who has never had any. After that, the campaign knows better than a sheet."""
        found: list[Action] = [] if self._view.all(Holding, f"{ref}/") else [*self._gear(each, ref)]
        if each.purse and not self._view.load(Purse, ref).version:
            found.append(Pay(WORLD, ref, each.purse, "opening purse"))
        return found

    def _change(self, here: list[tuple[Character, str]], *, update: bool) -> None:
        for each, ref in here:
            if not self._is_open(ref):
                self._hide_counters(each)
            elif each.row.private:
                self._run.source.warn(
                    f"Row {each.row.number} is marked as private, but the players know of it already."
                )
        in_the_open = [(each, ref) for each, ref in here if self._is_open(ref) and not each.row.private]
        differing = [
            (each, ref) for each, ref in here if self._sheet(each, ref) or any(self._counts(each, ref))
        ]
        lacking = [(each, ref) for each, ref in in_the_open if self._lacking(each, ref)]
        changed = set()
        choices = [
            Choice("keep", "The campaign's sheet stands."),
            Choice("update", "The sheet and its counters are changed.", [Flag("--update")]),
        ]
        if (
            self._asks(
                "differs",
                "The file differs from the sheet of {}.",
                differing,
                choices,
                "update" if update else None,
            )
            == "update"
        ):
            for each, ref in differing:
                with self._run.source.at(each.row.number):
                    self._party(each) if kind_of(ref) == "pc" else None
                    self._make_counters(each)
                    for action in filter(None, (self._sheet(each, ref), *self._counts(each, ref))):
                        self._do(each, action, is_secret=not self._is_open(ref))
                    changed.add(ref)
        choices = [Choice("add", "They get it."), LEFT_OUT]
        if (
            self._asks(
                "belongings", "The file has money or gear for {}, who came in without any.", lacking, choices
            )
            == "add"
        ):
            for each, ref in lacking:
                for gift in self._lacking(each, ref):
                    self._do(each, gift, is_secret=False)
                changed.add(ref)
        richer = [
            (each, ref)
            for each, ref in in_the_open
            if (each, ref) not in lacking
            and each.purse not in (0, balance_of(self._view, ref), self._opening(ref))
        ]
        choices = [
            Choice("keep", "The campaign's purse stands."),
            Choice("match", "The difference is paid in or out."),
        ]
        if (
            self._asks(
                "purse", "The file has another purse for {}.", richer, choices, "keep" if update else None
            )
            == "match"
        ):
            for each, ref in richer:
                gain = each.purse - balance_of(self._view, ref)
                payer, payee = (WORLD, ref) if gain > 0 else (ref, WORLD)
                self._do(
                    each,
                    Pay(payer, payee, abs(gain), f"the difference from {self._run.source.name}"),
                    is_secret=False,
                )
                changed.add(ref)
        self.updated = len(changed)

    def _opening(self, ref: str) -> int:
        steps = self._view.entry(creation_order(ref)[0]).steps
        return sum(step.values["amount"] for step in steps if step.key == "character.purse")

    def _asks(
        self,
        topic: str,
        cause: str,
        whom: list[tuple[Character, str]],
        choices: list[Choice],
        given: str | None = None,
    ) -> str | None:
        rows = [each.row for each, _ in whom]
        named = (
            some([f"row {each.row.number}" if each.row.private else each.name for each, _ in whom])
            if whom
            else ""
        )
        about = [row.line.cells for row in rows]
        return (
            self._run.plan.ask(
                topic, cause.format(named), choices, [row.number for row in rows], about=about, given=given
            )
            if whom
            else None
        )
