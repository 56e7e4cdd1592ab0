"""Check each file in packaging/ with its own tool, and run what can be run.

It needs neither root nor a Docker engine. Every server listens on loopback, and
only pip uses the network. A check whose tool is not on PATH is skipped.
"""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from tests.support.caddy import (
    CADDYFILE,
    Caddy,
    free_port,
    https_url,
    loopback_settings,
)
from tests.support.decks import WORDS, as_player, photo
from tests.support.docs import ROOT, blocks
from tests.support.packaging import PACKAGING, unit_values, without_comments
from tests.support.server import PATIENCE, Server, Table, parlour, until

SERVICES = ("parlour.service", "parlour-backup.service")
INSTALLED = "/opt/parlour/bin/parlour"
OWN_COMMAND = str(Path(sys.executable).with_name("parlour"))
# The worst score that `systemd-analyze security` may give, out of 100.
MOST_EXPOSURE = 20
UPLOAD_BYTES = 20_000_000
BUILD_SECONDS = 1_800
# Folders of the image and the units, which a scratch folder stands in for.
FOLDERS = re.compile(r"/(source|opt/parlour|var/\w+/parlour)\b")
PUBLIC_URL = "https://games.example.org"


def run(*command: object, **options: object) -> str:
    """Return the output of a program that must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=BUILD_SECONDS,
        **options,
    )
    assert done.returncode == 0, (command, done.stdout)
    return done.stdout


def moved(text: str, root: Path) -> str:
    """Return `text` with the installation's folders under `root`."""
    return FOLDERS.sub(lambda found: f"{root}{found[0]}", text)


class Visitor:
    """Calls a private server as the member whom an invitation makes."""

    def __init__(self, http: httpx.Client, link: str) -> None:
        self.http = http
        body = {"name": "Ann", "invitation": link.strip().rpartition("/")[2]}
        assert http.post("/api/players", json={"name": "Eve"}).is_client_error
        made = http.post("/api/players", json=body).raise_for_status()
        self.token = made.json()["token"]

    def play_the_expert(self) -> Table:
        """Open a table, and wait until the compiled engine has moved."""
        body = {
            "game": "qwirkle",
            "rules": "base",
            "seats": ["expert", "human"],
            "name": "Ann",
            "player": self.token,
        }
        ticket = self.http.post("/api/tables", json=body).raise_for_status()
        table = Table(self, ticket.json()["code"], [self.token])
        until(lambda: table.look(0)["view"]["turn"] == 1)
        assert table.look(0)["stand_ins"] == []
        return table

    def upload(self, path: str, content: bytes) -> None:
        """Send a photo or a deck."""
        answer = as_player(self, self.token, path, content=content)
        assert answer.status_code == 200, answer.text


@contextlib.contextmanager
def serving(
    command: list[str], environment: dict[str, str]
) -> Iterator[tuple[httpx.Client, list[str]]]:
    """Run a server; give a client, and what came before the server's start."""
    port = free_port()
    local = {"PARLOUR_HOST": "127.0.0.1", "PARLOUR_PORT": str(port)}
    environment |= local | {"PARLOUR_PUBLIC_URL": PUBLIC_URL}
    with (
        subprocess.Popen(
            command,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            timeout=PATIENCE,
            trust_env=False,
        ) as http,
    ):
        try:
            before = []
            for line in process.stdout:
                if line.startswith("Parlour is at"):
                    break
                before.append(line)
            assert process.poll() is None, before
            yield http, before
        finally:
            process.terminate()
        said = process.stdout.read()
    assert "Stopped." in said, said
    assert not re.search("ERROR|Compiling|Ctrl-C", said), said


def units(scratch: Path) -> str:
    """Have systemd read the units, and score their hardening."""
    for unit in (*SERVICES, "parlour-backup.timer"):
        text = (PACKAGING / unit).read_text()
        (scratch / unit).write_text(text.replace(INSTALLED, OWN_COMMAND))
    assert run("systemd-analyze", "verify", *scratch.iterdir()) == ""
    scores = []
    for unit in SERVICES:
        flags = "--offline=true", f"--threshold={MOST_EXPOSURE}"
        report = run("systemd-analyze", "security", *flags, PACKAGING / unit)
        scores.append(re.findall(r"level for (\S+ [\d.]+)", report)[0])
    return f"verified; exposure of {', '.join(scores)}"


def system_calls(group: str) -> set[str]:
    """Return the calls in one of systemd's groups, or else that one call."""
    if not group.startswith("@"):
        return {group}
    listed = run("systemd-analyze", "syscall-filter", group)
    members = re.findall(r"^ +([@\w-]+)$", listed, re.MULTILINE)
    return set().union(*map(system_calls, members))


def check_trace(unit: str, trace: Path, root: Path) -> int:
    """Fail on a call, a socket or a write that `unit` would refuse."""
    allowed: set[str] = set()
    for value in unit_values(unit, "SystemCallFilter"):
        calls = system_calls(value.removeprefix("~"))
        allowed = allowed - calls if value.startswith("~") else allowed | calls
    text = trace.read_text()
    made = set(re.findall(r"^\d+ +(\w+)\(", text, re.MULTILINE))
    if os.geteuid() == 0:
        # Only as root do SQLite and a backup give files to the store's owner.
        made -= system_calls("@chown")
    assert made <= allowed, made - allowed
    families = set(re.findall(r" socket\((\w+)", text))
    (permitted,) = unit_values(unit, "RestrictAddressFamilies")
    assert families <= set(permitted.split()), families
    written = re.findall(r'openat\(AT_FDCWD, "(.*?)", O_(?:WRONLY|RDWR)', text)
    writable = (str(root), tempfile.gettempdir(), "/dev/null", "/dev/shm/")
    assert all(path.startswith(writable) for path in written), written
    return len(made)


def restrictions(scratch: Path) -> str:
    """Trace the units' commands, and compare them with what the units allow."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    for setting in unit_values(SERVICES[0], "Environment"):
        name, value = moved(setting, scratch).split("=")
        environment[name] = value

    def traced(unit: str, key: str) -> list[str]:
        (line,) = unit_values(unit, key)
        line = moved(line.lstrip("-").replace(INSTALLED, OWN_COMMAND), scratch)
        # With -D, the traced program is the one that gets our signals.
        strace = ["strace", "-D", "-f", "-A", "-o", str(scratch / unit)]
        return [*strace, *shlex.split(line)]

    server, backup = SERVICES
    run(*traced(server, "ExecStartPre"), env=environment)
    with serving(traced(server, "ExecStart"), environment) as (http, _):
        link = run(OWN_COMMAND, "invite", env=environment).splitlines()
        visitor = Visitor(http, next(x for x in link if PUBLIC_URL in x))
        visitor.play_the_expert()
        visitor.upload("pictures", photo())
        run(*traced(backup, "ExecStart"), env=environment)
    counts = [check_trace(unit, scratch / unit, scratch) for unit in SERVICES]
    return f"all {counts[0]} and {counts[1]} kinds of system call are allowed"


def dockerfile(_: Path) -> str:
    """Have hadolint read the Dockerfile."""
    assert run("hadolint", PACKAGING / "Dockerfile") == ""
    return "no findings"


def build(root: Path) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Run the Dockerfile's steps under `root`, as this user and this Python.

    Return the image's environment, and its commands by their instructions.
    """
    environment = dict(os.environ)
    environment.pop("PYTHONPATH", None)
    environment["PATH"] = f"{Path(OWN_COMMAND).parent}:{environment['PATH']}"
    commands, folder = {}, root
    for line in filter(None, without_comments("Dockerfile").splitlines()):
        instruction, rest = moved(line, root).split(maxsplit=1)
        match instruction:
            case "WORKDIR":
                folder = Path(rest)
                folder.mkdir(parents=True, exist_ok=True)
            case "COPY" if not rest.startswith("--from"):
                *sources, target = rest.split()
                kept = (ROOT / ".dockerignore").read_text().split()
                assert all(f"!{source}" in kept for source in sources)
                run("cp", "-r", *sources, folder / target, cwd=ROOT)
            case "RUN":
                # Only root could make the user, and give it its folders.
                rest = re.sub(r"useradd .*?&&|-[og] parlour", "", rest)
                run("sh", "-c", rest, cwd=folder, env=environment)
            case "ENV":
                rest = rest.replace("$PATH", environment["PATH"])
                environment.update(x.split("=") for x in shlex.split(rest))
            case "CMD" | "HEALTHCHECK":
                commands[instruction] = json.loads(rest[rest.index("[") :])
    shutil.rmtree(root / "source")
    return environment, commands


def image(scratch: Path) -> str:
    """Build as the Dockerfile says, and run its command and health check."""
    environment, commands = build(scratch)
    with serving(commands["CMD"], environment) as (http, before):
        assert before == ["The Qwirkle engine is ready.\n"]
        run(*commands["HEALTHCHECK"], env=environment)
        link = run("parlour", "invite", env=environment).splitlines()
        visitor = Visitor(http, next(x for x in link if PUBLIC_URL in x))
        visitor.play_the_expert()
        assert "<title>Parlour</title>" in http.get("/").text
    failed = subprocess.run(
        commands["HEALTHCHECK"], env=environment, capture_output=True
    )
    assert failed.returncode == 1
    return "built, served with a compiled engine, and checked for health"


def compose(scratch: Path) -> str:
    """Have Compose read its file, and run two nights of the backup's loop."""
    copy = shutil.copytree(PACKAGING, scratch / "packaging")
    (copy / ".env").write_text(f"PARLOUR_PUBLIC_URL={PUBLIC_URL}\n")
    read = json.loads(
        run("docker-compose", "config", "--format=json", cwd=copy)
    )
    server, backup = read["services"]["parlour"], read["services"]["backup"]
    (network,) = read["networks"]["default"]["ipam"]["config"]
    assert server["environment"]["PARLOUR_PROXY_ADDRESS"] == network["subnet"]
    assert server["environment"]["PARLOUR_PUBLIC_URL"] == PUBLIC_URL
    assert "ports" not in server
    loop = moved(backup["command"][-1], scratch).replace("$$", "$")
    # It is 03:00, and the third sleep is cut short.
    clock = """
        date() { echo $((20000 * 86400 + 3 * 3600)); }
        sleep() { echo "Sleep $1"; nights=$((nights + 1)); [ $nights != 3 ]; }
    """
    environment = os.environ | {
        "PATH": f"{Path(OWN_COMMAND).parent}:{os.environ['PATH']}",
        "PARLOUR_DATA_DIR": str(scratch / "tables"),
    }
    with Server(scratch / "tables"):
        said = run("sh", "-c", clock + loop, env=environment)
    assert said.startswith("Sleep 1800\n"), said
    assert len(list(scratch.rglob("tables-*.db"))) == 2
    return "read, and its loop made two nights' backups"


def guess(caddy: Caddy, sender: str, claimed: str) -> int:
    """Ask from one address for an unknown table, and claim another address."""
    transport = httpx.HTTPTransport(verify=caddy.trust, local_address=sender)
    with httpx.Client(transport=transport, trust_env=False) as client:
        url = f"{caddy.url}/api/tables/GUESSED"
        return client.get(url, headers={"X-Forwarded-For": claimed}).status_code


def proxy(scratch: Path) -> str:
    """Use a private server through the Caddyfile, over https."""
    url, tables = https_url(), scratch / "tables"
    assert run("caddy", "fmt", CADDYFILE) == CADDYFILE.read_text()
    flags, environment = loopback_settings(scratch / "valid", url, free_port())
    run("caddy", "validate", *flags, env=environment)
    settings = "--private", "--public-url", url, "--max-misses=1"
    with (
        Server(tables, *settings) as server,
        Caddy(scratch / "caddy", url, server.port) as caddy,
    ):
        assert "<title>Parlour</title>" in caddy.http.get("/").text
        link = parlour("invite", "--data-dir", tables).stdout
        assert link.startswith(f"{url}/#")
        caddy.http.headers["Origin"] = url
        visitor = Visitor(caddy.http, link)
        code = visitor.play_the_expert().code
        live = f"{url.replace('https', 'wss')}/api/tables/{code}/live"
        with connect(live, ssl=caddy.trust, origin=url, proxy=None) as socket:
            socket.send(json.dumps({"token": visitor.token}))
            assert json.loads(socket.recv(PATIENCE))["code"] == code
        deck = json.dumps({"title": "Big", "pairs": WORDS})
        visitor.upload("decks", deck.rjust(UPLOAD_BYTES).encode())
        guesses = [guess(caddy, "127.0.0.2", f"192.0.2.{n}") for n in range(11)]
        assert guesses == [404] * 10 + [429]
        assert guess(caddy, "127.0.0.3", "127.0.0.2") == 404
        listening = psutil.Process(caddy.process.pid).net_connections()
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        server.kill()
        assert guess(caddy, "127.0.0.3", "192.0.2.1") == 502
        assert until(lambda: "502" in caddy.log())
        assert not re.search(r"GUESSED|127\.0\.0\.[23]", caddy.log())
    return "carried the page, a socket, 20 MB and visitors' addresses"


def password(scratch: Path) -> str:
    """Put the manual's password in the Caddyfile."""
    (block,) = blocks(ROOT / "docs" / "hosting.md", "caddy")
    hashed = run("caddy", "hash-password", "--plaintext=secret").strip()
    lines = block.replace("HASH", hashed) + "reverse_proxy"
    text = CADDYFILE.read_text().replace("reverse_proxy", lines)
    url = https_url()
    with (
        Server(scratch / "tables", "--public-url", url) as server,
        Caddy(scratch / "caddy", url, server.port, text) as caddy,
    ):
        assert caddy.http.get("/").status_code == 401
        assert caddy.http.get("/", auth=("family", "secret")).is_success
    return "lets in only those who know it"


CHECKS = (
    (units, ["systemd-analyze"]),
    (restrictions, ["systemd-analyze", "strace"]),
    (dockerfile, ["hadolint"]),
    (image, []),
    (compose, ["docker-compose"]),
    (proxy, ["caddy"]),
    (password, ["caddy"]),
)


def main() -> None:
    """Run the checks that are named, or else all of them."""
    for check, tools in CHECKS:
        if sys.argv[1:] and check.__name__ not in sys.argv[1:]:
            continue
        if missing := [tool for tool in tools if not shutil.which(tool)]:
            result = f"skipped, since PATH has no {' or '.join(missing)}"
        else:
            with tempfile.TemporaryDirectory() as scratch:
                result = check(Path(scratch))
        print(f"Packaging, {check.__name__}: {result}.", flush=True)


if __name__ == "__main__":
    main()
