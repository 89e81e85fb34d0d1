"""The two verifiers that stand alone: docs/verify_journal.py, and the checker's page in Chromium."""

import atexit
import os
import runpy
from base64 import b64encode
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from projections.checker.page import checker_page
from tests.docs.format_tables import VERIFIER
from tests.support.browser import chromium, chromium_path

VERIFY = """(bytes, seals) => {
    const work = verifying(Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)), seals);
    for (;;) {
        const { done, value } = work.next();
        if (done) return [value.holds, value.message];
    }
}"""


def has_browser():
    """Without one the page is left out, but never in CI."""
    return bool(chromium_path() or os.environ.get("CI"))


def _serve(calls):
    try:
        with chromium() as browser:
            page = browser.new_page()
            page.set_content(checker_page())
            for answer, *call in iter(calls.get, None):
                try:
                    answer.set_result(page.evaluate(*call))
                except Exception as error:
                    answer.set_exception(error)
    except Exception as error:
        for answer, *_ in iter(calls.get, None):
            answer.set_exception(error)


@cache
def _calls():
    """One page serves every test. It has its own thread, since a thread can run only one Playwright."""
    calls = SimpleQueue()
    thread = Thread(target=_serve, args=[calls], daemon=True)
    thread.start()
    atexit.register(lambda: (calls.put(None), thread.join(10)))
    return calls


def in_the_page(function, *arguments):
    """What a JavaScript function returns in the checker's page."""
    answer = Future()
    _calls().put((answer, f"(all) => ({function})(...all)", list(arguments)))
    return answer.result(timeout=300)


def encoded(path):
    return b64encode(Path(path).read_bytes()).decode()


@cache
def _script():
    return runpy.run_path(str(VERIFIER))["verify"]


def standalone(path, seals=()):
    """Whether the journal holds, and why. The page must say the same as the script, word for word."""
    verdict = _script()(path, seals)
    if has_browser():
        of_the_page = tuple(in_the_page(VERIFY, encoded(path), list(seals)))
        assert of_the_page == verdict, f"The page says {of_the_page}, and the script {verdict}."
    return verdict
