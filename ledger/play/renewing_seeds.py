"""Retiring the live seeds, and publishing those that give no face-down card away."""

from ledger.cards.pile import Pile
from ledger.chance.seeds import Chance, commit_seeds
from ledger.engine.decision import Decision
from ledger.engine.view import View


def renew_seeds(decision: Decision) -> list[int]:
    """Retire the live seeds, publish every seed that gives nothing away, and commit to new ones."""
    chance = decision.load(Chance)
    _retire_seeds(decision)
    published = []
    for number, seed_record in list(chance.unpublished.items()):
        if not set(seed_record["guards"]) & set(_face_down(decision, seed_record["piles"])):
            chance.publish(int(number), seed_record["secret"], *decision.disclose(seed_record["secret"]))
            published.append(int(number))
    decision.explain("chance.published", seeds=published)
    if chance.unpublished:
        decision.explain("chance.waiting", seeds=[int(number) for number in chance.unpublished])
    commit_seeds(decision)
    return published


def replace_seeds(decision: Decision) -> None:
    """Stop using every seed, the reserve too. The old ones wait for a game session's end to publish them."""
    _retire_seeds(decision)
    commit_seeds(decision)
    decision.load(Chance).replace_reserve(decision.conceal(decision.supply.new_seed()))


def _retire_seeds(decision: Decision) -> None:
    chance = decision.load(Chance)
    for seed in list(chance.live.values()):
        chance.retire(seed, _face_down(decision, chance.unpublished[str(seed)]["piles"]))


def _face_down(view: View, piles: list[str]) -> list[str]:
    return [slot for key in piles for slot in view.load(Pile, key).face_down]
