"""What must hold of every game and rule set in the catalog."""

import json
import pickle
from xml.etree import ElementTree

import pytest

from parlour import IllegalMove, catalog, load, save
from tests.support.games import (
    EVERY_RULE_SET,
    position_in,
    random_game,
    seat_counts,
    with_hidden_shuffled,
)


@pytest.fixture(
    scope="module",
    params=[
        (name, rules, seats)
        for name, rules in EVERY_RULE_SET
        for seats in seat_counts(name)
    ],
    ids=lambda param: "-".join(map(str, param)),
)
def positions(request):
    return list(random_game(*request.param, seed=request.param[-1]))


def sample(positions, count=12):
    return [*positions[:: len(positions) // count + 1], positions[-1]]


def test_listed_moves_are_accepted_once_each(positions):
    for game in sample(positions):
        moves = game.legal_moves()
        assert len(set(map(str, moves))) == len(moves)
        assert game.view(game.turn).legal_moves() == moves
        assert not game.view((game.turn + 1) % len(game.names)).legal_moves()
        for move in moves:
            assert game.play(str(move)).history[-1].move == move


def test_other_moves_are_refused_and_change_nothing(positions):
    # The moves of nearby positions are the likeliest to be let through.
    refused = 0
    for number, game in list(enumerate(positions))[3 :: len(positions) // 10]:
        if game.name == "qwirkle" and not game.position.board:
            continue  # Openings are listed at one spot only.
        before, legal = pickle.dumps(game), set(game.legal_moves())
        nearby = [positions[0], *positions[number - 3 : number + 5]]
        for move in {m for near in nearby for m in near.legal_moves()} - legal:
            with pytest.raises(IllegalMove):
                game.play(move)
            refused += 1
        assert pickle.loads(before) == game
    assert refused > 10


def test_the_game_ends_with_its_top_scorers_as_winners(positions):
    *playing, last = positions
    assert not any(game.is_over or game.winners for game in playing)
    assert {last.scores[seat] for seat in last.winners} == {max(last.scores)}
    assert not last.legal_moves()
    with pytest.raises(IllegalMove, match="over"):
        last.play(last.history[-1].move)


def test_records_round_trip(positions, tmp_path):
    for game in sample(positions, 3):
        save(game, tmp_path / "game.json")
        assert load(tmp_path / "game.json") == game
    assert list(catalog.replay(positions[-1])) == positions


def test_views_round_trip(positions):
    read_view = catalog.spec(positions[0].name).read_view
    for game in sample(positions):
        for view in game.view(None), game.view(0), game.view(1, recall=False):
            data = json.loads(json.dumps(view.to_json()))
            assert read_view(data) == type(view).from_json(data) == view


@pytest.mark.parametrize("name", catalog.GAMES)
def test_from_json_says_what_it_was_given_instead(name):
    view = catalog.spec(name).new_game(["A", "B"]).view(0)
    data = view.to_json()
    for wrong, message in [
        (json.dumps(data), "json.loads"),
        (json.dumps(data).encode(), "json.loads"),
        ([data], "dictionary, not list"),
        (None, "dictionary, not NoneType"),
        (view, "dictionary, not View"),
        (data | {"game": "chess"}, f"view of 'chess', not of '{name}'"),
        ({}, "is missing"),
    ]:
        with pytest.raises(ValueError, match=message):
            type(view).from_json(wrong)


def test_a_sample_agrees_with_the_view_and_plays_on(positions):
    for number, game in enumerate(positions[:4] + sample(positions, 8)):
        for seat in (None, *range(len(game.names))):
            recall = bool(number % 2)
            view = game.view(seat, recall)
            other = view.sample(seed=number)
            assert type(other) is type(game)
            assert position_in(other.view(seat, recall)) == position_in(view)
            assert (other.is_over, other.winners) == (
                game.is_over,
                game.winners,
            )
        for move in other.legal_moves()[:1]:
            assert other.play(move).history[-1].move == move


def test_a_seed_fixes_a_sample_and_no_secret_does(positions, tmp_path):
    game = positions[3]
    view = game.view(0)
    other = view.sample(seed=1)
    assert with_hidden_shuffled(game, 0).view(0).sample(seed=1) == other
    assert type(view).from_json(view.to_json()).sample(seed=1) == other
    assert len({other, view.sample(seed=2), view.sample(), view.sample()}) == 4
    with pytest.raises(ValueError, match="whole number"):
        view.sample(seed="1")
    save(view.sample(seed=1), tmp_path / "game.json")
    assert load(tmp_path / "game.json").view(0) == other.view(0)


def test_a_view_ignores_what_its_seat_cannot_see(positions):
    differing = 0
    for game in positions[:10] + sample(positions):
        for seat in (None, *range(len(game.names))):
            other = with_hidden_shuffled(game, seat)
            assert other.view(seat) == game.view(seat)
            assert other.view(seat).to_json() == game.view(seat).to_json()
            differing += other != game
    assert differing > 10


def test_a_game_prints_and_draws_itself(positions):
    for game in sample(positions, 2):
        assert f"{game.names[0]} {game.scores[0]}" in str(game)
        assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("name", catalog.GAMES)
def test_names_stay_text_in_a_picture(name):
    game = catalog.spec(name).new_game(["<script>", "&"])
    assert (
        "<script> 0, & 0"
        in ElementTree.fromstring(game._repr_svg_()).itertext()
    )
