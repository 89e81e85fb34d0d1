from collections import Counter

from ledger.items.item import Holding, Singled, holdings_of, transfers_in
from ledger.world.names import WORLD, kind_of

SETUP = [
    "item add Arrow --count 9 --to Vane --value 1cp",
    "item add 'Silver ring' --to Mira --value 2sp",
    "item add Sack --to Oto",
]
READS = ["item list"]
HOLDERS = ["Vane", "Mira", "Oto", "Warden", "'The party'", "Sack", "Rope"]


def next_command(rng, ask):
    name, count = (
        rng.choice(["Arrow", "'Silver ring'", "Rope", "Sack"]),
        f"--count {rng.choice([1, 1, 2, 3])}",
    )
    one, other = rng.choice(HOLDERS), rng.choice([*HOLDERS, "world"])
    return rng.choice(
        [
            f"item add {name} --to {one} {count}",
            *[f"item give {name} --from {one} --to {other} {rng.choice([count, '--all'])}"] * 2,
            f"item give {name} --to {one}",
            f"item use {name} --from {one} {count}",
            f"item buy {name} --by {one} --from {other} --price 3cp {count}",
            f"item sell {name} --from {one} --to {other} {rng.choice(['', '--price 2cp --purse Oto'])}",
            f"item identify {name} {rng.choice(['Rope', 'Sack', 'Arrow'])} --from {one}",
            f"amend last {count}",
            f"item set {name} --value {rng.randint(1, 5)}cp",
        ]
    )


def check(view):
    """G12: what is held is what has come from the world, less what has gone back there."""
    out_of_the_world = Counter()
    for entry in view.entries(range(1, view.head.number + 1)):
        transfers = transfers_in(entry)
        if transfers and view.undone_by(entry.number) is None:
            for item, count, origin, to in transfers:
                out_of_the_world[item] += count * ((origin == WORLD) - (to == WORLD))
    assert all(holding.count >= 0 for holding in view.all(Holding))
    held = Counter()
    for holding in view.all(Holding):
        held[holding.item] += holding.count
    assert held == out_of_the_world
    containers = {each.holder for each in view.all(Holding) if each.count and kind_of(each.holder) == "item"}
    assert all(held[item] == 1 for item in (*containers, *(each.key for each in view.all(Singled))))
    outside = {each.item: each.holder for each in view.all(Holding) if each.count and each.item in containers}
    for item in containers:
        for _ in containers:
            item = outside.get(item, item)
        assert item not in containers, "it is inside itself"
    assert all(sum(each.count for each in holdings_of(view, item)) == held[item] for item in held)
