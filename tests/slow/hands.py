"""Work a player's controls with the browser's real mouse, keys and touch.

An event that a script makes skips the browser's own handling, so it cannot show that a person can
do a thing.
"""

import numpy as np
from playwright.sync_api import expect


def within(locator, across=0.5):
    box = locator.bounding_box()
    return np.array([box["x"] + across * box["width"], box["y"] + box["height"] / 2])


class Mouse:
    def __init__(self, page):
        self.page = page

    def click(self, point):
        self.page.mouse.click(*point)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()


class Finger:
    """Chromium takes these touches where it takes those of a screen."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def click(self, point):
        self.page.touchscreen.tap(*point)

    def drag(self, start, end):
        for i, (x, y) in enumerate(np.linspace(start, end, 12)):
            self._send("touchMove" if i else "touchStart", [{"x": x, "y": y}])
        self._send("touchEnd", [])

    def _send(self, kind, points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Watch:
    """Follows the picture of one player."""

    def __init__(self, player):
        expect(player).to_have_attribute("aria-busy", "false", timeout=60_000)
        self.layer = player.locator(".layer:visible")
        self.first = self.last = self.layer.inner_html()

    def changed(self, by):
        expect(self.layer, f"{by} left the picture alone").not_to_have_js_property(
            "innerHTML", self.last
        )
        self.last = self.layer.inner_html()

    def restored(self):
        expect(self.layer, "Reset did nothing").to_have_js_property("innerHTML", self.first)
        self.last = self.first


def work(player, hand=None):
    """Click, drag and key each control, and then reset. Returns the kind of each control."""
    hand, watch, kinds = hand or Mouse(player.page), Watch(player), []
    player.evaluate("player => player.scrollIntoView({block: 'center', behavior: 'instant'})")
    height = player.bounding_box()["height"]
    for kind, (selector, use) in CONTROLS.items():
        for control in player.locator(selector).all():
            control.scroll_into_view_if_needed()
            use(control, hand, watch)
            assert player.bounding_box()["height"] == height, f"a {kind} changed the height"
            reset = player.locator(".reset")
            reset.scroll_into_view_if_needed()
            hand.click(within(reset))
            watch.restored()
            kinds.append(kind)
    return kinds


def _slider(slider, hand, watch):
    last = int(slider.get_attribute("max"))
    ends = [(within(slider, 0.01), 0, "ArrowRight"), (within(slider, 0.99), last, "ArrowLeft")]
    near_start = int(slider.input_value()) < last / 2
    (near, stop, inwards), (far, _, _) = ends if near_start else ends[::-1]
    hand.click(far)
    watch.changed("a click on the track")
    hand.drag(far, near)
    watch.changed("a drag")
    expect(slider).to_have_value(str(stop))
    if isinstance(hand, Mouse):  # which leaves the slider with the keys
        slider.page.keyboard.press(inwards)
        expect(slider).to_have_value(str(abs(stop - 1)))
        slider.page.keyboard.press("End" if stop == 0 else "Home")
        watch.changed("a key")


def _choice(group, hand, watch):
    before = group.get_by_role(
        "button", name=group.get_by_role("button", pressed=True).inner_text()
    )
    for button in group.get_by_role("button").all():
        if button.inner_text() != before.inner_text():
            hand.click(within(button))
            watch.changed("a click on a button")
    before.press("Enter")
    watch.changed("Enter")


def _play(button, hand, watch):
    label = button.inner_text()
    hand.click(within(button))
    watch.changed("Play")
    button.press("Space")
    expect(button).to_have_text(label)


def _ring(ring, hand, watch):
    hand.drag(within(ring), within(ring) + (-45, 45))
    watch.changed("a drag of the ring")
    ring.page.keyboard.press("ArrowDown")
    watch.changed("a key on the ring")


CONTROLS = {
    "slider": ("input", _slider),
    "choice": (".choice", _choice),
    "play": (".play", _play),
    "ring": ("circle[role=slider]:visible", _ring),
}
