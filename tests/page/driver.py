"""The page in headless Chromium, served by a binary that this starts on loopback."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).parent.parent.parent
BINARY = os.environ.get("THEORYCRAFT_BINARY", str(ROOT / "target/release/theorycraft"))
FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"


class Page:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def until(self, condition):
        wait = WebDriverWait(self.browser, 20, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def open(self, screen):
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}/#{screen}")

    def all(self, selector):
        how = By.XPATH if selector.startswith("//") else By.CSS_SELECTOR
        return self.browser.find_elements(how, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, text):
        control = self.find(f"//*[self::button or self::summary][normalize-space()='{text}']")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    def field(self, label, side=None):
        within = f"//section[@aria-label='{side}']" if side else ""
        return self.find("#" + self.find(f'{within}//label[.="{label}"]').get_attribute("for"))

    def type(self, label, text, side=None):
        self.field(label, side).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def shows(self, selector, text):
        return self.until(lambda: next((it.text for it in self.all(selector) if text in it.text), None))

    def errors(self):
        return [entry["message"] for entry in self.browser.get_log("browser")]


@contextlib.contextmanager
def served(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*FLAGS.split(), "disable-sync", "window-size=1400,1000", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with subprocess.Popen([BINARY, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            with webdriver.Chrome(options, service) as browser:
                yield Page(browser, server.stdout.readline().split()[-1])
        finally:
            server.kill()
