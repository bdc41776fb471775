"""Finds and starts Chromium. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

from tests.support.programs import apt_install

PATH_VARIABLE = "SKILLKEEPER_CHROMIUM"
# The headless shell is the same engine with no browser around it, and opens a tab at half the cost.
PROGRAM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path():
    """None leaves it to Playwright to use its own."""
    return os.environ.get(PATH_VARIABLE) or next(filter(None, map(shutil.which, PROGRAM_NAMES)), None)


@contextmanager
def launch_chromium(*switches):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=switches) as browser,
    ):
        yield browser


def why_it_does_not_start():
    try:
        with launch_chromium():
            return None
    except Error as error:
        return error.message


def install():
    ways = [[sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]]
    if shutil.which("apt-get"):
        ways.append(apt_install("chromium-headless-shell"))
    while (cause := why_it_does_not_start()) and ways and PATH_VARIABLE not in os.environ:
        print("The browser tests need Chromium. Running:", *ways[0], flush=True)
        subprocess.run(ways.pop(0), check=False)
    if cause:
        sys.exit(f"{cause}\nChromium does not start. Install it, and put it on PATH or name it in {PATH_VARIABLE}.")


if __name__ == "__main__":
    install()
