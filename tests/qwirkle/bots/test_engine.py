"""The compiled engine agrees with the Python rules, and searches exactly."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean, stdev

import numba
import numpy as np
import pytest

from parlour import catalog, qwirkle
from parlour.core.linked_list import LinkedList
from parlour.qwirkle import bots
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.bots.twin import Twin
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.rules import packing
from parlour.qwirkle.engine.rules.masks import KINDS, number_of
from parlour.qwirkle.engine.search import policies
from parlour.qwirkle.engine.search.inference import infer
from parlour.qwirkle.engine.search.simulation import simulate
from parlour.qwirkle.notation import Place
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import TILES, parse_tile
from tests.support.agreement import listed, play_checked
from tests.support.games import NAMES, built, random_game
from tests.support.sweeps import long


def test_bounds_checks_are_on():
    assert numba.config.BOUNDSCHECK


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("games", [2, long(6)])
def test_every_move_and_score_agrees(rules, seats, games):
    engine = Engine(RULE_SETS[rules], seats)
    for seed in range(games):
        assert play_checked(engine, seats, seed, compared=1).is_over


def test_the_twin_notices_a_wrong_score():
    engine = Engine(RULE_SETS["official"], 2)
    twin = Twin(engine, NAMES[:2], seed=1)
    with pytest.raises(AssertionError, match="engine has"):
        twin.play(listed(engine)[0] + (1 << packing.POINTS_SHIFT))


@pytest.mark.parametrize(
    "game",
    [
        built(
            "R1@0:0 G2@25:25 B3@0:25 Y4@25:0", "R2 G3 B4 Y5", "R3", rules="base"
        ),
        built("R1@900:-900 G1@901:-900", "R1 R2 R3 R4 R5 R6", "R3"),
    ],
    ids=["corners", "a hand of six reds far away"],
)
def test_a_loaded_position_has_the_same_placements(game):
    view = game.view(0)
    engine = Engine.at(view, seed=0)
    moves = [engine.unpack(m, view.board, view.hand) for m in listed(engine)]
    assert sorted(map(str, moves)) == sorted(
        str(move) for move in view.legal_moves() if isinstance(move, Place)
    )


def test_greedy_against_greedy_scores_205_a_player():
    batch = play_batch(
        ["greedy", "greedy"], "official", range(4000), replayed=5
    )
    assert fmean(map(fmean, batch.scores)) == pytest.approx(205, abs=1)
    assert [list(game.scores) for game in batch.games] == batch.scores[:5]


@cache
def brute_force(position, template):
    """Return the mover's final lead; only a stuck player passes."""
    game = replace(template, position=position)
    me = game.turn
    if game.is_over:
        return game.scores[me] - game.scores[1 - me]
    moves = game.legal_moves()
    placements = [move for move in moves if isinstance(move, Place)]
    return max(
        -brute_force(game.play(move).position, template)
        for move in placements or moves[:1]
    )


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_the_endgame_search_equals_brute_force(rules, seed):
    # A small board keeps the Python side quick; six tiles remain to play.
    games = random_game("qwirkle", rules, 2, seed)
    game = next(game for game in games if len(game.position.board) >= 4)
    hands = tuple(LinkedList.of(list(hand)[:3]) for hand in game.position.hands)
    game = replace(game, log=LinkedList())
    now = replace(game.position, hands=hands, bag=LinkedList())
    game = replace(game, position=now)
    options = qwirkle.bot("expert", rollouts=100_000).rank(game.view(game.turn))
    assert options[0].margin == brute_force(now, game)
    for option in options:
        exact = -brute_force(game.play(option.move).position, game)
        assert (option.margin, option.noise) == (exact, 0)


def kept_copies(engine, seat, batches):
    """Return how many of each tile the guesses expect `seat` to have kept."""
    guesses = engine.state["guesses"]
    guesses["count"] = 0
    for _ in range(batches):
        infer(engine.state)
    kept = guesses["kept"][seat, : guesses["count"]]
    weights = np.diff(guesses["weights"][seat, : len(kept)], prepend=0)
    copies = np.zeros(KINDS)
    for index in range(max(kept) >> packing.COUNT_SHIFT):
        tiles = kept >> packing.TILE_BITS * index & packing.TILE_MASK
        copies += np.bincount(tiles, weights, KINDS)
    return copies / weights.sum()


def test_a_greedy_player_who_passed_up_a_qwirkle_does_not_hold_it():
    board = " ".join(f"R{n + 1}@0:{n}" for n in range(5))
    bag = " ".join(map(str, TILES[5:] * 2))
    game = built(board, "G1 G2 B3 Y4 O5 P6", "G2 G3 G4 B5 B6 Y6", bag=bag)
    engine = Engine.at(game.play("place G1@1:0 G2@1:1").view(1), seed=0)
    engine.state["hands"]["greed"][0] = 40
    copies = kept_copies(engine, 0, batches=200)
    assert copies[number_of(parse_tile("R6"))] < copies.mean() / 10


@pytest.mark.parametrize("opponent", ["greedy", "hard"])
@pytest.mark.long
def test_guessed_hands_are_nearer_the_truth_than_blind_ones(opponent):
    gains = []
    for whole in play_batch(
        ["hard", opponent], "official", range(30), replayed=30
    ).games:
        for game in [g for g in catalog.replay(whole) if g.turn == 0][8:20:2]:
            view = game.view(0)
            engine = Engine.at(view, seed=0)
            kept, unseen = kept_copies(engine, 1, 60), np.array(view.unseen)
            held = [number_of(tile) for tile in game.position.hands[1]]
            drawn = (
                (unseen - kept)
                / (unseen - kept).sum()
                * (len(held) - kept.sum())
            )
            blind = unseen / unseen.sum() * len(held)
            truth = np.bincount(held, minlength=KINDS)
            gains.append(
                ((blind - truth) ** 2 - (kept + drawn - truth) ** 2).sum()
            )
    assert fmean(gains) > 2 * stdev(gains) / len(gains) ** 0.5


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats", [2, 4])
def test_rollouts_of_two_rounds_leave_the_position_as_it_was(rules, seats):
    for game in list(random_game("qwirkle", rules, seats, seed=3))[:-1:3]:
        engine = Engine.at(game.view(game.turn), seed=0)
        state = engine.state
        before = set(listed(engine)), state["hands"]["held"].tolist()
        count = min(policies.rank(state, 4), 4)
        state["simulation"]["candidates"][:count] = state["moves"]["all"][
            :count
        ]
        state["guesses"]["count"] = 0
        infer(state)
        simulate(state, count, 3, 2)
        assert (set(listed(engine)), state["hands"]["held"].tolist()) == before
        chances = state["simulation"]["chances"][:3, :count]
        assert ((chances >= 0) & (chances <= 1)).all()


def test_the_bots_reach_the_engine_through_typed_calls_alone():
    sources = [*Path(bots.__file__).parent.glob("*.py")]
    assert len(sources) > 5
    for source in sources:
        assert not re.search(r"\.states?\b", source.read_text()), source
