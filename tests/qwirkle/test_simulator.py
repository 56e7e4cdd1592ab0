"""The simulator agrees with the rules, and refuses all else."""

import copy
import functools
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from parlour import IllegalMove, pairs, qwirkle
from parlour.core.linked_list import LinkedList
from parlour.qwirkle import Simulator
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.game import advance
from parlour.qwirkle.notation import Replace, parse_move
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import TILES, Tile
from tests.support.games import NAMES, built, random_game
from tests.support.sweeps import long

every_table = pytest.mark.parametrize(
    ("rules", "seats"), [(r, n) for r in RULE_SETS for n in (2, 3, 4)]
)


@functools.cache
def positions(rules, seats, seed):
    return list(random_game("qwirkle", rules, seats, seed))


def after(turns, rules="official", seats=2, seed=1):
    return positions(rules, seats, seed)[turns]


def outlook(sim):
    return sim.turn, sim.scores, sim.is_over, sim.moves().tolist()


def offered(sim):
    return Counter((sim.notation(m), sim.points(m)) for m in sim.moves())


def legal(game):
    view = game.view(game.turn)
    return Counter((str(m), view.points(m)) for m in view.legal_moves())


def play_both(sim, game, move):
    """Play a move in both; the rules follow the simulator's shuffle."""
    parsed = parse_move(sim.notation(move))
    sim.play(move)
    shuffles = isinstance(parsed, Replace) and game.rule_set.shuffles_back
    return advance(game, parsed, sim._engine.bag() if shuffles else None)


@every_table
@pytest.mark.parametrize("seed", range(2))
def test_every_move_and_score_agrees_with_the_rules(rules, seats, seed):
    games = [qwirkle.new_game(NAMES[:seats], rules, seed)]
    sim, chance, earlier = Simulator(games[0], seed), random.Random(seed), []
    while not sim.is_over:
        assert offered(sim) == legal(games[-1])
        if earlier and chance.random() < 0.15:
            sim.undo()
            games.pop()
            assert outlook(sim) == earlier.pop()
            continue
        earlier.append(outlook(sim))
        level = chance.choice(["easy", "medium", "hard", None])
        move = sim.choose(level) if level else chance.choice(sim.moves())
        assert move in sim.moves()
        games.append(game := play_both(sim, games[-1], move))
        assert outlook(sim)[:3] == (game.turn, game.scores, game.is_over)
    assert not len(sim.moves())
    while earlier:
        sim.undo()
        assert outlook(sim) == earlier.pop()
    with pytest.raises(IllegalMove, match="no move to take back"):
        sim.undo()


@every_table
def test_a_number_is_played_only_if_it_is_listed(rules, seats):
    sim = Simulator(qwirkle.new_game(NAMES[:seats], rules, seats), seed=1)
    chance, met = random.Random(1), [0]
    while not sim.is_over:
        before, listed = outlook(sim), set(sim.moves().tolist())
        some = chance.choices(sorted(listed), k=3)
        near = [move ^ 1 << bit for move in some for bit in range(65)]
        for number in [*near, *chance.choices(met, k=30), -some[0]]:
            if number in listed:
                sim.play(number)
                sim.undo()
            else:
                with pytest.raises(IllegalMove):
                    sim.play(number)
        assert outlook(sim) == before
        met += some
        sim.play(sim.choose("easy"))
    for refused in sim.play, sim.points, sim.notation:
        with pytest.raises(IllegalMove, match="game is over"):
            refused(met[-1])
    for level in "medium", "3":
        with pytest.raises(IllegalMove, match="game is over"):
            sim.choose(level)


@pytest.mark.parametrize("junk", [None, 1.5, True, 10**30, b"", [], "pass"])
def test_what_is_no_move_is_refused(junk):
    sim = Simulator(after(5))
    for call in sim.play, sim.points, sim.notation:
        with pytest.raises(IllegalMove):
            call(junk)


def test_a_chosen_move_is_not_trusted_once_its_tiles_are_dealt_away():
    sim = Simulator(after(6), seed=1)
    sim.play(sim.choose("medium"))
    move = sim.choose("medium")
    while move in sim.moves():
        sim.redeal()
    with pytest.raises(IllegalMove):
        sim.play(move)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_library_s_moves_and_notation_are_played_too(rules):
    games = list(random_game("qwirkle", rules, 2, seed=2))
    sim = Simulator(games[0])
    for game in games[1:12]:
        step = game.history[-1]
        if isinstance(step.move, Replace):
            break
        assert sim.points(str(step.move)) == step.points
        sim.play(step.move)
        assert offered(sim) == legal(game)
    assert any(sim.scores)


def test_an_opening_may_lie_anywhere_that_the_rules_allow():
    game = built("", "R1 R2 G3", "R3 B1")
    sim, opening = Simulator(game), "place R1@19:-20 R2@20:-20"
    sim.play(opening)
    assert offered(sim) == legal(game.play(opening))


def test_a_hand_of_six_reds_far_away_has_all_its_moves():
    game = built("R1@900:-900 G1@901:-900", "R1 R2 R3 R4 R5 R6", "R3")
    assert offered(Simulator(game)) == legal(game)


def test_endless_exchanges_can_all_be_taken_back():
    sim = Simulator(after(4, "base"))
    before = outlook(sim)
    for _ in range(1000):
        sim.play(sim.moves()[-1])
    sim.choose("hard")
    for _ in range(1000):
        sim.undo()
    assert outlook(sim) == before


@pytest.mark.parametrize(
    ("rules", "seats", "level"),
    [
        *product(RULE_SETS, (2, 3, 4), ("easy", "medium")),
        ("official", 2, "hard"),
        long("official", 3, "hard"),
        long("official", 4, "hard"),
        long("base", 2, "hard"),
        ("base", 3, "hard"),
        long("base", 4, "hard"),
    ],
)
def test_playouts_vary_and_change_nothing(rules, seats, level):
    game = after(9, rules, seats)
    sim = Simulator(game.view(game.turn), seed=1)
    sim.play(sim.choose(level))
    before, twin = outlook(sim), copy.copy(sim)
    scores = sim.playouts(8, level)
    assert scores.shape == (8, seats)
    assert (scores > sim.scores).all()
    assert len(np.unique(scores, axis=0)) > 1
    assert outlook(sim) == before
    assert (twin.playouts(8, level) == scores).all()


def test_playouts_of_greedy_score_205_a_player():
    game = qwirkle.new_game(NAMES[:2], seed=1)
    scores = Simulator(game.view(game.turn), seed=1).playouts(2050)
    assert scores.mean() == pytest.approx(205, abs=3)


def test_only_a_view_s_playouts_deal_the_other_hands_again():
    game = built("R1@0:0 R2@0:1", "G1 P5", "R3", "Y6")

    def results(start):
        return {*map(tuple, Simulator(start, 1).playouts(50).tolist())}

    assert {scores[1] > 0 for scores in results(game)} == {True}
    assert {scores[1] > 0 for scores in results(game.view(0))} == {True, False}


def test_a_view_s_simulator_knows_nothing_that_is_hidden():
    game = after(10)
    view = game.view(game.turn)
    hands = list(game.position.hands)
    hidden = [*game.position.bag, *hands[1 - game.turn]]
    hands[1 - game.turn] = LinkedList.of(hidden[:6])
    other = replace(game.position, hands=hands, bag=LinkedList.of(hidden[6:]))
    swapped = replace(game, position=other).view(game.turn)
    first, second = (Simulator(v, 5).playouts(5) for v in (view, swapped))
    assert (first == second).all()


def test_a_redeal_keeps_the_first_hand_and_deals_the_rest_evenly():
    game = after(12)
    sim, held, deals = Simulator(game, seed=1), Counter(), 3000
    own = sim.moves().tolist()
    for _ in range(deals):
        sim.redeal()
        sim.play(own[0])
        held.update(sim._engine.hand)
        sim.undo()
    assert sim.moves().tolist() == own
    unseen = game.view(game.turn).unseen
    for tile, copies in zip(TILES, unseen, strict=True):
        expected = deals * 6 * copies / sum(unseen)
        assert abs(held[tile] - expected) <= 4 * expected**0.5


def test_hard_plays_alike_however_the_position_was_reached():
    sim = Simulator(after(3), seed=1)
    for _ in range(20):
        sim.play(sim.choose("medium"))
        sim.choose("hard")
        sim.undo()
        sim.play(sim.choose("easy"))
    view = sim._past.view(sim._steps)
    expected = qwirkle.bot("hard").choose(view)
    assert sim.notation(sim.choose("hard")) == str(expected)


@pytest.mark.parametrize("level", ["1", "9", "expert"])
def test_every_level_can_be_asked(level):
    game = after(-4)
    sim = Simulator(game.view(game.turn), seed=1)
    before = outlook(sim)
    assert sim.choose(level) in sim.moves()
    assert (sim.playouts(2, level) >= sim.scores).all()
    assert outlook(sim) == before


def test_a_finished_game_and_a_spectator_s_view_are_taken():
    over = Simulator(game := after(-1))
    assert over.is_over
    assert over.playouts(2).tolist() == [list(game.scores)] * 2
    assert Simulator(after(7).view(None)).playouts(0).shape == (0, 2)


def test_scores_stay_true_however_far_apart():
    view = replace(after(4).view(0), scores=(10**12, 3))
    sim = Simulator(view)
    assert sim.scores == view.scores
    assert (sim.playouts(3) - view.scores < 400).all()


def test_a_pickled_simulator_plays_on_alone():
    sim = Simulator(after(5), seed=1)
    before, other = outlook(sim), pickle.loads(pickle.dumps(sim))
    other.play(other.choose("medium"))
    assert outlook(sim) == before != outlook(other)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda sim: sim.playouts(-1), "whole number"),
        (lambda sim: sim.playouts(1.5), "whole number"),
        (lambda sim: sim.playouts(10**9), "at most"),
        (lambda sim: sim.playouts(1, "best"), "no level"),
        (lambda sim: sim.choose([]), "no level"),
        (lambda sim: sim.choose(2), "as text"),
        (lambda _: Simulator(pairs.new_game(["A"])), "of Qwirkle"),
        (lambda _: Simulator(after(1), seed="1"), "seed"),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(Simulator(after(1)))


def row(tiles):
    return Board((Cell(0, n), tile) for n, tile in enumerate(tiles))


@pytest.mark.parametrize("use", [Simulator, qwirkle.analyse])
@pytest.mark.parametrize(
    "changes",
    [
        {"rules": "house"},
        {"scores": (0,) * 9, "hand_sizes": (6,) * 9},
        {"turn": 7, "seat": 7},
        {"turn": -1, "seat": -1},
        {"hand": TILES},
        {"hand": TILES, "hand_sizes": (36, 6)},
        {"hand": (Tile(9, 9),) * 6},
        {"unseen": (1,) * 99},
        {"unseen": (0,) * 36},
        {"bag_size": -1},
        {"board": row(TILES[:7])},
        {"board": row(TILES[:1] * 2)},
        {"board": Board((Cell(2 * n, 0), TILES[0]) for n in range(3000))},
        {"board": row(TILES[:1]).adding([(Cell(0, 10**20), TILES[0])])},
    ],
    ids=lambda changes: " ".join(changes),
)
def test_a_view_made_by_hand_cannot_overrun_the_engine(use, changes):
    view = next(g for g in random_game("qwirkle", "official", 2, 1) if g.log)
    view = replace(view.view(0), turn=0)
    with pytest.raises(ValueError, match=r"view|seat|rule set"):
        use(replace(view, **changes))
