"""Taps as a thumb makes them: at a point, whatever is there by then."""

# A test aims its next click in no time, where a person takes half a second. So here, moving the
# mouse stands for that pause. Touches and dblclick() do not move it, and meet the site's guard.
AIMING_TAKES_TIME = """addEventListener("pointermove", () => (lastTap = null))"""


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def double_tap(locator, *, between=lambda: None, gap_ms=380):
    """The page must have `has_touch`. It sees that gap, however long `between` really takes."""
    page, point = locator.page, middle_of(locator)
    page.clock.set_fixed_time(1_800_000_000)
    page.touchscreen.tap(**point)
    between()
    page.clock.set_fixed_time(1_800_000_000 + gap_ms / 1000)
    page.touchscreen.tap(point["x"] + 3, point["y"] + 2)
