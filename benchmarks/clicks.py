"""The app's speed, as Chromium sees it: from the key or the click to the frame that shows the answer.

    python -m benchmarks.clicks ABSTRACTS [--large FOLDER]

ABSTRACTS is any file of raw abstracts. FOLDER holds the database of `benchmarks.large_database`, which is copied.
"""

import argparse
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page

from benchmarks.browser import chromium, serving
from ppi_core.formats.reading import Report, read_paths

PAGES = {
    "Import": "[data-testid=stFileUploader]",
    "Papers": "table[aria-label=papers]",
    "Review": ".models",
    "Conflicts": ".pair .chip.disputed",
    "History": "table[aria-label=history]",
    "Network": "[class*=st-key-network] .scatterlayer .point",
    "Dashboard": "table[aria-label=agreement]",
    "Train": ".st-key-retrain",
    "Evaluation": "[data-testid=stMultiSelect]",
    "Export": ".st-key-prepare",
    "Settings": "table[aria-label=projects]",
    "Paste text": "table[aria-label=examples]",
}
# Starts at the next key or click, and ends after the first frame in which the selector finds something new.
_STOPWATCH = """(selector) => {
  const find = (root) => root.querySelector(selector) ?? [...root.querySelectorAll("[data-testid^=stBidiComponent]")]
    .map((host) => host.shadowRoot && find(host.shadowRoot)).find(Boolean);
  const mark = () => { const found = find(document); return found && found.className + found.textContent; };
  const before = mark();
  window.stopwatch = new Promise((resolve) => {
    const stop = new AbortController();
    const begin = ({ timeStamp }) => {
      stop.abort();
      const look = () => requestAnimationFrame(() =>
        mark() && mark() !== before ? setTimeout(() => resolve(performance.now() - timeStamp)) : look());
      look();
    };
    for (const kind of ["keydown", "click"]) addEventListener(kind, begin, { capture: true, signal: stop.signal });
  });
}"""
_NEXT_ITEM = "[class*=st-key-yes-]"
_READING_TIME = 700


def timed(page: Page, act: Callable[[], object], selector: str) -> float:
    page.evaluate(_STOPWATCH, selector)
    act()
    milliseconds: float = page.evaluate("window.stopwatch")
    page.locator("[data-test-script-state=notRunning]").wait_for()
    page.wait_for_timeout(_READING_TIME)
    return milliseconds


def link(page: Page, name: str) -> Locator:
    return page.get_by_test_id("stSidebarNav").get_by_role("link", name=name)


def show(name: str, times: Sequence[float]) -> None:
    high = quantiles(times, n=20, method="inclusive")[-1]
    print(f"| {name} | {median(times):.0f} | {high:.0f} | {len(times)} |", flush=True)


def pasting(page: Page, abstracts: Sequence[str]) -> None:
    pastes, clicks = [], []
    for text in abstracts:
        link(page, "Paste text").click()
        page.get_by_label("Sentences or an abstract").fill(text)
        pastes.append(timed(page, page.get_by_role("button", name="Find interactions").click, ".models, .notice.note"))
        if page.get_by_role("table", name="pairs").locator("tbody tr").count() > 3:
            clicks += [timed(page, page.get_by_role("button", name="Unsure").click, _NEXT_ITEM) for _ in range(3)]
    show("Paste 250 words, to all ten models' results", pastes[1:])
    show("A label click, to the next pair", clicks)


def reviewing(page: Page) -> None:
    opened: dict[str, list[float]] = {name: [] for name in PAGES}
    for _ in range(4):
        for name, selector in PAGES.items():
            opened[name].append(timed(page, link(page, name).click, selector))
    for name, times in opened.items():
        show(f"Open {name} (the first time: {times[0]:.0f})", times[1:])
    timed(page, link(page, "Review").click, ".models")
    for tab in ("Attention trees", "Neither"):
        page.get_by_role("tab", name=tab).click()
        page.wait_for_timeout(2000)
        keys = (partial(page.keyboard.press, key) for key in "ynn" * 20)
        show(
            f"A decision by key, to the next item, showing {tab.lower()}",
            [timed(page, key, _NEXT_ITEM) for key in keys],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("abstracts")
    parser.add_argument("--large", type=Path)
    arguments = parser.parse_args()
    texts = (document.text for document in read_paths([arguments.abstracts], Report()))
    abstracts = list(islice((text for text in texts if 240 <= len(text.split()) <= 270), 16))
    print("| Action | Median, ms | 95th percentile, ms | Times |")
    with TemporaryDirectory() as home:
        if arguments.large:
            shutil.copytree(arguments.large, home, dirs_exist_ok=True)
        with serving(Path(home)) as address, chromium() as browser:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(180_000)
            page.goto(address)
            page.wait_for_timeout(10_000)
            reviewing(page) if arguments.large else pasting(page, abstracts)


if __name__ == "__main__":
    main()
