"""The Gymnasium wrapper, and a policy as a bot."""

import random
from types import SimpleNamespace

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from parlour import IllegalMove, catalog, pairs, qwirkle
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.envs import PolicyBot, VersusBot, pairs_v0, qwirkle_v0
from tests.support.envs import allowed


def episode(env, seed):
    chance, (seen, info) = random.Random(seed), env.reset(seed=seed)
    while True:
        assert env.action_masks().nonzero()[0].tolist() == allowed(seen)
        seen, reward, terminated, _, _ = env.step(chance.choice(allowed(seen)))
        if terminated:
            return info["seat"], reward
        assert reward == 0


@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_gymnasium_accepts_it(module):
    check_env(VersusBot(module.env(), "easy"), skip_render_check=True)


@pytest.mark.parametrize(
    ("module", "level"),
    [
        (pairs_v0, "expert"),
        (qwirkle_v0, "medium"),
        (pairs_v0, "9"),
        (qwirkle_v0, "7"),
    ],
)
def test_random_play_loses_to_a_bot_from_any_seat(module, level):
    env = VersusBot(module.env(seats=3), level)
    results = [episode(env, seed) for seed in range(8)]
    assert {seat for seat, _ in results} == {0, 1, 2}
    assert {reward for _, reward in results} == {-1}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_seed_repeats_the_whole_game():
    table = pairs_v0.raw_env()
    env, games = VersusBot(table, "medium", seat=1), []
    for seed in (4, 4, 5):
        assert episode(env, seed)[0] == 1
        games.append(table.game)
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize(("seat", "reward"), [(0, 1), (1, -1)])
def test_whoever_starts_takes_a_single_pair(seat, reward):
    env = VersusBot(pairs_v0.env(cards=2), seat=seat)
    assert episode(env, 1) == (seat, reward)


def test_a_masked_action_loses_the_episode():
    env = VersusBot(pairs_v0.env(), seat=0)
    env.reset(seed=1)
    env.step(3)
    assert env.step(3)[1:3] == (-1, True)


class Last:
    def choose(self, view):
        return str(view.legal_moves()[-1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "best"}, "no level called"),
        ({"opponent": 3}, "as text"),
        ({"seat": 2}, "no seat 2"),
        ({"opponent": Last}, "Call a class"),
        ({"opponent": lambda seen: 0}, "PolicyBot"),
        ({"opponent": Last(), "think_ms": 5}, "Only a level"),
        ({"opponent": "easy", "level": "easy"}, "not both"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(BadInput, match=message):
        VersusBot(pairs_v0.env(), **options)


@pytest.mark.parametrize("keyword", ["level", "opponent"])
@pytest.mark.parametrize(
    "bot",
    [Last(), qwirkle.bot("3", seed=1), PolicyBot(lambda s: allowed(s)[0])],
)
def test_any_bot_plays_the_other_seats(bot, keyword):
    table = qwirkle_v0.env(seats=3, max_moves=9)
    env = VersusBot(table, seat=1, **{keyword: bot})
    seen, _ = env.reset(seed=1)
    truncated = False
    while not truncated:
        seen, _, _, truncated, _ = env.step(allowed(seen)[0])
    *games, _ = catalog.replay(env.game)
    for game, step in zip(games, env.game.history, strict=True):
        if step.seat != 1:
            assert str(bot.choose(game.view(step.seat))) == str(step.move)
    assert len(games) == 9


@pytest.mark.parametrize(
    ("choose", "code"),
    [
        (lambda view: "flip 98 99", "off_board"),
        (lambda view: None, "bad_notation"),
        (PolicyBot(lambda seen: 99).choose, "masked"),
    ],
)
def test_an_opponent_s_illegal_move_is_an_error_and_no_win(choose, code):
    table = pairs_v0.env(rules="base")
    env = VersusBot(table, SimpleNamespace(choose=choose), seat=0)
    env.reset(seed=1)
    env.step(0)
    with pytest.raises(IllegalMove, match="opponent in seat 1") as caught:
        env.step(1)
    assert caught.value.code == code
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(2)
    assert env.reset(seed=1)[1] == {"seat": 0}


@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_rewards_by_points_add_up_to_the_agent_s_score(module):
    env, chance = VersusBot(module.env(reward="points"), "1"), random.Random(1)
    (seen, info), total, terminated = env.reset(seed=3), 0, False
    while not terminated:
        seen, reward, terminated, _, _ = env.step(chance.choice(allowed(seen)))
        total += reward
        assert total == env.game.scores[info["seat"]]
    assert total > 0


def test_in_a_given_game_the_agent_takes_the_seat_to_move_or_its_own():
    game = qwirkle.new_game(["A", "B", "C"], "base", seed=1, first=1)
    for seed in range(4):
        env = VersusBot(qwirkle_v0.env(rules="base", seats=3))
        assert env.reset(seed=seed, options={"game": game})[1] == {"seat": 1}
        assert env.game is game
    env = VersusBot(qwirkle_v0.env(rules="base", seats=3), seat=0)
    env.reset(seed=1, options={"game": game})
    assert env.game.start == game.start
    assert [step.seat for step in env.game.history] == [1, 2]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("pairs", "classic"),
        ("pairs", "base"),
        ("qwirkle", "official"),
        ("qwirkle", "base"),
    ],
)
def test_a_policy_plays_in_the_arena(game, rules):
    chance = random.Random(1)
    bots = [
        PolicyBot(lambda seen: chance.choice(allowed(seen))),
        PolicyBot(lambda seen: allowed(seen)[0]),
    ]
    result = play_match(game, bots, rules=rules, games=2, seed=1)
    assert [player.forfeits for player in result.players] == [0, 0]
    assert result.players[0].mean_score > 0


def test_a_policy_that_ignores_the_mask_forfeits():
    result = play_match(
        "pairs", [PolicyBot(lambda _: 99), "easy"], games=2, seed=1
    )
    assert result.players[0].forfeits == 2
    assert "does not allow the action 99" in result.players[0].reasons[0]


def test_a_policy_is_not_asked_out_of_turn():
    with pytest.raises(BadInput, match="no move"):
        PolicyBot(lambda _: 0).choose(pairs.new_game(["A", "B"]).view(1))
