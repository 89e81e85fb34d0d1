from ledger.games.levels.catalogue import KINDS, effects, facets
from ledger.games.levels.result import Latest, Result

SETUP = ["pc set Vane --geometry 6 --nemesis 3", "pc set Mira --geometry 4 --nemesis 9"]
READS = ["levels show", "levels show Vane", "levels show Warden"]


def next_command(rng, ask):
    who = rng.choice(["Vane", "Vane", "Mira", "Warden"])
    facet, trump = rng.choices(list(facets()), k=2)
    test = f"levels test {who} --difficulty {rng.randint(0, 30)} --roll {rng.choice(['2d10', 'd100', '22'])}"
    affordable = (ask(f"levels list {who}") or {}).get("effects")
    if affordable and rng.random() < 0.6:
        effect = rng.choice(affordable)
        return f'levels spend {who} "{effect["name"]}" --{effect["kind"]} --category {effect["category"]}'
    return rng.choice(
        [
            f"{test} --facet {facet} --trump {trump}{rng.choice(['', ' --waive', ' --ordeal 7H,KS'])}",
            f"{test} --facet {facet} --trump {facet}",
            test,
            f"levels add {who} --successes {rng.randint(0, 2)} --failures {rng.randint(0, 2)} --why nerves",
            f'levels spend {who} "{rng.choice(list(effects().values())).name}"',
            f"house set {rng.choice(['levels.numerology true', 'levels.borderline stalemate'])}",
        ]
    )


def check(view):
    for result in view.all(Result):
        for kind in KINDS:
            bought = sum(levels for effect, levels in result.bought.items() if effects()[effect].kind == kind)
            assert bought == result.spent[kind] <= result.earned[kind]
        assert all(result.offers(effects()[effect]) for effect in result.bought)
        assert view.load(Latest, result.who).entry >= result.entry
