"""Turn alerts: who gets one, what it holds, and where it may be sent."""

import json
import time

import pytest
from py_vapid import Vapid02
from py_vapid.utils import b64urldecode

from parlour.core.errors import BadInput
from parlour.services import limits
from parlour.services.alerts import service as alerts
from parlour.services.alerts.endpoints import PushServices
from parlour.services.alerts.occasions import note_alerts
from parlour.services.tables.seating import join, open_table
from tests.support.push import HANG, Browser, PushService
from tests.support.server import (
    UNLIMITED,
    Server,
    good_move,
    on_disk,
    until,
)
from tests.support.slow_games import asked, between, friends, id_of, miss
from tests.support.tables import setup_of


@pytest.fixture(scope="module")
def push():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, push):
    flags = [*UNLIMITED, "--push-service", push.origin]
    with Server(tmp_path_factory.mktemp("alerts"), *flags) as running:
        yield running


def subscribed(server, push, *answers):
    """Return a game between two, and the second one's browser."""
    ann, ben = server.player("Ann"), server.player("Ben")
    browser = Browser(push, *answers).subscribe(server, ben)
    return between(server, ann, ben, options={"cards": 6}), browser


def test_a_turn_reaches_each_device_signed_and_with_no_secret(server, push):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = between(server, ann, ben, game="qwirkle")
    game = table.truth()
    waiter = table.tokens[1 - game.turn]
    phone, laptop = (Browser(push).subscribe(server, waiter) for _ in "12")
    table.move(game.turn, good_move(game))
    scores = table.truth().scores
    expected = {
        "title": "Your turn at Qwirkle",
        "body": f"Ann has {scores[0]} and Ben has {scores[1]}.",
        "code": table.code,
        "player": id_of(server, waiter),
    }
    assert phone.next_alert() == laptop.next_alert() == expected
    headers = phone.posts[0].headers
    assert table.code not in str(headers)
    signed, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert key == server.http.get("/api/push").json()["key"]
    assert Vapid02.verify(headers["Authorization"])
    claims = json.loads(b64urldecode(signed.split(".")[1].encode()))
    assert claims["aud"] == push.origin
    assert 0 < claims["exp"] - time.time() < 24 * 60 * 60
    until(lambda: not phone.waiting(server))


def test_one_alert_is_current_for_a_table(server, push):
    table, browser = subscribed(server, push)
    miss(table)
    browser.next_alert(server)
    miss(table)
    miss(table)
    browser.next_alert(server)
    other = between(server, *table.tokens)
    miss(other)
    assert browser.next_alert(server)["code"] == other.code
    first, second, third = (post.headers["Topic"] for post in browser.posts)
    assert first == second != third


def test_an_invitation_a_refusal_and_an_end_are_told(server, push):
    ann, ben = friends(server)
    anns, bens = (Browser(push).subscribe(server, who) for who in (ann, ben))
    table = asked(server, ann, ben)
    alert = bens.next_alert(server)
    assert alert["title"] == "You are asked to play Pairs"
    assert alert["body"] == "At the table: Ann."
    table.call("/decline", ben, {})
    assert anns.next_alert(server)["title"] == "Ben declined your game of Pairs"
    table = between(server, ann, ben, options={"cards": 4})
    table.play()
    assert bens.next_alert(server)["title"] == "Your game of Pairs is over"
    # Whoever made the last move has seen the end.
    assert table.code not in anns.waiting(server, "code")


def test_a_player_who_is_put_out_of_a_game_is_told():
    table = open_table("CODE", setup_of("pairs"), [None] * 3, "A", "a", 1)
    table = join(join(table, "B", "b", 2), "C", "c", 3)
    change = note_alerts(table, table.resign_mover()).run.keywords["change"]
    assert change.fresh == {1: "left"}


def test_a_move_takes_back_the_movers_unsent_alert(server, push):
    table, browser = subscribed(server, push, *[503] * 9)
    miss(table)
    assert browser.waiting(server) == ["turn"]
    table.move(1, "flip 0")
    assert browser.waiting(server) == []


def test_looking_puts_an_alert_off_and_a_touch_drops_it(server, push):
    table, browser = subscribed(server, push, *[503] * 9)
    miss(table)
    version = table.look()["version"]

    def seen(who, version, sure):
        body = {"version": version, "sure": sure}
        return table.call("/seen", who, body).json()["waiting"]

    # Neither the opponent nor an old screen speaks for this turn.
    assert not seen(0, version, True)
    assert not seen(1, version - 1, True)
    before = time.time()
    assert seen(1, version, False)
    assert browser.waiting(server, "due")[0] >= before + alerts.WATCHED_SECONDS
    assert not seen(1, version, True)
    assert browser.waiting(server) == []


def test_an_open_socket_is_not_looking(server, push):
    table, browser = subscribed(server, push)
    with table.socket(1):
        miss(table)
        assert browser.next_alert(server)["code"] == table.code


def test_a_shared_device_says_whose_alert_it_is(server, push):
    table, browser = subscribed(server, push)
    browser.subscribe(server, server.player("Cy"))
    miss(table)
    assert browser.next_alert(server)["title"] == "For Ben: Your turn at Pairs"


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(server, push, status):
    table, browser = subscribed(server, push, status)
    miss(table)
    browser.next_alert(server)
    until(lambda: not browser.devices(server))


def test_a_service_in_trouble_is_tried_again(server, push):
    table, browser = subscribed(server, push, 500, 429)
    miss(table)
    assert len({str(browser.next_alert(server)) for _ in range(3)}) == 1
    until(lambda: not browser.waiting(server))
    until(lambda: server.said("alert: 500") and server.said("alert: 429"))
    assert not server.said(browser.endpoint)


def test_no_redirect_is_followed(server, push):
    table, browser = subscribed(server, push, 307)
    miss(table)
    browser.next_alert(server)
    until(lambda: not browser.waiting(server))
    assert "/elsewhere" not in push.posts


def test_an_alert_outlives_a_kill_and_a_service_that_hangs(tmp_path, push):
    with Server(tmp_path, *UNLIMITED, "--push-service", push.origin) as server:
        table, browser = subscribed(server, push, HANG)
        key = server.http.get("/api/push").json()
        miss(table)
        browser.next_alert(server)
        other, others = subscribed(server, push)
        miss(other)
        assert others.next_alert(server)["code"] == other.code
        server.kill()
        server.start()
        assert browser.next_alert(server)["code"] == table.code
        assert server.http.get("/api/push").json() == key


def test_stopping_and_being_forgotten_leave_no_device(server, push):
    table, browser = subscribed(server, push)
    ann, ben = table.tokens
    browser.subscribe(server, ann, ann)
    assert browser.devices(server) == 2
    server.me(ann, "/push/stop", {"endpoint": browser.endpoint})
    assert browser.devices(server) == 1
    server.me(ben, "/forget", {})
    until(lambda: not on_disk(server.folder, browser.endpoint))


def test_only_a_players_latest_devices_are_kept(server, push):
    ann, count = server.player("Ann"), limits.MAX_SUBSCRIPTIONS_A_PLAYER + 1
    browsers = [Browser(push).subscribe(server, ann) for _ in range(count)]
    kept = [browser.devices(server) for browser in browsers]
    assert kept == [0] + [1] * (count - 1)


@pytest.mark.parametrize(
    "keys",
    [
        {"p256dh": "B" + "A" * 86},
        {"p256dh": "short"},
        {"auth": ""},
        {"auth": None},
    ],
)
def test_keys_that_cannot_be_used_are_refused(server, push, keys):
    wanted = Browser(push).subscription
    wanted["keys"] |= keys
    assert server.me(server.player("A"), "/push", wanted).status_code == 422


def test_a_service_that_is_not_allowed_is_refused(server):
    with PushService() as other:
        wanted = Browser(other).subscription
        response = server.me(server.player("A"), "/push", wanted)
    assert response.status_code == 422
    assert "--push-service" in response.json()["error"]


# These are only matched as text. Nothing is sent to any of them.
@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://fcm.googleapis.com/fcm/send/a-1:APA91b_c", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gA=", "mozilla"),
        ("https://web.push.apple.com/QGu-_x", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=B%2b", "microsoft"),
        ("https://push.example.org/a", "https://push.example.org"),
    ],
)
def test_the_browsers_own_services_are_known(endpoint, name):
    services = PushServices(["https://Push.example.org:443/"])
    assert services.name_of(endpoint) == name


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com\\@example.org/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://pushxexample.org/a",
    ],
)
def test_a_look_alike_service_is_unknown(endpoint):
    with pytest.raises(BadInput):
        PushServices(["https://push.example.org"]).name_of(endpoint)


@pytest.mark.parametrize(
    "origin",
    ["http://push.example.org", "https://example.org/push", "example.org", ""],
)
def test_an_own_service_needs_https_or_loopback(origin):
    with pytest.raises(BadInput, match="--push-service"):
        PushServices([origin])
