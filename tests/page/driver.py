"""The page in headless Chromium, served by a binary that this starts on loopback."""

import base64
import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).parent.parent.parent
EXAMPLES = ROOT / "examples"
BINARY = os.environ.get("THEORYCRAFT_BINARY", str(ROOT / "target/release/theorycraft"))
FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"


def command(*words):
    return json.loads(subprocess.check_output([BINARY, *map(str, words), "--format", "json"]))


def shown(name):
    return name.replace("_", " ").capitalize() if name.islower() and " " not in name else name


class Page:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def until(self, condition):
        wait = WebDriverWait(self.browser, 20, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def open(self, screen, state=None):
        self.browser.get("about:blank")
        self.browser.get(f"{self.address}/#{screen}" + (f"?{quote(json.dumps(state))}" if state else ""))

    def reload(self, once_it_has):
        self.until(lambda: once_it_has in self.browser.current_url)
        self.open(self.browser.current_url.split("#")[1])

    def all(self, selector):
        how = By.XPATH if selector.startswith("//") else By.CSS_SELECTOR
        return self.browser.find_elements(how, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, text):
        control = self.find(f'//*[self::button or self::summary][normalize-space()="{text}"]')
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    def field(self, label, side=None):
        within = f"//*[@aria-label='{side}']" if side else ""
        return self.find(f'//*[@id=({within}//label[.="{label}"])[1]/@for]')

    def type(self, label, text, side=None):
        self.field(label, side).send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def choose(self, label, text):
        """WebDriver's click on an option fires no `input`, as a player's does."""
        menu = self.field(label)
        Select(menu).select_by_visible_text(text)
        self.browser.execute_script("arguments[0].dispatchEvent(new Event('input', { bubbles: true }))", menu)

    def shows(self, selector, text):
        return self.until(lambda: next((it.text for it in self.all(selector) if text in it.text), None))

    def usual(self, label, side=None):
        """What a field says that it means when it is empty."""
        return self.field(label, side).get_attribute("placeholder")

    def mistake(self, label, side=None):
        """The mistake beside a field."""
        remarks = self.until(lambda: self.field(label, side).find_elements(By.XPATH, "../*[@role='alert']"))
        return remarks[0].text

    def paste(self, side, text):
        self.click("Paste an espionage report" if side == "defender" else "Paste a fleet list")
        self.type(f"The {side}'s text", text.replace("\t", "  "))
        self.find(f"//section[@aria-label='{side.title()}']//button[.='Read it']").click()

    def drop(self, path):
        script = """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""
        self.browser.execute_script(script, path.name, base64.b64encode(path.read_bytes()).decode())

    def last_frame(self):
        """What the replay's tables say is left, once it is at its end."""
        self.find(".replay input[type=range]").send_keys(Keys.END)
        rows = [row.text.rsplit(maxsplit=2) for row in self.all(".replay .thirds tbody tr")]
        return {name: int(left.replace(",", "")) for name, _, left in rows}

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
