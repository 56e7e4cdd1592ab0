"""Playing on from a given game, and the actions that make a given move."""

from random import Random

import pytest

from parlour import IllegalMove, pairs, qwirkle
from parlour.envs import actions_for, pairs_v0, qwirkle_v0
from parlour.qwirkle.tiles import TILES
from tests.support.envs import allowed
from tests.support.games import EVERY_RULE_SET, built, random_game

MODULES = {"pairs": pairs_v0, "qwirkle": qwirkle_v0}


def made_by_actions(env, game, move):
    env.reset(options={"game": game})
    for action in actions_for(game.view(game.turn), move):
        assert env.game is game
        env.step(action)
    return env.game


@pytest.mark.parametrize(("name", "rules"), EVERY_RULE_SET)
def test_the_actions_for_each_legal_move_make_it(name, rules):
    env = MODULES[name].raw_env(rules=rules, seats=3)
    *games, _ = random_game(name, rules, 3, seed=2)
    for game in games[:2] + games[2 :: len(games) // 3] + games[-6:]:
        for move in game.legal_moves():
            assert made_by_actions(env, game, move) == game.play(move)


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("R2 R3 R4", "place R2@0:-3 R3@0:-2 R4@0:-1"),
        ("R2 R3 R4", "place R2@-2:0 R3@-1:0 R4@1:0"),
        ("R2 R3 R4", "place R2@1:-1 R3@1:0 R4@1:1"),
        ("G2 G2 B3", "replace G2 G2"),
        ("G2", "pass"),
    ],
)
def test_tiles_go_down_in_an_order_that_the_mask_allows(hand, move):
    game = built("R1@0:0", hand, "R5", bag="" if move == "pass" else "Y1 Y2")
    assert made_by_actions(qwirkle_v0.raw_env(), game, move) == game.play(move)


@pytest.mark.parametrize(
    ("rules", "move", "laid"),
    [
        ("official", "R3@4:5 R1@4:6 R2@4:7", "R3@0:0 R1@0:1 R2@0:2"),
        ("official", "R3@-20:9 R1@-19:9 R2@-18:9", "R3@0:0 R1@0:1 R2@0:2"),
        ("base", "R2@0:25", "R2@12:12"),
    ],
)
def test_an_opening_moves_to_the_one_spot_but_its_game_plays_on(
    rules, move, laid
):
    env = qwirkle_v0.raw_env(rules=rules)
    game = built("", "R1 R2 R3 G5", "R4 G2", rules=rules)
    after = made_by_actions(env, game, f"place {move}")
    assert after == game.play(f"place {laid}")
    game = game.play(f"place {move}")
    for reply in game.legal_moves():
        assert made_by_actions(env, game, reply) == game.play(reply)


def test_two_cards_keep_their_order():
    view = pairs.new_game(["A"], rules="base").view(0)
    assert actions_for(view, "flip 7 3") == [7, 3]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (
            pairs.new_game(["A", "B"], seed=1).play("flip 3"),
            ["flip 3", "flip 99", "flip 1 2", "pass"],
        ),
        (
            built("", "R1 R2", "G1", bag="Y1"),
            ["place R1@0:0", "place R1@0:0 R2@1:1", "replace B1", "pass", 7],
        ),
    ],
)
def test_an_illegal_move_has_no_actions(game, moves):
    for move in moves:
        with pytest.raises(IllegalMove) as by_rules:
            game.play(move)
        with pytest.raises(IllegalMove) as caught:
            actions_for(game.view(0), move)
        assert caught.value.code == by_rules.value.code
    with pytest.raises(ValueError, match="no move to make"):
        actions_for(game.view(1), game.legal_moves()[0])
    with pytest.raises(ValueError, match="Give a view"):
        actions_for(game, game.legal_moves()[0])


@pytest.mark.parametrize(("name", "rules"), EVERY_RULE_SET)
def test_a_given_game_or_its_sample_plays_to_the_end(name, rules):
    env, chance = MODULES[name].env(rules=rules), Random(1)
    game = list(random_game(name, rules, 2, seed=1))[-12]
    for given in game, game.view(0).sample(1):
        env.reset(options={"game": given})
        assert env.unwrapped.game is given
        assert env.agent_selection == f"player_{game.turn}"
        for agent in env.agent_iter():
            seen, _, terminated, _, _ = env.last()
            assert env.observation_space(agent).contains(seen)
            env.step(None if terminated else chance.choice(allowed(seen)))
        assert env.unwrapped.game.is_over


@pytest.mark.parametrize(
    ("module", "game", "message"),
    [
        (pairs_v0, qwirkle.new_game(["A", "B"]), "not parlour.qwirkle"),
        (pairs_v0, "game.json", "must be a pairs.Game"),
        (pairs_v0, pairs.new_game(["A", "B"]).view(0), "game.View"),
        (pairs_v0, pairs.new_game(["A", "B"], rules="base"), "has base rules"),
        (pairs_v0, pairs.new_game(["A"]), "has 1 seat, and this env"),
        (pairs_v0, pairs.new_game(["A", "B"], 8), "8 cards, and this env"),
        (qwirkle_v0, built("R1@0:0", "G5", "B6"), "is over"),
        (qwirkle_v0, built("R1@0:900", "R2", "R3"), "too far"),
        (qwirkle_v0, built("", "R2", "R3", scores=(0, 10**6)), "scores"),
        (
            qwirkle_v0,
            built("", "R2", "R3", bag=" ".join(map(str, TILES * 3))),
            "110 tiles",
        ),
    ],
)
def test_a_game_that_does_not_fit_is_refused_harmlessly(module, game, message):
    env = module.raw_env()
    env.reset(seed=1)
    before = env.game
    with pytest.raises(ValueError, match=message):
        env.reset(options={"game": game})
    assert env.game is before
    env.step(allowed(env.last()[0])[0])
