"""Trials of what a campaign survives, with those in tests/ledger/safekeeping.

They are seeded, and short by default. `pytest --long` runs them in full, at these sizes:

- SIGKILL at a random moment, 500 times in each store. Every acknowledged change is there once, and none by half.
- A failed write, a full disk or a kill, at each write, sync, link and delete of eight commands. The exit code says
  truly whether the change was saved. A new file is whole or absent.
- Eight processes writing 800 payments at once, in each store. None is lost or doubled.
- Two racing `fate claim`s, 100 times in each store. One is refused under H5.
- A connection lost at each message of a payment, and at each answer. The exit code says truly whether it was saved.
- A file swapped during a save, and after a crash in one. The command does not say that it saved, and a journal is
  played only into its own file.
- Random bytes written over 1,000 files. Nothing crashes. `salvage` saves only true entries, and at least those that
  `verify` passes.
- 30,000 garbled inputs for each small parser, and garbled command files and journals. Each gives a value within the
  limits, or a clear error.

Disk faults are injected into the C library's calls, on Linux. What Windows does otherwise is injected too.
"""
