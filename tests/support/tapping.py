"""What people do and see at the live table, in a browser. The `sit` fixture opens a page."""

from playwright.sync_api import expect

PHONE = {"width": 320, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
expect.set_options(timeout=20_000)


def ready(page):
    """A page takes no tap until its last one is answered."""
    # A tab behind another draws once a second, and a click waits for two frames.
    page.bring_to_front()
    page.wait_for_selector("body:not([aria-busy])", state="attached")
    return page


def press(page, name, within="body", role="button"):
    """A tap whose answer is not waited for."""
    ready(page).locator(within).get_by_role(role, name=name).first.click()


def tap(page, name, within="body", role="button"):
    """A change is answered when this returns, so the test may read the campaign."""
    press(page, name, within, role)
    ready(page)


def choose(page, field, name):
    page.locator("dialog").get_by_role("group", name=field, exact=True).get_by_label(name, exact=True).click()


def begin(gm, game, choices=None, **typed):
    if not ready(gm).locator(".openings").get_by_role("link", name=game).count():
        gm.get_by_text("More games").click()
    tap(gm, game, ".openings", "link")
    for field, name in (choices or {}).items():
        choose(gm, field, name)
    for field, text in typed.items():
        gm.locator(f"dialog [name={field}]").last.fill(text)
    tap(gm, "Begin", "dialog")


def move(page, label, *choices):
    """Unfold the move, wherever it is, and tap its choices. One with none is played at once."""
    found = unfolded(page, label)
    if not choices and not found.locator("details").count():
        found.get_by_role("button").click()
    for choice in choices:
        if not (tick := found.locator(f'input[value="{choice}"]')).is_checked():
            tick.click()
    return found


def unfolded(page, label):
    found = ready(page).locator("#moves .move").filter(has_text=label).first
    found.wait_for(state="attached")
    for fold in page.locator("#moves details").filter(has_text=label).all():
        is_its_own = found.evaluate(
            "(move, fold) => fold.contains(move) || move.contains(fold)", fold.element_handle()
        )
        if is_its_own and fold.get_attribute("open") is None:
            fold.locator("> summary").click()
    return found


def play(move):
    """A move with more than one thing to say, or a price to read, waits for this."""
    move.locator("form > .primary").click()


def show_secrets(gm):
    tap(gm, "Secrets", role="switch")
    expect(gm.get_by_role("switch", name="Secrets")).to_be_checked()


def pick(page, *values):
    """The table's own cards and dice, as they are asked for."""
    for value in values:
        ready(page).locator(f'.picker button[value="{value}"]').click()


def news(pages, text):
    """Every screen tells it, and fits its phone. After this no tap is stale, since a screen changes all at once."""
    for page in pages:
        expect(page.locator("#log li").first).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def felt_is_clear(pages):
    """Once the GM, whose page is the first, has put every result away."""
    results = pages[0].locator("#felt .result")
    for left in reversed(range(results.count())):
        tap(pages[0], "Put away", "#felt")
        expect(results).to_have_count(left)
    for page in pages:
        expect(page.locator("#felt .game")).to_have_count(0)


def find(gm, command):
    tap(gm, "Find", "nav", "link")
    gm.get_by_role("searchbox").fill(command)
    gm.keyboard.press("Enter")


def is_accessible(page):
    """It fits its screen, and axe-core finds nothing serious in the light or in the dark."""
    from axe_playwright_python.base import AXE_SCRIPT

    page.bring_to_front()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        # Its own fetching of style sheets would break the page's policy.
        options = '{resultTypes: ["violations"], preload: false}'
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        serious = [
            (scheme, each["id"], node["html"], node["failureSummary"])
            for each in page.evaluate(f"axe.run({options}).then((found) => found.violations)")
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
        assert serious == [], serious
