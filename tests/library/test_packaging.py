"""The files in packaging/ use only commands, flags and variables that exist.

`python -m soak.packaging` runs them, and checks each with its own tool.
"""

import re
from importlib import import_module

from parlour.cli import typer_commands
from parlour.cli.main import COMMANDS
from parlour.server.limits import PATIENCE_SECONDS
from tests.support.docs import ROOT
from tests.support.packaging import PACKAGING, without_comments

FILES = [path.name for path in PACKAGING.glob("[!.]*")]
# Caddy reads this one, and Parlour does not.
CADDYS_OWN = {"PARLOUR_UPSTREAM"}
CALL = re.compile(r"(?:bin/|exec |RUN |\"|^ +)parlour (\w+)([^;\"\n]*)", re.M)


def options(name):
    module = import_module(f"parlour.cli.{COMMANDS[name][0]}")
    return typer_commands.command(getattr(module, name)).params


def test_every_command_and_flag_exists_and_every_server_is_private():
    calls = [c for name in FILES for c in CALL.findall(without_comments(name))]
    assert {name for name, _ in calls} == {"serve", "prepare", "backup"}
    for name, rest in calls:
        flags = set(re.findall(r"--[\w-]+", rest))
        assert flags <= {flag for each in options(name) for flag in each.opts}
        assert name != "serve" or "--private" in flags


def test_every_variable_exists_and_the_manual_lists_each():
    known = {each.envvar for each in options("serve")} - {None}
    shipped = " ".join(map(without_comments, FILES))
    assert set(re.findall(r"PARLOUR_\w+", shipped)) <= known | CADDYS_OWN
    manual = (ROOT / "docs" / "hosting.md").read_text()
    assert set(re.findall(r"PARLOUR_\w+", manual)) - CADDYS_OWN == known


def test_caddy_lets_go_of_an_idle_connection_before_the_server_does():
    (seconds,) = re.findall(r"keepalive (\d+)s", without_comments("Caddyfile"))
    assert int(seconds) < PATIENCE_SECONDS
