"""Setting up, giving seats, and telling who an account is."""

import secrets
from collections import Counter
from typing import NamedTuple

from commands.discord.bindings import Binding, Bindings
from commands.discord.controls import Message, length
from commands.discord.drawing import drawn
from commands.service.actors import Actor, NotAllowed
from commands.service.open_campaign import OpenCampaign
from commands.service.stays import Stay, Stays
from ledger.errors import BadInput, Unusable
from ledger.journal.entry import Head
from ledger.store.lineage import identity_of
from projections.documents.messages import LONGEST_MESSAGE
from projections.documents.portions import clipped
from projections.documents.templates import say

# None of these is easily taken for another.
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
MOST_WRONG_CODES = 5
LONGEST_PLAYER = 100


class Caller(NamedTuple):
    """As Discord vouches for them."""

    account: int
    # None in a direct message.
    server: int | None
    # In a thread, this is the channel that it is in.
    channel: int | None
    in_thread: bool = False


class Replaced(Unusable):
    def __init__(self) -> None:
        super().__init__("Another campaign has taken this one's place.", "Stop the bot, and start it again.")


class Doorkeeper:
    """Its caller holds a lock."""

    def __init__(self, campaign: OpenCampaign, identity: str, bindings: Bindings, author: str | None) -> None:
        self.campaign, self.identity, self.bindings, self.author = campaign, identity, bindings, author
        # It is never stored, so it ends when it is used or the bot stops.
        self._code: str | None = None
        self._wrong_codes = Counter[int]()
        self._stays = Stays()
        self._checked: Head | None = None

    def new_code(self) -> str:
        self._code = "".join(secrets.choice(LETTERS) for _ in range(12))
        return "-".join(self._code[at : at + 4] for at in (0, 4, 8))

    def set_up(self, caller: Caller, code: str) -> Binding:
        if caller.server is None or caller.channel is None or caller.in_thread:
            raise BadInput(
                "Set the bot up in a channel of your server, and not in a thread or a direct message."
            )
        typed = "".join(filter(str.isalnum, code)).upper().encode()
        # Counting by account means that nobody's guesses can lock the GM out.
        may_try = self._wrong_codes[caller.account] < MOST_WRONG_CODES
        if not (self._code and may_try and secrets.compare_digest(typed, self._code.encode())):
            self._wrong_codes[caller.account] += 1
            raise BadInput(
                "That code is wrong or used." if may_try else "You have tried too many codes.",
                "Starting the bot with --set-up prints a new one.",
            )
        self.head()
        self.bindings.bind(binding := Binding(caller.server, caller.channel, caller.account))
        self._code = None
        return binding

    def head(self) -> Head:
        """The last entry, if this is still the campaign that the bot was started on."""
        with self.campaign.reading(Actor()) as context:
            view = context.view
            if view.head != self._checked and identity_of(view.timeline.store) != self.identity:
                raise Replaced
            self._checked = view.head
            return view.head

    def is_gm(self, caller: Caller) -> bool:
        binding = self.bindings.binding()
        return binding is not None and (caller.server, caller.account) == (binding.server, binding.gm)

    def actor(self, caller: Caller) -> Actor:
        """A stranger is turned away before the campaign is looked at."""
        binding, is_gm = self.bindings.binding(), self.is_gm(caller)
        stranger = BadInput(
            "You have no seat here.", "The GM sets up with /setup, and gives seats with /seat."
        )
        if not (
            binding and caller.server == binding.server and (is_gm or self.bindings.has_sat(caller.account))
        ):
            raise stranger
        self.head()
        player = None if is_gm else self.bindings.seated(self.stays()).get(caller.account)
        if not (is_gm or player):
            raise stranger
        if caller.channel != binding.channel:
            raise BadInput("The campaign is played in another channel of this server.")
        return Actor(self.author) if is_gm else Actor(player=player)

    def stays(self) -> list[Stay]:
        with self.campaign.reading(Actor()) as context:
            return self._stays.now(context.view)

    def seat(self, actor: Actor, account: int, player: str | None) -> list[Message]:
        """With no `player`, the account loses its seat. The reply lists every seat."""
        if actor.player is not None:
            raise NotAllowed("Only the GM gives seats.")
        if player is None:
            self.bindings.unseat(account)
        elif (binding := self.bindings.binding()) and account == binding.gm:
            raise BadInput("That is the GM's account, which can act for everyone already.")
        else:
            name = self.campaign.seat(player).player
            self.bindings.seat(account, next(each for each in self.stays() if each.player == name))
        return self._seats()

    def _seats(self) -> list[Message]:
        accounts = {player: account for account, player in self.bindings.seated(self.stays()).items()}
        # Discord draws the id as the account's name. It pings nobody.
        lines = [
            f"{drawn([say('{}:', clipped(player, LONGEST_PLAYER))])[0].text} "
            + (f"<@{accounts[player]}>" if player in accounts else "no account")
            for player, *_ in self.stays()
        ]
        texts = [""]
        for line in lines or ["No PC's sheet names a player."]:
            texts += [""] * (length(texts[-1] + line) >= LONGEST_MESSAGE)
            texts[-1] += line + "\n"
        return [Message(each.strip()) for each in texts]
