"""The guard on where webhooks go. Only the address check itself and a loopback receiver are ever used."""

import ssl
from ipaddress import ip_address

import pytest
import trustme

from ransen.infra.webhooks.destinations import Destinations, is_public
from ransen.infra.webhooks.sender import HttpSender
from ransen.services.webhooks.records import Undelivered
from tests.support.receiver import Receiver

SECRET = "whsec_c2VjcmV0"
LOOPBACK = ip_address("127.0.0.1")
PUBLIC = ip_address("93.184.216.34")

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.9 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.100
    192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::ffff:100.64.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd12::1 fe80::1 fec0::1 ff02::1 ff0e::1
"""


def answering(*answers):
    """A resolver that gives these answers in turn."""
    remaining = list(answers)

    async def resolve(host):
        return remaining.pop(0)

    return resolve


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_private_and_special_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize(
    "address", [PUBLIC, "172.32.0.1", "2606:2800::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"]
)
def test_ordinary_addresses_are_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433", "[::ffff:127.0.0.1]"])
async def test_nothing_reaches_loopback_however_it_is_spelt(receiver, host):
    sender = HttpSender(Destinations(allow_private=False), timeout_s=5)
    async with sender.open(f"http://{host}:{receiver.server_port}/", SECRET) as post:
        with pytest.raises(Undelivered, match="private or loopback"):
            await post("id", b"{}")
    assert receiver.received == []


async def test_a_name_that_turns_private_after_it_was_accepted_gets_nothing(receiver):
    sender = HttpSender(Destinations(False, answering([PUBLIC], [LOOPBACK])), timeout_s=5)
    url = f"http://hooks.test:{receiver.server_port}/"
    await sender.check(url)
    async with sender.open(url, SECRET) as post:
        with pytest.raises(Undelivered, match="private or loopback"):
            await post("id", b"{}")
    assert receiver.received == []


async def test_one_private_address_among_public_ones_is_refused():
    sender = HttpSender(Destinations(False, answering([PUBLIC, LOOPBACK])), timeout_s=5)
    with pytest.raises(Undelivered, match="private or loopback"):
        await sender.check("http://hooks.test/")


async def test_a_message_goes_to_the_address_that_was_checked_with_no_second_look_up(receiver):
    sender = HttpSender(Destinations(True, answering([LOOPBACK])), timeout_s=5)
    async with sender.open(f"http://hooks.test:{receiver.server_port}/in?a=1", SECRET) as post:
        await post("id", b"{}")
    (message,) = receiver.received
    assert (message.headers["host"], message.path) == (f"hooks.test:{receiver.server_port}", "/in?a=1")


async def test_a_certificate_is_checked_against_the_name_and_not_the_address(monkeypatch):
    authority, ours, theirs = (
        trustme.CA(),
        ssl.create_default_context(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
    )
    authority.configure_trust(ours)
    authority.issue_cert("hooks.test").configure_cert(theirs)
    monkeypatch.setattr("ransen.infra.webhooks.sender._tls_context", lambda: ours)
    sender = HttpSender(Destinations(True, answering([LOOPBACK], [LOOPBACK])), timeout_s=5)
    receiver = Receiver()
    receiver.socket = theirs.wrap_socket(receiver.socket, server_side=True)
    with receiver:
        async with sender.open(f"https://hooks.test:{receiver.server_port}/", SECRET) as post:
            await post("id", b"{}")
        async with sender.open(f"https://other.test:{receiver.server_port}/", SECRET) as post:
            with pytest.raises(Undelivered, match="certificate"):
                await post("id", b"{}")
    assert len(receiver.received) == 1


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
async def test_a_redirect_is_a_failure_and_is_not_followed(receiver, status):
    receiver.statuses = [status]
    async with HttpSender(Destinations(True), timeout_s=5).open(receiver.url, SECRET) as post:
        with pytest.raises(Undelivered, match="never followed"):
            await post("id", b"{}")
    assert [message.path for message in receiver.received] == ["/"]


async def test_a_receiver_that_never_answers_is_given_up_on(receiver):
    receiver.open.clear()
    async with HttpSender(Destinations(True), timeout_s=0.1).open(receiver.url, SECRET) as post:
        with pytest.raises(Undelivered, match="no answer"):
            await post("id", b"{}")


@pytest.mark.parametrize(
    "url",
    [
        "",
        "hooks.test",
        "ftp://hooks.test",
        "file:///x",
        "http://",
        "http://a:99999",
        "http://a:0",
        "http://a\0",
    ],
)
async def test_what_is_no_web_address_is_refused_before_any_look_up(url):
    with pytest.raises(Undelivered, match="no http or https URL"):
        await HttpSender(Destinations(True, answering()), timeout_s=5).check(url)
