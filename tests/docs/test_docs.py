import re
import time

import pytest

from commands.service.options import Options
from projections.rulebook import built_in_rules
from tests.docs import rule_index
from tests.docs.reference import PAGE, leaves, reference
from tests.docs.transcripts import ROOT, as_run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.fixture
def utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_the_page_says(page, utc):
    assert as_run(page) == page.read_text("utf-8"), f"Run `python -m tests.docs.transcripts {page}`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(
        r"\]\((?!https?:|#)([^)#]+)", re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    )
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_leads_to_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in readme] == []


def test_the_index_of_rules_is_current():
    assert rule_index.current() == rule_index.PAGE.read_text("utf-8"), "Run `python -m tests.docs.reference`."


def test_each_rule_of_a_game_is_on_its_page():
    pages = {
        letter: (ROOT / "docs" / page).read_text("utf-8") for letter, (_, page) in rule_index.GROUPS.items()
    }
    of_games = [rule for rule in built_in_rules() if rule[0] != "G"]
    assert [rule for rule in of_games if not re.search(rf"\b{rule}\b", pages.get(rule[0], ""))] == []


def test_the_command_reference_is_current():
    assert reference() == PAGE.read_text("utf-8"), "Run `python -m tests.docs.reference`."


def test_every_command_and_option_has_help():
    for path, command in leaves():
        assert command.help, path
        for option in (each for each in command.params if each.opts[0].startswith("-")):
            assert option.help, (path, option.name)
            assert option.is_flag or option.metavar, (path, option.name)


def test_no_option_is_declared_twice():
    for path, command in leaves():
        flags = [flag for each in command.params for flag in each.opts]
        assert len(flags) == len(set(flags)), path
        assert {"as_json"} <= {each.name for each in command.params} & set(Options._fields), path
