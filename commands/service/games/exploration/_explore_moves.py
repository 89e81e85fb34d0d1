"""The moves of each job in progress, and exploration's share of `status`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from commands.service.context import Context
from commands.service.moves import FIRST, RARE, USUAL, USUAL_REASON, Ask, Move, acts_for, prompts
from commands.service.suggestions import one_of, suggest
from ledger.effects.waiting import bars
from ledger.engine.view import View
from ledger.games.exploration import rules
from ledger.games.exploration.encounters import USUAL_STAT, kinds_of_roll, may_use, stats_known
from ledger.games.exploration.job import Job
from ledger.games.exploration.merchants import wares_left
from ledger.money.purse import BOTTOMLESS, balance_of, money
from ledger.world.names import everyone, kind_of, name_of
from ledger.world.parties import has_several_parties
from ledger.world.sheet import Sheet, members
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.spans import Blank, Given
from projections.documents.templates import say
from projections.documents.text import Text, Words, join
from projections.games.exploration.board import job_report

# A merchant of the GM's own may have a million portions.
MOST_LISTED = 100


class Coming(NamedTuple):
    next: list[str]


class Purchase(NamedTuple):
    """Something that a merchant sells, at its lowest price. A move has its `arguments`, and "Next:" its `prompt`."""

    what: str
    price: int
    arguments: Mapping[str, str | list[str]]
    prompt: Mapping[str, Given | list[str]]
    # How many there are, if it is portions.
    portions: int = 0


def moves(context: Context) -> Iterator[Move]:
    for job in _open_jobs(context.view):
        yield from JobMoves(context, job).all()


def status(context: Context) -> Answer:
    report = Answer()
    for job in _open_jobs(context.view):
        shown = job_report(context.view, job, what_next(context, job))
        report.add(Answer({"in_progress": [shown.data]}, *shown.blocks))
    return report


def _open_jobs(view: View) -> list[Job]:
    return [job for party in everyone(view, "party") if (job := view.load(Job, party.key)).is_open]


def party_to_name(view: View, party: str) -> str | None:
    """What a suggested command gives as its party."""
    return name_of(view, party) if has_several_parties(view) else None


def what_next(context: Context, job: Job) -> Answer:
    """The "Next:" line of a job, with only what is this actor's to do."""
    view = context.view
    ways = prompts(context, JobMoves(context, job).pressing()) if job.is_open else []
    either = join(" or ", map(Text, ways))
    if not job.is_open or context.seat or members(view, job.key):
        return Answer(Coming([way.line for way in ways]), next_up(say("[Next: {}.]", either)))
    add = suggest("pc add", {"name": Blank("NAME")}, party=party_to_name(view, job.key))
    call = say("{} has no PC to take on the cards: add one with {}.", name_of(view, job.key), add)
    return Answer(Coming([way.line for way in (add, *ways)]), call, next_up(say("[Then: {}.]", either)))


class JobMoves:
    """What can be done in an open job. Each PC's moves are apart, since each has their own player."""

    def __init__(self, context: Context, job: Job) -> None:
        self.context, self.view, self.job = context, context.view, job
        self.pcs = {pc: name_of(self.view, pc) for pc in members(self.view, job.key)}
        self.acting = {pc: name for pc, name in self.pcs.items() if acts_for(context, pc)}
        # How a "Next:" line writes whoever acts.
        self.anyone = next(iter(self.pcs.values())) if len(self.pcs) == 1 else Blank("PC")

    def all(self) -> Iterator[Move]:
        job = self.job
        for cell in reversed(job.waiting):
            is_latest = cell == job.waiting[-1]
            yield from (each._replace(rank=FIRST if is_latest else USUAL) for each in self._rolls(cell))
            yield from self._endings(cell)
        for cell in reversed(job.flipped):
            if self._kind(cell) == rules.MERCHANT:
                yield from self._purchases(cell)
                yield from () if self.context.seat else self._purchases_by_others(cell)
        yield from self._flips()
        yield self._end()
        yield Move(
            "explore abandon",
            "Abandon the job",
            {"why": "called off"},
            party=job.key,
            rank=RARE,
            asks=USUAL_REASON,
        )

    def pressing(self) -> Iterator[Move]:
        """The few that a "Next:" line offers: for a merchant just met, else the latest card, else going on."""
        job = self.job
        waiting = job.latest(job.waiting, lambda card: rules.kind_of_card(card) != rules.MERCHANT)
        if job.waiting and job.waiting[-1] == job.flipped[-1] != waiting:
            yield from self._purchases(job.waiting[-1])
        elif waiting:
            yield from self._rolls(waiting)
            yield from self._endings(waiting)
            return
        yield from self._flips()
        if not job.face_down or (job.cards and not job.missing):
            yield self._end()

    def _kind(self, cell: str) -> str:
        return rules.kind_of_card(self.job.cards[cell])

    def _called(self, cell: str) -> Words:
        kind = "social encounter" if self._kind(cell) == rules.SOCIAL else self._kind(cell)
        return say("the {} at {} ({:card})", kind, cell, self.job.cards[cell])

    def _flips(self) -> Iterator[Move]:
        if cells := [self.job.led_to] if self.job.led_to else self.job.face_down:
            yield Move(
                "explore flip",
                "Flip a card",
                {"cell": cells[0]},
                {"cell": cells},
                party=self.job.key,
                rank=FIRST,
                asks={"cell": Ask()},
            )

    def _end(self) -> Move:
        label = "Go home short, and fail the job" if self.job.missing else "Go home, and complete the job"
        job = self.job
        is_done = not job.face_down or (job.needs and not job.missing)
        return Move(
            "explore end", label, party=job.key, rank=FIRST if is_done else RARE if job.missing else USUAL
        )

    def _rolls(self, cell: str) -> Iterator[Move]:
        kind = self._kind(cell)
        if kind == rules.MERCHANT:
            return
        prompt: dict[str, Given] = {"pc": self.anyone}
        if kind in (rules.INGREDIENTS, rules.EVENT):
            prompt["stat"] = one_of(rules.STATS)
        if kind == rules.INGREDIENTS:
            prompt["category"] = next(iter(self.job.missing), Blank("NAME"))
        for pc, name in self.acting.items():
            sheet = self.view.load(Sheet, pc)
            stats = [stat for stat in stats_known(sheet) if may_use(stat, kind)]
            stats = [stat for stat in stats if not bars(self.view, pc, kinds_of_roll(stat), cell)]
            if not stats:
                continue
            usual = USUAL_STAT.get(kind, "")
            example = {"pc": name, "stat": usual if usual in stats else stats[0], "cell": cell}
            if kind in rules.YIELDING:
                example["category"] = self.job.usual_category
            label = say("{} rolls for {}", name, self._called(cell))
            yield Move(
                "explore resolve",
                label,
                example,
                {"stat": stats},
                prompt,
                self.job.key,
                asks={"stat": Ask("With")} if len(stats) > 1 else {},
            )

    def _endings(self, cell: str) -> Iterator[Move]:
        """E4: how a face card ended with no roll. It may be one PC's affair, or the whole party's."""
        kind, party = self._kind(cell), self.job.key
        if kind not in rules.ENDINGS:
            return
        away = rules.WALKING_AWAY[kind]
        judged = [ending for ending in rules.ENDINGS[kind] if ending != away]
        prompt = {"pc": self.anyone, "outcome": away if self.context.seat else one_of(rules.ENDINGS[kind])}
        names = list(self.pcs.values())
        # With no PC named, a party of one leaves it to that one.
        whole_party = [] if len(names) == 1 else [None]
        for name in (*self.acting.values(), *whole_party):
            example = {"pc": name, "cell": cell} if name else {"cell": cell}
            label = say("{} walks away from {}", name or "The party", self._called(cell))
            yield Move(
                "explore resolve",
                label,
                example | {"outcome": away},
                {},
                prompt if name else None,
                party,
                # Five PCs' ways out would bury the other moves.
                rank=RARE if name and whole_party else USUAL,
            )
        choices = {"pc": names, "outcome": judged} if names else {"outcome": judged}
        example = {"cell": cell, "outcome": judged[0]}
        yield Move(
            "explore resolve",
            say("Say how it went with {}", self._called(cell)),
            example,
            choices,
            None,
            party,
            rank=USUAL,
            asks={"outcome": Ask("How it went")}
            | ({"pc": Ask("For one PC alone", optional=True)} if names else {}),
        )

    def _affordable(self, payer: str, price: int, most: int = 1) -> int:
        """How many of these they can pay for."""
        return most if kind_of(payer) in BOTTOMLESS else min(most, balance_of(self.view, payer) // price)

    def _for_sale(self, cell: str) -> Iterator[Purchase]:
        wares = wares_left(self.view, self.job, cell)
        if wares is None:
            anything = {"amount": money(self.view, 1), "goods": "supplies"}
            yield Purchase("", 1, anything, {"amount": Blank("AMOUNT"), "goods": Blank("GOODS")})
            return
        if wares.portions:
            one = {"ingredient": [f"{self.job.usual_category}=1"]}
            what = f" portions at {money(self.view, wares.each)} each"
            yield Purchase(what, wares.each, one, one, wares.portions)
        if wares.goods:
            goods = {"goods": wares.goods}
            yield Purchase(
                f" the {wares.goods} for {money(self.view, wares.price)}", wares.price, goods, goods
            )

    def _asks(self, sold: Purchase, counts: Sequence[str]) -> dict[str, Ask]:
        if not sold.what:
            return {"amount": Ask("For how much"), "goods": Ask("What")}
        prices = {each: money(self.view, sold.price * count) for count, each in enumerate(counts, 1)}
        return {"ingredient": Ask("How many", prices)} if sold.portions and counts else {}

    def _purchases(self, cell: str) -> Iterator[Move]:
        for sold in self._for_sale(cell):
            for pc, name in self.acting.items():
                if most := self._affordable(pc, sold.price, min(sold.portions, MOST_LISTED) or 1):
                    counts = [f"{self.job.usual_category}={count}" for count in range(1, most + 1)]
                    yield Move(
                        "explore buy",
                        say("{} buys{} from {}", name, sold.what, self._called(cell)),
                        {"payer": name, **sold.arguments, "cell": cell},
                        {"ingredient": counts} if sold.portions else {},
                        {"payer": self.anyone, **sold.prompt},
                        self.job.key,
                        rank=USUAL if cell == self.job.flipped[-1] else RARE,
                        asks=self._asks(sold, counts),
                    )

    def _purchases_by_others(self, cell: str) -> Iterator[Move]:
        others = [each for each in everyone(self.view, "account", "faction", "npc") if not each.retired]
        for sold in self._for_sale(cell):
            if payers := [each.name for each in others if self._affordable(each.key, sold.price)]:
                label = say("Someone else buys{} from {}", sold.what, self._called(cell))
                example = {"payer": payers[0], **sold.arguments, "cell": cell}
                yield Move(
                    "explore buy",
                    label,
                    example,
                    {"payer": payers},
                    None,
                    self.job.key,
                    asks={"payer": Ask("Who pays"), **self._asks(sold, ())},
                )
