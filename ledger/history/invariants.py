"""What must hold of money, items, cards, chance and secrets in any game, checked from the events alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, cast

from ledger.cards.pile import DRAWN, Pile
from ledger.chance.notation import faces_of
from ledger.chance.seeds import (
    COMMITTED,
    HIDDEN,
    KEPT,
    OPEN,
    PREPARED,
    PUBLISHED,
    RESERVED,
    REVEALED,
    ROLLED,
    SEED_OPENED,
    Chance,
)
from ledger.chance.stream import commitment_to, several_below, stirred
from ledger.engine.aggregate import Aggregate
from ledger.engine.supply import LEDGER, TABLE
from ledger.errors import Damaged
from ledger.history.evidence import Event
from ledger.items.item import CAME, LEFT, Holding
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry, Header
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from ledger.money.purse import CREDITED, DEBITED
from ledger.world.names import WORLD

_OF_SECRET_ENTRIES = (KEPT, RESERVED, REVEALED, SEED_OPENED)
# Where the dice of secret rolls are counted: as if of one seed, which is published.
_OWN_SEEDS = 0


class _Unopened(Exception):
    """This copy lacks a secret that a check needs."""


def check_money(events: Iterable[Event]) -> None:
    """Each of an entry's debits has its credit, in the same order."""
    debits, credits = [], []
    for key, topic, fields in events:
        if topic == DEBITED:
            debits.append((key, f"purse:{fields['payee']}", amount := fields["amount"]))
        elif topic == CREDITED:
            credits.append((f"purse:{fields['payer']}", key, amount := fields["amount"]))
        else:
            continue
        if type(amount) is not int or amount <= 0:
            raise Damaged("It pays an amount that is not a positive whole number.")
    if debits != credits:
        raise Damaged("Its payments do not balance.")


def check_items(events: Iterable[Event], aggregate: Callable[[str], Aggregate]) -> None:
    """G12: what leaves a holder comes to another, or goes to the world. `aggregate` gives each after the entry."""
    sides: dict[str, list[tuple[str, int, str, str]]] = {LEFT: [], CAME: []}
    for key, topic, fields in events:
        if topic in sides:
            holding, count = cast(Holding, aggregate(key)), fields["count"]
            if type(count) is not int or count <= 0:
                raise Damaged("It moves a count that is not a positive whole number.")
            if holding.count < 0:
                raise Damaged("Someone gives what they do not hold.")
            origin, to = fields.get("origin", holding.holder), fields.get("to", holding.holder)
            if WORLD not in (origin, to):
                sides[topic].append((holding.item, count, origin, to))
    if sides[LEFT] != sides[CAME]:
        raise Damaged("Its items do not balance.")


def check_secrets(entry: Entry, openings: Iterable[Json], *, whole: bool) -> None:
    """`openings` are the fields of its events that have a salt. A `whole` copy has every secret part."""
    header = entry.header
    listed, held = list(header.secrets or ()), [secret.digest for secret in entry.secrets]
    if held != (listed if whole else [digest for digest in listed if digest in held]):
        raise Damaged("Its secret parts are not the ones that it lists.")
    opened = []
    for fields in openings:
        if len(fields["salt"]) != 32 or Secret(fields["salt"], fields["value"]).digest != fields["secret"]:
            raise Damaged("It opens a secret as something that it was not.")
        opened.append(fields["secret"])
    if set(opened) != set(header.opens or ()):
        raise Damaged("The secrets that it opens are not the ones that it lists.")


class ChanceCounts(NamedTuple):
    """Of single cards and dice. Players cannot yet check those that are waiting."""

    recomputed: int
    waiting: int
    from_table: int


class ChanceTally(NamedTuple):
    """What a check has counted, for the check of the entries before its own to add."""

    published: list[int]
    # Each seed's number, and how many cards and dice were worked out again from it.
    recomputed: list[tuple[int, int]]
    dealt: int
    from_table: int


class ChanceCheck:
    """Sees each event before it is applied, and works out each of the ledger's draws and rolls again."""

    TOPICS = frozenset((DRAWN, ROLLED, COMMITTED, PUBLISHED, *_OF_SECRET_ENTRIES))

    def __init__(self, secret: Callable[[str], Secret | None], chance: Chance) -> None:
        self._secret = secret
        self._chance = chance
        self._counter = chance.counter
        self._published = {_OWN_SEEDS}
        self._recomputed: Counter[int] = Counter()
        self._dealt = 0
        self._from_table = 0
        # Within an entry: whether it has taken the seed in reserve, and the seed, counter and cut of what it reveals.
        self._has_taken = False
        self._own: tuple[str, int, str] | None = None
        # The entry's stir, and the counter that it began with.
        self._stir: str | None = None
        self._start = 0

    def counts(self) -> ChanceCounts:
        recomputed = sum(count for seed, count in self._recomputed.items() if seed in self._published)
        return ChanceCounts(recomputed, self._dealt - recomputed, self._from_table)

    def tally(self) -> ChanceTally:
        return ChanceTally(
            list(self._published), list(self._recomputed.items()), self._dealt, self._from_table
        )

    def add(self, tally: ChanceTally) -> None:
        published, recomputed, dealt, from_table = tally
        self._published.update(published)
        self._recomputed.update(dict(recomputed))
        self._dealt += dealt
        self._from_table += from_table

    def begin_entry(self, header: Header) -> None:
        if header.stir is not None and not (header.stir and header.seat):
            raise Damaged("It has a stir that is not a player's.")
        self._stir, self._start = header.stir, self._counter

    def see(self, row: EventRow, fields: Json, aggregate: Aggregate) -> None:
        try:
            if row.topic == DRAWN and isinstance(aggregate, Pile):
                self._draw(fields, aggregate)
            elif row.topic == ROLLED:
                self._roll(fields)
            elif row.topic in (COMMITTED, PUBLISHED):
                self._seed(fields, published=row.topic == PUBLISHED)
            elif row.topic in _OF_SECRET_ENTRIES:
                self._secret_entry(row.topic, fields, aggregate.state())
        except _Unopened:
            pass

    def end_entry(self) -> None:
        if self._chance.counter != self._counter:
            raise Damaged("The chance counter has a gap.")
        if self._has_taken:
            raise Damaged("It takes the seed in reserve, and leaves no other.")
        self._own = None

    def _secret_entry(self, topic: str, fields: Json, prep: Json) -> None:
        chance = self._chance
        if topic == KEPT:
            if chance.reserve not in (None, fields["seed"]) or fields["cut"] != chance.cut or prep["seed"]:
                raise Damaged("It does not take the seed in reserve and the players' cut.")
            self._has_taken = True
        elif topic == RESERVED:
            if not self._has_taken:
                raise Damaged("It replaces the seed in reserve.")
            self._has_taken = False
        elif fields["secret"] != prep["secret" if topic == REVEALED else "seed"]:
            raise Damaged("It reveals another secret than the one that was recorded.")
        else:
            self._own = (fields["value"], 0, prep["cut"]) if topic == SEED_OPENED else None

    def _secret_roll(self, faces: Sequence[int], rolled: list[int]) -> None:
        if self._own is None:
            self._from_table += len(rolled)
            return
        seed, counter, cut = self._own
        values, counter = several_below(len(faces), len(rolled), seed, counter, cut)
        if [faces[value] for value in values] != rolled:
            raise Damaged("A roll does not follow from its seed.")
        self._own = seed, counter, cut
        self._dealt += len(rolled)
        self._recomputed[_OWN_SEEDS] += len(rolled)

    def _reveal(self, digest: str) -> str:
        secret = self._secret(digest)
        if secret is None:
            raise _Unopened
        return secret.value

    def _seed(self, fields: Json, *, published: bool) -> None:
        chance = self._chance
        committed = chance.unpublished[str(fields["seed"])] if published else fields
        if published:
            if fields["secret"] != committed["secret"]:
                raise Damaged("It publishes another seed than the one that it names.")
            self._published.add(fields["seed"])
        elif fields["seed"] != chance.seeds_made + 1:
            raise Damaged("A seed is out of sequence.")
        if (
            commitment_to(fields["value"] if published else self._reveal(fields["secret"]))
            != committed["commitment"]
        ):
            raise Damaged("A seed does not match its commitment.")

    def _count(self, fields: Json, count: int, role: str) -> None:
        if fields["source"] == TABLE:
            self._from_table += count
        elif fields["source"] == LEDGER:
            first, last = fields["counters"]
            if first != self._counter or last < first + count - 1:
                raise Damaged("The chance counter has a gap.")
            if fields["seed"] != self._chance.live[role]:
                raise Damaged("It uses the wrong seed.")
            self._counter = last + 1
            self._dealt += count

    def _recompute(self, fields: Json, size: int, count: int) -> list[int]:
        chance = self._chance
        seed = self._reveal(chance.unpublished[str(fields["seed"])]["secret"])
        seed, start = (stirred(seed, self._stir), self._start) if self._stir else (seed, 0)
        values, used = several_below(size, count, seed, fields["counters"][0] - start, chance.cut)
        if start + used != self._counter:
            raise Damaged("The chance counter has a gap.")
        return values

    def _roll(self, fields: Json) -> None:
        faces, rolled = faces_of(fields["die"]), fields["faces"]
        self._count(fields, len(rolled), OPEN)
        if any(face not in faces for face in rolled):
            raise Damaged("A die shows a face that it does not have.")
        if fields["source"] == PREPARED:
            self._secret_roll(faces, rolled)
        elif fields["source"] == LEDGER:
            if [faces[value] for value in self._recompute(fields, len(faces), len(rolled))] != rolled:
                raise Damaged("A roll does not follow from its seed.")
            self._recomputed[fields["seed"]] += len(rolled)

    def _draw(self, fields: Json, pile: Pile) -> None:
        self._count(fields, 1, HIDDEN if "secret" in fields or pile.face_down else OPEN)
        stock = pile.stock(self._reveal)
        card = fields.get("card") or self._reveal(fields["secret"])
        if card not in stock:
            raise Damaged("It draws a card that was not in the pile.")
        if fields["source"] == LEDGER:
            if stock[self._recompute(fields, len(stock), 1)[0]] != card:
                raise Damaged("A draw does not follow from its seed.")
            self._recomputed[fields["seed"]] += 1
