"""The checker's page. Every test that uses `tests.support.verifiers` tries its forgeries on the page too."""

import ast
import hashlib
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from projections.checker.page import checker_page
from tests.docs.format_tables import VERIFIER
from tests.docs.test_format import VECTORS
from tests.released.test_campaigns import KEPT, opened
from tests.support import forgery
from tests.support.browser import QUIET, chromium_path
from tests.support.verifiers import has_browser, in_the_page, standalone

pytestmark = pytest.mark.skipif(not has_browser(), reason="There is no chromium on PATH.")


def test_the_page_passes_the_formats_test_vectors():
    found = in_the_page(
        """(given, rolled, drawn) => {
            const stock = [...TABLES.decks.standard];
            let counter = follow(given.seed, 0, given.cut, facesOf("d20"), rolled);
            for (const card of drawn) {
                counter = follow(given.seed, counter, given.cut, stock, [card]);
                remove(stock, card);
            }
            return [
                chainHash("0".repeat(64), given["rows of entry 1"]),
                digest(given.secret.salt, given.secret.value),
                toHex(sha256(fromHex(given.seed))),
                toHex(hmac(fromHex(given.seed), utf8(`0:${given.cut}`))),
                counter,
            ];
        }""",
        VECTORS,
        VECTORS["3d20 at counters 0 to 2"],
        VECTORS["two standard cards at counters 3 and 4"],
    )
    assert found == [
        *(VECTORS[key] for key in ("its hash", "its digest", "its commitment", "HMAC at counter 0")),
        5,
    ]


def test_its_sha256_is_right_on_each_side_of_a_blocks_end():
    texts = ["x" * length for length in range(200)]
    found = in_the_page("(texts) => texts.map((text) => toHex(sha256(utf8(text))))", texts)
    assert found == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_the_page_knows_every_fault_that_the_script_does():
    """When this fails, add the new check to projections/checker/assets too."""
    calls = (node for node in ast.walk(ast.parse(VERIFIER.read_text("utf-8"))) if isinstance(node, ast.Call))
    problems = [call.args[1] for call in calls if getattr(call.func, "id", None) == "need"]
    faults = {problem.value for problem in problems if isinstance(problem, ast.Constant)}
    assert len(faults) > 30
    assert {fault for fault in faults if f'"{fault}"' not in checker_page()} == set()


@pytest.mark.parametrize("name", sorted(str(path.relative_to(KEPT)) for path in KEPT.rglob("*.campaign")))
def test_every_kept_campaign_holds(name, tmp_path):
    kept = opened(name, tmp_path)
    seal = kept("export journal player", "export journal gm --gm", "seal")["seal"]
    for copy in ("player", "gm"):
        holds, message = standalone(copy, [seal])
        assert holds, message


@pytest.mark.parametrize("amount", [500.0, True, "500", None])
def test_only_a_whole_number_is_an_amount(played, amount):
    played("export journal copy")
    lines = forgery.read("copy")
    for topic in ("purse.debited", "purse.credited"):
        forgery.edit(lines, topic, lambda _: {"amount": amount}, lambda data: data["amount"] == 500)
    forgery.write("copy", forgery.rechain(lines))
    assert standalone("copy") == (False, "Entry 4: an amount is not a positive whole number.")


def test_a_seal_later_than_the_journal_is_neither_a_pass_nor_an_accusation(played):
    early = played("export journal copy", "seal")["seal"]
    late, last = played("note Later", "seal")["seal"], int(early.partition(":")[0])
    told = f"The journal ends at entry {last}, and a seal is of entry {last + 1}. Ask for a newer journal."
    assert standalone("copy", [early, late]) == (None, told)
    assert standalone("copy", [late, f"{last}:{'0' * 64}"])[0] is False
    runs = (subprocess.run([sys.executable, VERIFIER, "copy", seal]) for seal in (early, late, early[:-1]))
    assert [each.returncode for each in runs] == [0, 2, 1]


@pytest.fixture
def served_folder(tmp_path):
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://table.test:{server.server_port}"
        server.shutdown()


def test_a_player_checks_a_journal_from_a_file_and_over_plain_http(played, served_folder):
    from playwright.sync_api import sync_playwright

    seal = played("export checker checker.html", "export journal copy", "seal")["seal"]
    forgery.write("short", forgery.rechain(forgery.read("copy")[:-1]))
    cases = [
        ("copy", f"GM, 21:40: Seal: {seal}.", "The record holds"),
        ("copy", "", "The record agrees with itself"),
        ("copy", seal[:-9], "That is not a whole seal"),
        ("short", seal, "Ask for a newer journal"),
        ("short", f"{seal} 3:{'0' * 64}", "The record does not hold"),
        ("checker.html", seal, "This is not a journal that this page can read"),
    ]
    with sync_playwright() as playwright:
        mapped = "--host-resolver-rules=MAP table.test 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=[*QUIET, mapped, "--no-proxy-server"]
        )
        page = browser.new_page(viewport={"width": 320, "height": 600})
        for folder, tried in ((Path.cwd().as_uri(), cases), (served_folder, cases[:1])):
            page.goto(f"{folder}/checker.html")
            for file, pasted, verdict in tried:
                page.set_input_files("#journal", file)
                page.fill("#seals", pasted)
                page.click("text=Check it")
                assert page.inner_text("#verdict h2") == verdict
        assert page.evaluate("[crypto.subtle, document.documentElement.scrollWidth]") == [None, 320]
