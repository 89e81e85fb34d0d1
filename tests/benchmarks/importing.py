"""`python -m tests.benchmarks.importing [ROWS]`: the processor time that a long money sheet takes."""

import random
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from tests.support.terminal import Terminal


def sheet(rows: int) -> str:
    chance = random.Random(0)
    lines = (
        f"{date(2015, 1, 1) + timedelta(row // 30)},Job {row},{chance.randrange(1, 50_000) / (100 if row % 3 < 2 else -100)}"
        for row in range(rows)
    )
    return "\n".join(["date,for,amount", *lines])


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        campaign = Terminal(folder / "long.campaign")
        campaign("init Long --author gm", "pc add Vane --purse 5000 --author gm", "pc add Mira --author gm")
        (folder / "long.csv").write_text(sheet(rows))
        (folder / "short.csv").write_text(sheet(2))
        for what, command in (
            (f"import {rows:,} rows", f"import money {folder}/long.csv --account Vane --author gm"),
            ("import them again", f"import money {folder}/long.csv --account Vane --author gm"),
            ("import 2 rows for someone else", f"import money {folder}/short.csv --account Mira --author gm"),
            ("export a journal", f"export money {folder}/long.journal"),
        ):
            start = time.process_time()
            campaign(command)
            print(f"{what}: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
