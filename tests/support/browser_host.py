"""The browser's host in an ordinary Python, with the page's part played."""

import asyncio
import json

from parlour.browser import app, engine_jobs
from parlour.storage.database import FILE_NAME


class Bytes:
    def __init__(self, content):
        self.to_bytes = lambda: content


class Disk:
    """Keeps a copy of the file, as `web/browser/disk.js` keeps its chunks."""

    def __init__(self, path, kept):
        self.path, self.kept, self.fault = path, kept, ""
        self.may_finish = asyncio.Event()
        self.may_finish.set()
        self.is_saving = asyncio.Event()
        self._seen = self._settled = kept
        path.write_bytes(kept)

    def changed(self):
        return self.path.read_bytes() != self._seen

    def defer(self):
        self._seen = self._settled = self.path.read_bytes()

    async def save(self):
        self._seen = self.path.read_bytes()
        self.is_saving.set()
        await self.may_finish.wait()
        self.is_saving.clear()
        if self.fault:
            self._seen = self._settled
            self.path.write_bytes(self._settled)
        else:
            self.kept = self._settled = self._seen
        return self.fault


class EngineWorker:
    def __init__(self):
        self.is_ended = False

    async def downloaded(self):
        pass

    async def call(self, job):
        return Bytes(engine_jobs.run(Bytes(job)))

    def terminate(self):
        self.is_ended = True


class Device:
    """One start of the app, on whatever the browser had `kept`."""

    def __init__(self, folder, kept=b""):
        folder.mkdir()
        self.folder, self.workers = folder, []
        self.disk = Disk(folder / FILE_NAME, kept)

    def spawn(self):
        self.workers.append(EngineWorker())
        return self.workers[-1]

    async def start(self):
        self.bridge = await app.start(
            str(self.folder), self.disk, self.spawn, "0", app.prepare()
        )
        return self

    async def send(self, path, body=None, token=""):
        """Return the status and the bytes. A body makes the call a POST."""
        is_raw = isinstance(body, bytes | None)
        content = (body or b"") if is_raw else json.dumps(body).encode()
        status, _, answer = await self.bridge.request(
            "GET" if body is None else "POST",
            f"api/{path}",
            json.dumps({"Parlour-Token": token}),
            Bytes(content),
        )
        return status, answer

    async def call(self, path, body=None, token=""):
        status, answer = await self.send(path, body, token)
        assert status < 300, answer
        return json.loads(answer or b"null")

    async def refusal(self, path, body=None, token=""):
        status, answer = await self.send(path, body, token)
        return status, json.loads(answer)["error"]
