"""The levels, playing real games."""

from itertools import combinations_with_replacement, pairwise
from statistics import mean, stdev

import pytest

from parlour import pairs
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.core.spec import LEVELS, NUMBERED_LEVELS
from parlour.pairs.bots.solver import Solver
from parlour.pairs.cards import Card
from parlour.pairs.game import start
from tests.support.sweeps import long

RULES = ["classic", "base"]
LONGEST_GAME = 3_000


def play(levels, rules, cards, seed, recall=True):
    game = pairs.new_game(levels, cards, rules, seed)
    bots = [pairs.bot(level, seed=seed) for level in levels]
    while not game.is_over:
        assert len(game.log) < LONGEST_GAME
        game = game.play(bots[game.turn].choose(game.view(game.turn, recall)))
    return game


def after(faces, rules, *moves):
    game = start(["A", "B"], rules, [Card(face) for face in faces])
    for move in moves:
        game = game.play(f"flip {move}")
    return game


def choices(level, game):
    view = game.view(game.turn)
    return {pairs.bot(level, seed=n).choose(view).cards for n in range(40)}


def assert_mean(samples, expected):
    error = stdev(samples) / len(samples) ** 0.5
    assert abs(mean(samples) - expected) <= 3.5 * error + 1e-9


@pytest.mark.parametrize("recall", [True, False])
@pytest.mark.parametrize("rules", RULES)
def test_games_between_any_levels_end(rules, recall):
    for seats in (1, 2, 3):
        for levels in combinations_with_replacement(LEVELS, seats):
            for seed, cards in enumerate((2, 4, 4, 6, 12)):
                game = play(levels, rules, cards, seed, recall)
                assert sum(game.scores) == cards // 2


@pytest.mark.parametrize("recall", [True, False])
@pytest.mark.parametrize("rules", RULES)
def test_games_of_a_numbered_level_end(rules, recall):
    for level in NUMBERED_LEVELS:
        for seats in (1, 2, 3):
            for seed, cards in enumerate((2, 4, 6, 8, 12)):
                game = play([level] * seats, rules, cards, seed, recall)
                assert sum(game.scores) == cards // 2


@pytest.mark.parametrize(
    ("below", "level"),
    [
        long(*pair) if number % 5 else pair
        for number, pair in enumerate(pairwise(NUMBERED_LEVELS))
    ],
)
def test_a_numbered_level_beats_the_one_below_but_not_always(below, level):
    result = play_match("pairs", [level, below], games=200, seed=7)
    assert 0.55 <= result.players[0].win_rate <= 0.8


def test_a_span_between_two_numbers_holds_its_last_card_at_times():
    # Level 2 remembers one card or two, and the first A is the second last.
    view = after("ABCDEFGHABCDEFGH", "classic", 0, 1, 8).view(1)
    found = [
        pairs.bot("2", seed=seed).choose(view).cards == (0,)
        for seed in range(200)
    ]
    assert 0.4 < mean(found) < 0.75


@pytest.mark.parametrize("level", NUMBERED_LEVELS[:-1])
def test_a_card_that_is_remembered_not_to_match_is_left_alone(level):
    assert (1,) not in choices(level, after("ABCDABCD", "classic", 0, 1, 2))


@pytest.mark.parametrize("rules", RULES)
def test_the_expert_plays_past_the_solved_sizes(rules):
    assert sum(play(["expert", "hard"], rules, 210, 1).scores) == 105


@pytest.mark.parametrize(("level", "span"), [("easy", 2), ("medium", 6)])
def test_a_short_memory_holds_exactly_its_span(level, span):
    def game(*moves):
        return after("ABCDEFGHABCDEFGH", "classic", *moves)

    others = [1, 2, 3, 4, 5, 6][:span]
    assert choices(level, game(others[0], 0, *others[2:], 8)) == {(0,)}
    assert choices(level, game(0, *others[1:], 8)) == {(0,)}
    forgotten = game(7, 0, *others, 8)
    assert len(choices(level, forgotten)) > 1
    assert choices("hard", forgotten) == {(0,)}


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
def test_a_known_pair_is_taken(level):
    game = after("ABCDABCD", "base", "0 1", "2 4")
    assert choices(level, game) == {(0, 4)}


def test_the_expert_does_not_pass_after_a_known_first_card():
    for faces in ("ABCDABCD", "ABCDEABCDE"):
        game = after(faces, "classic", 0, 1, 0)
        assert (1,) not in choices("expert", game)


@pytest.mark.parametrize("level", LEVELS)
def test_unseen_cards_do_not_change_a_choice(level):
    one, other = (
        after(faces, "base", "0 1") for faces in ("ABCDABCD", "ABDDCCBA")
    )
    assert choices(level, one) == choices(level, other)


@pytest.mark.parametrize(("rules", "lead"), [("base", 3.62), ("classic", 0.82)])
def test_real_games_give_the_solved_lead_over_hard(rules, lead):
    leads = []
    for seed in range(400):
        seat = seed % 2
        levels = ["expert", "hard"][:: 1 - 2 * seat]
        leads.append(2 * play(levels, rules, 16, seed).scores[seat] - 8)
    assert_mean(leads, lead)


@pytest.mark.parametrize(("rules", "moves"), [("base", 1), ("classic", 2)])
def test_alone_the_expert_takes_the_fewest_turns(rules, moves):
    turns = [len(play(["expert"], rules, 12, n).log) / moves for n in range(99)]
    assert_mean(turns, -Solver(rules, alone=True).value(6))


@pytest.mark.parametrize("rules", RULES)
def test_a_longer_memory_finishes_sooner(rules):
    moves = [
        sum(len(play([level], rules, 24, seed).log) for seed in range(8))
        for level in LEVELS[:3]
    ]
    assert all(longer > shorter for longer, shorter in pairwise(moves))


def test_a_seed_fixes_the_choices():
    assert play(LEVELS, "base", 12, 5) == play(LEVELS, "base", 12, 5)


def test_bad_requests_are_refused():
    with pytest.raises(BadInput, match="no level called 'best'"):
        pairs.bot("best")
    with pytest.raises(BadInput, match="no move"):
        pairs.bot("easy").choose(after("AA", "base").view(1))
    with pytest.raises(BadInput, match="no move"):
        pairs.bot("easy").choose(after("AA", "base", "0 1").view(0))
