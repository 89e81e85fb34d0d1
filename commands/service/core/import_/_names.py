"""The names that a folder of notes has and the campaign lacks. Each question has an answer already, so it stops nothing."""

from commands.formats.doubts import Choice
from commands.formats.plan import Plan
from commands.formats.source import MOST_NAMED
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.core.import_._drafts import Unknown
from commands.service.host import Request
from commands.service.options import Options
from projections.documents.answer import Answer
from projections.documents.spans import Flag, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, join

TEXT = "text"


def kinds_for(plan: Plan, unknown: list[Unknown]) -> dict[Unknown, str]:
    """Those that are to be added, each as an "npc" or a "place"."""
    adds_all = False
    if typed := sum(bool(each.kind) for each in unknown):
        cause = say("The campaign lacks {:#name} whose page says that it is an NPC or a place.", typed)
        choices = [
            Choice(TEXT, "Only those that you choose are added."),
            Choice("add", "They are all added."),
        ]
        adds_all = plan.ask("names", cause, choices, default=TEXT) == "add"
    kinds = {}
    for at, each in enumerate(unknown):
        kinds[each] = (adds_all and each.kind) or TEXT
        if at < MOST_NAMED or plan.was_asked("name", each.name) or plan.was_asked("name"):
            kinds[each] = _offer(plan, each, kinds[each])
    return {each: kind for each, kind in kinds.items() if kind != TEXT}


def _offer(plan: Plan, unknown: Unknown, default: str) -> str:
    how = "a secret" if unknown.secret else "a new"
    choices = [
        Choice(TEXT, "It stays text."),
        Choice("npc", f"It is {how} NPC."),
        Choice("place", f"It is {how} place."),
    ]
    has = "a page" if unknown.has_page else say("{:#link}", unknown.links)
    cause = say('Nothing is called "{:said}", which has {}.', unknown.name, has)
    return plan.ask("name", cause, choices, which=unknown.name, default=default)


def add_names(context: Context, kinds: dict[Unknown, str]) -> None:
    for each, kind in kinds.items():
        carry_out(context, Request(f"{kind} add", {"name": each.name}, Options(in_secret=each.secret)))


def names_to_add(unknown: list[Unknown]) -> Answer:
    report = Answer()
    if unknown:
        report.say(say("A link to an unknown name stays text until you add the name ({:,}):", len(unknown)))
    for each in unknown[:MOST_NAMED]:
        kinds, secretly = [each.kind] if each.kind else ["npc", "place"], (Flag("--secret"),) * each.secret
        report.note(join(" or ", (Text(Suggestion(f"{kind} add", (each.name,), secretly)) for kind in kinds)))
    if typed := sum(bool(each.kind) for each in unknown):
        report.say(
            say("`--answer names=add` adds all whose page says that it is an NPC or a place ({:,}).", typed)
        )
    return report
