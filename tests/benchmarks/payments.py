"""The same seeded payments, written for this ledger and for its peers."""

import random
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

PCS = ["Vane", "Mira", "Oto", "Pip", "Ulf"]
# A longer history comes in as several sheets, since one has a limit.
SHEET_ROWS = 400_000
PURPOSES = ["rope", "rations", "the inn", "loot", "a bribe", "wages", "a healer", "passage"]


def payments(count):
    rng, balances = random.Random(1), dict.fromkeys(PCS, 0)
    for number in range(count):
        (payer, payee), amount = rng.sample([*PCS, "World"], 2), rng.randint(1, 5000)
        if balances.get(payer, amount) < amount:
            payer, payee = "World", payer
        for name, change in ((payer, -amount), (payee, amount)):
            if name in balances:
                balances[name] += change
        day = date(2016, 1, 1) + timedelta(days=number * 3650 // count)
        yield day, payer, payee, f"{amount // 100}.{amount % 100:02}", rng.choice(PURPOSES)


def write_files(folder: Path, count: int):
    """payments-N.csv, payments.journal (for ledger and hledger) and payments.beancount."""
    rows = (",".join(map(str, payment)) + "\n" for payment in payments(count))
    for start in range(0, count, SHEET_ROWS):
        sheet = "date,from,to,amount,for\n" + "".join(islice(rows, SHEET_ROWS))
        (folder / f"payments-{start // SHEET_ROWS}.csv").write_text(sheet)
    with (
        (folder / "payments.journal").open("w") as journal,
        (folder / "payments.beancount").open("w") as beans,
    ):
        beans.writelines(f"2016-01-01 open Assets:{name}\n" for name in [*PCS, "World"])
        for day, payer, payee, amount, purpose in payments(count):
            # The least that each can read: bare names and one bare number, but Beancount needs a root and a currency.
            journal.write(f"{day} {purpose}\n {payee}  {amount}\n {payer}\n\n")
            postings = f"  Assets:{payee}  {amount} GP\n  Assets:{payer}\n\n"
            beans.write(f'{day} * "{purpose}"\n{postings}')
