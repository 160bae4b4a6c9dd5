"""How fast the site's players answer: `make site`, then `python -m benchmarks.player`."""

import numpy as np
from playwright.sync_api import Locator

from tools import lesson
from tools.browser import chromium

from .sliders import at

# From the mouse's move to the end of the browser's style, layout and paint for the new picture.
PROBE = """
window.times = [];
let moved;
addEventListener("pointermove", event => { moved = event.timeStamp }, true);
addEventListener("input", () => requestAnimationFrame(() => {
    const start = moved, channel = new MessageChannel();
    channel.port1.onmessage = () => times.push(performance.now() - start);
    channel.port2.postMessage(0);
}), true);
"""
READY = "!document.querySelector('ridge-player:not([aria-busy=false])')"


def drag(slider: Locator) -> list[float]:
    """The milliseconds of 30 moves in one drag."""
    page = slider.page
    slider.evaluate("slider => slider.scrollIntoView({block: 'end'})")
    slider.hover()
    page.mouse.down()
    times = []
    for share in [0.05, 0.35, 0.65, 0.95] * 8:
        page.evaluate("times = []")
        page.mouse.move(*at(slider, share))
        page.wait_for_function("times.length", polling=20)
        times.append(page.evaluate("times[0]"))
    page.mouse.up()
    return times[2:]


def main() -> None:
    every = []
    with chromium() as browser:
        page = browser.new_page()
        page.add_init_script(PROBE)
        for file in sorted((lesson.ROOT / "build/site").glob("[0-9]*.html")):
            page.goto(file.as_uri())
            page.wait_for_function(READY)
            times = [drag(slider) for slider in page.locator("input").all()]
            print(f"{file.stem}: slowest slider's median {np.median(times, axis=1).max():.1f} ms")
            every += times
    median, high = np.percentile(every, [50, 95])
    print(f"{len(every)} sliders: median {median:.1f} ms, 95th percentile {high:.1f} ms")


if __name__ == "__main__":
    main()
