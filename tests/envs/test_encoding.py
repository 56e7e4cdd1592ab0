"""Observations hold the view and no more; actions reach the legal moves."""

import copy
from dataclasses import replace

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from parlour import catalog, qwirkle
from parlour.envs import pairs_v0, qwirkle_v0
from parlour.envs.pairs_encoding import PairsEncoder
from parlour.envs.qwirkle_encoding import QwirkleEncoder
from parlour.pairs.cards import Card
from parlour.pairs.game import start
from parlour.qwirkle.board import Board
from parlour.qwirkle.notation import Pass, parse_placed
from parlour.qwirkle.tiles import TILES, parse_tile
from tests.support.envs import SETUPS, allowed, random_steps
from tests.support.games import with_hidden_shuffled

ENCODERS = {"pairs": PairsEncoder, "qwirkle": QwirkleEncoder}


def turn_starts(env, seed):
    last = None
    for _, seen in random_steps(env, seed):
        if env.game is not last:
            last = env.game
            yield last, seen


def branch(encoder):
    twin = copy.copy(encoder)
    for name, value in vars(encoder).items():
        if isinstance(value, list | dict | set | bytearray | np.ndarray):
            setattr(twin, name, value.copy())
    return twin


def reachable(encoder):
    """Follow every action that a mask allows, to the moves that they make."""
    actions, moves = allowed(encoder.observe()), set()
    assert actions, "a dead end"
    for action in actions:
        twin = branch(encoder)
        move = twin.act(action)
        moves |= reachable(twin) if move is None else {move}
    return moves


@pytest.mark.parametrize("rules", ["official", "base"])
def test_qwirkle_actions_reach_exactly_the_legal_moves(rules):
    for seed in range(2):
        games = [
            g for g, _ in turn_starts(qwirkle_v0.raw_env(rules=rules), seed)
        ]
        # Six tiles can be marked for replacing in 1,956 orders: sample those.
        for game in games[:2] + games[2:-25:20] + games[-25:]:
            view = game.view(game.turn)
            assert reachable(QwirkleEncoder(view)) == set(game.legal_moves())


def test_a_stuck_player_passes_by_ending_the_turn():
    view = replace(
        qwirkle.new_game(["A", "B"], seed=1).view(0),
        turn=0,
        board=Board([parse_placed("R1@0:0")]),
        hand=(parse_tile("G2"),),
        bag_size=0,
    )
    assert reachable(QwirkleEncoder(view)) == {Pass()}


@pytest.mark.parametrize("rules", ["classic", "base"])
def test_pairs_actions_reach_exactly_the_legal_moves(rules):
    for game, _ in turn_starts(pairs_v0.raw_env(rules=rules, cards=8), 1):
        moves = reachable(PairsEncoder(game.view(game.turn)))
        assert {frozenset(move.cards) for move in moves} == {
            frozenset(move.cards) for move in game.legal_moves()
        }


@pytest.mark.parametrize(("module", "options"), SETUPS)
def test_an_observation_follows_from_the_view_alone(module, options):
    for game, seen in turn_starts(module.raw_env(**options), 5):
        sent = game.view(game.turn).to_json()
        view = catalog.spec(game.name).read_view(sent)
        assert data_equivalence(ENCODERS[game.name](view).observe(), seen)


@pytest.mark.parametrize(("module", "options"), SETUPS)
def test_hidden_tiles_and_cards_do_not_change_an_observation(module, options):
    env, twin = module.raw_env(**options), module.raw_env(**options)
    changed = 0
    for number, (game, _) in enumerate(turn_starts(env, 2)):
        seat = number % len(game.names)
        other = with_hidden_shuffled(game, seat, number)
        changed += other != game
        twin.reset(options={"game": other})
        agent = env.agents[seat]
        assert data_equivalence(twin.observe(agent), env.observe(agent))
    assert changed > 1


def test_under_base_rules_the_first_card_shows_nothing():
    env = pairs_v0.raw_env(rules="base", cards=4)
    env.reset(seed=1)
    env.step(2)
    seen = env.observe("player_0")
    assert seen["observation"].tolist() == [1, 1, 2, 1, 0, 0, 0, 0, 0, 0]
    assert allowed(seen) == [0, 1, 3]


def test_the_pairs_layout_is_as_documented():
    game = start(["A", "B"], "classic", [Card(face) for face in "CBABAC"])
    for card in (0, 1, 3, 1, 2):
        game = game.play(f"flip {card}")
    assert PairsEncoder(game.view(1)).numbers().tolist() == [
        *(1, 0, 2, 0, 1, 1),
        *(1, 2, 3, 2, 0, 0),
        *(1, 0),
    ]


def test_the_qwirkle_layout_is_as_documented():
    game = qwirkle.new_game(["A", "B"], rules="base", seed=1)
    view = game.view(0)
    hand = [TILES.index(tile) + 1 for tile in sorted(view.hand)]
    encoder = QwirkleEncoder(view)
    encoder.act(0)
    numbers = encoder.numbers()
    assert numbers[:324].tolist() == [12, 12, hand[0]] + [0] * 321
    assert numbers[324:978].reshape(-1, 3)[:5].tolist() == [
        [11, 12, 1],
        [12, 11, 1],
        [12, 13, 1],
        [13, 12, 1],
        [0, 0, 0],
    ]
    assert numbers[978:].tolist() == [
        *hand,
        *(2, 1, 1, 1, 1, 1),
        *view.unseen,
        *(60, 6, 6, 0, 0),
    ]
    assert allowed(encoder.observe()) == [qwirkle_v0.END] == [1314]
