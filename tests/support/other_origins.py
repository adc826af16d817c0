import pytest
from playwright.sync_api import expect

from tests.support.receiver import Receiver

expect.set_options(timeout=30_000)


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def foreign_page(chromium, receiver):
    """A blank page of another origin than the server's. An error in any of its frames fails the test."""
    with chromium.new_context(locale="en") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(receiver.url)
        yield page
        assert errors == []
