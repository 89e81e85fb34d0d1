"""Making a request: settling what its words mean, so that nothing which happens later can change that."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from commands.service.actors import Seat
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.parameters import Parameter
from commands.service.requests.granting import OnRequest, leaves, meaning_of, public_arguments, request_now
from commands.service.requests.limits import NotAskable, check_askable
from commands.service.requests.trials import AUTHOR, Unforeseeable, blind_copy, try_out
from commands.service.requests.wording import parsed, words_of
from ledger.engine.action import Action
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.requests.terms import Terms, Word
from ledger.secrets.overlay import REF
from ledger.world.names import WORLD, Named, bearer_of, find, fold, kind_of, name_of


class _Meant(Exception):
    def __init__(self, action: Action) -> None:
        self.action = action


class _Listening(OnRequest):
    """It goes only as far as the command's first action. Guards have their say when it is granted."""

    def refuse(self, rule: str, message: str) -> None:
        pass

    def perform(self, action: Any, party: str | None = None) -> NoReturn:
        raise _Meant(action)


def _action_meant(context: Context, player: str, terms: Terms) -> Action:
    work = blind_copy(context.view)
    request = request_now(context, work, terms)
    try:
        carry_out(_Listening(context, work, AUTHOR, request.options, player, terms), request)
    except _Meant as meant:
        return meant.action
    except Unforeseeable:
        raise NotAskable("A request cannot rest on a face-down card or another secret.") from None
    raise NotAskable("That would change nothing.")


def _thing_meant(view: View, typed: str, kinds: Collection[str], given: Sequence[str]) -> str | None:
    """Commands find names in ways of their own, so this goes by the ids that the action was `given`."""
    refs = [it for it in given if REF.fullmatch(it) and (not kinds or kind_of(it) in kinds)]
    names = {each.key: fold(each.name) for each in view.load_each(Named, refs) if each.name}
    if typed in given and typed not in names.values() and kinds:
        # The action takes it as a name, which may be a new one.
        bearers = (bearer_of(view, typed, kind) for kind in kinds)
        return next((each for each in bearers if each and each != WORLD and kind_of(each) in kinds), None)
    kind, _, rest = typed.partition(":")
    if rest and kind in kinds and fold(typed) not in names.values():
        names, typed = {ref: name for ref, name in names.items() if kind_of(ref) == kind}, rest
    fitting = [ref for ref, name in names.items() if name == fold(typed)]
    if kinds and not fitting:
        fitting = [ref for ref, name in names.items() if f" {fold(typed)}" in f" {name}"]
    return fitting[0] if len(fitting) == 1 else None


def _pinned(view: View, parameter: Parameter, word: Word, given: Sequence[str]) -> Word:
    kind = parameter.declared.type
    if word.value is None or fold(word.value) == WORLD:
        return word
    if word.flag == "--party":
        ref: str | None = find(view, word.value, "party")
    elif kind and (kind.named or not kind.read):
        ref = _thing_meant(view, word.value, kind.named, given)
    else:
        return word
    return word._replace(value=name_of(view, ref), ref=ref) if ref else word


def terms_for(context: Context, seat: Seat, typed: Sequence[str]) -> Terms:
    """What the rules forbid today may still be asked for. What cannot be understood may not."""
    view, request = context.view, parsed(context.host, typed)
    check_askable(view, request)
    words = list(words_of(request))
    terms = Terms(request.command, [word for _, word in words], list(seat.pcs), context.party_meant)
    action = _action_meant(context, seat.player, terms)
    arguments = public_arguments(action)
    given = [each for each in leaves(arguments) if isinstance(each, str)]
    pinned = [_pinned(view, parameter, word, given) for parameter, word in words]
    if request.command in ("undo", "amend"):
        # "last", or no number at all, is soon another entry.
        pinned = [Word(None, str(arguments["entry"]), label="entry"), *(each for each in pinned if each.flag)]
    terms = terms._replace(words=pinned)
    terms = terms._replace(meaning=meaning_of(view, terms, action))
    with suppress(Refused):
        for done in (try_out(context, seat.player, terms) or [])[:1]:
            if (done.header.within or done.entry.number) < done.entry.number:
                terms = terms._replace(within=done.header.within)
    return terms
