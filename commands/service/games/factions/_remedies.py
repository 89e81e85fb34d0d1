"""The words of the remedies for faction play."""

from ledger.errors import Remedies
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say, suggestion
from projections.documents.text import Text


def _legal(cards: str, carriers: str, assets: str) -> Text:
    return say("Legal moves: {}[; or any of {} with --asset {}].", cards, carriers, assets)


def _found_another(npc: bool) -> Text:
    return say("Found another with {}.", suggestion("faction new NAME").given("--npc", npc))


def _raise_level(noun: str, name: str, level: int) -> Text:
    record = say("Record a new level with {}", Suggestion(f"{noun} set", (name,)).given("--level", level))
    return record + say(", or give one up with --drop." if level > 1 else ".")


REMEDIES: Remedies = {
    "faction.add_trait": lambda kind: say(
        "{} adds one.", Suggestion(f"faction {kind}", (Blank("PC"), Blank("TEXT")))
    ),
    "faction.another_turn": "Choose another with `--turn N`.",
    "faction.auto_off": "`faction auto --off` gives the GM their side back.",
    "faction.deal": "`faction turn` deals one.",
    "faction.deal_or_read": "`faction turn` deals one. `faction read` reads the last.",
    "faction.fill_garrison": "Put someone in it with `faction garrison NAME`.",
    "faction.finish_turn": "Finish it, or drop it with `faction abandon --why REASON`.",
    "faction.found": "Found one with `faction new NAME`, or name an NPC faction with --faction.",
    "faction.found_another": _found_another,
    "faction.found_rival": "Found one with `faction new NAME --npc`.",
    "faction.garrison_aligns": "Its alignment is its garrison's: see `pc set PC --alignment ALIGNMENT`.",
    "faction.give_reason": 'For example: `--why "the city fell"`.',
    "faction.go_on_or_drop": "`faction show` says what is next; `faction abandon --why REASON` drops it.",
    "faction.grant_again": "`faction asset grant {name} {card}` brings it back.",
    "faction.leave_out_name": "An ace Assumes a real Jack or Queen that was led, or its own King. Leave out --name.",
    "faction.legal": _legal,
    "faction.list_garrisons": "`faction list` shows who is.",
    "faction.list_traits": "`faction read` lists the Gifts and Flaws.",
    "faction.name_npc_faction": "Name an NPC faction with --faction.",
    "faction.name_pc_faction": "Name a faction of PCs with --faction.",
    "faction.name_trump": "Say which with --trump.",
    "faction.play_on": "Go on with `faction play`.",
    "faction.play_or_auto": "`faction play CARD` makes it; `faction auto --on` answers every one.",
    "faction.players_play": "They play their own hand, in `faction turn --against FACTION`.",
    "faction.raise_level": _raise_level,
    "faction.recall": "`faction recall {name}` takes them out.",
    "faction.reverse": "`faction reverse ACE` flips a single Trump.",
    "faction.secret_hand": "Its hand is secret: add --gm to see why, and the legal moves. `faction auto` makes one.",
    "faction.see_legal": "`faction show --gm` lists the legal moves.",
    "faction.show": "`faction show` says what is next.",
}
