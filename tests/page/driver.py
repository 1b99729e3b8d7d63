"""The page, as a player uses it."""

import base64
import json
import zlib
from urllib.parse import quote

from hosts import ROOT
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

EXAMPLES = ROOT / "examples"

# One script does in a call what WebDriver's own commands do in several, which halves the time of these tests.
VISIBLE = """const [selector] = arguments;
const found = selector.startsWith("//") && document.evaluate(selector, document, null, 7);
const all = found ? Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at))
  : [...document.querySelectorAll(selector)];
const visible = all.filter((it) => it.checkVisibility({ visibilityProperty: true }));"""
TEXTS = VISIBLE + r"return visible.map((it) => it.innerText.replace(/\s+/g, ' ').trim())"
FIRST_IN_VIEW = VISIBLE + "visible[0]?.scrollIntoView({ block: 'center' }); return visible[0]"


def shown(name):
    return name.replace("_", " ").capitalize() if name.islower() and " " not in name else name


class Page:
    expects_errors = False

    def __init__(self, browser, host, downloads):
        self.browser, self.host, self.downloads = browser, host, downloads

    def until(self, condition):
        passing = [StaleElementReferenceException, ElementClickInterceptedException]
        return WebDriverWait(self.browser, 90, 0.03, passing).until(lambda _: condition())

    def run(self, script, *arguments):
        """The body of an async function."""
        wrapped = f"(async (...given) => {{ {script} }})(...arguments).then(arguments[arguments.length - 1])"
        return self.browser.execute_async_script(wrapped, *arguments)

    def leave(self):
        self.browser.get(f"{self.host.address}/icon.svg")

    def visit(self, address=""):
        """As somebody who comes back in a new tab."""
        self.leave()
        self.browser.execute_script("sessionStorage.clear()")
        self.browser.get(f"{self.host.address}/{address}")

    def open(self, screen, state=None):
        """As somebody who has never been here."""
        self.leave()
        self.browser.execute_script("sessionStorage.clear(); localStorage.clear()")
        self.browser.get(f"{self.host.address}/#{screen}" + (f"?{quote(json.dumps(state))}" if state else ""))

    def reload(self):
        self.browser.refresh()

    def linked(self, once_it_has=""):
        """What the address hands on."""

        def unpacked():
            packed = self.browser.current_url.partition("?")[2]
            is_ours = packed and not packed.startswith("%7B")
            text = zlib.decompress(base64.urlsafe_b64decode(packed + "==")).decode() if is_ours else ""
            return once_it_has in text and text

        return json.loads(self.until(unpacked))

    def all(self, selector):
        how = By.XPATH if selector.startswith("//") else By.CSS_SELECTOR
        return self.browser.find_elements(how, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def visible(self, selector):
        return self.until(lambda: self.browser.execute_script(FIRST_IN_VIEW, selector))

    def press(self, selector):
        self.until(lambda: self.visible(selector).click() is None)

    def click(self, text, within=None):
        part = f"//*[@aria-label='{within}']" if within else ""
        self.press(f'{part}//*[self::button or self::summary or self::a][normalize-space()="{text}" or b="{text}"]')

    def unfold(self, summary):
        if not self.find(f'//details[summary="{summary}"]').get_property("open"):
            self.click(summary)

    def keys(self, *keys):
        ActionChains(self.browser, duration=0).send_keys(*keys).perform()

    def control(self, key):
        ActionChains(self.browser, duration=0).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def field(self, label, side=None):
        within = f"//*[@aria-label='{side}']" if side else ""
        return self.visible(f'//*[@id=({within}//label[.="{label}"])[1]/@for]')

    def holds(self, label, text, side=None):
        self.until(lambda: self.field(label, side).get_property("value") == text)

    def type(self, label, text, side=None):
        self.browser.execute_script("arguments[0].focus(); arguments[0].select()", self.field(label, side))
        self.keys(text or Keys.DELETE)

    def insert(self, label, text, at=0):
        """Types into a text box, at a place in its text."""
        script = "const [box, at] = arguments; box.focus(); box.setSelectionRange(at, at)"
        self.browser.execute_script(script, self.field(label), at)
        self.keys(text)

    def choose(self, label, text, side=None):
        Select(self.field(label, side)).select_by_visible_text(text)

    def texts(self, selector):
        return self.browser.execute_script(TEXTS, selector)

    def shows(self, selector, text):
        return self.until(lambda: next((it for it in self.texts(selector) if text in it), None))

    def lacks(self, selector, text=""):
        self.until(lambda: not any(text in it for it in self.texts(selector)))

    def usual(self, label, side=None):
        """What a field says that it means when it is empty."""
        return self.field(label, side).get_attribute("placeholder")

    def mistake(self, label, side=None):
        """The mistake beside a field."""
        beside = "ancestor::*[contains(@class, 'field')][1]/*[@role='alert']"
        return self.until(lambda: self.field(label, side).find_elements(By.XPATH, beside))[0].text

    def paste_into(self, label, text):
        script = """const [box, text] = arguments;
        box.dispatchEvent(new Event("paste"));
        Object.assign(box, { value: text }).dispatchEvent(new Event("input"));"""
        self.browser.execute_script(script, self.field(label), text)

    def paste(self, side, text):
        self.unfold("Paste an espionage report" if side == "defender" else "Paste a fleet list")
        self.paste_into(f"The {side}'s text", text)

    def drop(self, path):
        script = """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""
        self.find("main")
        self.browser.execute_script(script, path.name, base64.b64encode(path.read_bytes()).decode())

    def download(self, button, name):
        path = self.downloads / name
        path.unlink(missing_ok=True)
        self.click(button)
        self.until(lambda: path.exists() and path.stat().st_size and not any(self.downloads.glob("*.part")))
        return path

    def settled_odds(self):
        """The tables of the closer answer, which is the same for the same battle and seed."""
        self.until(lambda: self.all(".chances[aria-busy=false]") and self.all(".runs"))
        return self.texts(".odds table")

    def last_frame(self):
        """What the replay's tables say is left, once it is at its end."""
        self.find(".replay input[type=range]").send_keys(Keys.END)
        self.find(".stage h2 b")
        rows = [row.rsplit(maxsplit=2) for row in self.texts(".replay .thirds tbody tr")]
        return {name.strip(): int(left.replace(",", "")) for name, _, left in rows}

    def resize(self, width=None):
        """To a phone's width, or back. Only Chromium can be made so narrow."""
        size = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd(
            f"Emulation.{'set' if width else 'clear'}DeviceMetricsOverride", size if width else {}
        )
