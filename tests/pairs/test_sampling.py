"""A sample deals evenly, among the deals that give the same view."""

from itertools import combinations, permutations
from random import Random

import pytest

from parlour import pairs
from parlour.pairs import matching
from parlour.pairs.cards import Card
from parlour.pairs.game import start
from tests.support.evenness import agrees


def played(faces, turns, rules="base"):
    game = start(["A", "B"], rules, [*map(Card, faces)])
    for turn in turns:
        moves = [turn] if rules == "base" else [[card] for card in turn]
        for cards in moves:
            game = game.play(" ".join(["flip", *map(str, cards)]))
    return game


def faces_of(game):
    return "".join(card.face for card in game.cards)


def possible(faces, turns, rules, recall):
    """Return every deal that gives this view, by trying them all."""
    view, found = played(faces, turns, rules).view(0, recall), []
    for deal in sorted({"".join(order) for order in permutations(faces)}):
        try:
            if played(deal, turns, rules).view(0, recall) == view:
                found.append(deal)
        except ValueError:
            continue
    return found


@pytest.mark.parametrize(
    ("faces", "turns", "rules", "recall"),
    [
        ("ABCABC", [], "base", True),
        ("ABCDABCD", [(0, 1), (2, 6)], "base", True),
        ("ABCDABCD", [(0, 1), (2,)], "classic", True),
        ("ABCDABCD", [(0, 1), (2, 6), (3, 4), (0, 5)], "base", False),
        ("ABCABC", [(0, 1), (2, 3), (4,)], "classic", False),
    ],
)
def test_every_possible_deal_is_equally_likely(faces, turns, rules, recall):
    view = played(faces, turns, rules).view(0, recall)
    deals = possible(faces, turns, rules, recall)
    dealt = [faces_of(view.sample(seed)) for seed in range(1200)]
    assert agrees(dealt, deals)


def test_mending_and_mixing_deal_evenly_too(monkeypatch):
    monkeypatch.setattr(matching, "_MOST_SHUFFLED", 0)
    turns = [(0, 1), (0, 2), (0, 3), (1, 2), (2, 3), (4, 5), (1, 6), (6, 7)]
    view = played("ABCDABCD", turns).view(0, recall=False)
    dealt = [faces_of(view.sample(seed)) for seed in range(600)]
    assert agrees(dealt, possible("ABCDABCD", turns, "base", False))


def test_misses_that_leave_one_pairing_give_that_pairing():
    game = pairs.new_game(["A"], cards=30, rules="base", seed=1)
    for one, other in combinations(range(30), 2):
        if game.cards[one] != game.cards[other]:
            game = game.play(f"flip {one} {other}")
    cards = game.view(0, recall=False).sample(1).cards
    assert [*map(cards.index, cards)] == [*map(game.cards.index, game.cards)]


@pytest.mark.parametrize("recall", [True, False])
@pytest.mark.parametrize(
    ("seats", "cards", "moves"), [(1, 2, 1), (3, 100, 4001), (100, 10_000, 301)]
)
def test_a_sample_replays_to_the_same_view(seats, cards, moves, recall):
    game, chance = pairs.new_game(["A"] * seats, cards, seed=1), Random(1)
    while len(game.log) < moves and not game.is_over:
        card = chance.randrange(cards)
        if card != game.up and not game.removed >> card & 1:
            game = game.play(f"flip {card}")
    view = game.view(None, recall)
    other = view.sample(1)
    again = start(other.names, other.rules, other.cards)
    for step in game.history:
        again = again.play(step.move)
    assert again == other
    assert other.view(None, recall) == view
    assert sorted(other.cards) == sorted(game.cards)


@pytest.mark.parametrize("kept", range(8))
def test_odd_faces_and_a_shortened_history_are_kept(kept):
    turns = [(0, 4), (1, 2), (3, 7), (5,)]
    data = played("XBZQXBZQ", turns, "classic").view(0).to_json()
    data["history"] = data["history"][7 - kept :]
    view = pairs.View.from_json(data)
    other = view.sample(kept)
    assert other.view(0) == view
    for card in 0, 3, 4, 7:
        assert other.cards[card] not in [other.cards[n] for n in (1, 2, 5, 6)]


@pytest.mark.parametrize(
    ("cards", "turns", "cause"),
    [
        ("####", [("0 1", "AB", 0), ("0 2", "BA", 0)], "card 0 has two faces"),
        ("####", [("0 1", "AB", 0), ("2 3", "CD", 0)], "more faces than"),
        ("####", [("0 1", "AB", 0), ("2 3", "AA", 0)], "0, 2 and 3 cannot"),
        ("####", [("0 1", "AA", 0)], "0 and 1 cannot"),
        ("####", [("0 1", "", 1)], "0 and 1 cannot"),
        ("..##", [("0 1", "AB", 1)], "0 and 1 cannot"),
        ("..##", [("0 1", "", 1), ("2 3", "", 0)], "without a partner"),
        ("####", [("0 1", "A#", 0)], "'#' is no face"),
        ("####", [("0", "A", 0)], "move 1 ends no turn"),
    ],
)
def test_a_view_that_no_game_gives_is_refused(cards, turns, cause, monkeypatch):
    monkeypatch.setattr(matching, "_MOST_REPAIRS", 1000)
    history = [
        {"seat": 0, "move": f"flip {move}", "faces": [*faces], "points": points}
        for move, faces, points in turns
    ]
    data = played("AABB", []).view(0).to_json()
    view = pairs.View.from_json(data | {"cards": [*cards], "history": history})
    with pytest.raises(ValueError, match=cause):
        view.sample(1)


def test_a_past_move_s_faces_may_be_null():
    data = played("ABAB", [(0, 1)]).view(0).to_json()
    data["history"][0]["faces"] = None
    assert pairs.View.from_json(data).history[0].faces == ()
