from ledger.requests.requests import GRANTED, requests_of

SETUP = ["pc set Mira --player Ann", "request add 'pay world Vane 1gp' --as Kim"]
READS = ["request list --all"]
HOLDERS = ["Vane", "Mira", "Oto", "Kitty", "world"]


def next_command(rng, ask):
    sides, pc, amount = " ".join(rng.sample(HOLDERS, 2)), rng.choice(HOLDERS[:3]), f"{rng.randint(1, 90)}sp"
    wished = rng.choice(
        [
            *[f"pay {sides} {amount}"] * 2,
            f"item buy Wish{rng.randint(1, 3)} --by {pc} --price {amount}",
            f"item sell Wish{rng.randint(1, 3)} --price {amount}",
            f"split world {amount}",
            f"pc set {pc} --level {rng.randint(1, 9)}",
            f"deck draw main --to {pc} --face-down",
            "roll 2d6",
        ]
    )
    asked = rng.choice(ask("request list")["requests"] or [{"id": 1, "player": "Ann"}])
    return rng.choice(
        [
            *[f"request add '{wished}' --as {rng.choice(['Kim', 'Ann'])}"] * 5,
            *[f"request grant {asked['id']}"] * 6,
            f"request decline {asked['id']} unconvinced-by-{rng.randint(100, 999)}",
            f"request withdraw {asked['id']} --as {asked['player']}",
        ]
    )


def check(view):
    entries = view.entries(range(1, view.head.number + 1))
    live = {each.header.grants for each in entries if each.header.grants and not view.undone_by(each.number)}
    assert live == {each.number for each in requests_of(view, closed=True) if each.status == GRANTED}, "G19"
