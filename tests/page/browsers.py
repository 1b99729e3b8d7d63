"""Headless Chromium and Firefox, each with a list of the errors that pages have logged."""

import os
import shutil

from selenium import webdriver

FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
WIDTH, HEIGHT = 1400, 1000


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [
        *FLAGS.split(),
        "disable-sync",
        "force-prefers-reduced-motion",
        f"window-size={WIDTH},{HEIGHT}",
        *["no-sandbox"] * is_root,
    ]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    # Only a page with no icon of its own, such as the one that tests leave to, makes it look for that file.
    browser.errors = lambda: [it["message"] for it in browser.get_log("browser") if "favicon" not in it["message"]]
    return browser


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.enable_bidi = True
    for flag in ["--headless", f"--width={WIDTH}", f"--height={HEIGHT}"]:
        options.add_argument(flag)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    browser = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    logged = []
    # An entry with no stack is Firefox's own note that a request or a worker was cut short.
    browser.script.add_javascript_error_handler(lambda entry: entry.stacktrace and logged.append(entry))
    browser.errors = lambda: [str(logged.pop()) for _ in list(logged)]
    return browser
