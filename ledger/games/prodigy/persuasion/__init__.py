"""P10 to P12: what is particular to persuading someone."""
