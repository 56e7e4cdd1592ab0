"""Easy and medium choose by the Python rules, as the engine's copies do."""

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from parlour import qwirkle
from parlour.qwirkle.bots.top_spans import top_spans
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.cache import Use
from parlour.qwirkle.engine.search import matches
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.moves import fillings
from parlour.qwirkle.notation import Place, tiles_of
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.view import read_view
from tests.support.games import built, random_game

IN_ENGINE = {"easy": matches.EASY, "medium": matches.MEDIUM}
EACH_LEVEL = pytest.mark.parametrize("level", IN_ENGINE)
EACH_RULES = pytest.mark.parametrize("rules", RULE_SETS)
DRAWS = 600


def views(rules):
    games = list(random_game("qwirkle", rules, 2, seed=3))[:-1]
    return [game.view(game.turn) for game in games]


def engine_choices(level, view, count):
    warm_up(Use.HARD)
    engine = Engine.at(view, seed=1)
    packed = [
        matches.choose(engine.state, IN_ENGINE[level]) for _ in range(count)
    ]
    return [engine.unpack(move, view.board, view.hand) for move in packed]


def choices(level, view, count):
    return [qwirkle.bot(level, seed=n).choose(view) for n in range(count)]


@EACH_RULES
def test_medium_takes_the_highest_score(rules):
    for view in views(rules):
        best = max(map(view.points, view.legal_moves()))
        assert view.points(*choices("medium", view, 1)) == best


def test_medium_gives_each_tied_move_the_same_chance():
    # Some of these spans can be filled in more ways than others.
    view = built("R1@0:0 R2@0:1", "G1 B1 G2", "Y3", bag="O4").view(0)
    best = max(map(view.points, view.legal_moves()))
    tied = {move for move in view.legal_moves() if view.points(move) == best}
    counts = Counter(choices("medium", view, 60 * len(tied)))
    assert set(counts) == tied
    assert 35 < min(counts.values()) <= max(counts.values()) < 90


def test_easy_scores_with_the_same_odds_as_in_the_engine():
    view = built("R1@0:0 R2@0:1", "G1 B1 G2 R3 R4 R5", "Y3", bag="O4").view(0)
    ours, theirs = (
        Counter((view.points(move), len(move.tiles)) for move in moves)
        for moves in (
            choices("easy", view, DRAWS),
            engine_choices("easy", view, DRAWS),
        )
    )
    assert {tiles for _, tiles in ours} == {1, 2}
    assert (ours - theirs).total() < DRAWS / 10


@EACH_LEVEL
@EACH_RULES
@pytest.mark.parametrize("bag", ["", "Y3 Y4", "Y3 Y4 Y5 O3 O4"])
def test_with_no_placement_it_does_as_in_the_engine(level, rules, bag):
    game = built("R1@0:0", "G5 G6 P2 B4 B4 B5", "R6", bag=bag, rules=rules)
    view = replace(game.view(0), hand=tuple(sorted(game.view(0).hand)))
    (move,), (theirs,) = choices(level, view, 1), engine_choices(level, view, 1)
    assert not isinstance(move, Place)
    assert type(move) is type(theirs)
    assert sorted(tiles_of(move)) == sorted(tiles_of(theirs))


@EACH_LEVEL
@EACH_RULES
def test_a_choice_is_legal_however_the_view_was_built(level, rules):
    for view in views(rules)[::3]:
        data = view.to_json()
        data["board"].reverse()
        data["hand"].reverse()
        (move,) = choices(level, view, 1)
        assert move in view.legal_moves()
        assert [move] == choices(level, read_view(data), 1)


def test_they_play_with_no_cache_and_import_no_numba(tmp_path):
    code = """
import sys
from parlour import qwirkle
game = qwirkle.new_game(["easy", "medium", "1", "10"], seed=1)
while not game.is_over:
    bot = qwirkle.bot(game.names[game.turn], seed=1)
    game = game.play(bot.choose(game.view(game.turn)))
assert not {"numba", "numpy"} & set(sys.modules)
print(game.scores)
"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env)
    game = qwirkle.new_game(["easy", "medium", "1", "10"], seed=1)
    while not game.is_over:
        bot = qwirkle.bot(game.names[game.turn], seed=1)
        game = game.play(bot.choose(game.view(game.turn)))
    assert printed.decode().strip() == str(game.scores)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(3))
def test_the_top_spans_hold_every_highest_score_and_no_other(rules, seed):
    for game in list(random_game("qwirkle", rules, 2, seed))[:-1]:
        view = game.view(game.turn)
        legal = [move for move in view.legal_moves() if isinstance(move, Place)]
        points = {move: view.points(move) for move in legal}
        assert {
            Place(tuple(zip(span.cells, tiles, strict=True)))
            for span in top_spans(view)
            for tiles in fillings(span.choices)
        } == {move for move in legal if points[move] == max(points.values())}
