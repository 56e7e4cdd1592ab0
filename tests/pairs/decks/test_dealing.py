"""Games that are dealt from a deck, and their records."""

from collections import Counter

import pytest

from parlour import BadFile, catalog, load, pairs, save
from parlour.core.record import Record
from parlour.pairs.decks.shipped import SHIPPED
from parlour.services.pairs.deck_results import efforts
from tests.support.decks import SAMPLES
from tests.support.server import next_pair

PETS = pairs.read_deck(SAMPLES / "tabs.txt")


def looks(game):
    return [game.look_of(card) for card in range(len(game.cards))]


def test_pairs_that_share_a_face_are_never_dealt_together():
    deck = pairs.read_deck(SAMPLES / "sums.txt")
    games = [pairs.new_game(["A"], seed=n, deck=deck) for n in range(20)]
    assert {frozenset(looks(game)) for game in games} == {
        frozenset(["3+6", "9", "7", seven]) for seven in ("2+5", "3+4")
    }


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_deck_fills_a_usual_game(name):
    game = pairs.new_game(["A"], seed=1, deck=SHIPPED[name])
    assert len(game.cards) == 24
    assert len(set(game.dealt.deck.pairs)) == 12


def test_a_card_s_place_says_nothing_of_its_side():
    sides = Counter(
        (card, side)
        for seed in range(400)
        for card, side in enumerate(
            pairs.new_game(["A"], seed=seed, deck=PETS).dealt.sides
        )
    )
    assert len(sides) == 12
    assert all(160 < count < 240 for count in sides.values())


def test_a_deck_changes_neither_the_rules_nor_the_view():
    plain = pairs.new_game(["A", "B"], 6, seed=4).play("flip 2")
    dressed = pairs.new_game(["A", "B"], 6, seed=4, deck=PETS).play("flip 2")
    assert dressed.view(0) == plain.view(0)


def test_a_record_holds_its_deck(tmp_path):
    game = pairs.new_game(["A"], deck=SHIPPED["first-words"]).play("flip 0")
    save(game, tmp_path / "game.json")
    assert load(tmp_path / "game.json") == game


@pytest.mark.parametrize("sides", ["0 0 0 0 0 0", "0 1", "0 1 2 0 1 2"])
def test_a_record_whose_sides_make_no_pairs_is_refused(sides):
    data = catalog.to_json(Record(pairs.new_game(["A"], deck=PETS)))
    data["start"]["sides"] = sides
    with pytest.raises(BadFile, match="a 0 and a 1"):
        catalog.from_json(data)


@pytest.mark.parametrize(("rules", "turns"), [("classic", 1), ("base", 2)])
def test_only_passing_over_a_known_partner_is_a_miss(rules, turns):
    game = pairs.new_game(["A"], 6, rules, seed=1)
    card, partner = next_pair(game)
    other = next(n for n in range(6) if n not in (card, partner))

    def turn(first, second):
        if rules == "base":
            return game.play(f"flip {first} {second}")
        return game.play(f"flip {first}").play(f"flip {second}")

    game = turn(card, other)
    for _ in range(turns):
        assert not efforts(game)[0].misses
        game = turn(partner, other)
    (effort,) = efforts(game)
    assert (effort.turns, effort.misses) == (
        1 + turns,
        {game.cards[card].face: 1},
    )
