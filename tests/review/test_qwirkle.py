"""The Qwirkle coach, on built positions and on a whole game."""

import json
import pickle
import subprocess
import sys
from math import comb

import pytest

from parlour import qwirkle
from parlour.core.words import ENGLISH
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.notation import parse_move
from parlour.qwirkle.tiles import TILES
from parlour.review import assembly, review
from parlour.review.findings import ERRORS, Finding
from parlour.review.library import report_on
from parlour.review.qwirkle.coach import judge_turn
from parlour.review.qwirkle.facts import explain
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.wording import WORDING
from parlour.review.wording import worded_finding
from tests.support.faults.reviewed_games import checked
from tests.support.games import built, with_hidden_shuffled

FOUR_REDS = "R1@0:0 R2@0:1 R3@0:2 R4@0:3"
FIVE_REDS = f"{FOUR_REDS} R5@0:4"


def mid_game(board, hand):
    """Return a position with a full bag and a plain hand opposite."""
    other = "O1 Y2 G3 B4 P5 O6"
    bag = [str(tile) for tile in TILES * 3]
    for item in f"{board} {hand} {other}".split():
        bag.remove(item[:2])
    return built(board, hand, other, bag=" ".join(bag))


def only_turn(game, move):
    return review(game.play(move))["turns"][0]


def test_a_planted_missed_qwirkle_is_named():
    turn = only_turn(mid_game(FIVE_REDS, "R6 G1 B2 Y3 O4 P5"), "place G1@1:0")
    assert turn["verdict"] in ERRORS
    assert turn["reasons"][0] == (
        "Missed a Qwirkle: the red clover would have scored 12."
    )
    assert "R6@0:" in turn["best"][0]["move"]
    assert turn["chance_lost"] > 0


def facts_on(game, played, better):
    view = game.view(0)
    facts = explain(*(Outcome(view, parse_move(m)) for m in (played, better)))
    return [WORDING.say(fact, game, [played], ENGLISH) for fact in facts]


def test_a_cost_never_names_a_chance_of_nothing():
    game = mid_game(FOUR_REDS, "R5 G1 G2 Y3 O4 P5")

    def cost(chance):
        lost = {"points_lost": 1, "chance_lost": chance}
        good = Finding(start=0, end=1, index=0, verdict="good", best=[], **lost)
        return worded_finding(good, game, ["place R5@0:4"], ENGLISH).cost

    assert cost(0.005).endswith("about 1 point.")
    assert cost(0.006).endswith("about 1 point and 1% of the chance to win.")


def test_a_line_of_five_left_open_is_named_with_its_true_odds():
    game = mid_game(FOUR_REDS, "R5 G1 G2 Y3 O4 P5")
    fact, _ = facts_on(game, "place R5@0:4", "place G1@1:0 G2@1:1")
    # Three of the 98 unseen tiles, in a hand of six.
    assert fact.chance == pytest.approx(1 - comb(95, 6) / comb(98, 6))
    assert (fact.kind, fact.tiles) == ("opened_qwirkle", ["R6"])
    assert fact.text == (
        "Left a Qwirkle open: an opponent holding the red clover scores 12 "
        "here. The chance that they do is 17%."
    )


def test_kept_duplicates_are_named():
    game = mid_game(FOUR_REDS, "G1 G1 B2 Y6 O5 P6")
    facts = facts_on(game, "place B2@1:1", "place G1@1:0")
    assert ["G1", "G1"] in [
        fact.tiles for fact in facts if fact.kind == "kept_duplicates"
    ]


def test_going_out_is_found_exactly():
    game = built(FOUR_REDS, "G1 G2", "B1 Y6")
    turn = only_turn(game, "place G1@1:0")
    assert turn["reasons"][0] == "Could have gone out, for 12 points."
    assert turn["noise"] == 0


def test_drawing_the_tile_for_a_qwirkle_is_lucky():
    def luck_of_drawing(bag):
        game = built(FIVE_REDS, "G1 B3", "G2 Y4", bag=bag)
        for move in "place G1@1:0", "place G2@1:1", "place B3@-1:2":
            game = game.play(move)
        return review(game)["players"][0]["luck"]

    assert luck_of_drawing("R6 P4 Y5 O4 P5") > 0
    assert luck_of_drawing("Y5 P4 R6 O4 P5") < 0


@pytest.fixture(scope="module")
def whole():
    return play_batch(["hard", "easy"], "official", range(1), replayed=1).games[
        0
    ]


@pytest.fixture(scope="module")
def report(whole):
    return review(whole)


def test_every_fact_is_true_and_every_better_move_is_best(whole, report):
    counts = checked(whole, report)
    assert counts["grave, with a fact"] == counts["grave"] > 5


def test_no_gap_inside_the_noise_counts(report):
    for turn in report["turns"]:
        assert not 0 < turn["points_lost"] < 1.9 * turn["noise"]
        assert turn["reasons"] or turn["verdict"] not in ERRORS


def test_the_summary_adds_up(whole, report):
    hard, easy = report["players"]
    assert json.loads(json.dumps(report)) == report
    assert report["turns"][-1]["scores"] == list(whole.scores)
    assert easy["points_lost"] > 3 * hard["points_lost"]
    assert easy["accuracy"] < hard["accuracy"]
    assert easy["luck"] == -hard["luck"] != 0
    losses = [t["points_lost"] for t in report["turns"] if t["seat"] == 1]
    worst = [report["turns"][n - 1]["points_lost"] for n in easy["costliest"]]
    assert worst == sorted(losses, reverse=True)[:3]
    assert easy["points_lost"] == pytest.approx(sum(losses), abs=0.05)


def test_a_turn_is_judged_without_hindsight():
    game = mid_game(FOUR_REDS, "R5 G1 G2 Y3 O4 P5")
    move = parse_move("place R5@0:4")
    views = game.view(0), with_hidden_shuffled(game, 0).view(0)
    assert judge_turn(views[0], move, 0) == judge_turn(views[1], move, 0)


def test_tasks_give_the_same_review_in_another_process_and_order():
    game = qwirkle.new_game(["A", "B", "C"], "base", seed=1)
    for _ in range(3):
        game = game.play(game.legal_moves()[0])
    tasks = pickle.loads(pickle.dumps(assembly.tasks(game)))
    parts = [task() for task in reversed(tasks)]
    assert assembly.assemble(game, parts) == report_on(game)


def test_finding_the_coach_does_not_load_the_engine():
    script = "import sys, parlour.review.qwirkle.coach; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "parlour.review.qwirkle.continuations" in loaded.split()
    assert "numba" not in loaded.split()
