"""Each game, played to its end from the felt by a GM and two seats."""

import re

from playwright.sync_api import expect

from tests.support.tapping import (
    DESKTOP,
    begin,
    choose,
    felt_is_clear,
    find,
    is_accessible,
    move,
    news,
    pick,
    play,
    show_secrets,
    tap,
    unfolded,
)


def on_the_felt(pages, *texts):
    for page in pages:
        for text in texts:
            expect(page.locator("#felt")).to_contain_text(text)


def in_sight(page):
    """The labels of the moves that need no unfolding."""
    return page.locator("#moves .move > details > summary, #moves .tap button").locator("visible=true")


def test_a_persuasion_is_played_to_its_end_and_its_debt_refused(live, party, sit):
    seated = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]
    assert not kim.evaluate("isSecureContext")
    tap(gm, "Our own cards", role="switch")
    news(seated, "its own cards and dice")
    begin(gm, "Persuade", {"PC": "Vane", "NPC": "Warden"})
    pick(gm, "8S", "3D", "9S")
    is_accessible(gm)
    pick(gm, "2D", "2C")
    news(seated, "Vane tries to persuade Warden")
    expect(sam.locator("#moves .move, #moves .hint")).to_have_count(0)
    tap(kim, "Advice", "#moves", "link")
    expect(kim.locator("dialog")).to_contain_text("can win")
    tap(kim, "Close", "dialog")
    tap(kim, "9 of spades", "#felt")
    tap(kim, "2 of diamonds", "#felt")
    news(seated, "Vane plays")

    tap(kim, "Advice", "#moves", "link")
    expect(kim.locator("dialog")).to_contain_text(re.compile("raise 2♦.? by 1, then resolve"))
    tap(kim, "Close", "dialog")

    # P7: at a day rate of 5sp, a diamond raised by one costs 10sp, and by five 160sp.
    raising = move(kim, "with money", 1)
    expect(raising).to_contain_text("Makes it 3, for 1gp")
    expect(raising).to_contain_text("Makes it 7, for 16gp, more than Vane has")
    is_accessible(kim)
    assert party("persuade show")["played"][1]["value"] == 2

    # P11: the 3 of diamonds is a debt of 8 day rates.
    tap(kim, "Resolve: lose", "#moves")
    on_the_felt(seated, "Vane fails to persuade Warden")
    expect(sam.locator("#felt .remarks")).to_contain_text("a debt of 4gp")
    expect(in_sight(kim)).to_have_text(["Pay 4gp to Warden", "Refuse to pay 4gp to Warden"])
    expect(gm.locator("#standing .button")).to_have_text(["Pay", "Refuse"])
    is_accessible(kim)
    play(move(kim, "Refuse to pay"))
    news(seated, "refuses")
    on_the_felt(seated, "Vane fails to persuade Warden")
    felt_is_clear(seated)


def test_a_contest_is_played_to_its_end(party, seated):
    gm, kim, _ = seated
    party("pc set Vane --skill wrangler=3")
    begin(gm, "Contest", {"PC": "Vane", "Skill": "wrangler"}, difficulty="1")
    pick(gm, "4H", "9H", "3D", "2C")
    tap(kim, "9 of hearts", "#felt")
    expect(kim.locator("#moves .tap .primary")).to_have_text("Resolve: win")
    tap(kim, "Resolve: win", "#moves")
    on_the_felt(seated, "Vane succeeds at Wrangler", "beaten")
    felt_is_clear(seated)


def test_a_journey_is_travelled_to_its_end(seated):
    gm, _, sam = seated
    begin(gm, "Crawl")
    move(gm, "Travel leg 1")
    pick(gm, "4 of Wands")
    news(seated, "Leg 1")
    expect(sam.locator("#felt .card")).to_have_accessible_name("4 of Wands")
    move(gm, "End the journey")
    on_the_felt(seated, "ends journey 1")
    felt_is_clear(seated)


def test_a_spread_stays_while_its_people_are_named(live, party, sit):
    seated = gm, kim, sam = [sit(live, who) for who in ("gm", "Kim", "Sam")]
    begin(gm, "Tarot", {"PC": "Mira"})
    expect(kim.locator("#felt .card")).to_have_count(15)
    naming = move(sam, "Name someone in Mira's reading", "mentor")
    expect(naming.get_by_role("textbox")).to_have_value("")
    naming.get_by_role("textbox").fill("Old Tam")
    is_accessible(sam)
    play(naming)
    on_the_felt(seated, "Their mentor: Old Tam")
    party("pay Vane Mira 1gp")
    news(seated, "Vane pays")
    expect(sam.locator("#felt .card")).to_have_count(15)

    tap(kim, "Put away", "#felt")
    expect(kim.locator("#felt .game")).to_be_hidden()
    expect(sam.locator("#felt .game")).to_be_visible()
    felt_is_clear(seated)
    expect(in_sight(sam)).to_have_count(0)
    unfolded(sam, "Name someone")
    expect(in_sight(sam)).to_have_count(1)


def test_a_job_is_foraged_to_its_end_and_a_leftover_success_does_not_lead_it(party, seated):
    gm, kim, sam = seated
    begin(gm, "Explore", grid="2x1", need="fruit=5")
    news(seated, "job")
    party("levels test Mira --difficulty 10 --roll 30")
    news(seated, "Mira passes")
    tap(kim, "B1", "#felt")
    pick(kim, "4H")
    news(seated, "B1 is")
    job, test = (sam.locator(f"#moves [data-part={part}]").bounding_box() for part in ("explore", "levels"))
    assert job["y"] < test["y"]
    expect(sam.locator("#moves [data-part=levels] .move > details[open]")).to_have_count(0)
    is_accessible(gm)
    move(sam, "Mira rolls", "foraging")
    # E2 and E3: 13 is "yes, but", which yields what the d6 shows.
    pick(sam, 13, 5)
    news(seated, "Mira")
    expect(sam.locator("#moves .tap .primary")).to_have_count(0)
    move(kim, "Go home, and complete the job")
    on_the_felt(seated, "job is completed", "fruit 5 of 5")
    felt_is_clear(seated)


def test_a_factions_turn_ends_in_its_reading_and_a_story_of_two_cards(party, seated):
    gm, kim, sam = seated
    party("faction new Rats", "faction garrison Vane")
    news(seated, "garrison")
    begin(gm, "Faction")
    # F2: a roll of 2 makes a hand of five, against the GM's seven.
    pick(gm, 1, 1, "2C", "7C", "8C", "9C", "AH", "3C", "4C", "5C", "6C", "QS", "3S", "4S")
    news(seated, "Turn 1 of Rats begins")
    expect(sam.locator("#moves .move")).to_have_count(0)
    tap(kim, "2 of clubs", "#felt")
    expect(gm.locator("#moves .hint")).to_contain_text("turn Secrets on")
    is_accessible(gm)
    tap(gm, "Show secrets", "#moves")
    tap(gm, "3 of clubs", "#felt")
    news(seated, "The GM plays")
    tap(gm, "queen of spades", "#felt")
    news(seated, "The GM leads")

    expect(in_sight(kim).filter(has_text="Assume")).to_be_visible()
    assuming = unfolded(kim, "and name it")
    assuming.get_by_role("textbox").fill("The Widow")
    play(assuming)
    news(seated, "The Widow")
    move(gm, "Let the ledger make all the GM's moves")
    news(seated, "ledger")
    for rank in (7, 8, 9):
        tap(kim, f"{rank} of clubs", "#felt")
        news(seated, f"The faction leads {rank}")
    on_the_felt(
        seated,
        "4 tricks to Rats, and 1 trick to the GM",
        "Won by Rats, and lost by the GM: the Asset The Widow",
    )
    expect(sam.locator("#felt .card")).to_have_count(5)

    expect(in_sight(kim)).to_have_text(["Tell a story of the faction's cards"])
    telling = move(kim, "Tell a story", "7C", "9C")
    telling.get_by_role("textbox").fill("The docks are ours.")
    is_accessible(kim)
    play(telling)
    on_the_felt(seated, "The docks are ours.")
    assert [story["cards"] for story in party("faction read")["stories"]] == [["7C", "9C"]]
    felt_is_clear(seated)


def test_a_level_is_spent_only_once_its_meaning_has_been_in_sight(party, seated):
    gm, kim, sam = seated
    # L2: 30 holds 10 three times, for one success. So does 38, once High-score has added 8.
    begin(gm, "Levels", {"Name": "Mira"}, difficulty="10", roll="30")
    news(seated, "Mira passes a test, 30 against 10, with 1 success")
    expect(kim.locator("#moves .move")).to_have_count(0)
    spending = move(sam, "Mira: spend 1 success", "High-score")
    expect(spending.locator(".meaning:has(:checked)")).to_contain_text("8")
    is_accessible(sam)
    assert party("pc show Mira")["levels"]["spent"] == []
    play(spending)
    news(seated, "Mira spends 1 success on High-score")
    expect(sam.locator("#moves .move")).to_have_count(0)
    felt_is_clear(seated)


def test_a_horror_is_fought_until_its_case_closes_and_its_fate_card_is_used(party, seated):
    gm, kim, sam = seated
    begin(gm, "Horror", {"Theme": "Swords"}, name="The Tannery", horrors="Werewolf=The Moon")
    news(seated, "The case The Tannery opens")
    setting = move(gm, "Set a trigger", "2 of Swords", "5 of Swords")
    setting.get_by_role("textbox").fill("The lights fail.")
    play(setting)
    news(seated, "rigger")
    assert party("horror show --gm")["triggers"][0]["cards"] == ["2 of Swords", "5 of Swords"]
    move(gm, "Begin combat")
    news(seated, "Combat begins")

    # Warden is the only NPC, and must not be taken for the foe.
    expect(gm.locator("#moves .hint")).to_contain_text("left out of the foes")
    throwing = move(gm, "Throw for a foe", 2)
    expect(throwing.get_by_label("Warden")).not_to_be_checked()
    expect(throwing.get_by_role("button")).to_be_disabled()
    assert "Werewolf" not in gm.content()
    is_accessible(gm)
    show_secrets(gm)
    expect(gm.locator("#moves .hint")).to_have_count(0)
    play(move(gm, "Throw for a foe", "Werewolf", 2))
    # H1: the Moon, and the theme's ten values.
    expect(gm.locator(".picker button")).to_have_count(11)
    pick(gm, "The Moon", "3 of Swords")
    on_the_felt(seated, "worth 10 now, then 8")
    expect(in_sight(gm).first).to_contain_text("Vane: Clash")
    expect(gm.locator("#moves .move > details[open] > summary")).to_contain_text("Vane: Clash")
    expect(in_sight(gm).filter(has_text="Defeat a foe")).to_be_visible()
    is_accessible(gm)
    move(kim, "Vane: Clash with Werewolf", 1)
    pick(kim, 7)
    news(seated, "Werewolf wins")
    move(gm, "Begin round 2")
    on_the_felt(seated, "carries into this round's Clash", "worth 8")
    expect(sam.locator("#felt")).not_to_contain_text("worth 10")

    play(move(gm, "Defeat a foe", "Werewolf", "Vane"))
    news(seated, "Vane defeats Werewolf")
    is_accessible(kim)
    tap(kim, "3 of Swords", "#felt")
    news(seated, "Vane claims")
    move(sam, "Mira: take nothing")
    news(seated, "Mira passes")
    move(gm, "End the combat")
    news(seated, "The combat ends")
    move(gm, "Close the case")
    on_the_felt(seated, "The case The Tannery is closed")
    felt_is_clear(seated)
    play(move(kim, "Vane: use 3 of Swords"))
    news(seated, "Vane uses")


def test_an_initiative_order_has_names_on_its_cards_until_it_is_put_away(party, seated):
    gm, kim, _ = seated
    find(gm, "rules add")
    choose(gm, "One that ships", "action-cards")
    tap(gm, "Add", "dialog")
    news(seated, "action-cards")
    # It is the GM's move, and the party is chosen already.
    expect(kim.locator("#moves .move")).to_have_count(0)
    play(move(gm, "Round", "Warden"))
    for name, card in (("Vane", "KH"), ("Mira", "KS"), ("Warden", "JK")):
        expect(gm.locator("#dialog-title")).to_have_text(f"The card for {name}")
        pick(gm, card)
    news(seated, "The order")
    party("pay Vane Mira 1gp")
    news(seated, "Vane pays")
    # AC3: a Joker goes first, and spades come before hearts.
    expect(kim.locator("#felt .place small")).to_have_text(["Warden", "Mira", "Vane"])
    expect(kim.locator("#felt .card").nth(1)).to_have_accessible_name("king of spades")
    is_accessible(gm)
    felt_is_clear(seated)


def test_a_player_shows_passes_and_discards_the_cards_in_their_hand(party, seated):
    _, kim, sam = seated
    party("deck new omens --kind tarot", "deck write omens Moon Nothing is as it seems.")
    party("deck draw omens 3 --to Vane --face-down --cards 'moon, tower, sun'")
    party("deck draw omens --to Vane --blind --cards star")
    expect(kim.locator(".held .card")).to_have_count(4)
    expect(kim.locator(".held")).to_contain_text("Nothing is as it seems.")
    assert "The Star" not in kim.locator("main").inner_html()

    def take(card, way):
        kim.locator(".held").get_by_role("radio", name=card).click()
        kim.locator(".held").get_by_text(way, exact=True).click()

    take("The Moon", "Show")
    news(seated, "Turned up in omens: The Moon")
    take("The Tower", "Pass")
    kim.locator(".held").get_by_label("Mira").click()
    is_accessible(kim)
    tap(kim, "Pass it")
    expect(sam.locator(".held .card")).to_have_accessible_name("The Tower")
    expect(sam.locator("#log")).not_to_contain_text("Tower")
    news(seated, "Passed")
    take("The Sun", "Discard")
    news(seated, "Discarded from omens: The Sun")


def test_a_new_deal_scrolls_into_view(live, party, sit):
    kim = sit(live, "Kim")
    kim.locator("#seal").scroll_into_view_if_needed()
    party("pay Vane Mira 1gp")
    news([kim], "Vane pays")
    expect(kim.locator(".felt")).not_to_be_in_viewport()
    party("persuade start Vane Warden --cards '8S 4D | 9S 5D 2C'")
    expect(kim.locator("#felt .card").last).to_be_in_viewport()


def test_a_television_keeps_the_latest_game_large_enough_to_read(live, party, sit):
    party("tarot read Vane", "tarot read Mira", "persuade start Vane Warden --cards '8S 4D | 9S 5D 2C'")
    television = sit(live, "screen", DESKTOP)
    card = television.locator("#felt [data-part=persuasion] .card").last
    expect(card).to_be_in_viewport(ratio=1)
    assert card.bounding_box()["height"] > DESKTOP["height"] / 12
    assert television.evaluate("find('.felt').scrollHeight <= find('.felt').clientHeight")


def test_games_never_played_stay_behind_one_button(live, party, sit):
    gm = sit(live, "gm")
    shown = gm.locator(".openings b").locator("visible=true")
    expect(shown).to_have_count(0)
    party("persuade start Vane Warden --cards '8S 4D | 9S 5D 2C'")
    expect(shown).to_have_text(["Persuade"])
    gm.get_by_text("More games").click()
    expect(shown).to_have_count(8)


def test_a_job_is_laid_out_with_every_face_card_that_was_ticked(live, party, sit):
    gm = sit(live, "gm")
    gm.get_by_text("More games").click()
    tap(gm, "Explore", ".openings", "link")
    gm.locator("dialog").get_by_text("Choose", exact=True).click()
    for card in ("JH", "QS", "KD"):
        gm.locator(f"dialog input[value={card}]").click()
    tap(gm, "Begin", "dialog")
    news([gm], "job")
    # E1: ace to 10 in four suits, and those three.
    assert "a deck of 43" in party.text(f"show {party.open.head().number}")
