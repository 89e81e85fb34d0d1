"""A turn in progress, and what can be done next."""

from ledger.engine.view import View
from ledger.games.factions.assets import owner_name
from ledger.games.factions.faction import Faction
from ledger.games.factions.rules import FACTION, GM, other
from ledger.games.factions.tricks import Move, carriers, is_ace, legal_moves, playable
from ledger.games.factions.turn import OVER, Turn, hand_of, in_sight, open_turns, shown, usable_assets
from ledger.journal.encoding import Json
from ledger.money.purse import money
from ledger.typed import quote
from ledger.world.names import WORLD, everyone, name_of
from projections import text
from projections.games.factions.phrases import SIDES, trumps_line
from projections.report import Report


def player_factions(view: View, party: str | None = None) -> list[str]:
    factions = (view.load(Faction, each.key) for each in everyone(view, "faction") if not each.retired)
    return [faction.key for faction in factions if not faction.npc and party in (None, faction.party)]


def command(view: View, faction: str, words: str, *, in_turn: bool = False) -> str:
    """A command as it must be typed, naming the faction only if it could be another."""
    meant = [turn.faction for turn in open_turns(view)] if in_turn else player_factions(view)
    return f"campaign faction {words}" + f" --faction {quote(name_of(view, faction))}" * (meant != [faction])


def move_text(view: View, move: Move) -> str:
    rider = f" with {name_of(view, move.asset)} ({text.card(move.asset_card or '')})" if move.asset else ""
    return text.card(move.card) + rider


def next_moves(view: View, turn: Turn, *, gm: bool) -> Report:
    """The GM's legal moves would give away the hand, so `legal` is None for them without `gm`."""
    if not turn.is_open:
        read = [command(view, turn.faction, "read")] if turn.status == OVER else []
        return Report({"legal": [], "next": read}, [f"Next: `{each}` gives the reading." for each in read])
    side, lead = turn.to_move, turn.lead
    play, auto = (command(view, turn.faction, words, in_turn=True) for words in ("play CARD", "auto"))
    task = f"Next: {SIDES[side]} " + (f"answers the lead of {move_text(view, lead)}" if lead else "leads")
    report = Report({"legal": None, "next": [play, auto] if side == GM else [play]})
    report.say(f"{task}, with `{play}`" + f" or `{auto}`" * (side == GM) + ".")
    if side == FACTION or gm:
        hand, assets = hand_of(view, turn, side), usable_assets(view, turn, side)
        report.data["legal"] = [shown(view, move) for move in legal_moves(hand, assets, lead)]
        report.say(f"  Legal: {text.cards(playable(hand, lead))}")
        for ref, card in assets.items() if carriers(hand) else ():
            flag = f"--asset {quote(name_of(view, ref))}"
            report.say(f"  With {flag} ({text.card(card)}): {text.cards(carriers(hand))}")
    if gm:
        report.data["gm_hand"] = hand_of(view, turn, GM)
    return report.add(_trump_moves(view, turn))


def _trump_moves(view: View, turn: Turn) -> Report:
    report = Report()
    if turn.moves or not turn.trumps:
        return report
    offers = {}
    if len(turn.trumps) == 2 and not turn.given_up and not (turn.auto and turn.jokers_of == GM):
        offers["swap"] = f"{SIDES[turn.jokers_of or FACTION]} may swap the Trumps"
    # Whether the GM holds an ace is secret, so the offer stands unless the ledger plays that side.
    if not turn.auto or any(map(is_ace, hand_of(view, turn, FACTION))):
        who = "the faction" if turn.auto else "either side"
        offers["reverse ACE" + " --trump TRUMP" * (len(turn.trumps) == 2)] = (
            f"{who} may give up an ace to flip a Trump"
        )
    for words, offer in offers.items():
        typed = command(view, turn.faction, words, in_turn=True)
        report.add(Report({"next": [typed]}, [f"  Before that, {offer}: `{typed}`."]))
    return report


def tricks_data(view: View, turn: Turn) -> list[Json]:
    return [
        trick | {side: shown(view, Move(**trick[side])) for side in (FACTION, GM)} for trick in turn.tricks
    ]


def _trick_text(view: View, turn: Turn, trick: Json) -> str:
    lead, answer = (
        move_text(view, Move(**trick[side])) for side in (trick["leader"], other(trick["leader"]))
    )
    return f"{lead}, then {answer}: to {owner_name(view, turn.owner(trick['winner']))}"


def turn_report(view: View, turn: Turn, *, gm: bool) -> Report:
    seen = in_sight(view, turn)
    rival = None if turn.rival == WORLD else name_of(view, turn.rival)
    held = text.cards(hand_of(view, turn, GM)) if gm else text.counted(seen["face_down"], "card")
    rows = [
        (
            "Ante",
            money(view, turn.ante) + f", with {money(view, turn.returned)} returned" * bool(turn.returned),
        ),
        *([("Trumps", trumps_line(turn.trumps))] if turn.trumps else []),
        *((f"Trick {number}", _trick_text(view, turn, trick)) for number, trick in enumerate(turn.tricks, 1)),
        ("Hand", text.cards(seen["hand"])),
        ("GM", f"{held} face down" + ", played by the ledger" * turn.auto),
    ]
    coming = next_moves(view, turn, gm=gm)
    data = {
        "kind": "faction",
        "entry": turn.entry,
        "party": name_of(view, turn.party),
        "rival": rival,
        **seen,
        "tricks": tricks_data(view, turn),
        **coming.data,
    }
    title = (
        f"Turn {turn.number} of {seen['faction']}{f', against {rival}' if rival else ''} (entry {turn.entry})"
    )
    return Report(data, text.section(title, [*text.columns(rows), *coming.lines]))
