"""Letters that act on a screen, where others are only shown."""

import re

# Controls, line separators, the overrides that reorder text, and lone surrogates.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(line: str) -> str:
    """With each of them spelled out instead."""
    return line if line.isprintable() else UNSAFE.sub(lambda match: ascii(match[0])[1:-1], line)
