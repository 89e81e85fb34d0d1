"""Giving a request's command with the GM's authority: to grant it, or on trial."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any, cast

from commands.service.actors import Actor, Seat
from commands.service.admission import carry_out
from commands.service.catalogue import command_named
from commands.service.context import Context, Recorded, T, Yielding, supply_for
from commands.service.host import Request
from commands.service.options import Options
from commands.service.requests.limits import NO_SECRET, NotAskable, check_askable
from commands.service.requests.wording import from_words, typed
from ledger.engine.action import Action, Hidden, arguments_of
from ledger.engine.decision import Call, Packed
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.journal.encoding import Json, encode
from ledger.requests.requests import still_open
from ledger.requests.terms import Terms, Word
from ledger.world.names import OWNERS, Named, bearer_of, fold, kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.requests.requests import terms_of

# A public note's words are kept as a secret is, so that they can be redacted.
OF_PUBLIC_WORDS = ("note.write", "amend.entry")


class Drifted(Refused):
    def __init__(self, why: str = "Its words would now do something else than when it was made.") -> None:
        super().__init__("G19", why, "The player can withdraw it, and ask again.")


def public_arguments(action: Action) -> Json:
    def public(hidden: Hidden) -> str:
        if not (isinstance(hidden, Packed) and action.NAME in OF_PUBLIC_WORDS):
            raise NotAskable(NO_SECRET)
        return hidden.value

    return arguments_of(action, public)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from leaves(each)
    else:
        yield value


def meaning_of(view: View, terms: Terms, action: Action) -> str:
    """A hash that no renaming changes. Most actions hold only ids, but a few take a name."""
    pinned = [(each.value or "", each.ref) for each in terms.words if each.ref]
    refs = {fold(then): ref for then, ref in pinned} | {fold(name_of(view, ref)): ref for _, ref in pinned}
    given = {
        name: [refs.get(fold(each), each) if isinstance(each, str) else each for each in leaves(value)]
        for name, value in public_arguments(action).items()
    }
    return sha256(encode({action.NAME: given})).hexdigest()


def _as_named_now(view: View, word: Word, kinds: Mapping[str | None, tuple[str, ...]]) -> Word:
    if word.ref is None:
        return word
    if not (name := view.load(Named, word.ref).name):
        raise Drifted(f"{word.value} is no longer in the campaign.")
    bearers = {bearer_of(view, name, kind) for kind in kinds.get(word.flag, ())} - {None, word.ref}
    is_shared = kind_of(word.ref) in OWNERS and any(kind_of(it or "") in kinds[word.flag] for it in bearers)
    return word._replace(value=f"{kind_of(word.ref)}:{name}" if is_shared else name)


def request_now(context: Context, view: View, terms: Terms) -> Request:
    """Its command, with each thing under the name that it has now."""
    kinds: dict[str | None, tuple[str, ...]] = {}
    for each in command_named(terms.command).parameters:
        flag = next(iter(each.flags), None)
        kinds[flag] = (*kinds.get(flag, ()), *(each.declared.type.named if each.declared.type else ()))
    words = typed(terms.command, (_as_named_now(view, each, kinds) for each in terms.words))
    request = from_words(context.host, words)
    check_askable(view, request)
    return request


class OnRequest(Context):
    """The GM's authority, with no secret shown and no file in reach. What the words leave out is as the player meant it."""

    def __init__(self, outer: Context, view: View, author: str, options: Options, player: str, terms: Terms):
        super().__init__(view, Actor(author), options, outer.host._replace(local=False))
        self.speaker = Seat(player, tuple(terms.pcs))
        self.terms = terms
        self.grants: int | None = None

    def _implied_party(self) -> str | None:
        late = self._late_session()
        return late.party if late else self.terms.party

    def call(self, party: str | None = None) -> Call:
        return super().call(party)._replace(grants=self.grants)

    def perform(self, action: Yielding[T], party: str | None = None) -> Recorded[T]:
        meaning, is_first = meaning_of(self.view, self.terms, cast(Action, action)), not self.performed
        if is_first and meaning != self.terms.meaning:
            raise Drifted
        done = super().perform(action, party)
        if is_first and self.terms.within not in (None, done.entry.header.within):
            raise Drifted("The game that it was made in is over.")
        return done


def grant(context: Context, number: int) -> Answer:
    """Make the change that was asked for. The GM may overrule, and supply cards and dice."""
    asked, own = still_open(context.view, number), context.options
    terms = terms_of(context.view, asked)
    # A dry run would otherwise show the words to whoever is looking.
    context.rests_on([asked.terms])
    request = request_now(context, context.view, terms)
    if own.party is not None:
        raise BadInput(say("A request keeps the party that it was made for, so leave out --party."))
    options = request.options._replace(
        overrule=own.overrule,
        corrects=own.corrects or request.options.corrects,
        happened=own.happened or request.options.happened,
        cards=[*(request.options.cards or ()), *(own.cards or ())] or None,
        dice=[*(request.options.dice or ()), *(own.dice or ())] or None,
    )
    if request.options.cards or request.options.dice:
        supply, typed_in = context.supply, supply_for(options, deal=True)
        supply.cards, supply.dice = typed_in.cards or supply.cards, typed_in.dice or supply.dice
    inner = OnRequest(context, context.view, context.author, options, asked.player, terms)
    inner.grants, inner.supply, inner.performed = number, context.supply, context.performed
    inner.holds_back = context.holds_back
    report = carry_out(inner, request._replace(options=options))
    context.held_back = inner.held_back
    context.rests_on_secret |= inner.rests_on_secret
    if not context.performed:
        raise Drifted("It would change nothing now.")
    return report.add(Answer({"request": number, "player": asked.player}))
