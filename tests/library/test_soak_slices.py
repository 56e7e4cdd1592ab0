"""Quick seeded slices of the library's long runs."""

from tests.support.faults import (
    fuzz_formats,
    fuzz_readers,
    limits,
    random_games,
)


def test_random_games_keep_their_invariants():
    assert random_games.run(range(280)) == 280


def test_fuzzed_files_and_moves_give_a_result_or_our_own_error():
    tally = fuzz_formats.run(6_000, seed=0)
    # Every kind was both accepted and refused, so the inputs are near misses.
    assert len(tally) == 6


def test_fuzzed_decks_photos_and_positions_give_a_result_or_our_own_error():
    tally = fuzz_readers.run(2_000, seed=0)
    assert len(tally) == 2 * len(fuzz_readers.WEIGHTS)


def test_each_limit_is_refused_by_name(tmp_path):
    cases = limits.refusals(tmp_path)
    assert len([limits.refuse(*case) for case in cases.items()]) == 12
