"""Looking back: the log, entries, replays, disputes, audits and searches."""
