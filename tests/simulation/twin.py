"""One campaign, kept both by the product and by the second model."""

import random
from collections import Counter
from contextlib import closing
from pathlib import Path

from ledger.errors import BadInput, Refused, Unusable
from tests.simulation import agreement, model
from tests.simulation.bookkeeping import SETUP, Bookkeeping
from tests.simulation.views import Views
from tests.support.table import Table
from tests.support.terminal import Terminal


class Twin:
    """Its files are written to the current folder. Unless it is `watched`, it draws no screens."""

    def __init__(self, path, *, watched=True):
        Terminal(path)("init Twin")
        self.table, self.books = Table(path), model.Books()
        self.script, self.accepted = [], Counter()
        for command in SETUP:
            self.table(command)
            self.books = model.after(self.books, command)
        self.views, self.watched = Views(path), watched

    def step(self, command):
        """Both must accept the command or both refuse it, and then agree on how things stand."""
        number = len(self.books.entries) + 1
        self.script.append(f"{command}  # {number}")
        try:
            books, objection = model.after(self.books, command), None
        except model.No as no:
            books, objection = None, no
        try:
            self.table(command)
        except Unusable:
            raise
        except (Refused, BadInput) as error:
            assert objection or books.entries[number].may_be_refused, (
                f"Only the ledger refuses: {error.message}"
            )
            self.script[-1] = f"# {command}"
        else:
            assert books, f"Only the model refuses: {objection}"
            self.books = books
            self.accepted[books.entry.command] += 1
        if self.watched:
            agreement.status(self.views.draw_screens(), self.books)
        agreement.now(self.table, self.books)

    def check_reports(self, rng):
        for check in agreement.REPORTS:
            check(self.table, self.books, rng)

    def check_as_one_file(self):
        """A command file saves nothing until its end, and must come to the same."""
        Path("played.txt").write_text("\n".join(["init Twin", *SETUP, *self.script]), "utf-8")
        again = Terminal(Path("again.campaign"))
        again("run played.txt --gm")
        agreement.now(again, self.books)

    def close(self):
        self.views.close()
        self.table.close()


def play(path, seed, steps, *, watched=True):
    """Returns the finished twin. A failure carries the commands that led to it."""
    rng = random.Random(seed)
    player = Bookkeeping(rng)
    with closing(Twin(path, watched=watched)) as twin:
        try:
            for step in range(steps):
                twin.step(player.next_command(twin.books))
                if step == steps // 2:
                    # The read model must then catch up with the rest.
                    agreement.spending(twin.table, twin.books, rng)
            twin.check_reports(rng)
            twin.check_as_one_file()
            twin.views.draw_reports()
            assert Terminal(path)("verify --deep")["rebuilt"] == []
        except Exception as error:
            error.add_note("\n".join([f"Seed {seed}:", "init Twin", *SETUP, *twin.script]))
            raise
    return twin
