"""Who throws. A foe is an NPC or a trap; one of a case's horrors or people becomes an NPC on first appearing."""

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, did_you_mean
from ledger.games.demon_city.case import PLACE, Case, Tie
from ledger.world.characters import add_character
from ledger.world.names import add_named, bearer_of, everyone, fold, kind_of, require
from ledger.world.sheet import in_play

TRAP = "trap"
# A foe that has no id yet is given as "new-npc:NAME" or "new-trap:NAME".
NEW_NPC, NEW_TRAP = "new-npc", "new-trap"


def find_foe(view: View, case: Case, typed: str, *, trap: bool = False) -> str:
    """The foe for a name or a unique start of one. No error names anyone who is still lurking."""
    if trap:
        return bearer_of(view, typed, TRAP) or f"{NEW_TRAP}:{typed.strip()}"
    # A whole name that is known reads no secret, so `whatif` can answer it for the players.
    for kind in ("npc", TRAP):
        if (exact := bearer_of(view, typed, kind)) and kind_of(exact) == kind:
            return exact
    public = {named.name: named.key for named in everyone(view, TRAP, "npc")}
    ties = (Tie.read(view.secret(secret).value) for _, secret in case.ties)
    foes = {
        fold(tie.name): case.entered.get(fold(tie.name), f"{NEW_NPC}:{tie.name}")
        for tie in ties
        if tie.role != PLACE
    } | {fold(name): ref for name, ref in public.items()}
    wanted = fold(typed)
    if wanted in foes:
        return foes[wanted]
    found = {foe for name, foe in foes.items() if wanted and name.startswith(wanted)}
    found = found or {foe for name, foe in foes.items() if wanted and f" {wanted}" in name}
    if len(found) == 1:
        return found.pop()
    if found:
        named = [name for name, ref in public.items() if ref in found]
        choices = " or ".join(named) if len(named) == len(found) else "more than one foe"
        raise BadInput(f'"{typed}" could be {choices}.', "Type more of it.")
    raise BadInput(
        f'There is no foe "{typed}".',
        did_you_mean(typed, public)
        or "Add a creature with `campaign npc add`, or give --trap for a foe that is no creature.",
    )


def is_lurking(foe: str) -> bool:
    """Whether what `find_foe` gave is one of a case's secrets, which has yet to appear."""
    return kind_of(foe) == NEW_NPC


def appear(decision: Decision, case: Case, foe: str) -> str:
    """The id of a foe that takes part in an action."""
    kind, _, name = foe.partition(":")
    if kind == NEW_TRAP:
        return add_named(decision, TRAP, name)
    if kind == NEW_NPC:
        ref = add_character(decision, "npc", name)
        case.enter(fold(name), ref)
        return ref
    return (require(decision, foe, TRAP) if kind == TRAP else in_play(decision, foe, "npc")).key


def is_foe(case: Case, meant: str, foe: str, name: str) -> bool:
    """Whether what `find_foe` once gave is this foe, who may have appeared or been renamed since."""
    kind, _, called = meant.partition(":")
    if kind in (NEW_NPC, NEW_TRAP):
        return fold(called) == fold(name) or case.entered.get(fold(called)) == foe
    return meant == foe
