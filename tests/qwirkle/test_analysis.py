"""An analysis is the expert's own opinion, best first."""

import pytest

from parlour import IllegalMove, pairs, qwirkle
from parlour.core.text import percent
from parlour.qwirkle.rules import RULE_SETS
from tests.support.games import built, random_game


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_first_choice_is_the_expert_s_move(rules, seats):
    for game in list(random_game("qwirkle", rules, seats, seed=1))[:-1:9]:
        view = game.view(game.turn)
        choices = qwirkle.analyse(view, rollouts=60, seed=3)
        assert len({choice.move for choice in choices}) == len(choices)
        for choice in choices:
            assert choice.points == view.points(choice.move)
            assert 0 <= choice.chance <= 1
        if view.bag_size or seats > 2:
            expert = qwirkle.bot("expert", rollouts=60, seed=3)
            assert choices[0].move == expert.choose(view)


def test_an_ending_is_exact_and_any_legal_move_can_be_included():
    board = " ".join(f"R{n + 1}@0:{n}" for n in range(5))
    view = built(board, "R6 G1", "R6").view(0)
    best, *others = qwirkle.analyse(view, including="place G1@1:0")
    assert (best.points, best.chance) == (12, 1)
    mine = next(each for each in others if str(each.move) == "place G1@1:0")
    assert (mine.points, mine.lead, mine.chance) == (2, 2 - 12 - 6, 0)
    with pytest.raises(IllegalMove):
        qwirkle.analyse(view, including="place G1@1:1")


def test_only_the_mover_s_view_can_be_analysed():
    game = qwirkle.new_game(["A", "B"], seed=1)
    with pytest.raises(ValueError, match=r"game\.view"):
        qwirkle.analyse(game)
    with pytest.raises(ValueError, match="not this seat's turn"):
        qwirkle.analyse(game.view(1 - game.turn))


def test_a_poor_move_that_is_included_comes_after_the_better_ones():
    view = list(random_game("qwirkle", "official", 2, seed=1))[11]
    view = view.view(view.turn)
    poor = view.legal_moves()[-1]
    _, *rest = qwirkle.analyse(view, rollouts=400, seed=1, including=poor)
    assert poor in [choice.move for choice in rest]
    chances = [choice.chance for choice in rest]
    assert chances == sorted(chances, reverse=True)


@pytest.mark.parametrize("game", [pairs, qwirkle])
def test_a_game_in_place_of_a_view_is_named(game):
    with pytest.raises(ValueError, match=r"game\.view\(game\.turn\), not"):
        game.bot("hard").choose(game.new_game(["A", "B"]))


def test_a_budget_as_text_is_named():
    with pytest.raises(ValueError, match="are numbers"):
        qwirkle.bot("expert", rollouts="50")


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.001, "<1%"), (0.42, "42%"), (0.999, ">99%"), (1, "100%")],
)
def test_only_a_certainty_is_shown_as_one(chance, text):
    assert percent(chance) == text
