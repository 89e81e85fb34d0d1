from ledger.dues.debts import Debt
from ledger.dues.due import Due, Reminder, numbered
from ledger.dues.schedules import Schedule
from ledger.dues.threads import Thread

SETUP = [
    "debt add Vane Judge 3gp --due +4",
    "thread add Bell --due +2",
    "schedule add Oto Judge 1gp --every 9",
]
READS = ["debt list --all", "thread list --all", "schedule list --all", "due"]
HOLDERS = ["Vane", "Mira", "Oto", "Warden", "world"]


def next_command(rng, ask):
    sides, amount, number = " ".join(rng.sample(HOLDERS, 2)), f"{rng.randint(1, 60)}sp", rng.randint(1, 5)
    due, part = rng.choice(["", f"--due +{rng.randint(0, 9)}"]), rng.choice(["", "--amount 2sp"])
    entry = rng.choice(ask(f"log --kind {rng.choice(['debt', 'thread'])}")["entries"])["entry"]
    return rng.choice(
        [
            f"debt add {sides} {amount} {due} {rng.choice(['', '--lend'])}",
            f"debt add 'The party' Judge {amount} {due}",
            f"debt pay {number} {part} {rng.choice(['', '--from Mira'])}",
            f"debt forgive {number} {part}",
            f"thread add Matter{number} --about {rng.choice(HOLDERS)} {due}",
            f"thread close {number}",
            f"schedule add {sides} {amount} --every {rng.randint(2, 9)} {rng.choice(['', '--first today'])}",
            f"schedule stop {number}",
            *[f"amend {entry} --amount {amount} {rng.choice(['', '--owe'])}"] * 2,
            f"amend {entry} {rng.choice(['--for', '--text'])} Words{number}",
            *[f"day next {rng.randint(1, 9)}"] * 2,
        ]
    )


def check(view):
    dated = [each for kind in (Debt, Thread, Schedule) for each in numbered(view, kind) if each.due]
    reminders = {each.key for each in view.all(Reminder)}
    assert reminders == {Due(each.due, each.KIND, each.number).key for each in dated}, "G14"
    assert all(0 <= each.paid <= each.amount for each in view.all(Debt)), "G14"
