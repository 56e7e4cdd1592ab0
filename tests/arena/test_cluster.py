"""The same matches on a Dask cluster, which stays on loopback."""

import json
import socket
import sys

import pytest
from distributed import LocalCluster

from parlour.arena import play_match, workers
from parlour.core.errors import BadInput
from tests.support.arena import assert_all_ended, parlour, program, timeless


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        # Even without a dashboard, the scheduler serves HTTP somewhere.
        scheduler_kwargs={
            "dashboard": False,
            "dashboard_address": "127.0.0.1:0",
        },
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as cluster:
        yield cluster.scheduler_address


def test_the_command_gives_the_same_result_on_a_cluster(address):
    terms = {"games": 200, "seed": 1}
    # First, so that the workers find the engine compiled.
    here = play_match("qwirkle", ["easy", "medium"], **terms).to_json()
    flags = [f"--{name}={value}" for name, value in terms.items()]
    status, out, _ = parlour(
        "arena",
        "qwirkle",
        "easy",
        "medium",
        "--json",
        *flags,
        "--scheduler",
        address,
    )
    assert status == 0
    assert json.loads(out)["players"] == json.loads(json.dumps(here))["players"]


def test_outside_bots_play_there_and_records_come_back(address, tmp_path):
    bots, terms = (
        [program(tmp_path), "hard"],
        {"games": 20, "cards": 8, "seed": 1},
    )
    there = play_match(
        "pairs", bots, scheduler=address, records=tmp_path / "games", **terms
    )
    assert_all_ended(tmp_path)
    assert timeless(there) == timeless(play_match("pairs", bots, **terms))
    assert len(list((tmp_path / "games").iterdir())) == 20


def test_a_scheduler_that_is_not_there_is_a_plain_error(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(OSError, match="No Dask scheduler answers"):
            play_match("pairs", ["easy", "hard"], scheduler=address)


@pytest.mark.parametrize("address", ["", "nonsense://"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(BadInput, match="address"):
        play_match("pairs", ["easy", "hard"], scheduler=address)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match="'cluster' extra"):
        play_match("pairs", ["easy", "hard"], scheduler="nonsense://")
