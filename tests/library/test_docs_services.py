"""The docs' examples that need another program: nginx and a Dask cluster.

Each runs as written, but on loopback and at a free port.
"""

import contextlib
import json
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.caddy import free_port
from tests.support.docs import ROOT, blocks, run
from tests.support.server import Server, until

NGINX_SETTINGS = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path cgi;
    uwsgi_temp_path cgi; scgi_temp_path cgi;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(command, folder):
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture
def nginx(tmp_path):
    if found := shutil.which("nginx"):
        return found
    # Installing the package would also start a public web server.
    if shutil.which("apt-get"):
        fetch = "apt-get download nginx && dpkg --extract nginx_*.deb ."
        subprocess.run(fetch, shell=True, cwd=tmp_path, check=False)
    unpacked = tmp_path / "usr" / "sbin" / "nginx"
    if not unpacked.exists():
        pytest.skip("nginx is not installed, and apt could not fetch it.")
    return unpacked


def test_the_nginx_settings_carry_requests_and_sockets(nginx, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/parlour"
    (location,) = blocks(ROOT / "docs" / "hosting.md", "nginx")
    with Server(tmp_path / "tables", "--public-url", url) as server:
        location = location.replace(":8000", f":{server.port}")
        settings = NGINX_SETTINGS.format(port=port, location=location)
        (tmp_path / "nginx.conf").write_text(settings)
        command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        with running(command, tmp_path):
            until(lambda: is_listening(port))
            opened = httpx.post(
                f"{url}/api/tables",
                json={"game": "pairs", "seats": ["human", "human"]},
                headers={"Origin": f"http://127.0.0.1:{port}"},
                trust_env=False,
            )
            code = opened.raise_for_status().json()["code"]
            live = f"{url.replace('http', 'ws')}/api/tables/{code}/live"
            with connect(live, proxy=None) as watcher:
                watcher.send(json.dumps({"token": None}))
                assert json.loads(watcher.recv())["code"] == code


@pytest.mark.long
def test_the_cluster_commands_play_a_match(tmp_path):
    port = free_port()
    (block,) = blocks(ROOT / "docs" / "arena.md", "text")
    block = block.replace("HOST:8786", f"127.0.0.1:{port}")
    scheduler, worker, match = map(shlex.split, block.splitlines())
    scheduler[0] = worker[0] = Path(sys.executable).with_name("dask")
    private = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
    with (
        running([*scheduler, *private, f"--port={port}"], tmp_path),
        running([*worker, *private, "--nworkers=1"], tmp_path),
    ):
        until(lambda: is_listening(port))
        printed = run([*match, "--games=2", "--rollouts=9", "--json"], tmp_path)
    assert json.loads(printed)["games"] == 2
