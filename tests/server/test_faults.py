"""A quick slice of each of the server's long runs."""

import sys

import pytest

if sys.platform != "linux":
    pytest.skip("The faults are made as on Linux.", allow_module_level=True)

from tests.support.faults import (
    server_clients,
    server_faults,
    server_fuzz,
    server_kills,
    server_limits,
    server_schema,
)


def test_kills_lose_and_double_no_move(tmp_path):
    tally = server_kills.run(tmp_path, kills=2, qwirkle_lives=0, seed=1)
    assert tally["moves"] > 0
    assert tally["pairs bot moves"] > 0


@pytest.mark.parametrize("fault", server_faults.FAULTS)
def test_a_fault_is_named_and_loses_nothing(fault, tmp_path):
    fault(tmp_path)


def test_a_scrambled_store_reads_or_says_why_not(tmp_path):
    server_faults.scrambled(tmp_path, 200)


def test_backing_up_and_pruning_disturb_no_player(tmp_path):
    server_faults.backup_and_prune(tmp_path, old=250)


def test_fuzzed_calls_get_a_result_or_a_refusal(tmp_path):
    statuses = server_fuzz.in_process(tmp_path, 800, seed=1)
    assert {200, 400, 401, 403, 404, 405, 409, 422} <= statuses.keys()


def test_fuzzed_bytes_get_a_result_or_a_refusal(tmp_path):
    statuses = server_fuzz.on_the_wire(tmp_path, 200, seed=1)
    assert {101, 200, 400, 422} <= statuses.keys()


def test_each_limit_is_refused_under_a_cap_on_memory(tmp_path):
    assert server_limits.refusals(tmp_path)


def test_rude_clients_are_dropped_and_grow_nothing(tmp_path):
    server_clients.rude(tmp_path, patience=1, copies=1)


def test_a_crowd_of_connections_shuts_out_no_player(tmp_path):
    server_clients.crowded(tmp_path)


@pytest.mark.long
def test_answers_fit_the_openapi_document(tmp_path):
    assert server_schema.run(tmp_path, "qwirkle", "fuzzing", 3, seed=1) > 100
