"""What the architecture page promises of the source, beyond what import-linter holds."""

import ast
import re
from functools import cache
from importlib import import_module

from commands.service.supplied import remedies_like
from tests.docs.transcripts import ROOT

FLAG_OR_COMMAND = re.compile(r"(?<![\w-])--[a-z{]|`campaign\b|\bcampaign (?:[a-z]+ )*[A-Z]{3,}")


@cache
def sources(*packages):
    paths = (path for package in packages for path in sorted((ROOT / package).rglob("*.py")))
    return {path.relative_to(ROOT): (text := path.read_text("utf-8"), ast.parse(text)) for path in paths}


@cache
def remedy_words():
    """All that are written anywhere, whether or not the service can find them."""
    paths = (path for path, (text, _) in sources("commands/service").items() if "\nREMEDIES" in text)
    modules = (import_module(".".join(path.with_suffix("").parts)) for path in paths)
    return {key: words for module in modules for key, words in module.REMEDIES.items()}


def test_the_ledger_names_no_command_or_flag():
    found = [
        f"{path}:{number}"
        for path, (text, _) in sources("ledger").items()
        for number, line in enumerate(text.splitlines(), 1)
        if FLAG_OR_COMMAND.search(line)
    ]
    assert found == []


def test_the_service_reads_no_environment_and_prints_nothing():
    pattern = re.compile(r"\bprint\(|os\.environ|getenv|Path\(\)|\.cwd\(|sys\.std")
    assert [path for path, (text, _) in sources("commands/service").items() if pattern.search(text)] == []


def test_an_import_inside_a_function_gives_its_reason():
    """In a record of what a package supplies, every import is late."""
    unexplained = []
    for path, (text, tree) in sources("ledger", "projections", "commands").items():
        if path.name in ("__init__.py", "_remedies.py"):
            continue
        lines = text.splitlines()
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            late = [
                node.lineno for node in ast.walk(function) if isinstance(node, ast.Import | ast.ImportFrom)
            ]
            if late and "# " not in "\n".join(lines[function.lineno : min(late)]):
                unexplained.append(f"{path}:{min(late)}")
    assert unexplained == []


def test_every_remedy_has_words_and_all_words_have_a_remedy():
    bodies = (tree.body for _, tree in sources("ledger", "projections", "commands").values())
    trees = [node for body in bodies for node in body if not ast.unparse(node).startswith("REMEDIES")]
    calls = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
    keys = [call.args[0] for call in calls if getattr(call.func, "id", None) == "Remedy"]
    raised = {node.value for key in keys for node in ast.walk(key) if isinstance(node, ast.Constant)}
    texts = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert {key for key in raised if re.fullmatch(r"\w+\.\w+", str(key))} - remedy_words().keys() == set()
    assert remedy_words().keys() - texts == set()
    assert [key for key in remedy_words() if key not in remedies_like(key)] == []
