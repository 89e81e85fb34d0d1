"""Whom the names in a list mean."""

import re
from contextlib import suppress
from difflib import get_close_matches

from commands.formats.doubts import Choice
from commands.formats.rows import Row
from commands.service.core.import_._importing import Import
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.folding import fold
from ledger.play.characters import AddCharacter
from ledger.secrets.overlay import with_secrets
from ledger.world.names import HOLDERS, Name, Named, bearer_of, everyone, find, kind_of
from ledger.world.sheet import Sheet
from ledger.world.travel import AddPlace
from projections.documents.answer import Answer

EVERYONE = re.compile(
    r"(?i)(the |whole )?(party|group)|everyone|all( pcs)?|shared|communal|unclaimed|unassigned|nobody|none|n/a|\?+"
)
# What stands around a name in a heading, as in "Carried by Ilsa", "Ilsa's pack" and "Ilsa (rogue)".
_AROUND = re.compile(
    r"(?i)^\W*((carried|held|claimed|taken) by|given to|with)?\W*"
    r"|['’]s?( (pack|backpack|bag|gear|stuff|things|items|loot|inventory|share|equipment))?$"
    r"| (loot|inventory|stash|gear|has it|carries it)$| ?\([^()]*\)$|\W+$"
)


def former_bearer(view: View, name: str, kind: str) -> str | None:
    """Whatever had this name before it was renamed. A file that still says the old name means the same thing."""
    key = f"{Name.KIND}:{'holder' if kind in HOLDERS else kind}:{fold(name)}"
    if bearer_of(view, name, kind) or not view.load(Name, key.partition(":")[2]).version:
        return None
    entries = view.entries(view.timeline.touching(key, after=0))
    bearers = [
        given["bearer"]
        for entry in entries
        for row, given in entry.facts("name.given")
        if row.originator_id == key
    ]
    return next((each for each in reversed(bearers) if each and view.load(Named, each).name), None)


class Holders:
    """Those of some kinds. A name that nobody has is asked about once."""

    def __init__(self, run: Import, *kinds: str) -> None:
        self._run, self._kinds = run, kinds
        self._names = {fold(each.name): each.name for each in everyone(run.context.view, *kinds) if each.name}
        firsts = [name.split()[0] for name in self._names]
        # A character is often called by their first name alone.
        self._names |= {
            first: name
            for first, name in zip(firsts, list(self._names.values()), strict=True)
            if firsts.count(first) == 1 and first not in self._names and first != "the" and self._is_pc(name)
        }
        self._meant: dict[tuple[str, bool], str | None] = {}
        self.news = Answer()

    def _is_pc(self, name: str) -> bool:
        return kind_of(bearer_of(self._run.context.view, name, "pc") or "") == "pc"

    def named_in(self, text: str) -> str:
        """The name of the holder whom these words surely mean, or nothing."""
        for each in (text, _AROUND.sub("", text)):
            if name := self._names.get(fold(each)):
                return name
        bare = _AROUND.sub("", text)
        return (
            bare
            if (len(bare) > 3 and fold(bare) != "none" and EVERYONE.fullmatch(bare))
            or self._renamed(self._run.context.view, bare)
            else ""
        )

    def _renamed(self, view: View, name: str) -> str | None:
        ref = former_bearer(view, name, "pc")
        return ref if ref and kind_of(ref) in self._kinds else None

    def find(self, typed: str, row: Row, usual: Choice | None = None) -> str | None:
        """Their id. It is empty for the usual holder, and None if the row is to be left out."""
        if (key := (fold(typed), row.private)) not in self._meant:
            self._meant[key] = self._find(typed, row, usual)
        return self._meant[key]

    def _find(self, typed: str, row: Row, usual: Choice | None) -> str | None:
        context = self._run.context
        views = [context.view, *([with_secrets(context.view)] if row.private or context.gm else [])]
        name = self.named_in(typed) or typed
        if not name or (EVERYONE.fullmatch(name) and fold(name) not in self._names):
            return ""
        for view in views:
            if ref := self._renamed(view, name):
                return ref
            with suppress(BadInput):
                return find(view, name, *self._kinds)
        close = list(
            dict.fromkeys(
                self._names[each] for each in get_close_matches(fold(name), self._names, cutoff=0.7)
            )
        )
        close += [
            each
            for each in dict.fromkeys(self._names.values())
            if each not in close and re.search(rf"\b{re.escape(fold(each))}\b", fold(name))
        ]
        # A player's name stands for their character.
        close += [
            each.name
            for each in everyone(context.view, "pc")
            if fold(context.view.load(Sheet, each.key).detail("player") or "") == fold(name)
        ]
        # The likely names would tell who holds a secret thing, so all are offered.
        is_veiled = row.private and not context.gm
        close = sorted(self._names.values()) if is_veiled else close
        choices = [
            *(Choice(f"is {fold(each)}", f"It means {each}.") for each in dict.fromkeys(close)),
            *filter(None, [usual]),
        ]
        if is_veiled and usual:
            choices.insert(0, choices.pop())
        if not row.private:
            choices += (
                Choice(kind, f"It is a new {words}.")
                for kind, words in (("pc", "PC"), ("npc", "NPC"), ("place", "place"))
                if kind in self._kinds
            )
        choices.append(Choice("leave", "Its rows are left out."))
        cause = f"Nobody has the name in {row.quoting(typed)}."
        answer = self._run.plan.ask(
            "who", cause, choices, [row.number], which=row.number if row.private else typed
        )
        if answer in ("pc", "npc", "place"):
            self.news.say(
                *context.do(AddPlace(typed) if answer == "place" else AddCharacter(answer, typed)).blocks
            )
            return context.find(typed, answer)
        if answer.startswith("is "):
            return context.find(answer[3:], *self._kinds)
        return None if answer == "leave" else ""
