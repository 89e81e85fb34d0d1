import json

SETUP = [
    "pc add Wren --player Ann",
    "pc add Ash --player Bo",
    "note 'Seen %%OnlyBo%%' --as Bo",
    "note 'Shared %%OnlyAnn%%' --to Kim",
]
READS = ["pc show Vane"]
PLAYERS = ("Kim", "Ann", "Bo")


def next_command(rng, ask):
    """Words that start with "Only" and a name are told to that player alone, unless another area reveals them."""
    player, other = rng.sample(PLAYERS, 2)
    if f"Only{player}" in json.dumps(ask(f"log -n 15 --as {other}")):
        revealed = [each for each in ask("log --all")["entries"] if each["action"] == "prep.reveal"]
        assert f"Only{player}" in json.dumps(revealed), "G16"
    told = ask("log --kind whisper --gm")["entries"]
    shared = [each["entry"] for each in told if "Shared" in each["text"]] or [1]
    return rng.choice(
        [
            f"note Only{player} --to {player} --about Vane",
            f"note Only{player} --secret --as {player}",
            f"note 'Shared by two' --to {player} --to {other}",
            f"reveal {rng.choice(shared)} --to {other}",
            f"amend {rng.choice(shared)} --text Shared{rng.randint(1, 99)} --gm",
            f"{rng.choice(['reveal', 'redact'])} {rng.choice(shared)}",
            f"undo --as {player}",
        ]
    )
