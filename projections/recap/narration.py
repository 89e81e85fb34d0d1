"""Entries as a storyteller would put them: no numbers of debts or threads, no running totals, no bookkeeping."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from typing import Any

from ledger.amending.amendment import Amendment
from ledger.amending.amounts import AMENDABLE
from ledger.amending.counts import COUNTABLE
from ledger.cards.texts import CardTexts
from ledger.journal.encoding import Json
from ledger.world.names import WORLD, kind_of
from projections.documents.templates import say
from projections.documents.text import Words, counted, join, plain, without_stop
from projections.dues.phrases import how_often
from projections.engine.formatting import Formatter, Phrase
from projections.history.contest_headlines import contest_headlines
from projections.items.phrases import some
from projections.model.partway import last_begun
from projections.model.retelling import formatter_at
from projections.reports.scope import AMONG, Scope, StepRow

# The starts of the keys of steps that only keep the books. What they add up to is under "Gained and lost".
UNTOLD = (
    "account.added",
    "calendar.adopted",
    "calendar.dated",
    "calendar.labelled",
    "character.changed",
    "character.purse",
    "counter.changed",
    "counter.made",
    "counter.reset",
    "deck.added",
    "deck.made",
    "deck.to_",
    "deck.written",
    "due.more",
    "import.",
    "item.described",
    "name.brought_back",
    "name.put_away",
    "place.added",
    "place.priced",
    "prep.revealed",
    "rules.day",
    "rules.more",
)
UNPAID = "{debtor:name} cannot pay {creditor:name} {amount:money}[ for {purpose:said}], and owes it."
NEW_AMOUNTS = ("amend.amount", "amend.count")
SECRET = ("prep.kept", "note.secret", "whisper.told")


def sentence(text: Words) -> Words:
    """With a full stop, unless it has its own ending."""
    return text if plain(text).rstrip("\"')”’").endswith((".", "!", "?", "…", "。")) else text + "."


def _paid(formatter: Formatter, values: Json) -> Words:
    if values["payer"] == WORLD:
        return formatter.fill("{payee:name} gains {amount:money}[ ({purpose:said})].", values)
    if values["payee"] == WORLD:
        return formatter.fill("{payer:name} spends {amount:money}[ on {purpose:said}].", values)
    return formatter.fill("{payer:name} pays {payee:name} {amount:money}[ for {purpose:said}].", values)


def _split(formatter: Formatter, values: Json) -> Words:
    source = {"source": values["payer"] != WORLD and values["payer"]}
    template = "{amount:money}[ from {source:name}] is shared out[ ({purpose:said})]: {share:money} each to {among:names}."
    return formatter.fill(template, values | source)


def _counted(sign: int) -> Phrase:
    """A change is worth telling if someone said what it was for."""

    def phrase(formatter: Formatter, values: Json) -> Words:
        if not values["purpose"]:
            return ""
        by = sign * values["amount"]
        values, (verb, way) = values | {"amount": abs(by)}, ("gain", "up") if by > 0 else ("lose", "down")
        if values["holders"] == [WORLD]:
            return formatter.fill("{counter:name} goes {way} by {amount} ({purpose:said}).", values, way=way)
        verbs = {"verb": f"{verb}s" if len(values["holders"]) == 1 else f"each {verb}"}
        return formatter.fill(
            "{holders:names} {verb} {amount} {counter:name} ({purpose:said}).", values | verbs
        )

    return phrase


def _set(formatter: Formatter, values: Json) -> Words:
    if not values["purpose"]:
        return ""
    now = {
        "now": values["then" if "then" in values else "values"][0],
        "whose": values["holders"] != [WORLD] and values["holders"],
    }
    return formatter.fill("[{whose:names}'s ]{counter:name} is now {now} ({purpose:said}).", values | now)


def _joined(formatter: Formatter, values: Json) -> Words:
    if values["party"]:
        return formatter.fill("{who:name} joins {party:name}.", values)
    return sentence(
        formatter.fill("Enter {who:name}[, {about}]", values | {"about": values["details"].get("about")})
    )


def _ticked(formatter: Formatter, values: Json) -> Words:
    values = values | {"value": values["then"][0]} if "then" in values else values
    if values["value"] == values["high"]:
        return formatter.fill('The clock "{clock:name}" is full[ ({purpose:said})].', values)
    way = {"way": "moves on" if values["segments"] > 0 else "goes back"}
    return formatter.fill(
        'The clock "{clock:name}" {way} to {value} of {high}[ ({purpose:said})].', values | way
    )


def _repaid(formatter: Formatter, values: Json) -> Words:
    rest = ", with {owed:money} still to pay." if values["owed"] else ", and that debt is settled."
    return formatter.fill("{payer:name} pays {payee:name} {amount:money}[ for {about}]" + rest, values)


def _rolled(formatter: Formatter, values: Json) -> Words:
    """A roll is worth telling if someone said what it was for."""
    if not values["purpose"]:
        return ""
    template = (
        "{who:name} rolls {total} for {purpose:said}."
        if values["who"]
        else "The roll for {purpose:said} is {total}."
    )
    return formatter.fill(template, values)


def _agreed(formatter: Formatter, values: Json) -> Words:
    template = "{payer:name} agrees to pay {payee:name} {amount:money} {often}[ for {purpose:said}]."
    return formatter.fill(template, values | {"often": how_often(values["every"], values["unit"])})


def _given(formatter: Formatter, values: Json) -> Words:
    """A place or a container neither gives nor is given anything."""
    if kind_of(values["to"]) == "item":
        template = "{things} goes into {to:name}[ ({purpose:said})]."
    elif kind_of(values["origin"]) in ("place", "item", WORLD):
        template = "{to:name} takes {things}[ from {source:name}][ ({purpose:said})]."
    elif kind_of(values["to"]) in ("place", WORLD):
        template = "{origin:name} leaves {things}[ at {target:name}][ ({purpose:said})]."
    else:
        template = "{origin:name} gives {things} to {to:name}[ ({purpose:said})]."
    source, target = (values[side] != WORLD and values[side] for side in ("origin", "to"))
    things = some(formatter.name(values["item"]), values["count"])
    return formatter.fill(template, values | {"things": things, "source": source, "target": target})


def _drew(formatter: Formatter, values: Json) -> Words:
    if values["to"] in ("table", "discards"):
        return formatter.fill("Drawn from {deck:name}: {cards:cards}.", values)
    return formatter.fill("{to:name} draws {cards:cards} from {deck:name}.", values)


def _ended(template: str) -> Phrase:
    return lambda formatter, values: sentence(formatter.fill(template, values))


def _noted(lead: str) -> Phrase:
    def phrase(formatter: Formatter, values: Json) -> Words:
        if formatter.wordings.read(values) is None:
            return ""
        told = lead + formatter.note(values)
        return told if "\n" in plain(told) else sentence(told)

    return phrase


# Any other step is told as the log tells it.
PHRASES: dict[str, Phrase] = {
    "calendar.passed": lambda _, v: (
        "A day passes." if v["days"] == 1 else f"{counted(v['days'], 'day')} pass."
    ),
    "chance.rolled": _rolled,
    "character.added": _joined,
    "character.retired": _ended("{who:name} leaves the story[: {why:said}]"),
    "clock.made": 'A clock starts: "{clock:name}".',
    "clock.ticked": _ticked,
    "counter.added": _counted(1),
    "counter.set": _set,
    "counter.spent": _counted(-1),
    "debt.added": "{debtor:name} now owes {creditor:name} {amount:money}[ for {purpose:said}].",
    "debt.forgiven": _ended("{creditor:name} forgives {debtor:name} {amount:money}[: {why:said}]"),
    "debt.lent": "{creditor:name} lends {debtor:name} {amount:money}[ for {purpose:said}].",
    "debt.paid": _repaid,
    "debt.raised": "{debtor:name} owes {creditor:name} {amount:money} more[ for {purpose:said}].",
    "deck.drew": _drew,
    "due.debt": "{debtor:name}'s debt of {amount:money} to {creditor:name}[ for {purpose:said}] falls due.",
    "due.paid": "{payer:name} pays {payee:name} {amount:money}[ for {purpose:said}].",
    "due.thread": _ended("Time is up: {text:said}"),
    "due.missed": UNPAID,
    "due.unpaid": UNPAID,
    "item.given": _given,
    "money.paid": _paid,
    "money.split": _split,
    "note.revealed": _noted("It comes out: "),
    "note.written": _noted(""),
    "schedule.added": _agreed,
    "schedule.stopped": _ended("{payer:name} stops paying {payee:name}[ for {about}][: {why:said}]"),
    "thread.added": _ended("A new thread: {text:said}"),
    "thread.closed": _ended('"{text:said}" is settled[: {how}]'),
}


def _tell(formatter: Formatter, step: StepRow) -> Words:
    if step.key.startswith(UNTOLD) or (step.key in SECRET and not formatter.reveal):
        return ""
    phrase = PHRASES.get(step.key)
    if phrase is None:
        return step.text
    return formatter.fill(phrase, step.values) if isinstance(phrase, str) else phrase(formatter, step.values)


def _read_out(scope: Scope, step: StepRow) -> list[Words]:
    """What the cards that a step draws face up said at the time."""
    if step.key != "deck.drew":
        return []
    texts = scope.view.as_of(step.entry).load(CardTexts, step.values["deck"]).texts
    return [
        sentence(say("{:card} reads: {:said}", each, texts[each]))
        for each in dict.fromkeys(step.values["cards"])
        if each in texts
    ]


def _in_words(scope: Scope, entry: int, steps: Sequence[StepRow]) -> Words:
    """What recurs, such as a season's rent, is told once."""
    formatter = formatter_at(scope.view, scope.model, entry, gm=scope.gm)
    told = Counter(
        text for step in steps for text in (_tell(formatter, step), *_read_out(scope, step)) if text
    )
    return join(
        " ",
        (
            text if times == 1 else say("{}, {:,} times.", without_stop(text), times)
            for text, times in told.items()
        ),
    )


def _correction(scope: Scope, row: Any) -> Words:
    """The amount as this amendment left it, whatever a later one made of it."""
    amended = row["corrects"]
    amendment = scope.view.as_of(row["entry"]).load(Amendment, str(amended))
    steps = amendment.applied_to(scope.view.entry(amended).steps)
    restated = {
        it.originator_id: fields for it, fields in scope.view.entry(row["entry"]).facts("amend.restated")
    }
    changed = (steps[int(place)] for place in restated[amendment.id]["values"])
    step = next(step for step in changed if step.key in AMENDABLE or step.key in COUNTABLE)
    first = scope.steps_where("entry = ? AND line = 1", amended)[0]
    formatter = formatter_at(scope.view, scope.model, amended, gm=scope.gm)
    told = first._replace(key=step.key, values=step.values, text=formatter.tell(step))
    return say("A correction to day {}: {}", first.day, _tell(formatter, told) or told.text)


def _amended_again(known: Scope, row: Any) -> list[int]:
    """The later amendments that replace this one's amount."""
    amendment = known.amended.get(row["corrects"])
    later = [number for number in amendment.entries if number > row["entry"]] if amendment else []
    return [step.entry for step in known.steps_where(AMONG, str(later)) if step.key in NEW_AMOUNTS]


def fallen_due(scope: Scope, entries: Sequence[int]) -> list[StepRow]:
    """All that fell due in these entries on the chosen days. The log's line has only the first few."""
    condition = f"{AMONG} AND {scope.lines_so_far} AND fell BETWEEN ? AND ?"
    steps = scope.steps_where(condition, str(list(entries)), *scope.days)
    return [step for step in steps if all(_involves(step, ref) for ref in scope.wanted.about)]


def _involves(step: StepRow, ref: str) -> bool:
    return ref in (*step.values.values(), *step.values.get("about", ()), *step.values.get("holders", ()))


def wait_so_far(scope: Scope) -> list[Json]:
    """What has fallen due in a wait, when the report is as of a day in the middle of it."""
    number = last_begun(scope.view)
    steps = fallen_due(scope, [number]) if scope.view.timeline.partway and scope.admits([number]) else []
    return [steps[-1].when | {"text": _in_words(scope, number, steps)}] if steps else []


def narrated(scope: Scope, known: Scope, rows: Sequence[Any], highlights: Sequence[Json]) -> list[Json]:
    """The highlights of these rows of `entries`, retold. A contest and an undo keep their words.

    `scope` has the record as it stood, and `known` what has become of it since.
    """
    by_number, numbers = {row["entry"]: row for row in rows}, [each["entry"] for each in highlights]
    steps, fallen = defaultdict(list), defaultdict(list)
    for step in known.steps_where(f"main AND fell IS NULL AND {AMONG}", str(numbers)):
        steps[step.entry].append(step)
    scope.view.find_secrets(
        it.values["words"]
        for own in steps.values()
        for it in own
        if it.key == "note.written" and "words" in it.values
    )
    for step in fallen_due(scope, numbers):
        fallen[step.entry].append(step)
    contests = contest_headlines(scope, "fell IS NULL") if any(row["within"] for row in rows) else {}
    story = []
    for each in highlights:
        number, row = each["entry"], by_number[each["entry"]]
        if row["on_day"] > scope.days[1]:
            # The wait ended after the chosen days, so only what fell due on them is told.
            each = each | {"day": max((step.day for step in fallen[number]), default=scope.days[1])}
            text = _in_words(scope, number, fallen[number])
        elif row["undoes"]:
            text = each["text"]
        elif row["within"]:
            told = (_in_words(scope, number, fallen[number]), contests.get(number, ""))
            text = join(" ", told) + scope.marks(row)
        elif row["action"] == "amend.entry":
            # An entry of this same evening is told as it stands, and new words for an old one are bookkeeping.
            moves_any = any(step.key in NEW_AMOUNTS for step in steps[number])
            again = _amended_again(known, row) if moves_any else []
            is_told = moves_any and by_number.keys().isdisjoint([row["corrects"], *again])
            text = _correction(scope, row) if is_told else ""
            if text and again:
                text += " (This was corrected again later.)"
        elif text := _in_words(scope, number, [*steps[number], *fallen[number]]):
            text += _since(known, row, by_number)
        if text:
            story.append(each | {"text": text})
    return story


def _since(scope: Scope, row: Any, evening: Container[int]) -> str:
    """What has become of an entry after its evening."""
    if scope.undone_by(row):
        return " (This was undone later.)"
    amendment = scope.amended.get(row["entry"])
    if not scope.uncounted.isdisjoint([row["entry"], *(amendment.entries if amendment else ())]):
        return " (Recorded or corrected later, and that does not count here yet.)"
    if (
        amendment
        and amendment.latest("amount", "price", "count", "values", "segments") is not None
        and amendment.entries[-1] not in evening
    ):
        return " (As corrected later.)"
    return ""
