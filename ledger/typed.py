"""Words as they would be typed in a command, for hints."""

import re
import shlex


def quote(word: str) -> str:
    if re.fullmatch(r"[\w.,:=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
