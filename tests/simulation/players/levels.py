from ledger.games.levels.catalogue import KINDS, effects, facets
from ledger.games.levels.result import Latest, Result

SETUP = [
    "pc set Vane --geometry 6 --nemesis 3",
    "pc set Mira --geometry 4 --nemesis 9",
    "counter new Stress --max 40",
]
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
            f"house set effects {rng.choice(['applied', 'recorded'])}",
            f"levels spend {who} {rng.choice(['High-score', 'Pathetic', 'Stressful --levels 1', 'Relief --use mix'])}",
        ]
    )


def begin(rng, table):
    table(f"house set effects {rng.choice(['applied', 'applied', 'recorded'])}")
    for who in ("Vane", "Mira", "Warden"):
        facet = rng.choice(["Phoenix", "Orthodox", "Craft"])
        terms = f"--facet {facet} --trump {rng.choice([facet, 'Miasma', 'Heresy'])}"
        table(f"levels test {who} --difficulty {rng.randint(3, 12)} --roll 2d10 {terms}")


def plays(rng, table):
    who = rng.choice(["Vane", "Mira", "Warden"])
    facet = table(f"levels show {who}")["facet"]
    own = [effect for effect in effects().values() if effect.category == facet]
    for effect in [*own, effects()["success/1/Relief"], *rng.sample(list(effects().values()), 4)]:
        count = rng.randint(1, 4) if effect.of_facet else effect.cost
        spend = {"name": who, "effect": effect.name, effect.kind: True, "count": count}
        if effect.of_facet or effect.name in (each.name for each in own):
            spend["category"] = effect.category
        yield "levels spend", spend
        use = rng.choice(["cancel", "stress", "shocks", "all"])
        yield "levels spend", spend | {"category": effect.category, "use": use}


def check(view):
    for result in view.all(Result):
        for kind in KINDS:
            bought = sum(levels for effect, levels in result.bought.items() if effects()[effect].kind == kind)
            assert bought == result.spent[kind] <= result.earned[kind]
            assert result.left(kind) >= 0
        assert all(result.offers(effects()[effect]) for effect in result.bought)
        assert view.load(Latest, result.who).entry >= result.entry
