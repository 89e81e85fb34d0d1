"""`python -m tests.docs.reference` writes the generated pages: commands, rules and the format's tables."""

from typer.core import TyperArgument

from commands.parser.building import LazyGroup
from commands.parser.help import is_shared, usage_of
from commands.parser.root import root
from projections.documents.templates import say
from tests.docs import format_tables, rule_index
from tests.docs.transcripts import ROOT

PAGE = ROOT / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

`campaign [-c FILE] NOUN VERB ...`. This page is generated from `--help`, by `python -m tests.docs.reference`.
[The guide](guide.md) explains exit codes, JSON output and how names, cards and money can be typed.
"""


def leaves(group=None, path=()):
    group = group or root()
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, LazyGroup):
            yield from leaves(command, (*path, name))
        else:
            yield (*path, name), command


def _plain(help):
    return say(help).plain


def _flag(option):
    return f"`{', '.join(option.opts)}{'' if option.is_flag else f' {option.metavar}'}`"


def _row(name, meaning):
    return f"| {name} | {meaning} |".replace(" | JH", " \\| JH")


def _describe(path, command):
    arguments = [each for each in command.params if isinstance(each, TyperArgument)]
    own = [each for each in command.params if each not in arguments and not is_shared(each)]
    usage = " ".join(["campaign", *path, *map(usage_of, arguments)])
    takes_chance = any(each.name == "ask" for each in command.params)
    lines = [
        f"### `{usage}`",
        "",
        _plain(command.help) + " Takes the table's cards and dice." * takes_chance,
        "",
    ]
    notes = [f"- `{usage_of(each).strip('[].')}`: {_plain(each.help)}" for each in arguments if each.help]
    notes += [f"- {_flag(each)}{' (required)' * each.required}: {_plain(each.help)}" for each in own]
    return lines + notes + [""] * bool(notes)


def reference():
    shared = {each.name: each for _, command in leaves() for each in command.params if is_shared(each)}
    lines = [
        INTRODUCTION,
        "## Shared options",
        "",
        "Each goes after the verb, on every command where it makes sense.",
        "",
    ]
    lines += [
        "| Option | Meaning |",
        "|---|---|",
        *(_row(_flag(each), _plain(each.help)) for each in shared.values()),
        "",
    ]
    noun = None
    for path, command in leaves():
        if path[0] != noun:
            noun = path[0]
            lines += [
                f"## {noun}",
                "",
                *([_plain(root().get_command(None, noun).help), ""] if len(path) > 1 else []),
            ]
        lines += _describe(path, command)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
    rule_index.PAGE.write_text(rule_index.current(), "utf-8")
    for path, text in format_tables.current().items():
        path.write_text(text, "utf-8")
