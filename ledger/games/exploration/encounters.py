"""Dealing with a flipped card: by a d20, by the table's word, or by trade."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import suit_of
from ledger.chance.rolling import roll_dice
from ledger.effects.applying import Applied, apply_effects, effects_are_applied
from ledger.effects.waiting import ANY_ROLL, check_bars, use_bonuses
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.folding import fold
from ledger.games.exploration import prompts, rules
from ledger.games.exploration.job import Job, bring_home, face_up, for_own_party, resume
from ledger.games.exploration.portions import MOST_PORTIONS, category_named
from ledger.games.exploration.prompts import RolledPrompt
from ledger.games.exploration.restaurant import Forager, Restaurant
from ledger.games.exploration.rules import BOSS, INGREDIENTS, MERCHANT, QUEST, SOCIAL, Degree, kind_of_card
from ledger.money.purse import pay
from ledger.tables.table import Found
from ledger.values import Inline, as_json
from ledger.world.names import WORLD, name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet, acting_pc, in_play, members

USUAL_STAT = {SOCIAL: "social", BOSS: "combat", QUEST: "social"}
LARGEST_BONUS = 100


class Rolled(NamedTuple):
    stat: str
    roll: int
    total: int
    degree: str


class Result(NamedTuple):
    cell: str
    card: str
    kind: str
    outcome: str
    success: bool
    portions: int
    category: str | None


class Twist(NamedTuple):
    complication: RolledPrompt | None = None
    reward: RolledPrompt | None = None


class Resolved(NamedTuple):
    result: Inline[Result]
    rolled: Inline[Rolled | None]
    reward_paid: int
    twist: Inline[Twist]
    missing: dict[str, int]
    applied: Sequence[Applied] = ()


def stats_known(sheet: Sheet) -> list[str]:
    """The game's three, and any other skill on the sheet."""
    return list(dict.fromkeys((*rules.STATS, *sheet.skills)))


def may_use(stat: str, kind: str) -> bool:
    """E2: a spade takes social. For any other card, the player names the stat."""
    return kind != SOCIAL or stat == USUAL_STAT[SOCIAL]


def kinds_of_roll(stat: str) -> tuple[str, ...]:
    """What a bonus or a bar may call a roll with this stat."""
    return ANY_ROLL, rules.EXPLORATION, stat


@action("explore.resolve")
class Resolve(Action):
    # Without one, it is the party's affair, which only `outcome` allows.
    pc: str | None = None
    cell: str | None = None
    stat: str | None = None
    bonus: int = 0
    category: str | None = None
    # For a face card: how it ended in place of a roll, the portions in place of its table's, and money.
    outcome: str | None = None
    portions: int | None = None
    reward: int = 0
    note: str = ""

    def perform(self, decision: Decision) -> Resolved:
        if self.pc is not None:
            acting_pc(decision, self.pc)
        job = resume(decision)
        cell = self._cell(decision, job)
        card = job.cards[cell]
        kind = kind_of_card(card)
        # All of this is checked before the dice fall, so that a refusal never gives away a roll.
        self._check_options(decision, card, kind)
        category = category_named(self.category or job.usual_category)
        prize = self._prize(decision, card) if kind in (BOSS, QUEST) else 0

        degree: Degree | None = None
        rolled: Rolled | None = None
        if self.outcome is None:
            degree, rolled = self._roll(decision, cell, card)
            outcome = degree.name
            if kind in rules.ENDINGS:
                outcome = rules.ENDINGS[kind][0 if degree.success else 1]
        else:
            outcome = choose(self.outcome, rules.ENDINGS[kind], f"end of a {kind} called")
        success = degree.success if degree else outcome == rules.ENDINGS[kind][0]
        portions = prize if success else 0
        if kind == INGREDIENTS and degree and success:
            portions = _yield_for(decision, degree)
        result = Result(cell, card, kind, outcome, success, portions, category if portions else None)
        job.settle(cell, outcome)
        bring_home(decision, job, {category: portions} if portions else {})
        if self.pc is not None and kind != MERCHANT:
            decision.rely_on(Forager, self.pc).face(success, portions)
        rule = "E4" if rules.is_face(card) else "E2"
        decision.announce(
            "explore.resolved", rule, party=decision.party, pc=self.pc, **as_json(result), note=self.note
        )
        paid = self._pay_reward(decision, kind) if success else 0
        twist, row = _twist(decision, degree)
        applied = []
        # An event is a mishap to escape, so its row befalls whoever fails. Any other card's row is earned.
        if (
            kind != MERCHANT
            and success != (kind == rules.EVENT)
            and (own := prompts.prompt_for(decision, card))
        ):
            applied += _apply_row(decision, job, cell, self.pc, own, f"{card} at {cell}")
        if row:
            applied += _apply_row(
                decision, job, cell, self.pc, row, "a reward" if success else "a complication"
            )
        return Resolved(result, rolled, paid, twist, job.missing, tuple(applied))

    def _cell(self, decision: Decision, job: Job) -> str:
        """The one named, or else the latest that can be resolved in this way."""
        if self.cell is not None:
            cell = face_up(decision, job, self.cell)
            if cell in job.outcomes:
                message = f'{cell} has been resolved already, as "{job.outcomes[cell]}".'
                raise Refused("E2", message, Remedy("explore.undo_slip"))
            return cell
        if not job.waiting:
            onward = Remedy("explore.flip_next" if job.face_down else "explore.end_next")
            raise Refused(
                "E2",
                "No card is waiting to be resolved.",
                for_own_party(decision, onward),
            )

        def fits(card: str) -> bool:
            if self.outcome is None:
                return kind_of_card(card) != MERCHANT
            typed = self.outcome.strip().lower()
            return any(ending.startswith(typed) for ending in rules.ENDINGS.get(kind_of_card(card), ()))

        return job.latest(job.waiting, fits) or job.waiting[-1]

    def _check_options(self, decision: Decision, card: str, kind: str) -> None:
        if self.outcome is None and kind == MERCHANT:
            hint = for_own_party(decision, Remedy("explore.trade_or_pass"))
            raise BadInput(f"{card} is a merchant, which takes no roll.", hint)
        if self.outcome is not None and not rules.is_face(card):
            raise BadInput(f"{card} is a number card, which a d20 decides.", Remedy("explore.no_outcome"))
        if self.outcome is not None and (self.stat or self.bonus):
            raise BadInput("An outcome says how it ended without a roll.", Remedy("explore.no_modifiers"))
        if kind not in (BOSS, QUEST) and (self.portions is not None or self.reward):
            raise BadInput(
                f"A prize is for a boss or a side quest, and {card} is neither.", Remedy("explore.no_prize")
            )
        if kind not in rules.YIELDING and self.category is not None:
            raise BadInput(f"{card} yields no ingredients.", Remedy("explore.no_category"))
        if self.pc is None and (self.outcome is None or self.reward):
            hint = Remedy("explore.name_pc")
            if not members(decision, decision.party):
                hint = Remedy("explore.add_pc", party=name_of(decision, decision.party))
            raise BadInput(f"Say which PC takes on {card}.", for_own_party(decision, hint))
        within(self.bonus, -LARGEST_BONUS, LARGEST_BONUS, "A bonus")

    def _prize(self, decision: Decision, card: str) -> int:
        if self.portions is not None:
            return within(self.portions, 0, MOST_PORTIONS, "A prize's portions")
        found = prompts.prompt_for(decision, card)
        return prompts.prize_in(found.row) if found else 0

    def _roll(self, decision: Decision, cell: str, card: str) -> tuple[Degree, Rolled]:
        sheet, kind = in_play(decision, str(self.pc)), kind_of_card(card)
        typed = self.stat or USUAL_STAT.get(kind)
        if typed is None:
            stats = ", ".join(f"{stat} {sheet.skill(stat):+}" for stat in rules.STATS)
            name = name_of(decision, sheet.key)
            raise BadInput(
                f"Say how {name} takes on {card}.", Remedy("explore.name_stat", name=name, stats=stats)
            )
        stat = choose(typed, stats_known(sheet), "stat")
        if not may_use(stat, kind):
            decision.refuse(
                "E2", f"{card} is a spade, which takes social and not {stat}.", Remedy("explore.no_stat")
            )
        check_bars(decision, "E6", sheet.key, kinds_of_roll(stat), cell)
        is_heart = kind == INGREDIENTS and suit_of(card) == "H"
        tier = rules.tier_of(card)
        modifiers = {
            "skill": sheet.skill(stat),
            "hearts": int(setting(decision, "explore.hearts_bonus")) if is_heart else 0,
            "penalty": (1 - tier) * int(setting(decision, "explore.tier_penalty")) if tier else 0,
            "bonus": self.bonus + use_bonuses(decision, sheet.key, kinds_of_roll(stat), cell),
        }
        (natural,) = roll_dice(decision, "d20", 1, f"{card} at {cell}")
        total = natural + sum(modifiers.values())
        degree = rules.degree_of(natural, total)
        rolled = Rolled(stat, natural, total, degree.name)
        decision.explain(
            "explore.rolled", "E2", pc=self.pc, **as_json(rolled), **modifiers, house_default=bool(tier)
        )
        return degree, rolled

    def _pay_reward(self, decision: Decision, kind: str) -> int:
        if self.reward:
            purpose = f"a {kind}'s reward"
            pay(decision, WORLD, str(self.pc), self.reward, purpose)
            decision.explain(
                "money.paid", "E4", payer=WORLD, payee=self.pc, amount=self.reward, purpose=purpose
            )
        return self.reward


def _yield_for(decision: Decision, degree: Degree) -> int:
    """E3: the restaurant's die, and more for a better roll."""
    die = decision.rely_on(Restaurant, decision.party).die
    (face,) = roll_dice(decision, die, 1, "the yield")
    portions = face + degree.extra_portions
    decision.explain(
        "explore.yielded", "E3", die=die, roll=face, extra=degree.extra_portions, portions=portions
    )
    return portions


def _twist(decision: Decision, degree: Degree | None) -> tuple[Twist, Found | None]:
    """E5: a natural 1 brings a complication, and a natural 20 a reward."""
    if degree is None or degree.table is None:
        return Twist(), None
    total, found = prompts.roll_on(decision, degree.table)
    name, row = degree.table.removesuffix("s"), RolledPrompt(total, *prompts.described(found))
    decision.explain(f"explore.{name}", "E5", **as_json(row))
    return Twist(**{name: row}), found


def _apply_row(
    decision: Decision, job: Job, cell: str, pc: str | None, row: Found, cause: str
) -> list[Applied]:
    """E6. "It" is the card that the row says to flip next, if it names one."""
    flip, subject = fold(row.row.get("flip", "")), cell
    if flip in (rules.FARTHEST, rules.NEXT) and effects_are_applied(decision):
        subject = ""
        if job.face_down:
            subject = job.farthest_from(cell) if flip == rules.FARTHEST else job.face_down[0]
            job.lead_to(subject)
            decision.explain("explore.led", "E6", cell=subject)
    return apply_effects(decision, row.applies, pc, cause, subject)
