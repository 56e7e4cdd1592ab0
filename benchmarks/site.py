"""How quick and how small the site is, as `make site` built it.

Each opening is a new Chromium, with the host stopped and 200 finished games of
Qwirkle stored. Memory is the peak of what the page's process, which holds every
worker too, has to itself. Its resident size adds Chromium's own program.
"""

import inspect
import json
import pickle
import sys
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Playwright, sync_playwright

from benchmarks import engine_work
from benchmarks.figures import show, spread
from parlour.browser import everything
from parlour.core.files import MEGABYTE
from parlour.storage.database import Database
from tests.support import chromium
from tests.support.docs import ROOT
from tests.support.screens import PHONE, Screen
from tests.support.server import UNLIMITED, Server
from tests.support.site import PATH, StaticHost

SITE = ROOT / "build" / "site"
GAMES = 200
ROUNDS = 5
ROLLOUTS = 400
SAMPLE_SECONDS = 0.05
SAME_MOVES = 0.99
# It presses the button as soon as the page takes a press.
_OPENING = """() => new Promise(done => {
    let home = 0;
    const timer = setInterval(() => {
        const play = [...document.querySelectorAll("main.home button")]
            .find(button => button.textContent.includes("Play the computer"));
        if (play) home ||= performance.now();
        if (play?.ariaDisabled !== "true") play?.click();
        if (!document.querySelector(".banner.called")) return;
        clearInterval(timer);
        done([home, performance.now()]);
    }, 10);
})"""
_CLIENT = """const { get, post } = await import("./static/net/client.js");
    const pause = ms => new Promise(done => setTimeout(done, ms));"""
# It plays the expert's hint for both seats, and times each move.
_MOVES = """async (table, isOver = () => false) => { CLIENT
    const { code, token } = await post("tables", { body: table });
    const seated = await post("tables/{code}/seats",
        { code, body: { name: "Bo" } });
    const times = [];
    for (;;) {
        const { view, version, status } = await get("tables/{code}", { code });
        if (status === "over" || isOver()) return times;
        const mover = [token, seated.token][view.turn];
        const { move } = await post("tables/{code}/hint",
            { code, token: mover });
        const body = { move, version, request_id: `${version}` };
        const started = performance.now();
        await post("tables/{code}/moves",
            { code, token: mover, brief: true, body });
        times.push(performance.now() - started);
    }
}""".replace("CLIENT", _CLIENT)
_REVIEW = """async ([code, token]) => { CLIENT
    const started = performance.now();
    const { id } = await post("tables/{code}/review", { code, token });
    while (!(await get("reviews/{id}", { id })).review) await pause(200);
    return performance.now() - started;
}""".replace("CLIENT", _CLIENT)
_MOVES_IN_REVIEW = f"""async ([table, ticket]) => {{
    let isReviewed = false;
    ({_REVIEW})(ticket).then(() => isReviewed = true);
    return ({_MOVES})(table, () => isReviewed);
}}"""
_IN_ENGINE = """async (job) => {
    const { expanded } = await import("./static/browser/packs.js");
    const mark = document.querySelector("meta[name=parlour-site]");
    const { python, engine } = JSON.parse(mark.content);
    const none = { read() {}, keep() {} };
    const packs = await Promise.all([...python, ...engine].map(async pack =>
        expanded(pack, (await fetch(pack.path)).blob(), none)));
    const worker = new Worker("./static/browser/engine-worker.js",
        { type: "module" });
    worker.postMessage({ packs, job: Uint8Array.from(job) });
    const { data } = await new Promise(done => worker.onmessage = done);
    worker.terminate();
    return [...data];
}"""
_STAGES = (
    "up to the first turn",
    "with the expert and then the coach",
    "with both at once",
)
_DUEL = {"game": "qwirkle", "rules": "official", "seats": ["human"] * 2}


def career(folder: Path) -> tuple[Path, list[tuple[str, str]]]:
    """Return a saved file of one player's games, and their codes and tokens."""
    tickets = []
    with Server(folder, *UNLIMITED) as server:
        player = server.player("Ann")
        for _ in range(GAMES):
            table = server.table(**_DUEL, name="Ann", player=player)
            table.play()
            tickets.append((table.code, table.tokens[0]))
    values = {"players": [{"token": player, "name": "Ann"}]}
    file = folder / "career.parlour"
    with closing(Database(folder)) as store:
        file.write_bytes(everything.pack(store, json.dumps(values)))
    return file, tickets


@contextmanager
def browser(driver: Playwright, profile: Path, url: str) -> Iterator[Screen]:
    """Start Chromium on a profile that lasts."""
    context = driver.chromium.launch_persistent_context(
        profile,
        executable_path=chromium.ensure(driver),
        args=chromium.FLAGS,
        **PHONE,
    )
    with closing(context):
        yield Screen(context.pages[0], url, phone=True)


@contextmanager
def watching_memory(own: list[float], resident: list[float]) -> Iterator[None]:
    """Add the peaks of the page's process meanwhile, in megabytes."""
    children = psutil.Process().children(recursive=True)
    pages = [c for c in children if "--type=renderer" in " ".join(c.cmdline())]
    page = max(pages, key=lambda each: each.memory_info().rss)
    samples, is_over = [], threading.Event()

    def sample() -> None:
        while not is_over.wait(SAMPLE_SECONDS):
            samples.append(page.memory_info())

    sampler = threading.Thread(target=sample, daemon=True)
    sampler.start()
    yield
    is_over.set()
    sampler.join()
    own.append(max(each.rss - each.shared for each in samples) / MEGABYTE)
    resident.append(max(each.rss for each in samples) / MEGABYTE)


def in_engine(phone: Screen, call: str) -> object:
    """Return what a call into `engine_work` gives in an engine's worker."""
    source = inspect.getsource(engine_work)
    code = "(exec(source, names), eval(call, names))[1]"
    names = {"source": source, "call": call, "names": {}}
    job = pickle.dumps((eval, (code, names)))
    result, error = pickle.loads(bytes(phone.run(_IN_ENGINE, list(job))))
    assert error is None, error
    return result


def at_most(name: str, values: list[float], must: float, aim: float) -> bool:
    """Print some figures; say whether their median meets its `must`."""
    target = f"must {must}, aim {aim}"
    return show(name, spread(values), target, median(values) <= must)


def first_visits(driver: Playwright, folder: Path) -> Iterator[bool]:
    """Measure visits by new profiles, over loopback."""
    homes, turns = [], []
    for number in range(ROUNDS):
        with (
            StaticHost(SITE) as host,
            browser(driver, folder / f"new-{number}", host.url) as phone,
        ):
            phone.page.goto(host.url, wait_until="commit")
            home, turn = phone.page.evaluate(_OPENING)
            homes.append(home / 1000)
            turns.append(turn / 1000)
            phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    yield at_most("The home page at a first visit, s", homes, 1, 1)
    print(f"The first turn of a first visit, s: {spread(turns)}")
    paths = {path.removeprefix(PATH) or "index.html" for path in host.requests}
    size = sum((SITE / path).stat().st_size for path in paths) / MEGABYTE
    yield show("The download, MB", f"{size:.1f}", "must 20, aim 10", size <= 20)


def offline(driver: Playwright, folder: Path) -> Iterator[bool]:
    """Measure openings, moves, reviews and memory, with the host stopped."""
    file, tickets = career(folder)
    profile = folder / "profile"
    with StaticHost(SITE) as host, browser(driver, profile, host.url) as phone:
        phone.open("everything").shows("works with no network")
        phone("input[type=file]").set_input_files(file)
        with phone.page.expect_event("load"):
            phone.use(phone.button("Open it"))
        phone.shows("Ann")
    found = defaultdict[str, list[float]](list)
    table = _DUEL | {"name": "Ann", "hints": True}
    for number in range(ROUNDS):
        with browser(driver, profile, host.url) as phone:

            def watching(stage: str) -> AbstractContextManager[None]:
                return watching_memory(found[stage], found[f"{stage} resident"])

            phone.page.goto(host.url, wait_until="commit")
            with watching(_STAGES[0]):
                home, turn = phone.page.evaluate(_OPENING)
            found["home"].append(home / 1000)
            found["turn"].append(turn / 1000)
            with watching(_STAGES[1]):
                found["move"] += phone.run(_MOVES, table)
                review = phone.run(_REVIEW, tickets[number])
            found["review"].append(review / 1000)
            with watching(_STAGES[2]):
                both = [table, tickets[-1 - number]]
                found["busy move"] += phone.run(_MOVES_IN_REVIEW, both)
    yield at_most("The home page offline, s", found["home"], 1, 1)
    yield at_most("From opening to the first turn, s", found["turn"], 6, 2)
    yield at_most("A move is answered, ms", found["move"], 100, 30)
    yield at_most("The same during a review, ms", found["busy move"], 100, 30)
    print(f"The slowest such move, ms: {max(found['busy move']):.0f}")
    yield at_most("A two-player review, s", found["review"], 20, 8)
    for stage in _STAGES:
        yield at_most(f"Memory {stage}, MB", found[stage], 400, 200)
        print(f"Resident size, MB: {spread(found[f'{stage} resident'], 0)}")


def engine(driver: Playwright, folder: Path) -> Iterator[bool]:
    """Compare the browser's expert with the native one."""
    with (
        StaticHost(SITE) as host,
        browser(driver, folder / "engine", host.url) as phone,
    ):
        phone.open().shows("works with no network")
        ours = in_engine(phone, f"moves(rollouts={ROLLOUTS})")
        native = engine_work.moves(rollouts=ROLLOUTS)
        same = sum(a == b for a, b in zip(ours, native, strict=True))
        yield show(
            "The native expert's move",
            f"{same} of {len(native)}",
            f"must {SAME_MOVES:.0%}",
            same >= SAME_MOVES * len(native),
        )
        ratios = [
            in_engine(phone, "rollouts_a_second()")
            / engine_work.rollouts_a_second()
            for _ in range(ROUNDS)
        ]
    is_met = median(ratios) >= 0.4
    yield show(
        "Rollouts over native", spread(ratios), "must 0.4, aim 0.8", is_met
    )


def main() -> int:
    """Run every measure, and fail if one misses its must."""
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
        parts = first_visits, offline, engine
        met = [each for part in parts for each in part(driver, Path(name))]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
