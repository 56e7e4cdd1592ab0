"""The page as an installed app: offline, upgraded, and behind a password."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support import front as proxy
from tests.support.people import arrive, link
from tests.support.screens import Screen, is_accessible
from tests.support.server import HOME_NAME, until
from tests.support.sheets import scores, type_score

pytestmark = pytest.mark.not_on_site(
    "It is about a server that comes and goes."
)
IS_CONTROLLED = "Boolean(navigator.serviceWorker.controller)"
KEPT = """async () => (await Promise.all((await caches.keys()).map(
    async name => (await (await caches.open(name)).keys()).map(r => r.url)
))).flat()"""
LOADED = "performance.getEntriesByType('resource').map(entry => entry.name)"
STORED_PLAYERS = "JSON.parse(localStorage['parlour.1.players/games/'])"
SERVED_SHEET = re.compile(r"#sheet/[0-9A-Z]{8}$")
# Headless Chromium cannot open a page as an installed one.
STANDALONE = """const usual = matchMedia;
window.matchMedia = query => usual(/standalone/.test(query) ? "all" : query)"""


@pytest.fixture
def front(server):
    with closing(proxy.Front(server)) as running:
        yield running


def installed(screen, front):
    phone = screen(True, front.url, service_workers="allow").open()
    until(lambda: phone.page.evaluate(IS_CONTROLLED))
    return phone


def start_sheet(phone, name):
    phone.page.get_by_placeholder("Player 1").fill(name)
    phone.use(phone.button("Start the sheet"))


def sheets_of(server, phone):
    (player,) = phone.page.evaluate(STORED_PLAYERS)
    tables = server.me(player["token"]).json()["tables"]
    return sorted(table["scores"] for table in tables)


def runs(person, version):
    """Wait until a tab runs a version, and check that it runs no other."""
    script = person(f"script[src*='{version}']")
    expect(script).to_be_attached()
    expect(person("main h1")).to_be_visible()
    loaded = " ".join(person.page.evaluate(LOADED))
    assert set(re.findall(r"static/(\w+)/\S+\.(?:js|css)", loaded)) == {version}


def test_after_one_visit_sheets_are_kept_with_no_server(server, screen, front):
    phone = installed(screen, front)
    front.answer(proxy.refusal(502))
    phone.page.reload()
    phone.shows("You can still keep score")
    phone.use(link(phone, "Keep score"))
    start_sheet(phone, "Ann")
    type_score(phone, "5")
    type_score(phone, "7")
    front.answer(proxy.HANG, "/$")
    phone.open("privacy").page.reload()
    phone.shows("What Parlour keeps")
    phone.page.context.set_offline(True)
    phone.open("sheet").use(link(phone, "Carry on"))
    phone.page.reload()
    type_score(phone, "11")
    scores(phone, 16, 7)
    front.restore()
    phone.page.context.set_offline(False)
    expect(phone.page).to_have_url(SERVED_SHEET)
    assert sheets_of(server, phone) == [[16, 7]]

    # The server has this sheet now, and it too outlasts a reload.
    front.answer(proxy.LOGIN_PAGE, "/api/")
    type_score(phone, "2")
    phone.shows("wants you to sign in")
    front.answer(proxy.refusal(502))
    phone.page.reload()
    scores(phone, 16, 9)
    front.restore()
    phone.at_version(4)
    assert sheets_of(server, phone) == [[16, 9]]
    assert not any("/api/" in url for url in phone.page.evaluate(KEPT))

    # On a busy machine the kept page can come first, as on a slow network.
    front.answer(proxy.REDIRECT)
    until(lambda: phone.page.goto(phone.url).url.endswith("/login"))
    front.answer(proxy.PASSWORD)
    until(lambda: phone.page.goto(phone.url).status == 401)


@pytest.mark.long
def test_a_sheet_whose_opening_lost_its_answers_is_made_once(server, screen):
    phone, ann = screen(phone=True), server.player("Ann")

    def lose_the_answer(route):
        server.http.post("/api/sheets", json=route.request.post_data_json)
        route.abort()

    arrive(phone, ann)
    phone.page.route("**/api/sheets", lose_the_answer)
    start_sheet(phone.open("sheet"), "Ann")
    type_score(phone, "5")
    full = {"code": "full", "error": "The server is full."}
    phone.page.route(
        "**/api/sheets", lambda r: r.fulfill(status=409, json=full)
    )
    phone.shows("on this device alone. The server is full.")
    type_score(phone, "7")
    scores(phone, 5, 7)
    is_accessible(phone)
    phone.page.unroute("**/api/sheets")
    phone.use(phone.button("Try again"))
    expect(phone.page).to_have_url(SERVED_SHEET)
    assert [t["scores"] for t in server.me(ann).json()["tables"]] == [[5, 7]]


@pytest.mark.long
def test_tabs_with_a_worker_move_to_an_upgrade_whole(screen, front, tmp_path):
    typing, old = installed(screen, front), front.edition.version
    typing.page.get_by_label("Have a table code").fill("ABCD")
    front.upgrade(tmp_path)
    new, broken = front.edition.version, "ui/widgets.js"
    front.answer(proxy.LOGIN_PAGE, broken)
    other = Screen(typing.page.context.new_page(), front.url, phone=True)
    other.open("privacy")
    until(lambda: f"{proxy.PATH}static/{new}/{broken}" in front.asked)
    other.open("players").page.reload()
    other.shows("Who is playing?")
    runs(other, old)

    front.restore()
    other("html").dispatch_event("online")
    runs(other, new)
    runs(typing, old)
    expect(typing.page.get_by_label("Have a table code")).to_have_value("ABCD")
    typing.use(link(typing, "Keep score"))
    runs(typing, new)
    typing.shows("Start the sheet")


def test_a_tab_with_no_worker_moves_on_whole(screen, front, tmp_path):
    phone = screen(True, front.url.replace("127.0.0.1", HOME_NAME))
    phone.open("privacy").shows("What Parlour keeps")
    phone.page.keyboard.press("Tab")
    front.upgrade(tmp_path)
    phone.open("new/pairs").shows("Open the table")
    runs(phone, front.edition.version)


def test_a_proxy_s_own_answer_is_explained(server, screen):
    phone = screen(phone=True)
    arrive(phone, server.player("Ann"))
    phone.open("players")

    def ask_for_link(status, headers, body):
        answer = {"status": status, "headers": headers, "body": body}
        phone.page.route("**/me/link", lambda r: r.fulfill(**answer), times=1)
        phone.use(phone.button("Use another device"))

    for answer, cause in [
        (proxy.refusal(403), "refused, with error 403"),
        (proxy.refusal(413), "too large for the proxy"),
        (proxy.PASSWORD, "wants you to sign in"),
        (proxy.REDIRECT, "wants you to sign in"),
    ]:
        ask_for_link(*answer)
        phone.shows(cause)
        if "sign in" in cause:
            phone.use(phone.button("Sign in"))
            expect(phone(".sign-in")).to_have_count(0)
            expect(phone.page).to_have_url(f"{phone.url}#players")
    phone.use(phone.button("Use another device"))
    phone.shows("Whoever opens it")


def test_an_installed_page_gets_the_active_player_or_asks(server, screen):
    phone = screen(phone=True)
    phone.page.add_init_script(STANDALONE)
    phone.open().shows("Played in your browser before?")
    is_accessible(phone)
    for name in ("Ann", "Ben"):
        pasted = f"{phone.url}#player/{server.player(name)}"
        phone.page.get_by_label("or a link?").first.fill(pasted)
        phone.use(phone.button("Join").first)
        phone.shows(f"Welcome back, {name}")
    # Installing may copy the browser's cookies, but never its storage.
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    expect(link(phone, "Playing as Ben")).to_be_visible()
    expect(phone.page.get_by_text("Played in your browser")).to_have_count(0)
