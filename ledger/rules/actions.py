"""Adding a rule file to a campaign, and removing one. Whoever adds a file has checked it first."""

import tomllib
from collections import Counter as Multiset
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from ledger.cards.card_parser import CUSTOM, DECKS, reader_for
from ledger.cards.dealing import fresh_pile
from ledger.cards.decks import MOST_AT_ONCE, check_name, deck_pile
from ledger.cards.texts import CardTexts
from ledger.counters.actions import define_counter
from ledger.counters.clocks import MOST_SEGMENTS
from ledger.counters.counter import CHARACTER, Counter, keeping_values
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, choose, within
from ledger.journal.encoding import Json
from ledger.rules.book import RuleFile
from ledger.rules.limits import limits_in
from ledger.rules.locks import declared_by, locked_by
from ledger.tables.actions import ImportTable
from ledger.tables.rows import rows_from
from ledger.tables.table import public_part, table_named
from ledger.world.names import WORLD, add_named, bearer_of

MOST_DOTS = 100
MOST_TRIED = 10
ADDED, CHANGED, REMOVED, KEPT = "added", "changed", "removed", "kept"


class Change(NamedTuple):
    """`how` is KEPT where the campaign had a thing of that name, which the file then uses as it is."""

    kind: str
    name: str
    how: str


class RulesAdded(NamedTuple):
    name: str
    replaced: bool
    changes: list[Change]


class RulesRemoved(NamedTuple):
    name: str


def document_in(text: str) -> Json:
    """The TOML of a rule file."""
    for number, line in enumerate(text.split("\n"), 1):
        # tomllib's memory grows with the square of the parts in one dotted key.
        if line.count(".") > MOST_DOTS:
            raise BadInput(f"Line {number} has more than {MOST_DOTS} dots.", "Break it into several.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"It is not valid TOML: {error}.") from None


@action("rules.add")
class AddRules(Action):
    """It replaces any file of the same name from now on."""

    text: str
    edition: int = 1

    def perform(self, decision: Decision) -> RulesAdded:
        document = document_in(self.text)
        name = document["name"]
        file = decision.rely_on(RuleFile, name)
        if (file.text, file.edition) == (self.text, self.edition):
            raise BadInput(f"The campaign plays by {name} already, and the file has not changed.")
        replaced, before, after = file.exists, _parts(file.document), _parts(document)
        changes = [
            _take_in(decision, *key, terms, is_new=key not in before)
            for key, terms in after.items()
            if terms != before.get(key)
        ]
        changes += [Change(*key, REMOVED) for key in before if key not in after]
        file.adopt(self.text, document)
        if self.edition > 1:
            declared = [ref for ref, _, _ in declared_by(decision, document)]
            file.enforce(self.edition, declared, locked_by(decision, document))
            _try_limits(decision, file)
        decision.announce("rules.replaced" if replaced else "rules.added", file=name)
        for change in changes:
            decision.explain("rules.changed", **change._asdict())
        if file.locked:
            decision.explain("rules.locked", "G11", things=file.locked)
        return RulesAdded(name, replaced, changes)


def _try_limits(decision: Decision, file: RuleFile) -> None:
    """Refuse a limit that cannot be worked out for a holder who is there already."""
    view = View(decision.timeline)
    for number, limit in enumerate(limits_in(file), 1):
        try:
            for who, field in product(limit.holders(view)[:MOST_TRIED], ("measure", "most")):
                limit.number(view, decision.party, who, field)
        except BadInput as error:
            error.locate(f"limit {number}: ")
            raise


@action("rules.remove")
class RemoveRules(Action):
    """Its moves, guards, limits, triggers and locks end. Its counters, clocks, decks and tables stay."""

    name: str

    def perform(self, decision: Decision) -> RulesRemoved:
        file = decision.rely_on(RuleFile, self.name)
        if not file.exists:
            raise BadInput(f'There is no rule file "{self.name}".')
        file.drop()
        decision.announce("rules.removed", file=self.name)
        return RulesRemoved(self.name)


def _parts(document: Json) -> dict[tuple[str, str], Json]:
    """What a file declares, by kind and name. The guards on one command are one part, and so on."""
    parts = {
        (kind, name): terms
        for kind in (*_MAKERS, "move", "function")
        for name, terms in document.get(f"{kind}s", {}).items()
    }
    for kind, by in (("guard", "on"), ("trigger", "on"), ("limit", "each")):
        for each in document.get(f"{kind}s", ()):
            parts.setdefault((kind, each[by]), {"all": []})["all"].append(each)
    return parts


def _take_in(decision: Decision, kind: str, name: str, terms: Json, *, is_new: bool) -> Change:
    if kind in _MAKERS:
        there = table_named(decision, name).own if kind == "table" else bearer_of(decision, name, kind)
        if is_new and there:
            return Change(kind, name, KEPT)
        try:
            _MAKERS[kind](decision, name, terms)
        except BadInput as error:
            error.locate(f"The {kind} {name}: ")
            raise
    return Change(kind, name, ADDED if is_new else CHANGED)


def _ref(decision: Decision, kind: str, name: str) -> str:
    return bearer_of(decision, name, kind) or add_named(decision, kind, name)


def _counter(decision: Decision, name: str, terms: Json) -> None:
    ref, resets = _ref(decision, "counter", name), terms.get("reset", [])
    scope = terms.get("of", CHARACTER)
    if decision.rely_on(Counter, ref).scope not in ("", scope):
        raise BadInput("Whose it is cannot change once it has been made.", "Give the new one another name.")
    with keeping_values(decision, ref):
        define_counter(
            decision,
            ref,
            scope,
            start=terms.get("start", 0),
            low=terms.get("min", 0),
            high=terms.get("max"),
            resets=[resets] if isinstance(resets, str) else resets,
            stated=True if terms.get("start") == 0 and decision.rules >= 2 else None,
        )


def _clock(decision: Decision, name: str, terms: Json) -> None:
    ref = _ref(decision, "clock", name)
    with keeping_values(decision, ref):
        size = within(terms["size"], 1, MOST_SEGMENTS, "A clock's size")
        decision.rely_on(Counter, ref).define(WORLD, 0, 0, size, [])


def _deck(decision: Decision, name: str, terms: Json) -> None:
    """A deck whose cards have changed starts afresh. New texts alone leave its cards where they are."""
    listed = terms.get("cards", {})
    kind = choose(terms.get("kind", CUSTOM if listed else "standard"), (*DECKS, CUSTOM), "kind of deck")
    reader = reader_for(kind, [])
    cards: list[str] = []
    for card, copies in (listed if isinstance(listed, dict) else Multiset(listed)).items():
        check_name(card)
        within(
            len(cards) + within(copies, 1, MOST_AT_ONCE, "The copies"), 1, MOST_AT_ONCE, "The number of cards"
        )
        cards += [card if kind == CUSTOM else reader.card(card)] * copies
    cards, ref = cards or list(DECKS.get(kind, ())), _ref(decision, "deck", name)
    pile = deck_pile(decision, ref)
    if (pile.kind, sorted(pile.cards)) != (kind, sorted(cards)):
        fresh_pile(decision, ref, kind, cards)
    written = decision.rely_on(CardTexts, ref)
    texts = {pile.reader.card(card): text for card, text in terms.get("texts", {}).items()}
    if texts != written.texts:
        written.write(dict.fromkeys(written.texts, "") | texts)


def _table(decision: Decision, name: str, terms: Json) -> None:
    told = len(decision.steps)
    ImportTable(name, tuple(map(public_part, rows_from(terms["rows"]))), terms.get("dice")).perform(decision)
    del decision.steps[told:]


_MAKERS: dict[str, Callable[[Decision, str, Json], None]] = {
    "counter": _counter,
    "clock": _clock,
    "deck": _deck,
    "table": _table,
}
