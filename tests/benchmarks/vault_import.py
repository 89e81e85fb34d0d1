"""`python -m tests.benchmarks.vault_import [NOTES]`: importing a vault, against one of a tenth of its size."""

import random
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.importing import used_by

MOST_TIMES = 12
WORDS = ("lamp", "harbour", "the", "keeper", "went", "quietly", "north", "with", "a", "debt", "of", "salt")


def write_vault(folder: Path, notes: int, draft: int) -> None:
    """Each note has about 300 words, properties, links and a comment."""
    chance = random.Random(draft)
    for number in range(notes):
        paragraphs = (" ".join(chance.choices(WORDS, k=60)) + "." for _ in range(5))
        links = f"[[Vane]] read [[Note {chance.randrange(notes)}]] to [[Stranger {number}]]."
        (file := folder / f"Part {number % 20}" / f"Note {number}.md").parent.mkdir(
            parents=True, exist_ok=True
        )
        file.write_text("\n\n".join(["---\ntags: [lore]\n---", links, *paragraphs, f"%% Draft {draft}. %%"]))


def seconds(notes: int, options: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder, found = Path(name), {}
        for command in ("init Long", "pc add Vane"):
            used_by(folder, command)
        for what, draft in (("new", 1), ("unchanged", 1), ("all changed", 2)):
            write_vault(folder / "vault", notes, draft)
            used = used_by(folder, f"import notes {folder}/vault {options}")
            found[what] = used.ru_utime + used.ru_stime
        return found


def main(notes: int) -> bool:
    holds = True
    for kind, options in (("secret", ""), ("public", "--public")):
        few, many = seconds(notes // 10, options), seconds(notes, options)
        for what in few:
            times = many[what] / few[what]
            print(
                f"{notes:,} {kind} notes, {what}: {many[what]:.1f} s, {times:.1f} times a tenth", flush=True
            )
            holds &= times <= MOST_TIMES
    return holds


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 2000))
