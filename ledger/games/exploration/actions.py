"""A job, from laying out the grid to coming home."""

from string import ascii_uppercase
from typing import NamedTuple

from ledger.cards.dealing import draw, fresh_pile, shuffle
from ledger.cards.pile import Pile
from ledger.effects.waiting import end_those_until
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.games.exploration import prompts, rules
from ledger.games.exploration.job import Job, for_own_party, resume
from ledger.games.exploration.pantry import shelves
from ledger.games.exploration.portions import Portions, totalled
from ledger.games.exploration.restaurant import restaurant_at
from ledger.play.hearts import Stake, in_hand
from ledger.values import Inline, as_json
from ledger.world.names import name_of
from ledger.world.sheet import members

HOUSE_GRID = 4
GRID = "grid"


class Started(NamedTuple):
    status: str
    title: str
    stars: int
    tier: int
    needs: dict[str, int]
    die: str
    deck: int


class Flipped(NamedTuple):
    cell: str
    card: str
    kind: str
    tier: int | None
    prompt: Inline[prompts.Prompt]
    stakes: list[Stake]


class Ended(NamedTuple):
    status: str
    title: str
    stars: int
    flipped: int
    gathered: dict[str, int]
    missing: dict[str, int]
    unresolved: list[str]


@action("explore.start")
class Start(Action):
    stars: int
    tier: int | None = None
    title: str = ""
    needs: Portions = ()
    columns: int = HOUSE_GRID
    rows: int = HOUSE_GRID
    # The deck's face cards, in place of those that the stars allow.
    faces: tuple[str, ...] | None = None
    # Roll the title and the needs on the table of orders.
    order: bool = False

    def perform(self, decision: Decision) -> Started:
        deck = self._deck()
        job = decision.rely_on(Job, decision.party)
        if job.is_open:
            raise Refused(
                "E1",
                f"{name_of(decision, decision.party)} is already on a job.",
                for_own_party(decision, Remedy("explore.finish_job")),
                entry=job.entry,
            )
        restaurant = restaurant_at(decision, self.tier)
        title, needs, order = self.title, totalled(self.needs), None
        if self.order:
            total, found = prompts.roll_on(decision, "orders")
            order = prompts.RolledPrompt(total, *prompts.described(found))
            if found:
                title = title or found.text
                ordered = [(name, each * self.stars) for name, each in prompts.needs_in(found.row).items()]
                needs = totalled([*self.needs, *ordered], shelves(decision, decision.party))
        job.begin(decision.number, self.stars, self.columns, self.rows, needs, title)
        decision.within = decision.number
        fresh_pile(decision, job.pile, "standard", deck)
        terms = {"title": title, "stars": self.stars, "tier": restaurant.tier, "needs": needs}
        decision.announce("explore.began", "E1", party=decision.party, **terms)
        if order:
            decision.explain("explore.ordered", "E5", **as_json(order))
        decision.explain(
            "explore.laid",
            "E1",
            columns=self.columns,
            rows=self.rows,
            deck=len(deck),
            house_grid=self.columns == self.rows == HOUSE_GRID,
            house_deck=self.faces is None and self.stars == rules.MOST_STARS,
        )
        return Started(job.status, title, self.stars, restaurant.tier, needs, restaurant.die, len(deck))

    def _deck(self) -> list[str]:
        within(self.stars, 1, rules.MOST_STARS, "A job's stars")
        faces = rules.faces_for(self.stars) if self.faces is None else list(self.faces)
        for card in faces:
            if not rules.is_face(card):
                raise BadInput(f"{card} is not a Jack, Queen or King.", "Every deck has ace to 10 already.")
        deck = rules.deck_with(faces)
        within(self.columns, 1, len(ascii_uppercase), "The grid's columns")
        within(self.rows, 1, len(deck), "The grid's rows")
        if (cells := self.columns * self.rows) > len(deck):
            raise Refused(
                "G5",
                f"A grid of {cells} cells cannot be laid from {len(deck)} cards.",
                Remedy("explore.smaller_grid"),
            )
        return deck


@action("explore.flip")
class Flip(Action):
    # By default, the first that is still face down, reading along each row.
    cell: str | None = None

    def perform(self, decision: Decision) -> Flipped:
        job = resume(decision)
        if not job.face_down:
            raise Refused(
                "E1",
                "Every card of the grid is face up.",
                for_own_party(decision, Remedy("explore.go_home")),
            )
        usual = job.led_to or job.face_down[0]
        cell = usual if self.cell is None else job.cell(self.cell)
        if cell in job.cards:
            message = f"{cell} is already face up: it is {job.cards[cell]}."
            hint = for_own_party(decision, Remedy("explore.flip_another", cell=usual))
            raise Refused("E1", message, hint, entry=job.flipped_at[cell])
        if job.led_to not in (None, cell):
            hint = for_own_party(decision, Remedy("explore.flip_another", cell=usual))
            decision.refuse("E6", f"A complication has said to flip {usual} next.", hint)
        (card,) = draw(decision, decision.rely_on(Pile, job.pile), 1, GRID, f"cell {cell}")
        job.flip(cell, card, decision.number)
        kind, tier = rules.kind_of_card(card), rules.tier_of(card)
        rule = "E4" if rules.is_face(card) else "E1"
        decision.announce("explore.flipped", rule, cell=cell, card=card, kind=kind, tier=tier)
        prompt = prompts.described(prompts.prompt_for(decision, card))
        decision.explain("explore.prompt", "E5", **as_json(prompt))
        stakes = in_hand(decision, members(decision, decision.party), [card])
        return Flipped(cell, card, kind, tier, prompt, stakes)


def _finish(decision: Decision, job: Job, status: str, rule: str, why: str = "") -> Ended:
    shuffle(decision, decision.rely_on(Pile, job.pile))
    job.end(status)
    ended = Ended(status, job.title, job.stars, len(job.cards), dict(job.gathered), job.missing, job.waiting)
    decision.announce("explore.ended", rule, **as_json(ended), why=why)
    end_those_until(decision, rules.JOB_ENDS, [job.key, *members(decision, job.key)])
    return ended


@action("explore.end")
class End(Action):
    def perform(self, decision: Decision) -> Ended:
        job = resume(decision)
        return _finish(decision, job, "failed" if job.missing else "completed", "E3")


@action("explore.abandon")
class Abandon(Action):
    why: str

    def perform(self, decision: Decision) -> Ended:
        if not self.why.strip():
            raise BadInput("Abandoning a job needs a reason.", Remedy("explore.give_reason"))
        return _finish(decision, resume(decision), "abandoned", "G9", self.why)
