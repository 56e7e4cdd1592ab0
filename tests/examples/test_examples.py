"""The programs in examples/, run as a user would run them."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from parlour.arena import play_match

EXAMPLES = Path(__file__).parents[2] / "examples"


def output(name, folder):
    command = [sys.executable, EXAMPLES / name]
    return subprocess.check_output(command, cwd=folder, text=True, timeout=600)


def test_the_own_bot_fits_20_lines_and_beats_easy(tmp_path):
    assert len((EXAMPLES / "own_bot.py").read_text().splitlines()) <= 20
    won = re.search(r"Thrifty won (\d+)%", output("own_bot.py", tmp_path))
    assert int(won[1]) > 50


def test_the_protocol_bot_plays_just_as_the_own_bot_does():
    command = shlex.join([sys.executable, str(EXAMPLES / "protocol_bot.py")])
    bots = [f"cmd:{command}", f"py:{EXAMPLES / 'own_bot.py'}:Thrifty"]
    outside, inside = play_match("qwirkle", bots, games=2, seed=1).players
    assert outside.forfeits == inside.forfeits == 0
    assert outside.mean_score == inside.mean_score > 100


def test_the_learner_measurably_beats_random_play(tmp_path):
    low = re.search(r"interval: (\d+)%", output("learn_pairs.py", tmp_path))
    assert int(low[1]) > 70


@pytest.mark.long
def test_the_monte_carlo_bot_is_short_and_outscores_greedy(tmp_path):
    assert len((EXAMPLES / "monte_carlo.py").read_text().splitlines()) <= 45
    scores = re.findall(r"%, (\d+)", output("monte_carlo.py", tmp_path))
    assert int(scores[0]) > int(scores[1])
