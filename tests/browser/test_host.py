"""The app on the browser's host: what is kept when, and what runs where."""

import asyncio
import json

from parlour.browser import host
from parlour.core.workers import WorkerLost
from parlour.services.limits import Limits
from tests.support.browser_host import Device
from tests.support.server import FROZEN, PATIENCE, database

ALONE = {"game": "pairs", "name": "Ann", "seats": ["human"]}


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), PATIENCE))


async def seated(folder, table=ALONE):
    device = await Device(folder).start()
    seat = await device.call("tables", table)
    path, token = f"tables/{seat['code']}", seat["token"]
    return device, path, token


async def flip(device, path, token):
    version = (await device.call(path, token=token))["version"]
    return {"move": "flip 0", "version": version, "request_id": "1"}


def test_nobody_hears_of_a_move_until_the_browser_has_it(tmp_path):
    async def scenario():
        device, path, token = await seated(tmp_path / "a")
        move, heard = await flip(device, path, token), asyncio.Queue()
        greeting = json.dumps({"token": token})
        close = device.bridge.listen(
            f"api/{path}/live", greeting, heard.put_nowait
        )
        assert json.loads(await heard.get())["version"] == move["version"]

        device.disk.may_finish.clear()
        moving = asyncio.create_task(device.call(f"{path}/moves", move, token))
        await device.disk.is_saving.wait()
        for _ in range(100):
            await asyncio.sleep(0)
        assert not moving.done()
        assert heard.empty()

        device.disk.may_finish.set()
        played = await moving
        assert json.loads(await heard.get())["version"] == played["version"]
        again = await Device(tmp_path / "b", device.disk.kept).start()
        assert (await again.call(path, token=token))["view"] == played["view"]
        close()
        assert await heard.get() is None

    run(scenario)


def test_a_full_device_refuses_a_move_that_can_be_played_later(tmp_path):
    async def scenario():
        device, path, token = await seated(tmp_path / "a")
        move = await flip(device, path, token)
        device.disk.fault = "QuotaExceededError"
        status, error = await device.refusal(f"{path}/moves", move, token)
        assert (status, "this device is full" in error) == (503, True)
        status, error = await device.refusal("players", {"name": "Bo"})
        assert (status, "this device is full" in error) == (503, True)
        assert await flip(device, path, token) == move
        assert (await device.call("everything/contents"))["players"] == []

        device.disk.fault = ""
        played = await device.call(f"{path}/moves", move, token)
        assert played["version"] == move["version"] + 1

    run(scenario)


def test_an_old_store_opens_on_a_full_device(tmp_path):
    async def scenario():
        old = (FROZEN / "table-11.db").read_bytes()
        device = Device(tmp_path / "a", old)
        device.disk.fault = "QuotaExceededError"
        await device.start()
        assert (await device.refusal("players", {"name": "Bo"}))[0] == 503
        assert (await device.send("everything/save", {}))[0] == 200
        assert device.disk.kept == old

        device.disk.fault = ""
        await device.call("players", {"name": "Bo"})
        again = await Device(tmp_path / "b", device.disk.kept).start()
        names = (await again.call("everything/contents"))["players"]
        assert (names[0], names[-1]) == ("Ann", "Bo")

    run(scenario)


def test_only_the_engine_gets_a_worker_and_only_when_it_is_asked(tmp_path):
    async def scenario():
        table = ALONE | {"game": "qwirkle", "hints": True}
        table["seats"] = ["human", "10"]
        device, path, token = await seated(tmp_path / "a", table)
        state = await device.call(path, token=token)
        while state["view"]["turn"] != 0:
            await asyncio.sleep(0.01)
            state = await device.call(path, token=token)
        assert device.workers == []
        assert (await device.call(f"{path}/hint", {}, token))["move"]
        assert len(device.workers) == 1

    run(scenario)


def test_a_second_worker_starts_only_while_the_first_is_busy(tmp_path):
    async def scenario():
        device = Device(tmp_path / "a")
        browser = host.BrowserHost(device.disk, device.spawn)
        both = browser.process(0), browser.process(1)
        for process in both:
            assert await process.run(PATIENCE, abs, -2) == 2
        assert len(device.workers) == 1
        await asyncio.gather(*(each.run(PATIENCE, abs, -2) for each in both))
        assert len(device.workers) == 2

    run(scenario)


def test_a_worker_that_hangs_or_dies_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "_TICK_SECONDS", 0.01)

    async def scenario():
        device = Device(tmp_path / "a")
        faults = [asyncio.Event().wait, lambda: asyncio.sleep(0)]

        def spawn():
            worker = device.spawn()
            if faults:
                fault = faults.pop()
                worker.call = lambda _: fault()
            return worker

        process = host.BrowserHost(device.disk, spawn).process(0)
        for cause in "died", "took over":
            runs = [process.run(0.05, abs, -2)]
            (error,) = await asyncio.gather(*runs, return_exceptions=True)
            assert isinstance(error, WorkerLost)
            assert cause in str(error)
        assert await process.run(PATIENCE, abs, -2) == 2
        assert [w.is_ended for w in device.workers] == [True, True, False]

    run(scenario)


def test_a_server_s_limits_on_games_and_players_do_not_hold(tmp_path):
    async def scenario():
        device, *_ = await seated(tmp_path / "a")
        usual = Limits()
        with database(device.folder) as store:
            store.execute("BEGIN")
            store.executemany(
                "INSERT INTO tables (code) VALUES (?)",
                zip(range(usual.tables)),
            )
            store.executemany(
                "INSERT INTO players VALUES (NULL, ?, 'A', '', 0)",
                zip(range(usual.players)),
            )
            store.execute("COMMIT")
        assert (await device.call("tables", ALONE))["code"]
        assert (await device.call("players", {"name": "Bo"}))["token"]

    run(scenario)
