"""The page on the site with no server: what it offers, and what it keeps."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.people import link
from tests.support.screens import OVERFLOW, Screen
from tests.support.server import until
from tests.support.site import PATH, StaticHost

APP_WORKER = "**/app-worker.js"
NO_WORKERS = "Worker = class { postMessage() {} terminate() {} }"
FOR_OTHER_DEVICES = re.compile(
    "server|network|proxy|offline|link|code|invit|alert|class|pupil", re.I
)
ANN = {"token": "a" * 32, "name": "Ann"}
STORED = "const stored = await import('./static/store/stored.js');"
SPARE_PLAYERS = f"""async () => {{
  const done = (request) => new Promise((resolve) => {{
    request.onsuccess = () => resolve(request.result);
  }});
  const spare = await done(indexedDB.open("parlour-spare{PATH}"));
  return done(spare.transaction("values").objectStore("values").get("players"));
}}"""
CLEAR_SPARE = f"""new Promise((resolve) => {{
  indexedDB.deleteDatabase("parlour-spare{PATH}").onsuccess = () => resolve();
}})"""
HAS_SPARE = """indexedDB.databases()
  .then((all) => all.some(({ name }) => name.startsWith("parlour-spare")))"""


@pytest.fixture
def held():
    """Return the requests for the app's worker that are kept waiting."""
    return []


@pytest.fixture
def phone(screen, static_host, held):
    """Return the site's home page, on a phone whose Python does not start."""
    made = screen(phone=True, url=static_host.url)
    made.page.context.route(APP_WORKER, lambda route: held.append(route))
    made.open().shows("Play the computer")
    return made


def keep_ann(phone):
    keep = "stored.storedHere('players').set([ann])"
    phone.run(f"async (ann) => {{ {STORED} {keep} }}", ANN)
    expect(link(phone, "Playing as Ann")).to_be_visible()


def stored_values(phone):
    return phone.run(f"async () => {{ {STORED} return stored.storedValues() }}")


def offers_nothing_for_others(phone):
    assert not FOR_OTHER_DEVICES.findall(phone("#app").inner_text())


def test_the_first_screens_need_no_python_and_no_other_device(phone):
    keep_ann(phone)
    expect(phone(".elsewhere")).to_contain_text("parlour serve")
    expect(link(phone, "Save everything")).to_be_visible()
    expect(phone("input, [href='#classes']")).to_have_count(0)
    for address, text in {
        "new/qwirkle": "Add a seat",
        "players": "Forget me",
        "privacy": "For how long",
        "sheet": "Start the sheet",
    }.items():
        phone.open(address).shows(text)
        offers_nothing_for_others(phone)
    for address in "class/ABC", "player/abc", "decks/copy/abc", "opponents":
        phone.open(address).shows("That needs other devices")
        phone.use(link(phone, "Go to the games"))
        phone.shows("Play the computer")


def test_the_licences_open_in_the_page_and_are_kept(phone, site_folder):
    phone.open("privacy").double_tap(phone.button("Licences"))
    phone.settle()
    phone.use(phone("summary").get_by_text("Pyodide"))
    phone.shows("Mozilla Public License")
    assert not phone.page.evaluate(OVERFLOW)
    phone.use(phone.button("Close"))
    phone.use(link(phone, "Home"))
    phone.shows("Play the computer")
    assert '"licences.json"' in (site_folder / "worker.js").read_text()


def test_a_page_whose_code_does_not_come_has_a_way_on(screen, static_host):
    phone = screen(phone=True, url=static_host.url)
    phone.page.route("**/vendor/signals.js", lambda route: route.abort())
    expect(link(phone.open(), "Load again")).to_be_visible()
    phone.page.unroute_all()
    phone.page.route(APP_WORKER, lambda route: None)
    phone.use(link(phone, "Load again"))
    phone.shows("Play the computer")
    expect(link(phone, "Load again")).to_have_count(0)


def test_a_screen_that_did_not_come_waits_for_the_network(
    screen, site_folder, tmp_path
):
    (tmp_path / "static").symlink_to(site_folder / "static")
    # A browser trusts its cached copy of a file that has long been unchanged.
    os.utime(shutil.copy(site_folder / "index.html", tmp_path), (1, 1))
    with StaticHost(tmp_path) as host:
        # A route would turn the browser's cache off.
        phone = screen(phone=True, url=host.url)
        phone.page.add_init_script(NO_WORKERS)
        phone.open().shows("Play the computer")
    with phone.page.expect_event("requestfailed", lambda r: r.url == host.url):
        phone.use(link(phone, "Keep score"))
    phone.shows("opens when the network is back")
    host.start()
    with host:
        phone.shows("Start the sheet")


def test_a_site_has_only_its_own_values_at_either_address(phone):
    neighbours = {
        f"parlour.1.players{folder}": "[]"
        for folder in ("/", "/parlour/", f"/v1.2{PATH}", f"{PATH}offline/")
    }
    phone.page.evaluate("all => Object.assign(localStorage, all)", neighbours)
    keep_ann(phone)
    draft = "stored.storedFor('a', 'draft/1')"
    phone.run(f"async () => {{ {STORED} {draft}.set('cat') }}")
    phone.page.goto(f"{phone.url}index.html")
    expect(link(phone, "Playing as Ann")).to_be_visible()
    saved = stored_values(phone)
    assert sorted(saved.values(), key=str) == [[ANN], "cat"]

    replace = f"""async (values) => {{
      {STORED} stored.replaceStoredValues(values); return {draft}.value }}"""
    assert phone.run(replace, {}) is None
    assert stored_values(phone) == {}
    assert phone.run(replace, saved) == "cat"
    left = phone.page.evaluate("({...localStorage})")
    assert neighbours.items() <= left.items()


@pytest.mark.parametrize(
    "mishap",
    [
        # A browser that is killed has not put its latest values on the disk.
        "addEventListener('pagehide', () => localStorage.clear())",
        "Storage.prototype.setItem = () => { throw new Error('Full') }; 0",
    ],
    ids=["killed", "full"],
)
def test_a_player_outlasts_what_local_storage_loses(phone, mishap):
    phone.page.evaluate(mishap)
    keep_ann(phone)
    assert phone.page.evaluate(SPARE_PLAYERS) == [ANN]
    phone.page.reload()
    expect(link(phone, "Playing as Ann")).to_be_visible()


def test_a_spare_copy_that_was_cleared_is_made_whole_again(phone):
    keep_ann(phone)
    phone.page.evaluate(CLEAR_SPARE)
    phone.run(f"async () => {{ {STORED} stored.storedHere('other').set(1) }}")
    until(lambda: phone.page.evaluate(HAS_SPARE))
    assert phone.page.evaluate(SPARE_PLAYERS) == [ANN]


def test_another_tabs_change_spares_a_value_that_had_no_room(phone):
    other = Screen(phone.page.context.new_page(), phone.url, phone=True)
    other.open().shows("Play the computer")
    phone.page.evaluate("Storage.prototype.setItem = () => { throw 0 }; 0")
    keep_ann(phone)
    assert phone.page.evaluate(SPARE_PLAYERS) == [ANN]
    for count in range(3):
        change = f"stored.storedHere('other').set({count})"
        other.run(f"async () => {{ {STORED} {change} }}")
    other.page.reload()
    expect(link(other, "Playing as Ann")).to_be_visible()


@pytest.mark.long
def test_an_early_press_counts_once_and_its_game_is_listed_early(phone, held):
    qwirkle, pairs = phone.button("Play the computer").all()
    phone.double_tap(pairs)
    expect(pairs).to_have_attribute("aria-busy", "true")
    expect(qwirkle).to_be_disabled()
    held.pop().continue_()
    phone.has_turn()

    phone.page.context.set_offline(True)
    phone.use(phone.button("Menu"))
    phone.shows("Dark theme")
    offers_nothing_for_others(phone)
    phone.page.context.set_offline(False)
    phone.open()
    expect(phone(".games li")).to_have_count(1)
    phone.page.wait_for_function(
        "() => Object.entries(localStorage).some(([key, value]) =>"
        " key.includes('listing') && JSON.parse(value).tables.length)"
    )
    phone.page.reload()
    expect(phone(".games li")).to_contain_text("Pairs")
