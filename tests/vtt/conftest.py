import pytest

from tests.vtt.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running
