from ledger.secrets.overlay import with_secrets
from projections.engine.formatting import Formatter

SETUP = ["npc add Scribe", "note 'the first page, by [[Scribe]]'"]
READS = ["npc show Judge"]


def next_command(rng, ask):
    name = rng.choice(["Scribe", "Judge", "Vane", "Stranger1", "Nobody"])
    aside = rng.choice(["", "%% aside{} %%", "<!-- aside{}", "\n> [!gm]\n> aside{}"]).format(
        rng.getrandbits(40)
    )
    text = f"'page{rng.getrandbits(40)} on **[[{name}]]** {aside}'"
    entry = rng.choice([each["entry"] for each in ask("log --kind note --gm")["entries"]] or [1])
    return rng.choice(
        [
            f"note {text}",
            f"note {text} --title Dusk --about Vane",
            f"note {text} --secret",
            f"amend {entry} --text 'page{rng.getrandbits(40)} on [[{name}]]' --gm",
            f"amend {entry} --title Dawn{rng.randint(1, 3)} --gm",
            f"redact {entry}",
        ]
    )


def check(view):
    """G16: what the players are told of a note has no mark in it, and the GM can read every one."""
    players, gm = Formatter.of(view), Formatter.of(with_secrets(view), gm=True)
    for step in view.entry(view.head.number).steps:
        if step.key in ("note.written", "note.amended"):
            assert gm.prose(step.values)
            prose = players.prose(step.values)
            assert not prose or not any(mark in prose.source for mark in ("%%", "<!--", "[!gm]"))
