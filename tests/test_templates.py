"""The ledger's own sentences are templates: fixed in the source, and naming only commands and options that exist."""

import ast
import re
from collections import defaultdict

import pytest

from commands.service.catalogue import all_commands
from projections.documents.spans import Flag, Suggestion
from projections.documents.templates import FORMS, fill
from tests.test_structure import remedy_words, sources

COMMANDS = dict(all_commands())
FLAGS = {
    name: {flag for each in (*command.parameters, *command.shared) for flag in each.flags}
    for name, command in COMMANDS.items()
}
# The command line's own, which no other front door has.
TYPED_ONLY = {"help", ""}


def trees():
    found = sources("projections", "commands").items()
    return [(path, tree) for path, (_, tree) in found if "documents" not in path.parts]


def template_arguments():
    """Where each call that takes a template is, what is called, and the expression that gives it."""
    for path, tree in trees():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
            called = getattr(call.func, "id", None) or "." + getattr(call.func, "attr", "")
            if called in ("say", "suggestion", "fill", ".fill"):
                yield f"{path}:{call.lineno}", called, call.args[0]


def templates():
    for _, called, argument in template_arguments():
        for each in (argument.body, argument.orelse) if isinstance(argument, ast.IfExp) else [argument]:
            if isinstance(each, ast.Constant):
                yield f"`{each.value}`" if called == "suggestion" else each.value
    yield from (words for words in remedy_words().values() if isinstance(words, str))
    for command in COMMANDS.values():
        yield command.help
        yield from (each.declared.help or "" for each in (*command.parameters, *command.shared))


def spans_in(template):
    values = defaultdict(lambda: 1, dict.fromkeys([*range(9), *re.findall(r"\{(\w+)", template)], 1))
    forms = dict.fromkeys([*FORMS, *re.findall(r":([a-z]+)}", template)], str)
    return fill(template, values, forms).spans


def test_no_value_is_written_into_a_template():
    found = [
        place
        for place, _, argument in template_arguments()
        if any(isinstance(node, ast.JoinedStr) for node in ast.walk(argument))
    ]
    assert found == []


def test_no_option_or_command_is_named_in_an_f_string():
    """It would be mere words, and a page would show it as it is typed. The parser speaks of what was typed."""
    found = [
        f"{path}:{node.lineno}"
        for path, tree in trees()
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr) and path.parts[1] not in ("parser", "api.py")
        if any(
            re.search(r"`|(?<![\w-])--[a-z]", each.value)
            for each in node.values
            if isinstance(each, ast.Constant)
        )
    ]
    assert found == []


@pytest.mark.parametrize("kind", [Suggestion, Flag])
def test_templates_name_commands_and_options_that_exist(kind):
    spans = [span for template in templates() for span in spans_in(template) if isinstance(span, kind)]
    if kind is Flag:
        known = set().union(*FLAGS.values())
        wrong = [each for each in spans if each.flag not in known]
    else:
        wrong = [
            each
            for each in spans
            if each.command not in TYPED_ONLY
            and (each.command not in FLAGS or {flag for flag, *_ in each.options} - FLAGS[each.command])
        ]
    assert len(spans) > 100 and wrong == []
