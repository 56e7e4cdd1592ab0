"""What programs may rely on. Add to these lists; never take from them."""

import inspect
import pkgutil
import re
import subprocess
import sys

import pytest

from parlour import catalog
from parlour.server.api import socket
from parlour.server.app import openapi
from tests.support.console import run

# Each callable's parameters in order; a star comes before those by keyword.
CALLS = {
    "parlour:load": "path",
    "parlour:save": "game path",
    "parlour:IllegalMove": "code message cell",
    "parlour:qwirkle.new_game": "names rules seed finish_bonus first",
    "parlour:pairs.new_game": "names cards rules seed deal first deck",
    "parlour:pairs.read_deck": "path * sheet encoding separator lines "
    "columns rows header",
    "parlour:pairs.Deck": "title pairs languages",
    "parlour:pairs.Game.look_of": "self card",
    "parlour:qwirkle.bot": "level * seed think_ms rollouts network",
    "parlour:qwirkle.analyse": "view * think_ms rollouts seed network "
    "including",
    "parlour:qwirkle.position": "text",
    "parlour:qwirkle.ScoreSheet": "names first",
    "parlour:qwirkle.ScoreSheet.play": "self move hand",
    "parlour:qwirkle.ScoreSheet.score": "self points out",
    "parlour:qwirkle.ScoreSheet.end": "self",
    "parlour:qwirkle.ScoreSheet.correct": "self index move hand",
    "parlour:qwirkle.Choice": "move points lead chance",
    "parlour:qwirkle.Simulator": "start seed",
    "parlour:qwirkle.Simulator.moves": "self",
    "parlour:qwirkle.Simulator.points": "self move",
    "parlour:qwirkle.Simulator.notation": "self move",
    "parlour:qwirkle.Simulator.choose": "self level",
    "parlour:qwirkle.Simulator.play": "self move",
    "parlour:qwirkle.Simulator.undo": "self",
    "parlour:qwirkle.Simulator.redeal": "self",
    "parlour:qwirkle.Simulator.playouts": "self count level",
    "parlour:pairs.bot": "level * seed think_ms rollouts",
    "parlour:qwirkle.Game.view": "self seat recall",
    "parlour:pairs.Game.view": "self seat recall",
    "parlour:qwirkle.View.from_json": "data",
    "parlour:pairs.View.from_json": "data",
    "parlour:qwirkle.View.sample": "self seed",
    "parlour:pairs.View.sample": "self seed",
    "parlour:qwirkle.View.points": "self move",
    "parlour.review:review": "game progress",
    "parlour.arena:play_match": "game bots * rules seats games seed think_ms "
    "rollouts timeout jobs scheduler records progress sprt log replay watch",
    "parlour.arena:Sprt": "elo0 elo1 alpha beta",
    "parlour.envs:qwirkle_v0.raw_env": "* rules seats max_moves render_mode "
    "reward",
    "parlour.envs:pairs_v0.raw_env": "* rules seats cards max_moves "
    "render_mode reward",
    "parlour.envs:VersusBot": "env level * opponent seat think_ms rollouts",
    "parlour.envs:actions_for": "view move",
    "parlour.envs:PolicyBot": "policy",
}
NAMES = """
    parlour:BadFile parlour:__version__ parlour:pairs.View
    parlour.arena:Result parlour.arena:Standing parlour.arena:MatchInterrupted
    parlour.envs:qwirkle_v0.env parlour.envs:pairs_v0.env
    parlour.envs:qwirkle_v0.END parlour.envs:qwirkle_v0.REPLACE
    parlour.envs:VersusBot.game parlour:qwirkle.Simulator.turn
    parlour:qwirkle.Simulator.scores parlour:qwirkle.Simulator.is_over
"""
GAME = "name rules names turn scores is_over winners history legal_moves play"
VIEW = "seat turn scores legal_moves to_json from_json sample"
VIEW_JSON = {
    "pairs": "game rules seat turn scores rows columns cards history",
    "qwirkle": "game rules seat turn scores hand hand_sizes bag_size board "
    "history finish_bonus is_over unseen last_qwirkles",
}
_CONSOLE = (
    "rules bot resume plain colour editing tips hints undo autosave review "
    "high-scores no-colour no-editing no-tips no-hints no-undo no-autosave "
    "no-review no-high-scores new timeout"
)
FLAGS = {
    "pairs": f"{_CONSOLE} deal deck clear no-clear save no-save sheet "
    "encoding separator lines columns rows header no-header",
    "qwirkle": f"{_CONSOLE} players seed no-finish-bonus credits symbols "
    "pass-and-play fit no-fit marks no-marks",
    "serve": "port lan data-dir public-url max-rate max-misses max-tables "
    "max-share lan-address max-players host proxy-address",
    "players": "data-dir link",
    "review": "html json player",
    "analyse": "think-ms rollouts seed json",
    "scores": "",
    "arena": "rules seats cards games seed think-ms rollouts timeout jobs "
    "scheduler records json sprt sprt-elo sprt-errors log replay",
    "bot": "think-ms rollouts seed network timeout",
    "train": "rules seats games seed jobs scheduler from",
    "backup": "data-dir",
    "prune": "data-dir days unfinished waiting uploads players dry-run",
}
ROUTES = """
    GET /healthz
    POST /api/tables
    GET /api/tables/_
    WS /api/tables/_/live
    POST /api/tables/_/seats
    POST /api/tables/_/moves
    GET /api/tables/_/guide
    POST /api/tables/_/check
    POST /api/tables/_/hint
    GET /api/tables/_/pulse
    GET /api/tables/_/invite
    GET /api/tables/_/link
    POST /api/tables/_/start
    POST /api/tables/_/seats/_/link
    POST /api/tables/_/seats/_/bot
    POST /api/tables/_/rematch
    GET /api/tables/_/record
    POST /api/tables/_/review
    POST /api/tables/_/take-back
    POST /api/tables/_/resign
    POST /api/tables/_/leave
    POST /api/tables/_/close
    POST /api/tables/_/claim
    POST /api/tables/_/seats/_/free
    POST /api/players
    GET /api/me
    GET /api/me/records
    GET /api/me/link
    POST /api/me/name
    POST /api/me/forget
    GET /api/levels
    POST /api/device/remember
    GET /api/device/restore
    POST /api/reviews
    GET /api/reviews/_
    POST /api/reviews/_/retry
    GET /api/reviews/_/turns/_/guide
    POST /api/reviews/_/turns/_/try
    GET /api/me/puzzles
    GET /api/me/puzzles/reviews/_
    GET /api/puzzles/_
    POST /api/puzzles/_/try
    POST /api/puzzles/_/give-up
    POST /api/sheets
    POST /api/sheets/file
    GET /api/sheets/_
    GET /api/sheets/_/invite
    GET /api/sheets/_/file
    POST /api/sheets/_/turns
    POST /api/sheets/_/first
    POST /api/sheets/_/names
    POST /api/sheets/_/remove
    POST /api/sheets/_/undo
    POST /api/sheets/_/redo
    POST /api/sheets/_/preview
    POST /api/sheets/_/advice
    POST /api/sheets/_/review
    POST /api/sheets/_/seats/_/claim
    POST /api/sheets/_/seats/_/free
    POST /api/positions/read
    POST /api/positions/preview
    POST /api/positions/analyse
    GET /api/decks
    POST /api/decks
    GET /api/decks/_
    POST /api/decks/_
    POST /api/decks/_/delete
    POST /api/decks/_/share
    POST /api/decks/_/withdraw
    GET /api/decks/_/results
    GET /api/decks/_/file
    POST /api/lists
    POST /api/pictures
    GET /api/pictures/_
    GET /api/tables/_/pictures
    GET /api/lessons/_
    POST /api/lessons/_/steps/_/try
"""


@pytest.mark.parametrize(("name", "pinned"), CALLS.items())
def test_a_call_keeps_its_parameters(name, pinned):
    ordered, _, named = (part.split() for part in pinned.partition("*"))
    parameters = inspect.signature(pkgutil.resolve_name(name)).parameters
    assert list(parameters)[: len(ordered)] == ordered
    assert set(named) <= set(parameters)


@pytest.mark.parametrize("name", NAMES.split())
def test_a_name_remains(name):
    assert pkgutil.resolve_name(name) is not None


def test_importing_parlour_alone_reaches_every_name():
    code = (
        "import parlour as p; assert {*p.__all__} <= {*dir(p)}; "
        "[getattr(p, n) for n in p.__all__]; assert not hasattr(p, 'chess')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(("name", "fields"), VIEW_JSON.items())
def test_games_and_views_keep_their_members(name, fields):
    game = catalog.spec(name).new_game(["A", "B"])
    assert set(GAME.split()) <= set(dir(game))
    assert set(VIEW.split()) <= set(dir(game.view(0)))
    assert set(fields.split()) <= set(game.view(0).to_json())


@pytest.mark.parametrize(("command", "flags"), FLAGS.items())
def test_a_command_keeps_its_flags(command, flags):
    usage, _, status = run(f"{command} --help")
    assert status == 0
    offered = set(re.findall(r"--([a-z-]+)", usage))
    assert {"help", "version", *flags.split()} <= offered


def test_the_server_keeps_its_routes(server):
    for path in ("/", "/openapi.json"):
        assert server.http.get(path).status_code == 200
    found = [
        (method.upper(), path)
        for path, methods in openapi()["paths"].items()
        for method in methods
    ]
    found += [("WS", route.path) for route in socket.router.routes]
    served = {f"{how} {re.sub(r'{[^}]*}', '_', path)}" for how, path in found}
    assert {line.strip() for line in ROUTES.strip().splitlines()} <= served
