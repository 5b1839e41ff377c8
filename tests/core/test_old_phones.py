"""The styles and scripts use nothing that Safari on iOS 16.0 lacks, by MDN's data."""

import re

import pytest
from django.conf import settings

STYLES = {
    "range media queries (16.4)": r"@media[^{]*[<>]",
    "alt text for content (17.4), with no plain fallback": r'(?<!"; )content: "[^"]*" /',
    "user-select with no prefix": r"(?<!-webkit-)(?<!-webkit-user-select: none; )user-select",
    "colour functions (16.2 on)": r"color-mix\(|light-dark\(|\(from ",
    "nesting (16.5)": r"&",
    "line-height units (16.4)": r"\dr?lh\b",
    "newer properties": r"text-wrap|field-sizing|content-visibility|scrollbar-gutter",
    "newer selectors and rules": r":user-(in)?valid|:popover|@starting-style|@scope|@property",
}
SCRIPTS = {
    "look-behind (16.4)": r"\(\?<[=!]",
    "FormData's submitter (16.4)": r"new FormData\([^)]*,",
    "newer methods": r"groupBy|withResolvers|checkVisibility|Popover|canParse|requestIdle",
    "what plain HTTP lacks": r"randomUUID|crypto\.subtle|serviceWorker|navigator\.locks",
}


@pytest.mark.parametrize(("files", "lacking"), [("*.css", STYLES), ("*.js", SCRIPTS)])
def test_nothing_too_new_is_used(files, lacking):
    paths = list(settings.STATICFILES_DIRS[0].rglob(files))
    assert paths
    found = [
        f"{path.name}: {feature}"
        for path in paths
        for feature, pattern in lacking.items()
        if re.search(pattern, " ".join(path.read_text(encoding="utf-8").split()))
    ]
    assert not found
