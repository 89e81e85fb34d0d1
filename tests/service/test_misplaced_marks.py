"""G16: a passage that is marked as secret is never published, whatever text it is in."""

import pytest

MARKED = (
    "%% a lich %%",
    "%% a lich",
    "<!-- a lich -->",
    "[!secret] a lich",
    "(GM: a lich)",
    "(DM note - lich)",
)


@pytest.fixture
def town(campaign):
    campaign("pc add Vane --player Kim --purse 9gp", "npc add Widow", "thread add 'The mill'")
    return campaign


@pytest.mark.parametrize("marked", MARKED)
def test_any_text_but_a_notes_is_refused(town, marked):
    before = town("request add 'pay world Vane 1gp' --as Kim", "seal")
    for command in (
        "pay Vane Widow 1gp --for '{}'",
        "npc set Widow --about '{}'",
        "npc set Widow --field 'Past={}'",
        "npc add '{}'",
        "item add Ring --to Vane --note '{}'",
        "thread add '{}' --secret",
        "amend 4 --text '{}'",
        "request decline 1 '{}'",
        "session start --title '{}'",
        "dispute open 2 '{}' --as Kim",
        """request add "pay world Vane 1gp --for '{}'" --as Kim""",
        "pay Vane Widow 1gp --overrule '{}'",
    ):
        assert "only a note can keep" in town.not_understood(command.format(f"Rent {marked}")), command
    assert town("seal") == before


@pytest.mark.parametrize(
    "text", ["100%% sure", "a ||b|| c", "<!-- open", "[!] run", "(Kim: mine)", "GM: fine"]
)
def test_words_that_only_look_like_marks_stay_text(town, text):
    assert text in town.text(f"pay Vane Widow 1gp --for '{text}'")
