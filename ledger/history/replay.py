"""Performing a stored entry again, on the state before it, with its own chance, salts and clock."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ledger.cards.pile import DRAWN
from ledger.chance.seeds import COMMITTED, ROLLED
from ledger.engine.action import Action, action_from
from ledger.engine.decision import Call
from ledger.engine.supply import LEDGER, TABLE, Stir, Supply
from ledger.engine.timeline import Timeline
from ledger.errors import MALFORMED, Damaged, LedgerError, SecretMissing, TooNew
from ledger.history.rules_versions import version_of
from ledger.history.stand_ins import Excuse, PlayersTimeline, choices
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from ledger.journal.secret import Secret, StandIn
from ledger.store.store import Store
from ledger.unit_of_work import Performed, rehearse

# What an action decides of its header. What it read is left out: that may change with no change of rules.
DECIDED = ("steps", "party", "day", "session", "within", "overrule", "declared", "undoes", "secrets", "opens")
ALTERED = "it has been altered since its hash was made"
NO_SUCH_RULES = "it names a version of the rules that its action never had"

# Gives a secret by its digest.
Find = Callable[[str], Secret]


class Replayed(NamedTuple):
    entry: Entry
    again: Performed | None
    difference: str | None
    # In a players' copy: what was taken on trust, for want of a secret.
    excuses: tuple[Excuse, ...] = ()


class Recorded(Supply):
    """The table's cards and dice as an entry holds them. The ledger's own are worked out afresh."""

    def __init__(self, entry: Entry, secret: Find) -> None:
        cards, dice = [], []
        for row, fields in entry.facts(DRAWN, ROLLED):
            if fields["source"] == TABLE and row.topic == DRAWN:
                cards.append(fields.get("card") or secret(fields["secret"]).value)
            elif fields["source"] == TABLE:
                dice += fields["faces"]
        super().__init__(cards or None, dice or None)
        self.stir = Stir(entry.header.stir) if entry.header.stir else None
        self._secret, self._coming = secret, deque(entry.header.secrets or ())

    def salted(self, value: str) -> Secret:
        if not self._coming:
            return super().salted(value)
        return self._secret(self._coming.popleft())._replace(value=value)

    def new_seed(self) -> str:
        # A seed is concealed as soon as it is made, so it is the next secret.
        return self._secret(self._coming[0]).value if self._coming else super().new_seed()


class _AllRecorded(Recorded):
    """The ledger's own cards and dice too. Plain `verify` has held them to their seeds, where the copy allows."""

    def __init__(self, entry: Entry, secret: Find) -> None:
        super().__init__(entry, secret)
        self._picks = deque(fields for _, fields in entry.facts(DRAWN, ROLLED) if fields["source"] == LEDGER)

    def recorded_picks(self, choices: Sequence[object]) -> list[int]:
        fields = self._picks.popleft()
        picked = fields.get("faces") or [fields.get("card") or self._secret(fields["secret"]).value]
        return [choices.index(each) for each in picked]


def _own_secrets(entry: Entry) -> Find:
    return {secret.digest: secret for secret in entry.secrets}.__getitem__


def action_of(entry: Entry, secret: Find | None = None) -> Action:
    """The action that made an entry. Its secret arguments are the entry's first secrets, in order."""
    listed, find = iter(entry.header.secrets or ()), secret or _own_secrets(entry)

    def reveal(digest: str) -> str:
        if digest != next(listed, None):
            raise SecretMissing
        return find(digest).value

    return action_from(entry.header.action, entry.header.args, reveal)


def call_of(entry: Entry) -> Call:
    """Who asked for an entry, and on what terms."""
    header = entry.header
    reason = header.overrule["reason"] if header.overrule else None
    guards = tuple(header.overrule.get("guards", ())) if header.overrule else ()
    terms = header.author, header.party, reason, header.corrects, header.happened, header.seat
    return Call(
        *terms,
        guards=guards,
        rules=version_of(header),
        grants=header.grants,
        sessionless=header.session is None,
    )


def replay(store: Store, number: int) -> Replayed:
    """Perform one stored entry again, on the state before it."""
    timeline, entry = Timeline(store, at=number - 1), store.entry(number)
    if not entry.follows(timeline.head.hash):
        return Replayed(entry, None, ALTERED)
    return replay_next(timeline, entry)


def replay_next(timeline: Timeline, entry: Entry) -> Replayed:
    """Replay the entry that follows a timeline of the past, then move on with the recorded events."""
    if isinstance(timeline, PlayersTimeline):
        replayed = _with_stand_ins(timeline, entry)
    else:
        replayed = _perform(timeline, entry, _own_secrets(entry), Recorded)
    timeline.advance(entry)
    return replayed


def _with_stand_ins(timeline: PlayersTimeline, entry: Entry) -> Replayed:
    """The first choice of them with which it comes out as recorded, or else the first of all."""
    failures = []
    for stand_ins in choices(timeline, entry):
        replayed = _perform(timeline, entry, stand_ins.secret, _AllRecorded)
        if replayed.difference is None:
            return replayed._replace(excuses=tuple(sorted(stand_ins.excuses)))
        failures.append(replayed)
    return failures[0]


def _perform(timeline: Timeline, entry: Entry, secret: Find, supply: type[Recorded]) -> Replayed:
    """It leaves the held aggregates as they are after the entry, or else lets go of them."""
    again, difference = None, None
    try:
        call = call_of(entry)
    except Damaged:
        difference = NO_SUCH_RULES
    except MALFORMED:
        difference = "its terms make no sense"
    else:
        try:
            action, time = action_of(entry, secret), entry.header.time
            again = rehearse(timeline, action, call, supply(entry, secret), time)
            difference = _difference(entry, again.entry, secret)
        except SecretMissing:
            difference = "a secret part is missing"
        except TooNew:
            raise
        except LedgerError as error:
            # Only the rule is named: the message could tell of a card that is face down.
            difference = (
                f"it is refused under rule {error.rule}" if error.rule else "its action is not accepted"
            )
        except MALFORMED:
            # Forged arguments can be of any shape.
            difference = "its action cannot be performed"
    if again is None or again.entry.events != entry.events or difference:
        timeline.forget([*entry.events, *(again.entry.events if again else ())])
    return Replayed(entry, again, difference)


def _difference(recorded: Entry, again: Entry, secret: Find) -> str | None:
    if recorded.hash == again.hash:
        return None
    for position, (old, new) in enumerate(zip_longest(_meanings(recorded), _meanings(again)), 1):
        if (
            old
            and new
            and old.topic == new.topic == COMMITTED
            and isinstance(secret(old.fields["secret"]), StandIn)
        ):
            # It is held to the seed when that is published.
            new.fields["commitment"] = old.fields["commitment"]
        if old != new:
            was, now = (event.topic if event else "nothing" for event in (old, new))
            change = f"({was}) comes out differently" if was == now else f"was {was} and comes out as {now}"
            return f"event {position} {change}"
    for field in DECIDED:
        if getattr(recorded.header, field) != getattr(again.header, field):
            return f'its "{field}" comes out differently'
    return None


class _Meaning(NamedTuple):
    aggregate: str
    version: int
    topic: str
    fields: Json


def _meanings(entry: Entry) -> list[_Meaning]:
    return [_Meaning(key, version, topic, decode(data)) for key, version, topic, data in entry.events]
