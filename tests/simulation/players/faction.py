from ledger.cards.playing import JOKER, STANDARD
from ledger.games.factions.rules import FACTION, GM
from ledger.games.factions.tricks import is_court, legal_moves
from ledger.games.factions.turn import PLAYED, hand_of, open_turns, pile_of, usable_assets

SETUP = [
    "pc set Vane --alignment lawful --level 2",
    "pc set Mira --alignment chaotic",
    "pc set Oto --alignment chaotic",
    "faction new Rats --coffers 30gp",
    "faction new Guild --npc",
    "faction garrison Vane",
    "faction asset grant Ash QD",
    "faction asset grant Quill KS --faction Guild",
]
READS = ["faction list", "faction show Rats", "faction read", "faction asset list --all"]
PCS = ["Vane", "Mira", "Oto"]
SETTINGS = ["ante per_trick", "ante per_hand", "diamonds true", "gm_rolls true", "gm_rolls false"]


def _between_turns(rng, ask):
    pc, asset = rng.choice(PCS), rng.choice(["Ash", "Quill"])
    active = [each["card"] for each in (ask("faction read") or {}).get("active", ())]
    return rng.choice(
        [
            f"faction {rng.choice(['garrison', 'garrison', 'recall'])} {pc}",
            f"faction {rng.choice(['gift', 'flaw'])} {pc} trait{rng.randint(1, 3)}",
            f"faction asset {rng.choice([f'tie {asset} {pc}', f'untie {asset}', f'pass {asset} Rats'])}",
            f"faction asset {rng.choice([f'lose {asset}', f'grant {asset} JH'])}",
            f"faction story '{rng.choice(active or STANDARD)}' 'So it went.'",
            f"house set faction.{rng.choice(SETTINGS)}",
        ]
    )


def next_command(rng, ask):
    turn = ask("faction show Rats --gm")["turn"]
    if rng.random() < (0.1 if turn else 0.5):
        return _between_turns(rng, ask)
    if turn is None:
        return f"faction turn{rng.choice(['', ' --against Guild'])}{rng.choice(['', '', ' --auto'])}"
    if turn["trumps"] and not turn["tricks"] and rng.random() < 0.5:
        aces = [card for card in (*turn["hand"], *turn["gm_hand"]) if card[0] == "A"]
        return rng.choice(["faction swap", *(f"faction reverse {ace} --trump 1" for ace in aces)])
    if rng.random() < 0.2:
        stray = [
            "auto",
            "auto",
            "auto --on",
            "auto --off",
            "abandon --why bored",
            f"play {rng.choice(STANDARD)}",
        ]
        return f"faction {rng.choice(stray)}"
    move = rng.choice(turn["legal"])
    return f"faction play {move['card']}" + (f" --asset '{move['asset']}'" if move["asset"] else "")


def check(view):
    for turn in open_turns(view):
        side, pile = turn.to_move, pile_of(view, turn)
        assets = usable_assets(view, turn, side)
        assert legal_moves(hand_of(view, turn, side), assets, turn.lead), "an open turn has no legal move"
        assert all(map(is_court, assets.values()))
        assert not (turn.auto and side == GM), "the ledger has left the GM's move unmade"
        # Each move takes a card from a hand for good, so the turn must end.
        laid_down = [card for card in pile.zone(PLAYED) if card != JOKER]
        assert sorted(laid_down) == sorted([*turn.given_up, *(move.card for move in turn.moves)])
        assert JOKER not in hand_of(view, turn, FACTION) + hand_of(view, turn, GM)
        assert pile.face_down == pile.zone(GM)
        ridden = [move.asset for move in turn.moves if move.asset]
        assert len(ridden) == len(set(ridden))
