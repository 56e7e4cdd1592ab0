"""A sample deals evenly, among the deals that the history allows."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from parlour import IllegalMove, qwirkle
from parlour.qwirkle.notation import tiles_of
from parlour.qwirkle.tiles import TILES, largest_sets
from tests.support.evenness import agrees
from tests.support.games import NAMES, built, position_in, tiles


def samples(view, count):
    return [view.sample(seed).position for seed in range(count)]


def set_size(hand):
    return len(largest_sets(hand)[0])


def edited(view, without=(), **changes):
    data = {k: v for k, v in view.to_json().items() if k not in without}
    return qwirkle.View.from_json(data | changes)


def test_the_test_of_evenness_notices_a_small_bias():
    fair = [n % 10 for n in range(3000)]
    assert agrees(fair, range(10))
    assert not agrees(fair + [0] * 120, range(10))
    assert not agrees([*fair, 10], range(10))


@pytest.mark.parametrize("rules", ["official", "base"])
def test_every_order_of_the_hidden_tiles_is_equally_likely(rules):
    game = built("R1@0:0", "R2", "G1", "B2", bag="B2 Y3 P4", rules=rules)
    dealt = [
        (*now.hands[1], *now.hands[2], *now.bag)
        for now in samples(game.view(0), 1500)
    ]
    assert agrees(dealt, permutations(tiles("G1 B2 B2 Y3 P4")))


def test_each_place_in_a_full_game_gets_each_unseen_tile_as_often():
    game = qwirkle.new_game(NAMES[:3], "base", seed=1)
    view = game.play(game.legal_moves()[-1]).view(None)
    dealt = [[*now.off_board()] for now in samples(view, 600)]
    unseen = dict(zip(TILES, view.unseen, strict=True))
    # The last is where the replaced tile lies, which no view names.
    for place in (0, 5, 6, 17, 18, -1):
        assert agrees([order[place] for order in dealt], unseen)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_nobody_was_dealt_a_larger_set_than_the_opener(seats):
    for seed in range(4):
        game = qwirkle.new_game(NAMES[:seats], seed=seed)
        opening = game.legal_moves()[0]
        after = game.play(opening)
        for seat in (None, *range(seats)):
            for now in samples(game.view(seat), 5):
                sizes = [*map(set_size, now.hands)]
                assert sizes[game.turn] == max(sizes)
            for now in samples(after.view(seat), 5):
                hands = [[*hand] for hand in now.hands]
                hands[game.turn][-len(opening.tiles) :] = tiles_of(opening)
                assert max(map(set_size, hands)) == len(opening.tiles)


def test_the_deals_that_let_the_opener_open_are_equally_likely():
    view = built("", "R1 R2", "G1 B2", "Y3 Y4", bag="G3 G4").view(None)
    view = replace(view, hand_sizes=(3, 3, 1), bag_size=1)

    def outcome(order):
        return frozenset(order[:3]), order[-1]

    possible = [
        outcome(order)
        for order in permutations(tiles("R1 R2 G1 B2 Y3 Y4 G3 G4"))
        if set_size(order[:3]) >= set_size(order[3:6])
    ]
    dealt = [outcome([*now.off_board()]) for now in samples(view, 2500)]
    assert agrees([hand for hand, _ in dealt], [hand for hand, _ in possible])
    assert agrees([last for _, last in dealt], [last for _, last in possible])


def test_a_game_set_up_with_an_impossible_opener_still_has_samples():
    game = built("", "R1 G2", "B1 B2 B3", bag="Y4")
    for view in game.view(1), game.play("place R1@0:0").view(1):
        assert position_in(view.sample(1).view(1)) == position_in(view)


def test_a_seat_that_passed_holds_nothing_that_fitted_then():
    game = built("R1@0:0", "G2 B3", "R2 R3 Y4", "P5 O1", "O6")
    moves = ["pass", "place R2@0:1"]
    view = game.play(moves[0]).play(moves[1]).view(None)

    def could_pass(order):
        try:
            built("R1@0:0", " ".join(map(str, order[:2])), "R2").play("pass")
        except IllegalMove:
            return False
        return True

    def outcome(order):
        return frozenset(order[:2]), order[-1]

    hidden = tiles("G2 B3 R3 Y4 P5 O1 O6")
    hands = {pair for pair in permutations(hidden, 2) if could_pass(pair)}
    possible = [outcome(o) for o in permutations(hidden) if o[:2] in hands]
    dealt = [outcome([*now.off_board()]) for now in samples(view, 1000)]
    assert agrees(dealt, possible)


def test_a_pass_that_leaves_one_deal_in_thousands_is_honoured():
    stuck = "G2 B3 Y4 P5 O6 G3"
    others = "R2 R3 R4 R5 R6 O1", "Y1 G1 B1 P1 R2 R3", "R4 R5 R6 O1 Y1 G1"
    view = built("R1@0:0", stuck, *others).play("pass").view(None)
    for now in samples(view, 5):
        assert Counter(now.hands[0]) == Counter(tiles(stuck))


@pytest.mark.parametrize("rules", ["official", "base"])
def test_idle_turns_count_on_in_a_sample(rules):
    game = qwirkle.new_game(["A", "B"], rules, seed=1)
    game = game.play(game.legal_moves()[0])
    for _ in range(40):
        game = game.play(f"replace {game.view(game.turn).hand[0]}")
        other = game.view(0).sample(1)
        assert other.position.idle == game.position.idle
        assert other.ending == game.ending
    assert game.is_over == (rules == "official")
    assert edited(game.view(0), history=[]).sample(1).ending == game.ending
    assert not edited(game.view(0), is_over=False).sample(1).is_over


@pytest.mark.parametrize("without", [(), ("unseen",)])
@pytest.mark.parametrize("bag", ["", "R1 G2", "R1 " * 500], ids=len)
def test_an_odd_tile_set_is_kept(bag, without):
    game = built("R1@0:0", "R6 G1", "B2", bag=bag, rules="base")
    view = edited(game.view(0), without)
    assert view.sample(1).view(0) == view


@pytest.mark.parametrize(
    ("seat", "move"),
    [(9, "pass"), (1, "pass"), (0, "place P6@9:9"), (0, "replace 9"), (0, "")],
)
def test_a_history_that_cannot_be_true_is_ignored(seat, move):
    history = [{"seat": seat, "move": move, "points": 0}]
    view = edited(built("R1@0:0", "G1", "R2").view(0), history=history)
    assert position_in(view.sample(1).view(0)) == position_in(view)


def test_a_view_that_no_game_gives_is_refused_with_the_cause():
    live = built("R1@0:0", "G1", "R2", rules="base").view(0)
    dead = built("R1@0:0", "G5", "B6").view(0)
    for view, cause in [
        (edited(live, is_over=True), "tiles still fit"),
        (edited(dead, is_over=False), "no tile fits"),
        (replace(live, bag_size=3), "do not fill the bag"),
        (edited(live, ["unseen"], bag_size=2**50), "at most 500,000"),
    ]:
        with pytest.raises(ValueError, match=cause):
            view.sample()


def test_a_view_s_unseen_tiles_may_be_null():
    view = qwirkle.new_game(["A", "B"], seed=1).view(0)
    assert edited(view, unseen=None) == view
