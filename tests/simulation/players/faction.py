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
    "faction new Cult --npc --coffers 9gp",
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
            f"faction feud {rng.choice(['Guild Cult', 'Cult Guild', 'Rats Guild'])}",
            f"faction align Cult {rng.choice(['lawful', 'chaotic'])}",
            f"house set faction.{rng.choice(SETTINGS)}",
        ]
    )


def next_command(rng, ask):
    turn = ask("faction show Rats --gm")["turn"]
    if rng.random() < (0.1 if turn else 0.5):
        return _between_turns(rng, ask)
    if not (turn and turn["hand"]):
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
        assert sorted(laid_down) == sorted([*turn.given_up, *(move.card for move in turn.plays)])
        assert JOKER not in hand_of(view, turn, FACTION) + hand_of(view, turn, GM)
        assert pile.face_down == pile.zone(GM)
        ridden = [move.asset for move in turn.plays if move.asset]
        assert len(ridden) == len(set(ridden))


def begin(rng, table):
    """Most turns are dealt a Joker or two, which chance alone would seldom bring."""
    deck = rng.sample(STANDARD, 12)
    jokers = rng.choice([(), (0,), (5,), (0, 1), (5, 6), (0, 5)])
    for place in jokers:
        deck[place] = JOKER
    trumps = 2 if jokers in ((0, 1), (5, 6)) else min(len(jokers), 1)
    dice = " ".join(["1", "1", *(str(rng.randint(1, 22)) for _ in range(trumps))])
    sides = rng.choice(["", "--against Guild", "--against Guild", "--auto"])
    table(f"faction turn {sides} --dice '{dice}' --cards '{' '.join(deck)}'")


def plays(rng, table):
    turn = table("faction show Rats --gm")["turn"]
    if not (turn and turn["hand"]):
        # What is left is to tell its stories.
        yield "faction play", {"played": [rng.choice(STANDARD)]}
        return
    held = [*turn["hand"], *turn["gm_hand"]]
    for card in (*rng.sample(held, 2), rng.choice(STANDARD)):
        yield "faction play", {"played": [card]}
    yield "faction play", {"played": [rng.choice(held)], "asset": [rng.choice(["Ash", "Quill"])]}
    trump = {"trump": rng.choice("12")} if len(turn["trumps"]) == 2 else {}
    yield "faction reverse", {"ace": f"A{rng.choice('CDHS')}", **trump}
    yield "faction swap", {}
    yield "faction auto", rng.choice([{}, {"on": True}, {"off": True}])
