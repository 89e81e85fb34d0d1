import ast
from pathlib import Path

import projections
from ledger.registry import game_of

FOLDER = Path(projections.__file__).parent


def test_no_projection_outside_a_games_folder_names_one_of_its_steps_or_imports_it():
    named = []
    for path in FOLDER.rglob("*.py"):
        if "games" in path.relative_to(FOLDER).parts:
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_text and "." in node.value and game_of(node.value):
                named.append((path.name, node.value))
            if isinstance(node, ast.ImportFrom) and ".games." in node.module:
                named.append((path.name, node.module))
    assert named == []
