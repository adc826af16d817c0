from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import WAIT_MS, Screen

expect.set_options(timeout=WAIT_MS)


@pytest.fixture
def visit(chromium):
    """Opens a link in a browser of its own. A script's error, an alert or a breach of the policy fails."""
    faults = []
    with ExitStack() as contexts:

        def open_link(link, **options):
            defaults = {
                "locale": "en",
                "viewport": {"width": 1360, "height": 820},
                "reduced_motion": "reduce",
            }
            page = contexts.enter_context(chromium.new_context(**defaults | options)).new_page()
            page.set_default_timeout(WAIT_MS)
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("dialog", lambda dialog: faults.append(f"alert: {dialog.message}"))
            page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
            page.goto(link)
            return Screen(page)

        yield open_link
    assert faults == []
