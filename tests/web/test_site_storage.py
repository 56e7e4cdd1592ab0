"""The site loses nothing: to a second tab, a full disk or a newer site."""

import base64
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from parlour.core.files import PAGE_FOLDER
from tests.support.screens import Screen
from tests.support.server import FROZEN
from tests.support.site import PATH, StaticHost

FROZEN_FILE = FROZEN / "everything-12.parlour"
KNOWN = json.loads((FROZEN / "everything-12.json").read_bytes())
NAMES_IN_STORE = ["Ann", "Ben", "Teacher", "Cai", "Dee"]
# The layout of version 1 of the browser's database. It must always open.
STORE_AS_RELEASED = """([path, encoded]) => new Promise(done => {
    const bytes = Uint8Array.fromBase64(encoded);
    const opening = indexedDB.open(`parlour.${path}`, 1);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("set-aside");
        const chunks = opening.result.createObjectStore("chunks");
        chunks.put({ revision: 7, size: bytes.length }, "head");
        for (let n = 0; n * 16384 < bytes.length; n++) {
            chunks.put(bytes.slice(n * 16384, (n + 1) * 16384), n);
        }
    };
    opening.onsuccess = () => done(opening.result.close());
})"""
# Two tabs that cannot hear each other both run the app.
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"
# Chromium notices a new quota late, so the real thing is a long test.
REFUSE_SAVES = """() => {
    const put = IDBObjectStore.prototype.put;
    self.isFull = true;
    IDBObjectStore.prototype.put = function (value, key) {
        if (key === "head" && self.isFull) {
            throw new DOMException("", "QuotaExceededError");
        }
        return put.call(this, value, key);
    };
}"""


def call(person, method, path, **fields):
    script = """async ([method, path, fields]) =>
        (await import("./static/net/client.js"))[method](path, fields)"""
    return person.run(script, [method, path, fields])


def players(person):
    script = """async () => {
        const { get, retrying } = await import("./static/net/client.js");
        const isRestarting = (error) => !error.status;
        return retrying(() => get("everything/contents"), isRestarting);
    }"""
    return person.run(script)["players"]


def another_tab(person, script=""):
    page = person.page.context.new_page()
    page.add_init_script(script)
    return Screen(page, person.url, person.phone)


def fill_disk(person):
    """Leave the site no room; return a function that gives it back."""
    devtools = person.page.context.new_cdp_session(person.page)
    origin = {"origin": person.page.evaluate("location.origin")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    return lambda: devtools.send("Storage.overrideQuotaForOrigin", origin)


def start_pairs(person):
    """Start a game against the computer; return its code and its version."""
    person.use(person.button("Play the computer").nth(1))
    person.has_turn()
    return person.code(), int(person("main").get_attribute("data-version"))


def test_a_move_outlasts_a_full_disk_and_the_tab_that_ran_it(
    screen, static_host
):
    first = screen(phone=True, url=static_host.url).open()
    code, version = start_pairs(first)
    second = another_tab(first).open(code)
    second.has_turn()
    assert not second.page.workers

    (worker,) = first.page.workers
    worker.evaluate(REFUSE_SAVES)
    second.flip(0)
    second.shows("this device is full")
    first.shows("Nothing new can be saved")
    first.at_version(version)
    worker.evaluate("self.isFull = false")
    first.at_version(version + 1)
    expect(first(".site-status")).to_be_empty()

    first.page.close()
    second.page.reload()
    second.at_version(version + 1)
    assert static_host.strays == []


@pytest.mark.long
def test_a_disk_that_is_really_full_keeps_a_whole_store(screen, static_host):
    phone = screen(phone=True, url=static_host.url).open()
    names = []

    def add_player():
        call(phone, "post", "players", body={"name": f"P{len(names)}"})
        names.append(f"P{len(names)}")

    add_player()
    make_room = fill_disk(phone)
    phone.page.reload()
    with pytest.raises(Exception, match="this device is full"):
        for _ in range(1000):
            add_player()
            phone.page.wait_for_timeout(500)
    assert players(phone) == names
    phone.page.reload()
    assert players(phone) == names
    phone.open("everything")
    with phone.page.expect_download():
        phone.use(phone.button("Save as one file"))
    make_room()
    add_player()
    phone.page.reload()
    assert players(phone) == names


@pytest.mark.long
def test_a_tab_takes_over_from_one_that_is_frozen(screen, static_host):
    first = screen(phone=True, url=static_host.url).open()
    code, version = start_pairs(first)
    second = another_tab(first).open(code)
    second.has_turn()
    devtools = first.page.context.new_cdp_session(first.page)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    with second.page.expect_worker():
        second.flip(0)
    second.at_version(version + 1)
    devtools.send("Debugger.disable")
    first.at_version(version + 1)


@pytest.mark.long
def test_two_tabs_that_both_run_the_app_overwrite_nothing(screen, static_host):
    first = screen(url=static_host.url).open()
    second = another_tab(first, DEAF).open()
    assert players(first) == players(second) == []
    for person, name in (first, "Ann"), (second, "Bo"), (first, "Cy"):
        call(person, "postOnce", "players", body={"name": name})
    second.page.reload()
    assert players(second) == ["Ann", "Bo", "Cy"]


@pytest.mark.long
def test_a_download_that_breaks_off_goes_on_after_a_reload(
    screen, site_folder, tmp_path
):
    broken = shutil.copytree(site_folder, tmp_path / "site")
    next(broken.glob("static/*/numpy.pack")).unlink()
    with StaticHost(broken) as host:
        phone = screen(phone=True, url=host.url, service_workers="allow").open()
        phone.shows("goes on when the network is back")
        phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    phone.page.reload()
    start_pairs(phone)
    phone.shows("goes on when the network is back")
    host.folder = site_folder
    host.start()
    with host:
        phone.shows("works with no network")


@pytest.fixture(scope="module")
def newer_site(tmp_path_factory):
    from tools.site.__main__ import build

    folder = tmp_path_factory.mktemp("newer")
    page = shutil.copytree(PAGE_FOLDER, folder / "page")
    with (page / "app" / "main.js").open("a") as code:
        code.write("window.isNewer = true;\n")
    build(folder / "site", page)
    return folder / "site"


@pytest.mark.long
def test_a_newer_site_that_does_not_fit_leaves_the_old_one_offline(
    screen, site_folder, newer_site
):
    with StaticHost(site_folder) as host:
        phone = screen(phone=True, url=host.url, service_workers="allow").open()
        phone.shows("works with no network")
        code, version = start_pairs(phone)
        fill_disk(phone)
        host.folder = newer_site
        state = phone.page.evaluate("""async () => {
            const registration = await navigator.serviceWorker.ready;
            const { installing } = await registration.update();
            await new Promise(ended => installing.onstatechange = ended);
            return installing.state;
        }""")
        assert state == "redundant"
    phone.page.reload()
    phone.open(code).at_version(version)


@pytest.mark.long
def test_a_newer_site_keeps_the_game_and_fetches_no_python_again(
    screen, site_folder, newer_site
):
    with StaticHost(site_folder) as host:
        phone = screen(phone=True, url=host.url, service_workers="allow").open()
        phone.shows("works with no network")
        code, version = start_pairs(phone)
        phone.flip(0)
        phone.at_version(version + 1)
        host.folder = newer_site
        host.requests.clear()
        second = another_tab(phone).open(code)
        for person in second, phone:
            person.page.wait_for_function("() => window.isNewer")
            person.at_version(version + 1)
        assert not [path for path in host.requests if path.endswith(".pack")]
    second.page.close()
    phone.page.reload()
    phone.at_version(version + 1)
    assert phone.page.evaluate("window.isNewer")


def open_file(person, path):
    person.open("everything")
    person("input[type=file]").set_input_files(path)
    confirm(person)


def confirm(person):
    with person.page.expect_event("load"):
        person.use(person.button("Open it"))


def test_what_a_release_stored_or_saved_opens_whole(screen, static_host):
    phone = screen(phone=True, url=static_host.url)
    phone.page.goto(f"{phone.url}static/icons/icon-192.png")
    old = base64.b64encode((FROZEN / "table-11.db").read_bytes()).decode()
    phone.page.evaluate(STORE_AS_RELEASED, [PATH, old])
    assert players(phone.open()) == NAMES_IN_STORE
    call(phone, "post", "players", body={"name": "Eve"})
    phone.page.reload()
    assert players(phone) == [*NAMES_IN_STORE, "Eve"]

    open_file(phone, FROZEN_FILE)
    phone.shows(KNOWN["player"])
    phone.open(KNOWN["table"]).at_version(KNOWN["version"])
    phone.has_turn()
    phone.open("decks").shows(KNOWN["deck"])


@pytest.mark.long
def test_a_file_that_does_not_fit_leaves_the_device_as_it_was(
    screen, static_host
):
    phone = screen(phone=True, url=static_host.url).open()
    code, version = start_pairs(phone)
    (worker,) = phone.page.workers
    worker.evaluate(REFUSE_SAVES)
    phone.open("everything")("input[type=file]").set_input_files(FROZEN_FILE)
    phone.use(phone.button("Open it"))
    phone.shows("this device is full")
    phone.open("players").shows("Add someone else")
    assert KNOWN["player"] not in phone("main").inner_text()
    phone.open(code).at_version(version)
    phone.has_turn()


@pytest.mark.long
def test_a_file_moves_a_game_and_sets_the_other_devices_aside(
    screen, static_host, tmp_path
):
    old, new = (screen(phone=True, url=static_host.url).open() for _ in "ab")
    code, version = start_pairs(old)
    old.flip(0)
    old.at_version(version + 1)
    with old.open("everything").page.expect_download() as saved:
        old.use(old.button("Save as one file"))
    assert re.fullmatch(
        r"parlour-\d{4}-\d\d-\d\d\.parlour", saved.value.suggested_filename
    )
    own_code, own_version = start_pairs(new)

    open_file(new, saved.value.path())
    new.open(code).at_version(version + 1)
    new.has_turn()
    new.open("everything").use(new.button("Go back to this"))
    confirm(new)
    new.open(own_code).at_version(own_version)
    new.has_turn()

    new.open("everything").use(new.button("Delete this copy").last)
    new.use(new("dialog").get_by_role("button", name="Delete"))
    expect(new.button("Go back to this")).to_have_count(1)
