"""Leaving test.campaign and its rollback journal as a crash in a long save would."""

import os
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.play.sessions import StartSession, TitleSession

FILE, JOURNAL = Path("test.campaign"), Path("test.campaign-journal")


@contextmanager
def saving():
    with closing(StoredCampaign.open(FILE)) as campaign, campaign.changing() as work:
        yield work


def write_early(work, actions=None):
    """Save more than SQLite will hold in memory."""
    work.timeline.store.connection.query("PRAGMA cache_size = 10")
    for action in actions or [StartSession(), *(TitleSession(f"Night {n}") for n in range(300))]:
        work.perform(action, Call("gm"))
    work.timeline.save()


def crashed_while_saving(actions=None):
    with suppress(InterruptedError), saving() as work:
        write_early(work, actions)
        left = {path: path.read_bytes() for path in (FILE, JOURNAL)}
        raise InterruptedError
    for path, data in left.items():
        path.write_bytes(data)


def crashed_in_commit(actions=None):
    """The header is written, but the last half of the file is not."""
    size = FILE.stat().st_size
    with saving() as work:
        write_early(work, actions)
        os.link(JOURNAL, "kept")
    Path("kept").rename(JOURNAL)
    os.truncate(FILE, (size + FILE.stat().st_size) // 8192 * 4096)
