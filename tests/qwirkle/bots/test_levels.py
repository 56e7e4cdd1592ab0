"""The four levels play legally, fairly, repeatably and in order of skill."""

import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from parlour import catalog, qwirkle
from parlour.core.spec import LEVELS
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.notation import Place
from parlour.qwirkle.sight import Seen
from parlour.qwirkle.view import read_view
from tests.support.games import (
    PUBLIC,
    built,
    needs_public,
    random_game,
    with_hidden_shuffled,
)
from tests.support.sweeps import long

EACH_LEVEL = pytest.mark.parametrize("level", LEVELS)
FIVE_REDS = " ".join(f"R{n + 1}@0:{n}" for n in range(5))


def quick(level, seed=1):
    return qwirkle.bot(level, seed=seed, rollouts=60)


def finish(game, bot, turns=400):
    for _ in range(turns):
        if not game.is_over:
            game = game.play(bot.choose(game.view(game.turn)))
    return game


@pytest.mark.parametrize("rules", ["official", "base"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_all_levels_finish_games_together(rules, seats):
    for levels in LEVELS[-seats:], ("hard", "easy", "greedy", "hard")[:seats]:
        batch = play_batch(
            levels,
            rules,
            range(2),
            replayed=2,
            settings=[{"rollouts": 40}] * seats,
        )
        assert [game.is_over for game in batch.games] == [True, True]


@EACH_LEVEL
def test_a_choice_ignores_what_the_bot_cannot_see(level):
    for game in list(random_game("qwirkle", "official", 3, seed=5))[:-1:9]:
        other = with_hidden_shuffled(game, game.turn)
        choice = quick(level).choose(game.view(game.turn))
        assert quick(level).choose(other.view(game.turn)) == choice


@EACH_LEVEL
def test_a_used_or_copied_bot_chooses_as_a_new_one_does(level):
    used = quick(level)
    for game in list(random_game("qwirkle", "official", 2, seed=2))[-2::-5]:
        view = game.view(game.turn)
        assert used.choose(view) == pickle.loads(pickle.dumps(used)).choose(
            view
        )


@pytest.mark.parametrize("rules", ["official", long("base")])
@pytest.mark.parametrize("pair", [("medium", "easy"), ("hard", "medium")])
def test_a_level_beats_the_one_below(rules, pair):
    first = np.array(play_batch(pair, rules, range(300)).scores)
    second = np.array(play_batch(pair[::-1], rules, range(300)).scores)
    scores = np.concatenate([first, second[:, ::-1]])
    assert np.mean(scores[:, 0] > scores[:, 1]) > 0.6


def test_greedy_counts_the_bonus_and_breaks_ties_at_random():
    view = built(FIVE_REDS, "G1 B1", "Y2").view(0)
    moves = {quick("greedy", seed).choose(view) for seed in range(30)}
    assert {view.points(move) for move in moves} == {10}
    assert len(moves) > 2


def test_easy_plays_short():
    game = play_batch(["easy"] * 2, "official", range(1), replayed=1).games[0]
    placed = [s.move for s in game.history[1:] if isinstance(s.move, Place)]
    assert {len(move.tiles) for move in placed} == {1, 2}


def test_hard_sometimes_trades_when_it_could_place():
    games = play_batch(["hard"] * 2, "official", range(12), replayed=12).games
    assert any(
        str(step.move).startswith("replace")
        and isinstance(before.legal_moves()[0], Place)
        for game in games
        for before, step in zip(
            catalog.replay(game), game.history, strict=False
        )
    )


@EACH_LEVEL
@pytest.mark.parametrize(
    "game",
    [
        built(
            FIVE_REDS, "R6 R6 R6 R6 R6 R6", "R6", bag="R6 " * 3000, rules="base"
        ),
        built("R1@0:0 B2@20:20", "G5", "G6", "B1", bag="G5 R2", rules="base"),
        built("", "G5", "G6", rules="base", scores=(10**14, 0)),
        built("R1@0:0", "G5", "R6"),
    ],
    ids=["surplus", "missing", "empty board", "stuck"],
)
def test_the_bots_cope_with_odd_games(level, game):
    assert finish(game, quick(level)).is_over


@needs_public
def test_the_bots_cope_with_the_saves_of_other_programs():
    played = 0
    for path in sorted((PUBLIC / "saves").glob("*.save")):
        try:
            game = catalog.read(path).game
        except ValueError:
            continue
        played += finish(
            finish(game, quick("expert"), 3), quick("hard")
        ).is_over
    assert played == 34


@pytest.mark.parametrize(
    "move", ["place R1@0:0 R3@0:2 R2@5:5", "place G6@9:9", "replace 9", "dance"]
)
def test_a_false_history_does_no_harm(move):
    *_, game = islice(random_game("qwirkle", "official", 2, seed=1), 9)
    view = game.view(game.turn)
    lies = (*view.history, Seen(7, "pass", 0), Seen(0, move, 10**9))
    for history in lies, view.history[::-1], view.history * 2:
        choice = quick("expert").choose(replace(view, history=history))
        assert choice in view.legal_moves()


def bare(view):
    """Return `view` as it reads with only the protocol's required fields."""
    extras = ("unseen", "finish_bonus", "is_over")
    return read_view(
        {k: v for k, v in view.to_json().items() if k not in extras}
    )


def test_only_the_protocol_s_required_fields_are_needed():
    view = qwirkle.new_game(["A", "B"], "base", seed=1).view(0)
    assert bare(view) == view


@pytest.mark.parametrize("bag", ["", "R1 G2", "R1 " * 500], ids=len)
def test_a_bare_view_of_an_odd_tile_set_gets_a_move(bag):
    view = built(FIVE_REDS, "R6 G1", "B2", bag=bag, rules="base").view(0)
    assert quick("expert").choose(bare(view)) in view.legal_moves()


@EACH_LEVEL
@pytest.mark.parametrize(
    ("rules", "move"), [("base", "replace G5"), ("official", "pass")]
)
def test_a_dead_board_that_is_said_to_be_live_gets_a_pass(level, rules, move):
    view = replace(
        built("R1@0:0", "G5", "B6", rules=rules).view(0), is_over=False
    )
    assert str(quick(level).choose(view)) == move


def test_a_seed_deals_alike_whoever_plays():
    batches = [
        play_batch(
            [level, "easy"],
            "official",
            range(1),
            replayed=1,
            settings=[{"rollouts": 1}, {}],
        )
        for level in LEVELS
    ]
    assert len({batch.games[0].start for batch in batches}) == 1


def test_mistakes_in_using_a_bot_are_named():
    game = qwirkle.new_game(["A", "B"], "base", seed=1)
    with pytest.raises(ValueError, match="not this seat's turn"):
        quick("hard").choose(game.view(1))
    with pytest.raises(ValueError, match="no level called 'genius'"):
        qwirkle.bot("genius")
    with pytest.raises(ValueError, match="time to think"):
        qwirkle.bot("expert", think_ms=float("nan"))


def test_building_a_bot_does_not_import_numba():
    code = "import sys, parlour as p; p.qwirkle.bot('hard')"
    code += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert {"parlour", "numba", "numpy"} & set(loaded.split()) == {"parlour"}
