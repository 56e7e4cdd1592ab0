"""Running Python in Node, with the packs that the site gives its workers."""

import gzip
import html
import io
import json
import re
import subprocess
from pathlib import Path

_RUNNER = Path(__file__).with_suffix(".mjs")
_PACKS = re.compile('<meta name="parlour-site" content="([^"]*)"')


def run_in_engine_worker(site, folder, code):
    """Return what `code` ends with, which is JSON. `folder` is for scratch."""
    return _run(site, folder, code, "engine")


def run_in_app_worker(site, folder, code):
    """Do the same with the packs of the worker that runs the app."""
    return _run(site, folder, code, "app")


def _run(site, folder, code, worker):
    page = (site / "index.html").read_text(encoding="utf-8")
    packs = json.loads(html.unescape(_PACKS.search(page)[1]))
    for pack in packs["python"] + packs[worker]:
        _unpack(site / pack["path"], folder)
    done = subprocess.run(
        ["node", _RUNNER, folder],
        input=code,
        capture_output=True,
        encoding="utf-8",
    )
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)


def _unpack(pack, folder):
    stream = io.BytesIO(gzip.decompress(pack.read_bytes()))
    for path, size in json.loads(stream.readline()):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(stream.read(size))
