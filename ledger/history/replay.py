"""Performing a stored entry again, on the state before it, with its own chance, salts and clock."""

from collections import deque
from collections.abc import Iterable
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from ledger.cards.pile import DRAWN
from ledger.chance.seeds import ROLLED
from ledger.chance.supply import TABLE, Supply
from ledger.engine.action import Action, action_from
from ledger.engine.decision import Call
from ledger.engine.timeline import Timeline
from ledger.engine.unit_of_work import Performed, rehearse
from ledger.errors import MALFORMED, Damaged, LedgerError, SecretMissing, TooNew
from ledger.history.rules_versions import version_of
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.journal.row import EventRow
from ledger.store.store import Store

# What an action decides of its header. What it read is left out: that may change with no change of rules.
DECIDED = ("steps", "party", "day", "session", "within", "overrule", "declared", "undoes", "secrets", "opens")
ALTERED = "it has been altered since its hash was made"
NO_SUCH_RULES = "it names a version of the rules that its action never had"


class Replayed(NamedTuple):
    entry: Entry
    again: Performed | None
    difference: str | None
    # It needs a secret that this copy lacks, so it was not performed.
    skipped: bool = False

    @property
    def failed(self) -> bool:
        return self.difference is not None


class Recorded(Supply):
    """The table's cards and dice as an entry holds them. The ledger's own are worked out afresh."""

    def __init__(self, entry: Entry) -> None:
        cards, dice = [], []
        for row, fields in entry.facts(DRAWN, ROLLED):
            if fields["source"] == TABLE and row.topic == DRAWN:
                cards.append(fields.get("card") or _own_secret(entry, fields["secret"]))
            elif fields["source"] == TABLE:
                dice += fields["faces"]
        super().__init__(cards or None, dice or None)
        self._secrets = deque(entry.secrets)

    def salt(self) -> str:
        return self._secrets.popleft().salt if self._secrets else super().salt()

    def new_seed(self) -> str:
        # A seed is concealed as soon as it is made, so it is the next secret.
        return self._secrets[0].value if self._secrets else super().new_seed()


def _own_secret(entry: Entry, digest: str) -> str:
    return {secret.digest: secret.value for secret in entry.secrets}[digest]


def action_of(entry: Entry) -> Action:
    """The action that made an entry, with its secret arguments."""
    return action_from(entry.header.action, entry.header.args, partial(_own_secret, entry))


def call_of(entry: Entry) -> Call:
    """Who asked for an entry, and on what terms."""
    header = entry.header
    reason = header.overrule["reason"] if header.overrule else None
    guards = tuple(header.overrule.get("guards", ())) if header.overrule else ()
    terms = header.author, header.party, reason, header.corrects, header.happened, header.seat
    return Call(*terms, guards=guards, rules=version_of(header))


def replay(store: Store, number: int) -> Replayed:
    """Perform one stored entry again, on the state before it."""
    timeline, entry = Timeline(store, at=number - 1), store.entry(number)
    if not entry.follows(timeline.head.hash):
        return Replayed(entry, None, ALTERED)
    return replay_next(timeline, entry)


def replay_next(timeline: Timeline, entry: Entry) -> Replayed:
    """Replay the entry that follows a timeline of the past, then move on with the recorded events."""
    try:
        version_of(entry.header)
    except Damaged:
        timeline.forget(entry.events)
        timeline.advance(entry)
        return Replayed(entry, None, NO_SUCH_RULES)
    again, difference, skipped = None, None, False
    try:
        if len(entry.secrets) < len(entry.header.secrets or ()):
            raise SecretMissing
        again = rehearse(timeline, action_of(entry), call_of(entry), Recorded(entry), entry.header.time)
        difference = _difference(entry, again.entry)
    except SecretMissing:
        difference, skipped = "a secret part is missing", True
    except TooNew:
        raise
    except LedgerError as error:
        # Only the rule is named: the message could tell of a card that is face down.
        difference = f"it is refused under rule {error.rule}" if error.rule else "its action is not accepted"
    except MALFORMED:
        # Forged arguments can be of any shape.
        difference = "its action cannot be performed"
    if difference:
        timeline.forget([*entry.events, *(again.entry.events if again else ())])
    timeline.advance(entry)
    return Replayed(entry, again, difference, skipped)


def _difference(recorded: Entry, again: Entry) -> str | None:
    if recorded.hash == again.hash:
        return None
    pairs = zip_longest(_meanings(recorded.events), _meanings(again.events))
    for position, (old, new) in enumerate(pairs, 1):
        if old != new:
            was, now = (event[2] if event else "nothing" for event in (old, new))
            change = f"({was}) comes out differently" if was == now else f"was {was} and comes out as {now}"
            return f"event {position} {change}"
    for field in DECIDED:
        if getattr(recorded.header, field) != getattr(again.header, field):
            return f'its "{field}" comes out differently'
    return None


def _meanings(events: Iterable[EventRow]) -> list[tuple[Any, ...]]:
    return [(row.originator_id, row.originator_version, row.topic, decode(row.state)) for row in events]
