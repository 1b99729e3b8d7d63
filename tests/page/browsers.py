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
    for flag in [*FLAGS.split(), "disable-sync", f"window-size={WIDTH},{HEIGHT}", *["no-sandbox"] * is_root]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    browser.errors = lambda: [entry["message"] for entry in browser.get_log("browser")]
    return browser


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.enable_bidi = True
    for flag in ["--headless", f"--width={WIDTH}", f"--height={HEIGHT}"]:
        options.add_argument(flag)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    browser = webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    logged = []
    browser.script.add_javascript_error_handler(logged.append)
    browser.errors = lambda: [str(logged.pop()) for _ in list(logged)]
    return browser
