"""Driving real JupyterLab in Chromium."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

SLOW = 150_000


def find(within, css, **options):
    """A locator that skips the search for shadow trees, which visits all of a long notebook."""
    return within.locator(f"css:light={css}", **options)


def open_lab(page, address, place=""):
    """Load JupyterLab afresh, set to keep all of a notebook's cells in the page."""
    parts = urlsplit(address)
    root = f"http://{parts.netloc}"
    settings = {
        "notebook-extension:tracker": {"windowingMode": "none"},
        "apputils-extension:notification": {"fetchNews": "false"},
    }
    for plugin, values in settings.items():
        url = f"{root}/lab/api/settings/@jupyterlab/{plugin}?{parts.query}"
        assert page.request.put(url, data={"raw": json.dumps(values)}).ok
    page.goto(f"{root}/lab{place}?reset&{parts.query}")


def open_notebook(page, address, name):
    open_lab(page, address, f"/tree/{name}")
    _wait_for_kernel(page)


def open_by_menu(page, name):
    """Open a notebook in the JupyterLab that is loaded, which saves loading it again."""
    menu(page, "File", "Open from Path…")
    find(page, ".jp-Dialog input").fill(name)
    page.keyboard.press("Enter")
    _wait_for_kernel(page)


def _wait_for_kernel(page):
    status = find(page, "#jp-main-statusbar")
    expect(status).to_contain_text("Python 3 (ipykernel) | Idle", timeout=SLOW)


def menu(page, title, item):
    find(page, ".lm-MenuBar-itemLabel", has_text=title).first.click()
    find(page, ".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def run_all(page, code_cells):
    menu(page, "Edit", "Clear Outputs of All Cells")
    expect(find(page, ".jp-OutputArea-child")).to_have_count(0)
    menu(page, "Run", "Run All Cells")
    last_prompt = find(page, ".jp-CodeCell .jp-InputPrompt").nth(code_cells - 1)
    expect(last_prompt).to_have_text(f"[{code_cells}]:", timeout=SLOW)
