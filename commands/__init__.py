"""The command line: parse, call one action or one query, render."""
