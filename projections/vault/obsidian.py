"""Obsidian's dialect. A name that has a page is a `[[link]]`, and nobody's words become markup or a script."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from projections.documents.controls import visible
from projections.documents.door import Door
from projections.documents.markdown import Line, Markdown, NotePen, Whole
from projections.documents.prose import ProseMarkdown
from projections.documents.spans import Name, Prose, Span
from projections.documents.text import Text, Words

# Beyond CommonMark: tags, comments, block ids, highlights, Dataview's fields and, with "<", Templater's commands.
# What is escaped already is matched first, to be left as it is.
_MARKUP = re.compile(r"(\\.)|[#%^]|(?<==)=|(?<=:):")
# A backslash does nothing in a link's label.
_NOT_IN_LABELS = re.compile(r"[\\`*_\[\]<>|~$#%^&]|==|::")
# A property is not Markdown, but plugins draw it as if it were, and nothing in it can be escaped.
_NOT_IN_PROPERTIES = re.compile(r"(?<=[\[\]])(?=[\[(])|(?<=<)(?=\S)")


class Obsidian(Markdown):
    def __init__(self, paths: Mapping[str, str], retold: Callable[[Prose], Text]) -> None:
        """`paths` has the page of each ref that has one. `retold` gives what stands for a note within a line."""
        super().__init__(Door())
        self._retold = retold
        self._stems = {ref: PurePosixPath(path).stem for ref, path in paths.items()}

    def _prose(self, prose: Prose, level: int) -> list[Line]:
        return [
            [line]
            for line in ProseMarkdown(prose, _Pen(self), for_chat=False, has_callouts=True).lines(level)
        ]

    def _span(self, span: str | Span) -> str:
        if isinstance(span, Prose):
            (span,) = self._retold(span).spans
        if isinstance(span, Prose):
            return Whole(" ".join(line for (line,) in self._prose(span, 2)))
        if not (isinstance(span, Name) and span.ref in self._stems):
            return super()._span(span)
        stem = self._stems[span.ref]
        is_labelled = span.text != stem and span.text.isprintable() and not _NOT_IN_LABELS.search(span.text)
        return Whole(f"[[{stem}|{span.text}]]" if is_labelled else f"[[{stem}]]")

    def _pieces(self, words: Words) -> Line:
        return list(map(_inert, super()._pieces(words)))

    def value(self, value: Any) -> Any:
        """Of a property. A name alone is a link, if it has a page."""
        match value:
            case list() | tuple():
                return list(map(self.value, value))
            case Text(spans=(Name(ref=ref),)) if ref in self._stems:
                return f"[[{self._stems[ref]}]]"
            case Text():
                return self.value(value.plain)
            case str():
                return _NOT_IN_PROPERTIES.sub(" ", visible(" ".join(value.split()))).replace("`", "'")
        return value


class _Pen(NotePen):
    """Plugins run some code, and nothing in code can be escaped. So it has no language, and see `_idle`."""

    def code(self, source: str) -> str:
        return super().code(_idle(source))

    def fenced(self, lines: list[str]) -> list[str]:
        return super().fenced(list(map(_idle, lines)))

    def link(self, label: str, address: str) -> str:
        target = re.sub("%(?=%)", "%25", quote(address, safe="/:#?=&%+"))
        return f"[{self.words(label)}]({target})" if label and label != address else f"<{target}>"


def _idle(code: str) -> str:
    """Templater runs "<%", and Dataview code that starts with "=" or "$=". A letter of no width stops each."""
    return re.sub(r"(?<=[<%])(?=%)|^(?=\s*\$?=)", "\u200b", code)


def _inert(piece: str) -> str:
    if not isinstance(piece, Whole):
        return _MARKUP.sub(lambda match: match[1] or "\\" + match[0], piece)
    # In a web address, "%%" would open a comment.
    return Whole(re.sub("%(?=%)", "%25", piece))
