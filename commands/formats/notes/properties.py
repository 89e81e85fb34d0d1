"""The YAML at the top of a note, and what it says of who may read the note."""

import re
from typing import NamedTuple

import yaml

from commands.formats.labels import is_private_tag
from commands.formats.privacy import NO, YES, is_mark, row_marks, tells_standing
from ledger.folding import fold

_FENCED = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n((?:[\w -]+:.*\n?)+)")
# Obsidian Publish's, and those of the plugins that do the same.
PUBLISH = ("publish", "dg-publish", "share")
# These say how Obsidian treats a note, and nothing of the story.
_SETTINGS = (*PUBLISH, "title", "cssclass", "cssclasses", "permalink")


class Properties(NamedTuple):
    """Each value is text, as it was typed. A name that is given twice has both values."""

    values: dict[str, list[str]]
    # Those that tell of the story, as they were typed.
    written: str = ""
    is_broken: bool = False

    def of(self, *names: str) -> list[str]:
        return [value for name in names for value in self.values.get(name, ()) if value]

    @property
    def aliases(self) -> list[str]:
        return self.of("aliases", "alias")

    @property
    def tags(self) -> list[str]:
        return [tag for each in self.of("tags", "tag") for tag in re.findall(r"[^,#\s]+", each)]

    @property
    def publishes(self) -> bool:
        return any(fold(each) in YES for each in self.of("publish"))

    @property
    def withholds(self) -> bool:
        """G20. Whatever is not a plain yes to publishing is a no."""
        return (
            any(fold(each) not in YES for each in self.of(*PUBLISH))
            or any(fold(each) not in NO for each in self.of("draft"))
            or any(_withholds(name, value) for name in self.values for value in self.of(name))
        )


def _withholds(name: str, value: str) -> bool:
    if name in ("tag", "tags"):
        return any(map(is_private_tag, re.split(r"[,\s]+", value)))
    name = re.sub("[-_]", " ", name)
    return (tells_standing(name) and is_mark(value)) or bool(row_marks(name, [value]))


def apart_from_properties(text: str) -> tuple[Properties, str]:
    """The properties, and the rest of the note."""
    found = _FENCED.match(text) or _UNCLOSED.match(text)
    if not found:
        return Properties({}), text
    written, rest = found[1], text[found.end() :]
    try:
        # Nodes, and not values: "no" stays a word, a repeated name is seen, and an anchor is never expanded.
        top = yaml.compose(written, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return Properties({}, written.strip(), is_broken=True), rest
    if not isinstance(top, yaml.MappingNode):
        return Properties({}, written.strip(), is_broken=top is not None), rest
    values: dict[str, list[str]] = {}
    kept = []
    for key, node in top.value:
        name = fold(key.value) if isinstance(key, yaml.ScalarNode) else ""
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        values.setdefault(name, []).extend(each.value for each in items if isinstance(each, yaml.ScalarNode))
        if node.value and name not in _SETTINGS:
            kept.append(written[key.start_mark.index : node.end_mark.index].strip())
    return Properties(values, "\n".join(kept)), rest
