import pytest


@pytest.fixture
def fail(town, table):
    """Record a lost contest, and give its outcome."""
    table("pc set Vane --skill mechanist=4 --skill wrangler=4 --skill caravanner=4")

    def fail(skill, cards, obstacle="the door"):
        return table(f"contest record Vane {skill} --lost --undefeated '{cards}' --obstacle '{obstacle}'")

    return fail


def faced(table, skill, difficulty, obstacle="the door"):
    """How many cards resist."""
    table(f"contest start Vane {skill} --difficulty {difficulty} --obstacle '{obstacle}'")
    entry = table("log --all")["entries"][-1]["entry"]
    with table.open.reading(table.actor) as context:
        steps = context.view.entry(entry).steps
    table("undo")
    return next(len(step.values["cards"]) for step in steps if step.key == "cardplay.resisted")


@pytest.mark.parametrize("skill", ["mechanist", "wrangler"])
def test_an_ace_of_hearts_bars_the_obstacle_to_everyone_for_good(table, fail, skill):
    fail(skill, "AH")
    table("party add Others", "pc add Oto --party Others", "day next 400")
    for command in ("start Vane wrangler --difficulty 1", "record Oto mechanist --won"):
        table.refused(f"contest {command} --obstacle 'The  Door'", "S3")
    table(f"contest record Vane {skill} --won --obstacle 'the gate'")
    table("effect end 1", f"contest record Vane {skill} --won --obstacle 'the door'")


@pytest.mark.parametrize(
    ("skill", "cards", "difficulty", "resisting"),
    [
        ("wrangler", "JC", 1, 2),
        ("wrangler", "JC JS", 1, 3),
        ("wrangler", "JS", 0, 2),
        ("caravanner", "5D", 2, 3),
        ("caravanner", "AD QD", 1, 4),
        ("caravanner", "KD", 0, 1),
        ("caravanner", "AD", 9, 10),
    ],
)
def test_a_failure_makes_every_later_try_harder(table, fail, skill, cards, difficulty, resisting):
    fail(skill, cards)
    assert faced(table, skill, difficulty) == resisting
    assert faced(table, skill, 1, "the gate") == 1


def test_damage_and_injuries_go_to_counters_and_are_not_left_pending(table, fail):
    fail("wildcrafter", "KS JS AS 4C")
    assert table("pc show Vane")["counters"] == {"Damage": 4, "Injuries": 1}
    assert [each["card"] for each in table("consequence list")["consequences"]] == ["4C"]
    assert not table("undo", "pc show Vane").get("counters")


@pytest.mark.parametrize("name", ["Picks", "lockpick", "Lock picks"])
def test_snapped_picks_leave_the_pcs_items(table, fail, name):
    table(["effect", "apply", f"gain 5 item {name}", "--to", "Vane"])
    fail("mechanist", "KD 2D")
    assert [each["count"] for each in table("pc show Vane")["items"]] == [1]


def test_what_cannot_be_applied_stays_pending(table, fail):
    fail("mechanist", "KD AH", obstacle="")
    assert len(table("consequence list")["consequences"]) == 2


def test_nothing_is_applied_while_effects_are_only_recorded(table, fail):
    table("house set effects recorded")
    fail("mechanist", "AH")
    fail("ritual", "KC")
    assert len(table("consequence list")["consequences"]) == 2
    assert not table("pc show Vane").get("counters")


def test_a_bonus_to_the_skill_is_a_card_in_hand_once(table, fail):
    table("effect apply 'take +1 on next ritual roll' --to Vane")
    assert table("contest start Vane ritual --difficulty 1 --cards '2H | 3H'")["hand"] == ["3H"]
    table("contest abandon --why tired")
    assert table("contest start Vane ritual --difficulty 1 --cards 2H")["warnings"]


def test_a_bar_on_persuasion_holds_against_that_npc(table, fail):
    table("effect apply 'bar persuasion against Warden for 2 days' --to Vane")
    table.refused("persuade start Vane Warden", "G17")
