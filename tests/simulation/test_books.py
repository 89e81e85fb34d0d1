"""The product beside the second model."""

import ast
import sys
from pathlib import Path

import pytest

from projections.engine.failing import or_else
from tests.simulation import long_run, model, twin


@pytest.mark.parametrize("seed", range(6))
def test_every_figure_agrees_with_the_second_model(seed, tmp_path, long):
    steps = 500 if long else 80
    assert twin.play(tmp_path / "twin.campaign", seed, steps).accepted.total() > steps / 2


def test_the_model_shares_no_code_with_the_product():
    for file in Path(model.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                assert name.startswith(model.__name__) or name.split(".")[0] in sys.stdlib_module_names, file


def test_the_long_run_fails_on_a_view_that_a_page_outlives(monkeypatch, failed_views, capsys):
    monkeypatch.setattr(long_run, "play", lambda *_: or_else("a sheet", lambda: 1 / 0, lambda _: {}))
    assert long_run.main(1)
    assert "while showing a sheet" in capsys.readouterr().out
    failed_views.clear()
