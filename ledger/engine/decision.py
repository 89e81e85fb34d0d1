"""The deciding of one action: what it relies on, refuses, hides and tells."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ledger.engine.aggregate import Reverted
from ledger.engine.supply import Supply
from ledger.engine.timeline import Timeline
from ledger.engine.view import A, View
from ledger.errors import Advice, Overrulable, Refused
from ledger.journal.encoding import encode
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from ledger.journal.steps import Step
from ledger.registry import RULES

if TYPE_CHECKING:
    from ledger.engine.house_rules import HouseRules

FIRST_PARTY = "party:1"
T = TypeVar("T")


class Hidden:
    """A secret argument. The entry holds only its digest, which `Decision.digest_of` gives."""

    def __init__(self, value: str, salt: str | None = None) -> None:
        """It is given a `salt` if another secret must name its digest beforehand."""
        self.value, self.salt = value, salt


class Packed(Hidden):
    """Several texts as one secret. Each has been held to the limit by itself."""


class Call(NamedTuple):
    """Who asks for an action, and on what terms."""

    author: str
    party: str | None = None
    overrule: str | None = None
    corrects: int | None = None
    happened: str | None = None
    # G11: the author is a player, acting from their seat.
    seat: bool = False
    # G16: the action is being prepared in secret, or was.
    in_secret: bool = False
    # G4: the rules of the guards that the overrule has passed, on the way to the action.
    guards: tuple[str, ...] = ()
    # An entry is replayed, and a secret one revealed, under the version of the rules that it was played under.
    rules: int = RULES
    # G7: whose the action is, if no party is named and no PC acts.
    usual_party: str = FIRST_PARTY
    # G19: the request that the action is performed for.
    grants: int | None = None
    # A note or a secret that is no part of any game session under way, such as a page of an imported vault.
    sessionless: bool = False


class Decision(View):
    def __init__(self, timeline: Timeline, call: Call, supply: Supply) -> None:
        super().__init__(timeline)
        self.call = call
        self.rules = call.rules
        self.supply = supply
        self.number = timeline.head.number + 1
        self.party = call.party or call.usual_party
        self.events: list[EventRow] = []
        self.steps: list[Step] = []
        self.reads: dict[str, int] = {}
        self.secrets: list[Secret] = []
        self.opened: list[str] = []
        self.overruled = list(call.guards)
        # G8: the GM says what play would have produced.
        self.declared = False
        # The entry that began the contest, turn or combat that this one is part of.
        self.within: int | None = None
        self.undoes: int | None = None
        self.session: int | None = None
        # What holds the action to the campaign's rule files, if they ask for that.
        self.house: HouseRules | None = None
        self._digests: dict[Hidden, str] = {}

    def rely_on(self, kind: type[A], key: str = "") -> A:
        aggregate = self.load(kind, key)
        self.reads.setdefault(aggregate.id, aggregate.version)
        return aggregate

    def side_with(self, party: str | None) -> None:
        """G7: the action belongs to the party named in the call, or else to this one."""
        self.party = self.call.party or party or self.party

    def refuse(self, rule: str, message: str, hint: Advice = None, *, entry: int | None = None) -> None:
        """Stop, unless the GM overrules (G4). For what is impossible, raise `Refused` instead."""
        if self.call.overrule is None:
            raise Overrulable(rule, message, hint, entry=entry)
        if rule not in self.overruled:
            self.overruled.append(rule)

    def attempt(self, change: Callable[[], T]) -> tuple[T, Refused | None]:
        """Make a change that must not refuse the whole action, as an effect or a scheduled payment must not.

        If a rule file's guard or limit stops it, all but its dice is taken back, and the refusal comes with its result.
        """
        return self.house.attempt(change) if self.house else (change(), None)

    def announce(self, key: str, rule: str | None = None, /, **values: Any) -> None:
        """A step that also makes the entry's line in the log."""
        self.steps.append(Step(key, rule, values, main=True))

    def explain(self, key: str, rule: str | None = None, /, **values: Any) -> None:
        self.steps.append(Step(key, rule, values))

    def tell(self, steps: Iterable[Step]) -> None:
        self.steps.extend(steps)

    def conceal(self, value: str, salt: str | None = None) -> str:
        secret = Secret(salt, value) if salt else self.supply.salted(value)
        self.secrets.append(secret)
        self.timeline.remember(secret)
        return secret.digest

    def digest_of(self, hidden: Hidden) -> str:
        if hidden not in self._digests:
            self._digests[hidden] = self.conceal(hidden.value, hidden.salt)
        return self._digests[hidden]

    def disclose(self, digest: str) -> Secret:
        """Make a secret public. The caller puts its value in an event."""
        if digest not in self.opened:
            self.opened.append(digest)
        return self.secret(digest)

    def revert(self, aggregate_id: str, version: int) -> None:
        aggregate = self.timeline.hold(aggregate_id)
        earlier = self.timeline.loader.load(aggregate_id, version)
        self.timeline.record(
            EventRow(aggregate_id, aggregate.version + 1, Reverted.TOPIC, encode({"to": version}))
        )
        aggregate.restore(earlier.state(), aggregate.version + 1)
