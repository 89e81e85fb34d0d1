import pytest


@pytest.mark.parametrize(
    ("heart", "effects", "stake"),
    [
        ("The Tower", "applied", "penalty"),
        ("The Sun", "applied", "benefit"),
        ("The Tower", "recorded", "benefit"),
    ],
)
def test_a_heart_card_that_brings_a_hazard_is_played_against_its_owner(town, table, heart, effects, stake):
    table(f"house set effects {effects}", f"pc set Vane --heart '{heart}'", "crawl start")
    assert [each["effect"] for each in table(f"crawl step --cards '{heart}'")["stakes"]] == [stake]


def test_an_encounters_effects_befall_the_party_unless_it_is_held_at_bay(town, table_file, table):
    rows = ["The Sun,A hoard,,gain 2 item Rope", "The Moon,Thieves,boginky,lose 1 item Rope"]
    town(table_file("marsh", "card,text,hazard,applies", *rows))
    table("crawl start --table marsh --silver")
    assert table("crawl step --cards Sun")["applied"][0]["amount"] == 2
    assert "applied" not in table("crawl step --cards 'Moon, Moon'")
    table("crawl end", "crawl start --table marsh")
    assert table("crawl step --cards Moon")["applied"][0]["amount"] == -1
