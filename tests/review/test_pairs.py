"""The Pairs coach."""

import random
import re
from collections import Counter

import pytest

from parlour import catalog, pairs
from parlour.review import assembly, review
from parlour.review.findings import ERRORS
from tests.support.faults.reviewed_games import checked

BOTH = pytest.mark.parametrize("rules", ["classic", "base"])


def turned(game, *turns):
    for first, second in turns:
        if game.rules == "base":
            game = game.play(f"flip {first} {second}")
        else:
            game = game.play(f"flip {first}").play(f"flip {second}")
    return game


def reviewed(rules, *turns, names="AB"):
    """Play turns of two cards on CACF / EBBF / DADE."""
    game = pairs.new_game(list(names), 12, rules, seed=1, deal="course")
    return review(turned(game, *turns))


def last_turn(rules, *turns, names="AB"):
    return reviewed(rules, *turns, names=names)["turns"][-1]


def carelessly_played(rules, seats, seed):
    """Return a game of lucky matches and guesses, which may be unfinished."""
    chance = random.Random(seed)
    game = pairs.new_game(list("ABCDE"[:seats]), 12, rules, seed)
    for _ in range(20):
        lying = [n for n, c in enumerate(game.view(None).cards) if c == "#"]
        if not lying:
            break
        first, *others = chance.sample(lying, len(lying))
        if chance.random() < 0.2:
            others = [c for c in others if game.cards[c] == game.cards[first]]
        game = turned(game, (first, others[0]))
    return game


def cards_of(turn):
    return [int(word) for move in turn["moves"] for word in move.split()[1:]]


def pairs_missed(game, shown, cards):
    """Return the faces that a turn missed, by the manual's words alone."""
    first, second = faces = [game.cards[card].face for card in cards]
    if first == second:
        return set()
    known = shown | ({cards[0]} if game.rules == "classic" else set())
    counts = Counter(game.cards[card].face for card in known)
    alone = len(game.names) == 1
    return {
        face
        for face, count in counts.items()
        if count == 2 and (face in faces or not alone)
    }


def played(levels, rules, seed, cards=12):
    game = pairs.new_game(levels, cards, rules, seed)
    bots = [pairs.bot(level, seed=seed) for level in levels]
    while not game.is_over:
        game = game.play(bots[game.turn].choose(game.view(game.turn)))
    return game


@BOTH
def test_a_missed_known_pair_is_named(rules):
    turn = last_turn(rules, (0, 1), (4, 2), (3, 5))
    assert turn["reasons"] == [
        "Missed a pair: cards 1 and 3 had both been shown."
    ]
    assert (turn["points_lost"], turn["verdict"]) == (1, "mistake")
    assert set(turn["best"][0]["move"].split()[1:]) <= {"0", "2"}


def test_a_forgotten_match_blames_the_second_card():
    turn = last_turn("classic", (0, 1), (2, 4))
    assert turn["facts"][0]["cards"] == [0, 2]
    assert turn["better"] == ["flip 2", "flip 0"]
    assert (turn["index"], turn["best"][0]["move"]) == (3, "flip 0")


@BOTH
def test_cards_turned_again_for_nothing_are_named(rules):
    turn = last_turn(rules, (0, 1), (1, 0))
    assert turn["reasons"] == [
        "Turned cards 2 and 1 again for nothing: both had been shown."
    ]
    assert turn["verdict"] in ERRORS


@BOTH
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_the_expert_is_never_faulted(rules, seats):
    for seed in range(15):
        report = review(played(["expert"] * seats, rules, seed, cards=20))
        assert {turn["verdict"] for turn in report["turns"]} == {"best"}


@BOTH
@pytest.mark.parametrize("names", ["AB", "ABC"])
def test_a_new_pair_may_be_taken_before_two_known_ones(rules, names):
    misses = (0, 1), (2, 9)
    pairs_won = (5, 6), (0, 2), (1, 9), (3, 7), (4, 11), (8, 10)
    report = reviewed(rules, *misses, *pairs_won, names=names)
    winner = report["players"][report["winners"][0]]
    assert (winner["score"], winner["accuracy"]) == (6, 1)
    assert winner["figures"]["Pairs missed"] == "0"
    assert (winner["points_lost"], winner["costliest"]) == (0, [])


@BOTH
def test_the_cost_counts_the_pairs_missed_and_says_who_took_them(rules):
    turns = (0, 1), (2, 9), (3, 4), (0, 2), (3, 5), (1, 9)
    report = reviewed(rules, *turns)
    turn = report["turns"][2]
    assert turn["cost"] == "Missed 2 pairs. Later B took 1 pair. A took 1 pair."
    assert (turn["points_lost"], turn["verdict"]) == (2, "blunder")
    assert report["players"][0]["figures"]["Won back"] == "1"
    assert last_turn(rules, *turns[:3])["cost"] == "Missed 2 pairs."


@BOTH
def test_alone_a_known_pair_can_wait_but_not_be_half_turned(rules):
    known = (0, 2), (1, 3), (4, 9)
    assert not last_turn(rules, *known, (5, 8), names="A")["points_lost"]
    assert last_turn(rules, *known, (1, 8), names="A")["reasons"] == [
        "Missed a pair: cards 2 and 10 had both been shown."
    ]


@BOTH
def test_a_guess_is_never_an_error_whatever_its_odds(rules):
    tips = 0
    for seed in range(12):
        shown = set()
        for turn in review(carelessly_played(rules, 2, seed))["turns"]:
            cards = cards_of(turn)
            if shown.isdisjoint(cards) and not turn["points_lost"]:
                assert turn["verdict"] not in ERRORS
                assert not turn["cost"]
                tips += turn["verdict"] == "good"
            shown.update(cards)
    assert tips


def test_a_player_alone_is_told_of_no_other_player():
    pairs_won = (3, 7), (4, 11), (5, 6), (8, 10)
    # Both pairs that are left have a card shown, so two new ones cannot match.
    turn = last_turn("base", *pairs_won, (0, 1), (2, 9), names="A")
    assert turn["facts"][0]["kind"] == "showed_new"
    assert "player" not in turn["reasons"][0]


@BOTH
@pytest.mark.parametrize("seats", [1, 2, 3, 5])
def test_every_figure_is_a_count_of_what_lay_on_the_table(rules, seats):
    for seed in range(12):
        game = carelessly_played(rules, seats, seed)
        report, positions = review(game), list(catalog.replay(game))
        checked(game, report)
        takers = {
            game.cards[cards_of(turn)[0]].face: turn["seat"]
            for turn in report["turns"]
            if turn["points"]
        }
        shown, by_seat = set(), [set() for _ in game.names]
        for turn in report["turns"]:
            cards = cards_of(turn)
            missed = pairs_missed(positions[turn["start"]], shown, cards)
            by_seat[turn["seat"]] |= missed
            assert turn["points_lost"] == len(missed)
            assert (turn["verdict"] in ERRORS[1:]) == bool(missed)
            assert turn["chance"] is None
            took = Counter(game.names[takers[f]] for f in missed & {*takers})
            said = {
                name: int(count) if count.isdigit() else len(missed)
                for name, count in re.findall(r"(\w) took (\w+)", turn["cost"])
            }
            assert said == (took if seats > 1 else {})
            if turn["points"]:
                assert (turn["verdict"], turn["facts"]) == ("best", [])
            shown = shown - {*cards} if turn["points"] else shown | {*cards}
        for seat, player in enumerate(report["players"]):
            missed, figures = by_seat[seat], player["figures"]
            won_back = sum(takers.get(face) == seat for face in missed)
            assert player["points_lost"] == len(missed)
            assert figures.get("Pairs missed", "0") == str(len(missed))
            assert figures.get("Won back", "0") == str(won_back)


def test_a_board_past_the_solver_is_still_reviewed():
    report = review(played(["expert"] * 2, "classic", seed=1, cards=240))
    assert sum(turn["points"] for turn in report["turns"]) == 120
    assert {turn["verdict"] for turn in report["turns"]} == {"best"}


def test_a_game_past_the_limit_is_refused():
    game = pairs.new_game(["A"], 12, "base", seed=1, deal="course")
    for _ in range(assembly.MAX_MOVES + 1):
        game = game.play("flip 0 1")
    with pytest.raises(ValueError, match="5,000 moves"):
        review(game)
