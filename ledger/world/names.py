"""Everything that people call by name. Events hold its id, such as "pc:4", so the name can change."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, did_you_mean
from ledger.folding import fold as fold

WORLD = "world"
PEOPLE = ("pc", "npc")
# These share one set of names, since any of them can be a side of a payment.
HOLDERS = (WORLD, *PEOPLE, "account", "faction")
# Whoever can hold a thing or owe a debt. A party or a place has no purse.
OWNERS = (*HOLDERS, "party", "place")
# What a name alone is enough to make.
ADDED_BY_NAME = ("pc", "npc", "account", "party", "place", "counter", "clock", "deck")
LONGEST_NAME = 200
MOST_LISTED = 12
# A change holds the campaign's lock while it finds a name, so even a slip loads only so many at a time.
LOADED_AT_ONCE = 200
RUNS_COMPARED = 6


class Named(Aggregate):
    KIND = "named"

    def __init__(self) -> None:
        self.name = ""
        self.retired = False
        self.has_returned = False

    @event("Called", topic="named.called")
    def call(self, name: str) -> None:
        self.name = name

    @event("Retired", topic="named.retired")
    def retire(self) -> None:
        self.retired = True

    @event("Returned", topic="named.returned")
    def come_back(self) -> None:
        self.retired, self.has_returned = False, True


class Name(Aggregate):
    """Who has a name now. There is one of these for each name, which keeps names unique."""

    KIND = "name"

    def __init__(self) -> None:
        self.bearer: str | None = None

    @event("Given", topic="name.given")
    def give(self, bearer: str | None) -> None:
        self.bearer = bearer


class Added(NamedTuple):
    """The outcome of adding something that has a name."""

    name: str


def kind_of(ref: str) -> str:
    return ref.partition(":")[0]


def name_of(view: View, ref: str) -> str:
    return view.load(Named, ref).name or ref


def require(view: View, ref: str, *kinds: str) -> Named:
    named = view.rely_on(Named, ref)
    if not named.name or (kinds and kind_of(ref) not in kinds):
        raise BadInput(f'There is no {_describe(kinds)} "{named.name or ref}".')
    return named


def require_in_use(view: View, ref: str) -> None:
    """For a counter, a clock or a party, which may have been put away."""
    if (named := view.rely_on(Named, ref)).retired:
        raise BadInput(
            f"{named.name} has been put away.", Remedy("name.bring_back", kind=kind_of(ref), name=named.name)
        )


def in_use(view: View, *kinds: str) -> list[Named]:
    """As `everyone`, less the retired and what has been put away."""
    return [each for each in everyone(view, *kinds) if not each.retired]


def everyone(view: View, *kinds: str) -> list[Named]:
    """In the order that they were added."""
    found = [named for kind in kinds for named in view.all(Named, f"{kind}:")]
    return sorted(found, key=lambda named: creation_order(named.key))


def creation_order(ref: str) -> list[int]:
    return [int(part or 0) for part in ref.partition(":")[2].split(".")]


def add_named(decision: Decision, kind: str, name: str) -> str:
    """Name a new thing. Its id comes from the entry's number, so a replay makes the same one."""
    ref, copy = f"{kind}:{decision.number}", 1
    while decision.load(Named, ref).name:
        copy += 1
        ref = f"{kind}:{decision.number}.{copy}"
    give_name(decision, ref, name)
    return ref


def give_name(decision: Decision, ref: str, name: str) -> None:
    name = name.strip()
    if not fold(name):
        raise BadInput("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name can have at most {LONGEST_NAME} characters; this has {len(name):,}.")
    named = decision.rely_on(Named, ref)
    scope = _scope(kind_of(ref))
    wanted = decision.rely_on(Name, scope + fold(name))
    if wanted.bearer not in (None, ref):
        other = wanted.bearer or ""
        raise BadInput(
            f'The name "{name_of(decision, other)}" is taken ({_describe([kind_of(other)])}).',
            "Choose another name.",
        )
    if wanted.bearer is None:
        if named.name:
            decision.rely_on(Name, scope + fold(named.name)).give(None)
        wanted.give(ref)
    named.call(name)


def name_key(kind: str, name: str) -> str:
    """Of the `Name` that a thing of that kind would have."""
    return _scope(kind) + fold(name)


def bearer_of(view: View, name: str, kind: str) -> str | None:
    """Whatever has exactly this name, among the things that share names with `kind`."""
    return view.load(Name, name_key(kind, name)).bearer


def find(
    view: View,
    typed: str,
    *kinds: str,
    prefer: Callable[[str], bool] | None = None,
    among: Collection[str] = (),
) -> str:
    """The id for a name in any letter case, or for a unique start of it or of one of its words.

    Of several, those that are `among` these ids count, or else those that `prefer` accepts.
    "place:Quay" says which kind is meant.
    """
    found = _whole_matches(view, typed, kinds)
    kind, _, rest = typed.partition(":")
    if not found and rest and kind in kinds:
        return find(view, rest, kind, prefer=prefer, among=among)
    found = found or _partial_matches(view, fold(typed), kinds, prefer, among)
    if not found and view.present:
        ref = find(view.present, typed, *kinds, prefer=prefer, among=among)
        if not view.load(Named, ref).name:
            raise BadInput(
                f'There is no {_describe(kinds)} "{typed}" at that point: it came into the record later.'
            )
        return ref
    if not found:
        known = _names_most_like(view, fold(typed), kinds)
        listed = f"There is: {', '.join(known)}." if 0 < len(known) <= MOST_LISTED else None
        advice: list[str | Remedy] = [listed] if listed else []
        if typed[:1].isdigit() and WORLD in kinds:
            advice.append("Say whose money it is before the amount. Loot comes from world.")
        elif fold(typed) and (new := "npc" if "npc" in kinds else kinds[0]) in ADDED_BY_NAME:
            advice.append(Remedy("name.new", kind=new, name=typed))
        raise BadInput(f'There is no {_describe(kinds)} "{typed}".', did_you_mean(typed, known) or advice)
    if len(found) > 1:
        raise _ambiguous(view, typed, found)
    return found[0]


def _whole_matches(view: View, typed: str, kinds: Collection[str]) -> list[str]:
    exact = [ref for scope in _scopes(kinds) if (ref := view.load(Name, scope + fold(typed)).bearer)]
    found = [ref for ref in exact if kind_of(ref) in kinds]
    if exact and not found:
        actual = _describe([kind_of(exact[0])])
        raise BadInput(f'There is no {_describe(kinds)} "{typed}": that is the name of the {actual}.')
    return found


def _partial_matches(
    view: View,
    folded: str,
    kinds: Collection[str],
    prefer: Callable[[str], bool] | None,
    among: Collection[str],
) -> list[str]:
    """A key holds its name, so only the first that match are loaded."""

    def first(refs: Iterable[str]) -> list[str]:
        return list(islice(refs, LOADED_AT_ONCE))

    keys = name_keys(view, kinds, folded) if folded else []
    found = first(_bearers(view, keys, kinds))
    if folded and not found:
        keys = [key for key in name_keys(view, kinds) if f" {folded}" in key]
        found = first(_bearers(view, keys, kinds))
    if len(found) > 1 and among:
        theirs = {_scope(kind_of(each.key)) + fold(each.name) for each in view.load_each(Named, among)}
        return first(_bearers(view, [key for key in keys if key in theirs], kinds)) or found
    if len(found) > 1 and prefer:
        return first(filter(prefer, _bearers(view, keys, kinds))) or found
    return found


def _names_most_like(view: View, folded: str, kinds: Collection[str]) -> list[str]:
    """All of them, or of very many, those that have most of its runs of three letters."""
    keys = name_keys(view, kinds)
    if len(keys) > LOADED_AT_ONCE:
        runs = [folded[at : at + 3] for at in range(0, len(folded), 2)][:RUNS_COMPARED]
        keys = sorted(keys, key=lambda key: len(key) - LONGEST_NAME * sum(map(key.__contains__, runs)))
    refs = list(islice(_bearers(view, keys, kinds), LOADED_AT_ONCE))
    return [each.name for each in view.load_each(Named, refs)]


def name_keys(view: View, kinds: Collection[str], start: str = "") -> list[str]:
    ids = (each for scope in _scopes(kinds) for each in view.timeline.ids(f"{Name.KIND}:{scope}{start}"))
    return [each.partition(":")[2] for each in ids]


def _bearers(view: View, keys: list[str], kinds: Collection[str]) -> Iterator[str]:
    for start in range(0, len(keys), LOADED_AT_ONCE):
        names = view.load_each(Name, keys[start : start + LOADED_AT_ONCE])
        yield from (name.bearer for name in names if name.bearer and kind_of(name.bearer) in kinds)


def _ambiguous(view: View, typed: str, found: list[str]) -> BadInput:
    names = [name_of(view, ref) for ref in found[:MOST_LISTED]]
    if len(set(map(fold, names))) == 1:
        spelled = " or ".join(f'"{kind_of(ref)}:{names[0]}"' for ref in found)
        return BadInput(f'Several things are called "{names[0]}".', f"Write {spelled}.")
    rest = "many" if len(found) >= LOADED_AT_ONCE else len(found) - MOST_LISTED
    more = [f"{rest} more"] if len(found) > MOST_LISTED else []
    return BadInput(f'"{typed}" could be {" or ".join(names + more)}.', "Type more of it.")


def _scopes(kinds: Collection[str]) -> list[str]:
    return list(dict.fromkeys(map(_scope, kinds)))


def _scope(kind: str) -> str:
    return "holder:" if kind in HOLDERS else f"{kind}:"


def _describe(kinds: Collection[str]) -> str:
    if tuple(kinds) == HOLDERS:
        return "character or account"
    if tuple(kinds) == OWNERS:
        return "character, account, party or place"
    if set(kinds) > set(OWNERS):
        return "character, place or thing"
    spoken = {"pc": "PC", "npc": "NPC", WORLD: "outside world's account"}
    return " or ".join(spoken.get(kind, kind) for kind in kinds) or "such thing as"
