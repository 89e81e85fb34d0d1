"""Splitting a command file into commands. It is like a shell's syntax, but forgives a word processor's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.errors import BadInput, LedgerError

_QUOTED = r"""  "(?P<double>(?:[^"\\]|\\.)*+)"  |  [“„](?P<curly>[^“”]*+)[”“]  """
# An apostrophe opens a quotation only where a word or a value starts, so that O'Brien needs no quotes.
_SINGLE = r"""  (?<![^\s="])(?: '(?P<single>[^']*+)' | ‘(?P<curled>(?:[^’]|’(?=\w))*+)’ )  """
_BARE = r"""  \\(?P<escaped>[\s"'\\#!])  |  (?P<bare>[^\s"“„'‘] | (?<=[^\s="])['‘])  """
_PIECE = re.compile(f"{_QUOTED}|{_SINGLE}|{_BARE}", re.VERBOSE)
_GAP = re.compile(r"[\s\ufeff]*")
# Autocorrect turns two hyphens into a dash.
_DASH = re.compile(r"[–—](?=[a-z])")


class Line(NamedTuple):
    number: int
    words: list[str]


def at_line(error: LedgerError, file: str, number: int) -> LedgerError:
    error.locate(f"{file}, line {number}: ")
    error.advice.append("Nothing from the file was recorded.")
    return error


def lines_in(text: str, file: str) -> Iterator[Line]:
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if line.lstrip().startswith("#"):
            continue
        pieces = [line.rstrip()]
        while pieces[-1].endswith(" \\"):
            pieces[-1:] = [pieces[-1][:-1], next(lines, (0, ""))[1].rstrip()]
        try:
            words = split("".join(pieces))
        except BadInput as error:
            raise at_line(error, file, number) from None
        for prefix in ("$", "campaign"):
            words = words[1:] if words and words[0].lower() == prefix else words
        if words:
            yield Line(number, words)


def split(line: str) -> list[str]:
    words, at = [], 0
    while (gap := _GAP.match(line, at)) and (at := gap.end()) < len(line):
        # "#" starts a comment only before a space, so that a note can speak of "room #3".
        if re.match(r"#(\s|$)", line[at : at + 2]):
            break
        word = []
        if _DASH.match(line, at):
            word, at = ["--"], at + 1
        while at < len(line) and not line[at].isspace():
            piece = _PIECE.match(line, at)
            if piece is None:
                raise BadInput("A quotation is not closed.", "Each command must end on its own line.")
            content = piece[piece.lastgroup or 0]
            word.append(re.sub(r'\\(["\\])', r"\1", content) if piece.lastgroup == "double" else content)
            at = piece.end()
        words.append("".join(word))
    return words
