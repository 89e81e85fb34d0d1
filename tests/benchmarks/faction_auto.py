"""How well `faction auto` plays: `python -m tests.benchmarks.faction_auto [TURNS]`.

Each seed deals one turn from the pure rules, with a neutral garrison. The faction picks uniformly among its
legal moves. The GM's side is played once by the ledger and once at random, on the same deals.
"""

import random
import sys
from collections import Counter
from math import sqrt
from statistics import mean, stdev

from ledger.cards.playing import JOKER, WITH_JOKERS
from ledger.games.factions.rules import BASE_HAND, FACTION, GM, hand_size, other
from ledger.games.factions.strategy import Sight, choose_move
from ledger.games.factions.tricks import judge, legal_moves


def at_random(sight, rng):
    return rng.choice(legal_moves(sight.hand, sight.assets, sight.lead))


def by_the_ledger(sight, rng):
    return choose_move(sight)


def play_turn(seed, gm, assets=()):
    """The tricks that each side takes. Each side has an Asset of each card in `assets`."""
    rng = random.Random(seed)
    size = hand_size(rng.randint(1, 6) + rng.randint(1, 6))
    dealt = rng.sample(WITH_JOKERS, size + BASE_HAND)
    hands = {
        side: [card for card in cards if card != JOKER]
        for side, cards in ((FACTION, dealt[:size]), (GM, dealt[size:]))
    }
    unused = {side: {f"asset:{card}": card for card in assets} for side in hands}
    players, played, tricks, leader = {FACTION: at_random, GM: gm}, [], Counter(), FACTION
    answers = {side: [] for side in hands}

    def move_for(side, lead):
        sight = Sight(hands[side], unused[side], lead, played, len(hands[other(side)]), answers[side])
        move = players[side](sight, rng)
        assert move in legal_moves(hands[side], unused[side], lead)
        hands[side].remove(move.card)
        unused[side].pop(move.asset, None)
        played.append(move.card)
        return move

    while all(hands.values()):
        lead = move_for(leader, None)
        answer = move_for(other(leader), lead)
        answers[leader].append((lead, answer))
        if judge(lead, answer).answer_wins:
            leader = other(leader)
        tricks[leader] += 1
    return tricks


def margins(turns, gm, assets=()):
    """For each turn, the GM's tricks less the faction's."""
    return [tricks[GM] - tricks[FACTION] for tricks in (play_turn(seed, gm, assets) for seed in range(turns))]


def main(turns):
    print("| Assets | GM's side | Won | Drawn | Lost | Mean margin in tricks |\n|---|---|---|---|---|---|")
    for label, assets in (("none", ()), ("a Queen each", ("QH",))):
        for name, gm in (("`faction auto`", by_the_ledger), ("random", at_random)):
            found = margins(turns, gm, assets)
            won, drawn = sum(margin > 0 for margin in found), found.count(0)
            margin = f"{mean(found):+.2f} ± {1.96 * stdev(found) / sqrt(turns):.2f}"
            print(f"| {label} | {name} | {won} | {drawn} | {turns - won - drawn} | {margin} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
