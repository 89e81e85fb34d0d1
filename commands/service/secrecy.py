"""G16: a change that is asked for in secret, or with the GM's secrets in view.

The command is first tried on an overlay. What it did there decides whether it is kept secret, made in the open, or refused.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from commands.service.context import Context
from commands.service.declaring import Command
from commands.service.whispering import only_for
from ledger.chance.seeds import ROLLED, Chance
from ledger.engine.action import Hidden, arguments_of
from ledger.engine.decision import Packed
from ledger.engine.view import View
from ledger.engine.whispered import Whispered
from ledger.errors import BadInput, Refused, Remedy
from ledger.history.undo import Undo
from ledger.journal.encoding import encode
from ledger.journal.secret import Secret
from ledger.journal.steps import StoredStep
from ledger.registry import part_of
from ledger.secrets.dice import SeededDice
from ledger.secrets.overlay import REF, Overlay, broken_since
from ledger.secrets.prep import Keep, Plan
from ledger.unit_of_work import Performed, UnitOfWork
from ledger.world.names import Name, Named, creation_order, fold, kind_of, name_of
from ledger.world.notes import WriteNote
from ledger.world.wording import Wording
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import plain
from projections.engine.formatting import Formatter
from projections.secrets.unrevealed import Secretly

# Gives the command in a context.
Give = Callable[[Context], Answer]


def prepare(context: Context, give: Give, since: int = 0) -> Answer:
    """Record a change as a secret of its own. Only with the GM's secrets in view can it rest on another."""
    trial = _trial(context, Overlay(context.view.timeline, prepared=context.gm, since=since))
    trial.in_secret = True
    chance, seed = context.view.load(Chance), None
    if chance.reserve is None:
        seed = context.supply.new_seed()
    if context.supply.dice is None:
        trial.supply = SeededDice(seed or context.view.secret(chance.reserve or "").value, chance.cut)
        trial.supply.cards = context.supply.cards
    else:
        trial.supply = context.supply
    report = give(trial)
    if trial.supply.dealt:
        context.supply.note_dealt(chance.counter)
    return _keep(context, trial, report, seed)


def follow(context: Context, give: Give, since: int = 0) -> Answer:
    """Record a change to a secret thing that this same command has made. It is revealed with that."""
    trial = _trial(context, Overlay(context.view.timeline, since=since))
    return _keep(context, trial, give(trial), None)


def change_with_secrets_in_view(context: Context, command: Command, give: Give) -> Answer:
    """A change to secret things alone is secret too. One that names none is public. Any other is refused."""
    overlay = Overlay(context.view.timeline)
    if not overlay.preparations:
        return give(context)
    trial = _trial(context, overlay)
    trial.supply = deepcopy(context.supply)
    report = give(trial)
    named = [thing for done in trial.performed for thing in _secrets_named(overlay, done)]
    if not named:
        return give(context).add(_besides(context, trial, overlay))
    if len(trial.performed) == 1 and _stays_secret(overlay, trial.performed[0]):
        return _keep(context, trial, report, None)
    entry = next(each.entry for each in overlay.preparations if named[0] in each.things)
    what = trial.view.load(Named, named[0]).name or named[0].replace(":", " ").capitalize()
    remedy = (
        Remedy("prep.reveal_or_hide", entry=entry, flag=command.secret_by.flags[0])
        if command.secret_by
        else Remedy("prep.reveal", entry=entry)
    )
    raise Refused("G16", f"{what} is still secret, and this would be in the open.", remedy, entry=entry)


def undo_unless_a_secret_rests_on_it(context: Context, undo: Undo) -> Answer:
    """G6, for a GM who has the secrets in view. To anyone else, the refusal would tell what a secret is about."""
    before = Overlay(context.view.timeline)
    report = context.do(undo)
    if broken := broken_since(before, context.view):
        latest, _ = broken[-1]
        raise Refused(
            "G6",
            f"Entry {undo.entry} cannot be undone, because the secret entry {latest} depends on it.",
            Remedy("journal.undo_first", entry=undo.entry, first=f"entry {latest} first"),
            entry=latest,
            cited=True,
        )
    for passages in before.notes:
        if passages.args.get("of") == undo.entry:
            for entry in reversed(passages.entries):
                context.perform(Undo(entry))
            report.note(say("Its marked passages, in entry {:entry}, are undone too.", passages.number))
    return report


def _trial(context: Context, overlay: Overlay) -> Context:
    return Context(UnitOfWork(overlay), context.actor, context.options, context.host)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value


def _secrets_named(overlay: Overlay, done: Performed) -> list[str]:
    """The secret things that an action is given: by id, by whole name as an item can be, or by number as a thread is."""
    given = {fold(each) if isinstance(each, str) else each for each in _leaves(done.header.args)}
    touched = {*done.header.reads, *(event.originator_id for event in done.entry.events)}

    def is_given(thing: str) -> bool:
        if f"{Named.KIND}:{thing}" in touched:
            return fold(name_of(View(overlay), thing)) in given
        return (
            kind_of(thing) == part_of(done.header.action)
            and thing in touched
            and creation_order(thing)[0] in given
        )

    return sorted(thing for thing in overlay.things if thing in given or is_given(thing))


def _stays_secret(overlay: Overlay, done: Performed) -> bool:
    """Whether all that an action changed belongs to secret things."""
    written = {event.originator_id for event in done.entry.events}
    return not (done.header.secrets or done.header.opens) and all(
        overlay.is_secret(key) or overlay.is_unrecorded(key) or kind_of(key) == Name.KIND for key in written
    )


def _keep(context: Context, trial: Context, report: Answer, seed: str | None) -> Answer:
    """Only a note can come to two secret entries, since its marked passages are one of their own."""
    are_notes = {each.header.action for each in trial.performed} == {WriteNote.NAME}
    if not are_notes and (len(trial.performed) != 1 or trial.performed[0].header.secrets):
        raise BadInput("That cannot be kept as one secret.")
    first, *passages = trial.performed
    kept = _keep_one(context, trial, first, seed, trial.whisper_to)
    for each in passages:
        _keep_one(context, trial, each, None)
    if context.gm:
        kept = Answer(report.data | kept.data, *report.blocks)
    elif passages:
        kept.add(passages_kept(passages[0].entry.number))
    if trial.whisper_to:
        return kept.note(only_for(trial.whisper_to))
    if not trial.in_secret:
        return kept.note("This is secret too, and is revealed with what it changes.")
    return kept.note(say("It stays secret until `reveal {}`.", first.entry.number))


def passages_kept(entry: int) -> Answer:
    told = say("Its marked passages are a secret of their own, in entry {:entry}.", entry)
    return Answer({"passages": entry}).note(told)


def keep_note(
    context: Context, note: WriteNote, party: str | None, to: tuple[str, ...], secret_names: Mapping[str, str]
) -> tuple[Answer, Plan]:
    """Keep a note with no trial, which would take longer with each secret. What it is about must be known to exist."""
    assert isinstance(note.words, Hidden)
    view, words = context.view, context.supply.salted(note.words.value)
    args = arguments_of(note, lambda _: "") | {"words": words.digest}
    plan = Plan(note.NAME, args, context.call(party).usual_party, rules=view.rules)
    steps = [note.step(view.head.number + 1, words.digest).stored()]
    return _kept(context, view, plan, steps, None, words, to, secret_names), plan


def _keep_one(
    context: Context, trial: Context, done: Performed, seed: str | None, to: tuple[str, ...] = ()
) -> Answer:
    entry, _, header = done
    words = entry.secrets[0] if entry.secrets else None
    seeded = isinstance(trial.supply, SeededDice) and trial.supply.dealt
    given = entry.facts("name.given")
    plan = Plan(
        header.action,
        header.args | {"words": words.digest} if words else header.args,
        header.party,
        header.overrule["reason"] if header.overrule else None,
        None if seeded else [face for _, roll in entry.facts(ROLLED) for face in roll["faces"]],
        seeded,
        {row.originator_id.partition(":")[2]: name["bearer"] for row, name in given if name["bearer"]},
        follows=not trial.in_secret,
        rules=trial.view.rules,
    )
    return _kept(context, trial.view, plan, header.steps, seed, words, to)


def _kept(
    context: Context,
    view: View,
    plan: Plan,
    steps: Sequence[StoredStep],
    seed: str | None,
    words: Secret | None,
    to: tuple[str, ...],
    secret_names: Mapping[str, str] = {},
) -> Answer:
    """`view` has the other names that the steps tell of. A player's secret is always whispered to that player."""
    linked = Wording.from_stored(words.value).links.values() if words else ()
    refs = {each for each in (*_leaves(steps), *linked) if isinstance(each, str) and REF.fullmatch(each)}
    names = {each.key: each.name for each in view.load_each(Named, refs) if each.name} | dict(secret_names)
    account = encode({"steps": steps, "names": dict(sorted(names.items()))}).decode()
    beside = Packed(words.value, words.salt) if words else Hidden("")
    number, players = context.view.head.number + 1, [context.seat.player] if context.seat else list(to)
    told = Whispered(players, plan.args.get("note", number), list(steps), dict(sorted(names.items())), number)
    whisper = Packed(told.stored()) if players else None
    return context.do(
        Keep(Hidden(plan.stored()), Hidden(account), Hidden(seed) if seed else None, beside, whisper)
    )


def _besides(context: Context, trial: Context, before: Overlay) -> Answer:
    """What a public change means for the secrets, such as a thread that falls due."""
    public = [step for done in context.performed for step in done.entry.steps]
    numbers = {each.entry for each in before.preparations}
    formatter = Formatter.of(trial.view, gm=True)
    told = [
        formatter.tell(step)
        for done in trial.performed
        for step in done.entry.steps
        if step not in public
        and (step.values.get("id") in numbers or not before.things.isdisjoint(_leaves(step.values)))
    ]
    told += [f"Entry {entry} no longer holds. {why}" for entry, why in broken_since(before, context.view)]
    return Answer(Secretly(tuple(map(plain, told)))).note(*("Secret: " + line for line in told))
