"""Firefox and WebKit, through Selenium. Only scripts/test-browsers collects these tests."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from tests.other_browsers.network import home_network
from tests.other_browsers.page import Page


def program(path):
    if not (found := shutil.which(path)):
        pytest.fail(f"{path} is missing. scripts/test-browsers says how to get it.")
    return found


def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.proxy = proxy
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(proxy):
    options = webdriver.WebKitGTKOptions()
    installed = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = program(str(next(installed, "MiniBrowser")))
    options.add_argument("--automation")
    options.proxy = proxy
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(scope="session")
def network(live_server):
    with home_network(live_server.url) as network:
        yield network


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request, network):
    # Everything goes to the stand-in, so the browser's own errands reach nobody.
    proxy = {"proxyType": "manual", "httpProxy": network.address, "sslProxy": network.address}
    with request.param(webdriver.Proxy(proxy)) as driver:
        driver.set_window_size(500, 900)  # as narrow as Firefox goes
        yield driver


@pytest.fixture
def phone(driver, network, transactional_db):
    """A phone on the host's Wi-Fi. A script error fails the test."""
    phone = Page(driver, network.site)
    phone.open("/sign-in/")
    assert driver.execute_script("return isSecureContext") is False
    yield phone
    errors = driver.execute_script("return sessionStorage.errors ?? ''")
    driver.execute_script("sessionStorage.clear(); localStorage.clear()")
    driver.delete_all_cookies()
    driver.get("about:blank")
    assert not errors
