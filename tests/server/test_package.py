"""The page as it ships: in the wheel, and opened by `parlour`."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from parlour.cli import serve
from parlour.core.files import PAGE_FOLDER
from parlour.server import process as table_server
from parlour.server.site import Site
from tests.support.server import Server, until

ROOT = Path(__file__).parents[2]
FROM_THE_WHEEL = (
    "import os, parlour.cli.main as main;"
    "assert main.__file__.startswith(os.environ['PYTHONPATH']);"
    "main.parlour()"
)


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.long
def test_the_wheel_serves_the_whole_page_with_no_node(tmp_path):
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        tmp_path,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    bare = os.environ | {"PATH": "", "PYTHONPATH": str(tmp_path / "site")}
    command = [sys.executable, "-c", FROM_THE_WHEEL]
    with Server(tmp_path / "data", command=command, env=bare) as server:
        assert "<title>Parlour</title>" in server.http.get("/").text
        for path in filter(Path.is_file, PAGE_FOLDER.rglob("*")):
            url = f"/static/{path.relative_to(PAGE_FOLDER).as_posix()}"
            assert server.http.get(url).content == path.read_bytes()


def test_bare_parlour_opens_a_browser_on_a_loopback_server(
    monkeypatch, tmp_path
):
    def serving(folder, site, proxies, allowed, on_ready, may_open):
        assert (folder, site.host, proxies) == (tmp_path, "127.0.0.1", [])
        on_ready(Site(1234), allowed)

    opened = []
    monkeypatch.setattr(serve, "data_folder", lambda: tmp_path)
    monkeypatch.setattr(table_server, "run", serving)
    monkeypatch.setattr(serve, "DEFAULT_PORT", 0)
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    serve.serve_and_open()
    assert until(lambda: opened) == ["http://127.0.0.1:1234/"]
