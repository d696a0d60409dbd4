"""Firefox and WebKit as the system installs them, which Playwright cannot drive.

Mozilla's Marionette client drives one and Selenium the other. Nearly all their calls are the same.
Each browser's proxy is a closed local port, so nothing that it sends in the background leaves the machine.
"""

import os
import subprocess
from contextlib import contextmanager

from marionette_driver import errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions

from tests.harness.programs import free_port, require, wait_for

# A phone's layout, in about the narrowest window that both allow.
WIDTH, HEIGHT = 500, 900
# The element was replaced or covered at the moment of the click.
NOT_YET = (
    errors.StaleElementException,
    errors.ElementClickInterceptedException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
)
SHOWN = """return [...document.querySelectorAll(arguments[0])].find((element) =>
    element.checkVisibility({ visibilityProperty: true })
    && element.textContent.includes(arguments[1])) ?? null"""
GATHER_ERRORS = """const note = (words) => (document.documentElement.dataset.errors += words);
    document.documentElement.dataset.errors = "";
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));"""


class Window:
    def __init__(self, driver, navigate, run):
        self.driver, self.navigate, self.run = driver, navigate, run
        driver.set_window_rect(width=WIDTH, height=HEIGHT)

    def open(self, url):
        self.navigate(url)
        self.run(GATHER_ERRORS)

    def errors(self):
        """What scripts have thrown, and the policy has refused, since the page was opened."""
        return self.run("return document.documentElement.dataset.errors")

    def shown(self, selector, text=""):
        return self.run(SHOWN, selector, text)

    def find(self, selector, text=""):
        return wait_for(lambda: self.shown(selector, text), f"{selector} {text}", timeout=30)

    def click(self, selector):
        def clicked():
            try:
                self.find(selector).click()
            except NOT_YET:
                return False
            return True

        wait_for(clicked, f"a click on {selector}", timeout=30)


@contextmanager
def firefox(home):
    program = require("firefox-esr", "firefox", package="firefox-esr")
    closed = free_port()
    prefs = {"network.proxy.type": 1, "network.proxy.failover_direct": False, "network.dns.disabled": True}
    for scheme in ("http", "ssl"):
        prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": closed}
    prefs |= {"network.proxy.allow_bypass": False, "dom.ipc.processPrelaunch.enabled": False}
    files = {"workspace": str(home), "gecko_log": str(home / "firefox.log")}
    driver = Marionette(bin=program, app="fxdesktop", port=free_port(), headless=True, prefs=prefs, **files)
    try:
        driver.start_session()
        yield Window(driver, driver.navigate, lambda js, *args: driver.execute_script(js, args, sandbox=None))
    finally:
        driver.instance.close(clean=True)


@contextmanager
def _display():
    """A screen in memory, as WebKit cannot run without one."""
    command = [require("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    program = require("WebKitWebDriver", package="webkit2gtk-driver")
    closed = f"http://127.0.0.1:{free_port()}"
    with _display() as display:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "NO_AT_BRIDGE": "1"}
        env |= {"http_proxy": closed, "https_proxy": closed, "no_proxy": "localhost,127.0.0.1"}
        # Imitating a graphics card is much slower than drawing without one.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, port=free_port(), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            yield Window(driver, driver.get, driver.execute_script)
