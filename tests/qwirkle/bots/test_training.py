"""Training learns, and gives the same network wherever it runs."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

from parlour import BadFile, qwirkle
from parlour.arena import play_match
from tests.support import forks

FIRST_FORM = Path(__file__).parents[2] / "data" / "frozen" / "network-1.npz"
REPORT = re.compile(r"After ([\d,]+) games?: it wins ([\d.]+)% \(")


def train(folder, *flags):
    done = forks.run(["train", *map(str, (folder, *flags))], timeout=400)
    assert done.returncode == 0, done.stderr
    return done.stdout


def trained(folder, *flags):
    train(folder, *flags)
    with np.load(next(folder.iterdir())) as arrays:
        return dict(arrays)


def lead_over_greedy(network):
    bots = [f"11:network={network}", "greedy"]
    ours, greedy = play_match("qwirkle", bots, games=400, seed=1).players
    return ours.mean_score - greedy.mean_score


@pytest.mark.long
def test_a_short_training_beats_greedy_and_reports_as_it_goes(tmp_path):
    folder = tmp_path / "rate=1,seed=2"
    reports = REPORT.findall(train(folder, "--games=3000", "--jobs=1"))
    assert [games for games, _ in reports] == ["1,000", "2,000", "3,000"]
    (network,) = folder.iterdir()
    assert lead_over_greedy(str(network).replace(",", ",,")) > 7


@pytest.mark.long
def test_training_carries_on_from_a_released_file_in_place(tmp_path):
    network = Path(shutil.copy(FIRST_FORM, tmp_path / "official-duel.npz"))
    told = train(tmp_path, "--games=250", "--jobs=1", "--from", network)
    assert [games for games, _ in REPORT.findall(told)] == ["0", "250"]
    assert network.read_bytes() != FIRST_FORM.read_bytes()
    assert lead_over_greedy(network) > 7


def test_a_new_training_keeps_the_network_that_was_there(tmp_path):
    shutil.copy(FIRST_FORM, tmp_path / "official-duel.npz")
    train(tmp_path, "--games=1", "--jobs=1")
    earlier = tmp_path / "official-duel.earlier.npz"
    assert earlier.read_bytes() == FIRST_FORM.read_bytes()
    second = (tmp_path / "official-duel.npz").read_bytes()
    train(tmp_path, "--games=1", "--jobs=1", "--from", FIRST_FORM)
    assert earlier.read_bytes() == second
    oldest = tmp_path / "official-duel.earlier-1.npz"
    assert oldest.read_bytes() == FIRST_FORM.read_bytes()


def test_a_released_file_still_plays_well():
    assert lead_over_greedy(FIRST_FORM) > 7


def altered(path, **changes):
    with np.load(FIRST_FORM) as arrays:
        kept = {
            k: v for k, v in (dict(arrays) | changes).items() if v is not ...
        }
    np.savez(path, **kept)


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: path.write_text("rows"), "no network"),
        (lambda p: p.write_bytes(FIRST_FORM.read_bytes()[:999]), "cut short"),
        (lambda path: altered(path, outputs=...), "no 'outputs'"),
        (lambda path: altered(path, rows=np.zeros((9, 9))), "another form"),
        (lambda path: altered(path, spread=[np.nan, 1]), "out of range"),
        (lambda path: altered(path, spread=[0.0, 1]), "above 0"),
        (lambda path: altered(path, spread=[{}, 1]), "no network"),
    ],
)
def test_a_bad_network_is_refused_with_the_cause(tmp_path, write, cause):
    write(tmp_path / "bad.npz")
    with pytest.raises(BadFile, match=rf"bad\.npz: .*{cause}"):
        qwirkle.bot("hard", network=tmp_path / "bad.npz")


@pytest.mark.long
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
