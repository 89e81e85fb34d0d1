"""Keeping a user's text as text in Markdown."""

import re

from projections.documents.text import plain, visible

# What marks up in the middle of a line, in CommonMark, GitHub's tables and the chat programs' dialects.
_INLINE = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|#+$|@(?=\w)")
# What opens a heading, a list or a rule at the start of a line.
_OPENING = re.compile(r"^(?:[#+=-]|[0-9]+[.)](?= |$))")


def escape(text: str) -> str:
    """One line that reads as `text` does, wherever it is put: in a paragraph, heading, list or table cell."""
    line = visible(re.sub(r"[\t\r\n]+", " ", plain(text))).strip()
    line = _INLINE.sub(lambda match: "\\" + match[0], line)
    return _OPENING.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", line)
