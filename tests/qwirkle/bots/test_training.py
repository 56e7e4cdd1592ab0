"""Training learns, and gives the same network wherever it runs."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from distributed import LocalCluster

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.search.matches import HARD, MEDIUM, play_games
from parlour.qwirkle.rules import OFFICIAL

PARLOUR = Path(sys.executable).with_name("parlour")


def trained(folder, *flags):
    command = [PARLOUR, "train", folder, *flags]
    subprocess.run(command, check=True, capture_output=True, timeout=400)
    with np.load(next(folder.iterdir())) as arrays:
        return dict(arrays)


def test_a_short_training_beats_greedy(tmp_path):
    state = Engine(OFFICIAL, 2).state
    for name, values in trained(tmp_path, "--games=3000", "--jobs=1").items():
        state["network"][name] = values
    state["levels"][:2] = HARD, MEDIUM
    scores = np.zeros((400, 2), np.int64)
    play_games(state, 0, 1, scores)
    assert np.mean(scores[:, 0] - scores[:, 1]) > 7


def test_a_cluster_trains_the_same_network(tmp_path):
    flags = "--games=250", "--rules=base", "--seats=3"
    here = trained(tmp_path / "here", *flags, "--jobs=1")
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path,
    ) as cluster:
        address = cluster.scheduler_address
        there = trained(tmp_path / "there", *flags, "--scheduler", address)
    assert here["rows"].any()
    assert all(np.array_equal(here[name], there[name]) for name in here)
