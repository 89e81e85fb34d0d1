"""Turning what someone did in Discord into a call of the service. Every reply here is for that one person."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Any

from commands.discord import playing, slashes
from commands.discord.bindings import Bindings
from commands.discord.controls import (
    MY_MOVES,
    REQUESTS,
    Button,
    Choice,
    Dialog,
    Message,
    Tap,
    Verb,
    with_rows,
)
from commands.discord.doorkeeper import Caller, Doorkeeper
from commands.discord.drawing import drawn, page_of
from commands.discord.feed import Feed
from commands.discord.outbox import Outbox
from commands.parser.help import HelpWanted
from commands.parser.root import parse_from_afar
from commands.service.actors import Actor
from commands.service.catalogue import command_named
from commands.service.changes import MovedOn
from commands.service.command_file import split
from commands.service.declaring import Kind
from commands.service.folder import file_trouble
from commands.service.host import Host, Request
from commands.service.keys import Keys, Use
from commands.service.open_campaign import OpenCampaign
from commands.service.refusals import refusal
from commands.service.suggestions import suggest
from ledger.errors import BadInput, LedgerError, Unusable
from ledger.registry import load_all_rules
from ledger.store.lineage import identity_of
from ledger.store.location import Location
from ledger.world.name_search import best_first
from projections.documents.answer import Answer
from projections.documents.blocks import IN_PROGRESS, NEXT, without
from projections.documents.templates import say
from projections.history.record import lines

Reply = list[Message]


def open_campaign(location: Location) -> tuple[OpenCampaign, str]:
    """With its identity. It is held to the Python API's limits, so no words can reach a file."""
    load_all_rules()
    campaign = OpenCampaign(location, Host(parse_from_afar))
    with campaign.reading(Actor()) as context:
        return campaign, identity_of(context.view.timeline.store)


def _seeing(actor: Actor, slash: str, given: Mapping[str, Any]) -> Actor:
    """Nobody looks over the GM's shoulder here, so a secret of theirs is made with the others in view."""
    return actor._replace(secrets=actor.player is None and slashes.is_secret(slash, given))


def _check_not_meant_as_secret(request: Request) -> None:
    """In other bots, "gm" hides a roll. Here the channel would have it at once."""
    command = command_named(request.command)
    if request.options.gm and command.secret_by and not command.is_hidden(request):
        raise BadInput(
            say("--gm shows you the secrets, but does not make this one."),
            say("Add {} to keep it from the players, or leave out --gm.", command.secret_by.spoken),
        )


class Desk:
    """Its methods may wait for the campaign, so they are for a worker thread. None of them uses the network."""

    def __init__(self, campaign: OpenCampaign, identity: str, folder: Path, author: str | None) -> None:
        """`folder` is for what one bot keeps of one campaign."""
        self.campaign = campaign
        self.lock = RLock()
        self._door = Doorkeeper(campaign, identity, Bindings(folder / "bindings.sqlite"), author)
        self._keys = Keys(folder / "keys.sqlite")
        self.outbox = Outbox(folder / "posts.sqlite")
        self.feed = Feed(campaign, self._door, self.outbox, self.lock)

    def code(self, *, afresh: bool) -> str | None:
        """The one-time code, if there is any setting up to do."""
        return self._door.new_code() if afresh or self._door.bindings.binding() is None else None

    def slash(self, caller: Caller, name: str, given: Mapping[str, Any]) -> Reply:
        def answer() -> Reply:
            if name == "setup":
                self._door.set_up(caller, given["code"])
                return [Message("You are the GM, and the campaign is played here. Now /seat each player.")]
            actor = self._door.actor(caller)
            if name in ("seat", "unseat"):
                return self._door.seat(actor, int(given["account"]), given.get("player"))
            if name == "moves":
                return self._own_moves(actor)
            if name == "campaign":
                words = split(given["command"])
                return self._words(actor, Tap(Verb.GIVE, words[1:] if words[:1] == ["campaign"] else words))
            actor = _seeing(actor, name, given)
            with self.campaign.reading(actor) as context:
                request = slashes.request_for(context, name, given)
            words_of = suggest(request.command, request.arguments, party=request.options.party).words
            return self._give(actor, request, Tap(Verb.READ, words_of))

        return self._or_refusal(caller, answer)

    def complete(self, caller: Caller, name: str, option: str, given: Mapping[str, Any]) -> list[Choice]:
        """A stranger gets none."""
        try:
            with self.lock:
                actor = self._door.actor(caller)
                if name == "seat":
                    players = [] if actor.player else [each.player for each in self._door.stays()]
                    return slashes.as_choices(best_first(players, given[option]))
            with self.campaign.reading(_seeing(actor, name, given)) as context:
                return slashes.completed(context, name, option, given)
        except LedgerError:
            return []

    def tap(self, caller: Caller, id: str, values: Sequence[str], texts: Mapping[str, str]) -> Reply:
        """`values` were chosen in a menu, and `texts` written in a dialog."""

        def answer() -> Reply:
            actor, tap = self._tapped(caller, id)
            tap = playing.answered(tap, values)
            if tap.verb == Verb.MOVES:
                return self._own_moves(actor, tap.page)
            if tap.verb == Verb.LOOK and tap.seen and self._is_untold(actor, tap.seen):
                return [Message("That secret is not for you.")]
            if tap.verb in (Verb.READ, Verb.LOOK):
                return self._words(actor, tap)
            afresh = REQUESTS if tap.verb == Verb.GIVE else MY_MOVES
            if earlier := self._recorded_already(self._key(actor, tap, texts), afresh):
                return earlier
            return self._words(actor, tap) if tap.verb == Verb.GIVE else self._move(actor, tap, texts)

        return self._or_refusal(caller, answer, offers_moves=True)

    def dialog(self, caller: Caller, id: str) -> Dialog | None:
        """None if it cannot be opened. `tap` then says why."""
        try:
            with self.lock:
                actor, tap = self._tapped(caller, id)
                with self.campaign.reading(actor) as context:
                    return playing.play_meant(context, tap.words[0]).dialog(tap)
        except LedgerError:
            return None

    def is_known(self, caller: Caller) -> bool:
        with self.lock, suppress(LedgerError):
            return bool(self._door.actor(caller))
        return False

    def close(self) -> None:
        with self.lock:
            self._keys.close()

    def _or_refusal(
        self, caller: Caller, answer: Callable[[], Reply], *, offers_moves: bool = False
    ) -> Reply:
        with self.lock:
            try:
                return answer()
            except OSError as trouble:
                error: LedgerError = file_trouble(trouble)
            except LedgerError as refused:
                error = refused
            is_gm = self._door.is_gm(caller)
            if isinstance(error, Unusable):
                # Its words can name the GM's files or server.
                error = error if is_gm else Unusable("The campaign cannot be used just now.", "Tell the GM.")
                return page_of(drawn(refusal(error).blocks, gm=is_gm))
            # Only a rule's refusal can have a button, and no stranger gets that far.
            head = self.campaign.head() if error.rule else None
            told = page_of(drawn(refusal(error).blocks, gm=is_gm, head=head))
            return with_rows(told, [MY_MOVES]) if offers_moves and error.rule else told

    def _tapped(self, caller: Caller, id: str) -> tuple[Actor, Tap]:
        actor, tap = self._door.actor(caller), Tap.from_id(id)
        if tap.seen and not self._holds(tap.seen, tap.hash):
            raise MovedOn(self.campaign.head().number)
        return actor._replace(secrets=tap.secrets or (tap.verb == Verb.LOOK and actor.player is None)), tap

    def _holds(self, entry: int, hash: str) -> bool:
        """A restored backup may have taken the entry away, and put another in its place."""
        with self.campaign.reading(Actor()) as context:
            return entry <= context.view.head.number and context.view.entry(entry).hash.startswith(hash)

    def _is_untold(self, actor: Actor, entry: int) -> bool:
        with self.campaign.reading(actor) as context:
            return lines(context.view, [context.view.entry(entry)], gm=context.gm)[0].untold

    def _own_moves(self, actor: Actor, page: int = 0) -> Reply:
        with self.campaign.reading(actor) as context:
            return playing.own_moves(context, page)

    def _words(self, actor: Actor, tap: Tap) -> Reply:
        try:
            request = parse_from_afar(tap.words or ["--help"])
        except HelpWanted as wanted:
            return page_of(drawn(wanted.answer.blocks, gm=actor.player is None), tap._replace(verb=Verb.READ))
        if tap.verb != Verb.GIVE and command_named(request.command).kind is not Kind.READ:
            raise BadInput("That button only reads.")
        if actor.player is None:
            _check_not_meant_as_secret(request)
        return self._give(actor.under(request.options), request, tap)

    def _give(self, actor: Actor, request: Request, tap: Tap) -> Reply:
        """`tap` would give it again, which a long read needs for its next page."""
        is_gm, head = actor.player is None, self.campaign.head()
        if command_named(request.command).kind is Kind.READ:
            again = Tap(Verb.READ, tap.words, hash=tap.hash, secrets=actor.secrets, page=tap.page)
            return page_of(drawn(self.campaign.view(actor, request).blocks, gm=is_gm, head=head), again)
        return page_of(drawn(self._perform(actor, request, tap).blocks, gm=is_gm))

    def _move(self, actor: Actor, tap: Tap, texts: Mapping[str, str]) -> Reply:
        with self.campaign.reading(actor) as context:
            play = playing.play_meant(context, tap.words[0])
        if (request := play.request(tap, texts)) is None:
            return play.asking(tap)
        report = self._perform(actor, request, tap, texts)
        # The channel shows the game, and its next moves.
        told = page_of(drawn(without(report.blocks, IN_PROGRESS, NEXT), gm=actor.player is None))
        return with_rows(told, [MY_MOVES._replace(tap=Tap(Verb.MOVES, secrets=actor.secrets))])

    def _key(self, actor: Actor, tap: Tap, texts: Mapping[str, str]) -> str:
        return sha256(repr((actor.player, tap.id, dict(texts))).encode()).hexdigest()

    def _recorded_already(self, key: str, afresh: Button) -> Reply | None:
        use = self._keys.use_of(key)
        if use is None or not self._holds(use.head.number, use.head.hash):
            return None
        if use.is_settled:
            with self.campaign.reading(Actor()) as context:
                undo = context.view.undone_by(use.head.number)
            told = say("That is recorded already, as entry {:entry}.", use.head.number)
            if undo:
                words = (
                    "That was entry {:entry}, which entry {:entry} has undone. To do it again, look afresh."
                )
                told = say(words, use.head.number, undo)
            return with_rows(drawn([told]), [afresh])
        # The bot stopped during this tap, so it may be what came next.
        if use.head != self.campaign.head():
            raise MovedOn(use.head.number + 1)
        return None

    def _perform(self, actor: Actor, request: Request, tap: Tap, texts: Mapping[str, str] = {}) -> Answer:
        """A tap is noted before it is acted on, so that not even a crash lets it record twice."""
        if not tap.seen:
            return self.campaign.perform(actor, request).report
        key = self._key(actor, tap, texts)
        self._keys.note(key, Use(self.campaign.head(), False, ""))
        try:
            entries, report = self.campaign.perform(actor, request, after=tap.seen)
        except LedgerError:
            self._keys.forget(key)
            raise
        if entries:
            self._keys.note(key, Use(entries[-1].head, True, ""))
        return report
