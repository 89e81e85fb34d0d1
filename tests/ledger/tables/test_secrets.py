import json
from pathlib import Path

import pytest

MARKUP = {
    "section": '<p>He pays.</p><section class="secret" id="secret-1"><p>A ghoul.</p></section>',
    "nested": "<section class='note secret'><section>A</section> ghoul.</section>He pays.",
    "left open": 'He pays.<SECTION class="secret">A ghoul.',
    "for the GM": 'He <span data-visibility="gm">A <span>ghoul.</span></span>pays.',
    "part revealed": '<section class="secret revealed">He pays.</section><section class="secret">A ghoul.</section>',
}


def bring(campaign, markup, options=""):
    results = [{"text": "Nobody.", "range": [1, 1]}, {"description": markup, "range": [2, 4]}]
    Path("t.json").write_text(json.dumps({"name": "Patrons", "formula": "1d4", "results": results}))
    return campaign.text(f"import table t.json {options}")


@pytest.mark.parametrize("form", MARKUP)
def test_only_the_gm_reads_the_secret_part_of_a_row(campaign, form):
    bring(campaign, MARKUP[form])
    assert campaign("table show patrons")["rows"][1] == {
        "key": "2-4",
        "text": "He pays.",
        "house_default": False,
    }
    assert campaign("table show patrons --gm")["rows"][1]["gm_only"] == "A ghoul."
    assert "He pays. Secret: A ghoul." in campaign.text("table roll patrons --dice 3 --gm")
    assert campaign("table roll patrons --dice 3 --gm")["gm_only"] == "A ghoul."
    assert "ghoul" not in campaign.text("table roll patrons --dice 1 --gm")


def test_a_secret_part_is_in_no_output_for_players_and_their_copy_still_verifies(campaign):
    told = [bring(campaign, MARKUP["section"], "--dry-run"), bring(campaign, MARKUP["section"])]
    reads = (
        "table roll patrons --dice 2",
        "table show patrons",
        "log --all",
        "show 2 --events",
        "show 3 --events",
        "replay 2-3",
    )
    told += [campaign.text(f"{read} {form}") for read in reads for form in ("", "--json")]
    campaign("export journal players.jsonl", "chronicle story.html")
    told += [Path(name).read_text("utf-8") for name in ("players.jsonl", "story.html")]
    assert [text for text in told if "ghoul" in text] == []
    assert "A ghoul." in campaign.text("show 3 --gm")
    assert campaign.run("verify --deep players.jsonl").code == 0


def test_a_row_that_is_all_secret_is_no_gap(campaign):
    bring(campaign, '<section class="secret">A ghoul.</section>')
    assert campaign("table roll patrons --dice 2")["text"] == "(secret)"
