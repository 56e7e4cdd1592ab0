"""The tests' own network and finger do to a browser what they claim."""

import pytest

from tests.support.network import Loss
from tests.support.server import until

pytestmark = pytest.mark.not_on_site("It tests the tests.")
TIME_A_REQUEST = """async () => {
    const start = performance.now();
    await fetch("/healthz");
    return performance.now() - start;
}"""
TIME_A_SOCKET = """code => new Promise(resolve => {
    const url = `ws://${location.host}/api/tables/${code}/live`;
    window.socket = new WebSocket(url);
    socket.onopen = () => {
        const start = performance.now();
        socket.onmessage = () => resolve(performance.now() - start);
        socket.send("{}");
    };
})"""
JOIN = """code => {
    window.outcome = "waiting";
    const body = JSON.stringify({name: "Bea"});
    const headers = {"content-type": "application/json"};
    fetch(`/api/tables/${code}/seats`, {method: "POST", headers, body})
        .then(() => outcome = "answered", () => outcome = "failed");
}"""
IS_REACHED = "fetch('/healthz').then(() => true, () => false)"
BUTTON = """<button onclick="window.clicks = (window.clicks ?? 0) + 1"
    style="margin: 99px; padding: 99px; touch-action: manipulation">Go"""


@pytest.fixture
def phone(screen, network):
    made = screen(phone=True, network=network)
    made.page.goto(f"{made.url}healthz")
    return made


def test_requests_and_sockets_are_delayed(server, network, phone):
    network.round_trip_ms = 300
    # A busy machine can only lengthen these.
    assert phone.page.evaluate(TIME_A_REQUEST) > 290
    assert phone.page.evaluate(TIME_A_SOCKET, server.table().code) > 290


def test_a_cut_stops_everything_until_it_ends(server, network, phone):
    phone.page.evaluate(TIME_A_SOCKET, server.table().code)
    network.cut()
    assert not phone.page.evaluate(IS_REACHED)
    until(lambda: phone.page.evaluate("socket.readyState === socket.CLOSED"))
    network.restore()
    assert phone.page.evaluate(IS_REACHED)


@pytest.mark.parametrize(
    ("loss", "outcome"),
    [
        (Loss.ERROR, "failed"),
        (Loss.RESET, "answered"),
        (Loss.SILENCE, "waiting"),
    ],
)
def test_a_request_whose_answer_is_lost_reaches_the_server(
    server, network, phone, loss, outcome
):
    table = server.table(guests=[])
    before = table.look()["version"]
    network.lose_answer("/seats", loss)
    phone.page.evaluate(JOIN, table.code)
    until(lambda: table.look()["version"] > before)
    assert phone.page.evaluate(IS_REACHED)
    until(lambda: phone.page.evaluate("outcome") == outcome)
    assert network.lost == [f"/api/tables/{table.code}/seats"]


def test_a_double_tap_is_two_presses_in_one_place(screen):
    phone = screen(phone=True, unused=True)
    phone.page.set_content(BUTTON)
    phone.double_tap(phone.button("Go"))
    until(lambda: phone.page.evaluate("window.clicks") == 2)
