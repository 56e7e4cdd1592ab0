"""A review's tasks stay small, however long the game."""

import pickle
import subprocess
import sys
from itertools import pairwise

import pytest

from parlour import catalog, pairs, qwirkle
from parlour.review import assembly
from parlour.review.qwirkle.past_views import past_views
from tests.support.docs import ROOT
from tests.support.games import random_game
from tests.support.server import mismatch


def stalled_pairs(moves):
    game = pairs.new_game(["A", "B"], 100, "base", seed=1)
    miss = "flip {} {}".format(*mismatch(game))
    for _ in range(moves):
        game = game.play(miss)
    return game


def stalled_qwirkle(moves):
    game = qwirkle.new_game(["A", "B"], "base", seed=1)
    for _ in range(moves):
        game = game.play(f"replace {game.position.hands[game.turn].first}")
    return game


@pytest.mark.parametrize("stalled", [stalled_pairs, stalled_qwirkle])
def test_the_list_grows_no_faster_than_the_game(stalled):
    short, long = (assembly.tasks(stalled(moves)) for moves in (200, 800))
    assert len(pickle.dumps(long)) < 4.4 * len(pickle.dumps(short))


def test_no_task_weighs_the_luck_of_a_whole_long_game():
    def other_tasks(moves):
        return len(assembly.tasks(stalled_qwirkle(moves))) - moves

    assert other_tasks(200) > 3 * other_tasks(50)


def test_a_past_view_is_the_view_that_the_mover_had():
    positions = list(random_game("qwirkle", "official", 3, seed=1))
    restored = [past.restore() for past in past_views(positions)]
    assert restored == [game.view(game.turn) for game in positions]


def test_the_tasks_cover_each_whole_turn_of_pairs_once():
    positions = list(random_game("pairs", "classic", 2, seed=1))
    half_played = positions[91]
    parts = [task() for task in assembly.tasks(half_played)]
    spans = [(f.start, f.end) for part in parts for f in part.findings]
    assert spans == list(pairwise(range(0, 91, 2)))


def test_the_server_s_parts_of_a_review_need_no_threads():
    script = (
        "import sys; sys.modules['concurrent.futures'] = None\n"
        "from parlour import pairs\n"
        "from parlour.review import assembly, wording\n"
        "game = pairs.new_game(['A'], seed=1).play('flip 0').play('flip 1')\n"
        "parts = [task() for task in assembly.tasks(game)]\n"
        "assert assembly.assemble(game, parts).turns"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_game_with_no_coach_is_refused(monkeypatch):
    game = catalog.spec("pairs").new_game(["A"])
    monkeypatch.setattr(type(game), "name", "chess")
    with pytest.raises(ValueError, match="no coach for chess"):
        assembly.tasks(game)


@pytest.mark.long
def test_only_the_jobs_that_are_sent_to_the_engine_need_numpy(tmp_path):
    script = (
        "import sys; sys.modules['numpy'] = None\n"
        "from tests.support.studying import study\n"
        "study(sys.argv[1])"
    )
    command = [sys.executable, "-c", script, tmp_path]
    subprocess.run(command, check=True, cwd=ROOT)
