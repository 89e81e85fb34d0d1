"""Who throws. A foe is an NPC or a trap; one of a case's horrors or people becomes an NPC on first appearing."""

from collections.abc import Iterable, Mapping

from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, did_you_mean
from ledger.games.demon_city.case import PLACE, Case, Tie
from ledger.play.characters import add_character
from ledger.world.names import add_named, bearer_of, everyone, fold, kind_of, name_of, require
from ledger.world.sheet import in_play

TRAP = "trap"
# A foe that has no id yet is given as "new-npc:NAME" or "new-trap:NAME".
NEW_NPC, NEW_TRAP = "new-npc", "new-trap"


def trap_called(view: View, name: str) -> str:
    """The trap with exactly this name, or else a new one."""
    return bearer_of(view, name, TRAP) or f"{NEW_TRAP}:{name.strip()}"


def lurker_called(name: str) -> str:
    """One of a case's horrors or people, who has yet to appear."""
    return f"{NEW_NPC}:{name.strip()}"


def foe_called(view: View, name: str) -> str | None:
    """The NPC or the trap with exactly this name. It reads no secret."""
    for kind in ("npc", TRAP):
        if (exact := bearer_of(view, name, kind)) and kind_of(exact) == kind:
            return exact
    return None


def foes_by_name(view: View, case: Case, ties: Iterable[str]) -> dict[str, str]:
    """Every trap and NPC, and whoever is in the texts of these ties, by their folded names."""
    tied = {fold(tie.name): lurker_called(tie.name) for tie in map(Tie.read, ties) if tie.role != PLACE}
    return tied | case.entered | {fold(named.name): named.key for named in everyone(view, TRAP, "npc")}


def foe_name(view: View, foe: str) -> str:
    """It serves for a foe that has no id yet."""
    kind, _, name = foe.partition(":")
    return name if kind in (NEW_NPC, NEW_TRAP) else name_of(view, foe)


def match_foe(view: View, typed: str, foes: Mapping[str, str]) -> str:
    """The one of `foes_by_name` with this name, or a unique start of it or of one of its words."""
    wanted = fold(typed)
    if wanted in foes:
        return foes[wanted]
    found = [foe for name, foe in foes.items() if wanted and name.startswith(wanted)]
    found = found or [foe for name, foe in foes.items() if wanted and f" {wanted}" in name]
    if len(set(found)) == 1:
        return found[0]
    if found:
        names = " or ".join(foe_name(view, foe) for foe in dict.fromkeys(found))
        raise BadInput(f'"{typed}" could be {names}.', "Type more of it.")
    guess = did_you_mean(typed, (foe_name(view, foe) for foe in foes.values()))
    raise BadInput(f'There is no foe "{typed}".', guess or Remedy("horror.name_foe"))


def is_lurking(foe: str) -> bool:
    """Whether a foe is one of a case's secrets, which has yet to appear."""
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
    """Whether the foe that was once `meant` is this one, who may have appeared or been renamed since."""
    kind, _, called = meant.partition(":")
    if kind in (NEW_NPC, NEW_TRAP):
        return fold(called) == fold(name) or case.entered.get(fold(called)) == foe
    return meant == foe
