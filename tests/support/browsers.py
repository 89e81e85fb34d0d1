"""The browsers that a test cannot do without. It is skipped where one is missing, or fails if CI is set."""

import os
import shutil
from contextlib import contextmanager
from unittest import mock

import pytest

from tests.support.browser import chromium, chromium_path


def _found(path, name):
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"There is no {name} on PATH.")
    return path


def required_program(name):
    return _found(shutil.which(name), name)


def required_chromium(*flags):
    _found(chromium_path(), "chromium")
    return chromium(*flags)


@contextmanager
def required_firefox():
    """Through Selenium, since Playwright drives only its own build of Firefox."""
    binary = _found(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox")
    driver = _found(shutil.which("geckodriver"), "geckodriver")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    with (
        mock.patch.dict(os.environ, SE_OFFLINE="true"),
        webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser,
    ):
        yield browser
