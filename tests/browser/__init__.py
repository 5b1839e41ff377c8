import pytest
from playwright.sync_api import expect

# Every module here sets `pytestmark = IN_A_BROWSER`.
IN_A_BROWSER = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
expect.set_options(timeout=15_000)
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
