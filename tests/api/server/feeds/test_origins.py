"""From a page of another origin, in Chromium."""

from tests.support.client import Table, ok
from tests.support.sample_fights import roll, sample_fight

FIRST_EVENT = r"""async ([url, headers]) => {
    const hangUp = new AbortController();
    const { body } = await fetch(url, { headers, signal: hangUp.signal });
    let text = "";
    for await (const part of body.pipeThrough(new TextDecoderStream())) {
        text += part;
        if (/^id: \d+\n/m.test(text)) break;
    }
    hangUp.abort();
    return text.match(/^id: (\d+)/m)[1];
}"""


def test_a_stream_is_dropped_and_resumed_with_authorization_and_last_event_id(server, table, foreign_page):
    fight, player = sample_fight(table), table.seat()
    url = f"{server.url}{fight.path}/stream"
    last = foreign_page.evaluate(FIRST_EVENT, [url, player.headers])
    roll(fight, times=2)
    assert (last, foreign_page.evaluate(FIRST_EVENT, [url, player.headers | {"Last-Event-ID": last}])) == (
        "1",
        "2",
    )


def test_a_command_with_a_key_is_sent_and_errors_can_be_read(server, table, foreign_page):
    fight = sample_fight(table)
    send = """async ([url, headers]) => {
        const body = JSON.stringify({ type: "RollDice", formula: "1D6" });
        const answer = await (await fetch(url, { method: "POST", headers, body })).json();
        return answer.code ?? answer.version;
    }"""
    url = f"{server.url}{fight.path}/commands"
    headers = table.gm.headers | {"Content-Type": "application/json", "Idempotency-Key": "k"}
    attempts = [(url, headers), (url, headers), (url, {}), (f"{server.url}/nowhere", headers)]
    assert [foreign_page.evaluate(send, list(each)) for each in attempts] == [
        2,
        2,
        "unauthorized",
        "not_found",
    ]


def test_an_event_source_with_a_ticket_resumes_by_itself_after_the_server_is_killed(
    start_server, foreign_page
):
    server = start_server()
    table = Table(server)
    fight = sample_fight(table)
    ticket = ok(table.seat().post("/v1/tickets"))["ticket"]
    listen = "url => { window.seen = []; new EventSource(url).onmessage = (e) => seen.push(e.lastEventId) }"
    foreign_page.evaluate(listen, f"{server.url}{fight.path}/stream?after=0&ticket={ticket}")
    foreign_page.wait_for_function("seen.length === 1")
    server.restart()
    roll(fight, times=2)
    foreign_page.wait_for_function("seen.length >= 3")
    assert foreign_page.evaluate("seen") == ["1", "2", "3"]
