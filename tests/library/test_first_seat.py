"""Any seat can start, and a record keeps which one did."""

import pytest

from parlour import catalog, qwirkle
from parlour.core.errors import BadInput
from parlour.core.record import Record
from parlour.qwirkle.tiles import largest_sets

NAMES = ["A", "B", "C"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("pairs", "classic"), ("pairs", "base"), ("qwirkle", "base")],
)
def test_the_chosen_seat_starts_and_its_record_loads(name, rules):
    game = catalog.spec(name).new_game(NAMES, rules=rules, seed=1, first=2)
    assert game.turn == 2
    for _ in range(4):
        assert catalog.from_json(catalog.to_json(Record(game))).game == game
        game = game.play(game.legal_moves()[0])
    with pytest.raises(BadInput, match="no seat 3"):
        catalog.spec(name).new_game(NAMES, rules=rules, first=3)


def test_a_pairs_record_names_its_first_seat_and_needs_none():
    game = catalog.spec("pairs").new_game(NAMES, seed=1)
    data = catalog.to_json(Record(game))
    assert data["start"].pop("turn") == 0
    assert catalog.from_json(data).game == game


def test_the_largest_set_opens_and_ties_go_round_from_the_chosen_seat():
    ties = 0
    for seed in range(30):
        games = [qwirkle.new_game(NAMES, seed=seed, first=n) for n in range(3)]
        sizes = [len(largest_sets(games[0].view(n).hand)[0]) for n in range(3)]
        tied = [seat for seat in range(3) if sizes[seat] == max(sizes)]
        ties += len(tied) > 1
        for first, game in enumerate(games):
            later = [seat for seat in tied if seat >= first]
            assert game.turn == (later or tied)[0]
    assert ties
