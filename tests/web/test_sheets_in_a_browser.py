"""Hit points, charges and conditions, on the narrowest phone."""

from playwright.sync_api import expect

from tests.support.tapping import is_accessible, news, ready, tap


def row(page, within, words):
    return ready(page).locator(f"{within} :is(li, tr)").filter(has_text=words).last


def record(page, field, text):
    page.locator(f"dialog [name={field}]").last.fill(text)
    ready(page).locator("dialog .submit .primary").click()


def test_hit_points_charges_and_conditions_are_a_tap_away(party, live, sit):
    party("counter new hp", "counter set hp 9 Vane Mira --max 12", "counter new charges --of item")
    party(
        "item add Backpack --to Vane",
        "item add 'Wand of sparks' --to Backpack",
        "counter set charges 7 Wand --max 7",
    )
    gm, kim = sit(live, "gm"), sit(live, "Kim")

    expect(row(kim, "#sheet", "hp").get_by_role("link", name="Add")).to_have_count(0)
    for counter, told in (("hp", "Vane 7"), ("charges", "Wand of sparks 5")):
        row(kim, "#sheet", counter).get_by_role("link", name="Spend").click()
        record(kim, "amount", "2")
        news([kim, gm], told)
    expect(kim.locator("#sheet")).to_contain_text("charges 5 of 7")

    tap(gm, "Vane", "#party", "link")
    tap(gm, "Condition", "dialog", "link")
    record(gm, "text", "condition poisoned for 2 days")
    news([kim, gm], "poisoned")
    expect(gm.locator("#party")).to_contain_text("poisoned")
    expect(kim.locator("#sheet")).to_contain_text("poisoned until day 3")
    is_accessible(kim)

    tap(kim, "Mira", "#party", "link")
    expect(kim.locator("dialog")).to_contain_text("9 of 12")
    expect(kim.locator("dialog").get_by_role("link", name="Spend")).to_have_count(0)
