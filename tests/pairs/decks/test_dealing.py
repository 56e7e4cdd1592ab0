"""Games that are dealt from a deck, and their records."""

from collections import Counter

import pytest

from parlour import BadFile, catalog, load, pairs, save
from parlour.core.chance import make_shuffle_key
from parlour.core.record import Record
from parlour.pairs.decks.dealt_deck import draw
from parlour.pairs.decks.deck import MAX_PAIRS, Deck, Picture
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


def numbered(count):
    return tuple((f"word {n}", f"sana {n}") for n in range(count))


def test_a_seed_deals_the_pairs_that_it_always_has():
    game = pairs.new_game(["A"], 6, seed=1, deck=Deck("T", numbered(100)))
    assert [first for first, _ in game.dealt.deck.pairs] == [
        "word 16",
        "word 52",
        "word 49",
    ]


def test_every_order_of_pairs_is_drawn_equally_often():
    deck = Deck("T", numbered(4))
    draws = Counter(
        draw(deck, 3, make_shuffle_key(seed)).pairs for seed in range(4_800)
    )
    assert len(draws) == 24
    assert all(150 < count < 250 for count in draws.values())


def test_a_draw_reads_only_the_pairs_that_it_takes():
    read = []

    class Watched(tuple):
        def __getitem__(self, place):
            read.append(place)
            return super().__getitem__(place)

    drawn = draw(Deck("T", Watched(numbered(MAX_PAIRS))), 12, b"key")
    assert len(set(drawn.pairs)) == len(read) == 12


def test_pairs_that_are_found_by_their_texts_fill_two_thirds_of_a_draw():
    pictured = (Picture("0" * 32, "A cat"), "kissa")
    deck = Deck("T", (pictured, *numbered(MAX_PAIRS - 1)))
    assert deck.pairs_with([("A cat", "kissa"), ("no", "ei")]) == {pictured}
    favoured = deck.pairs_with(numbered(20))
    drawn = draw(deck, 12, b"key", favoured).pairs
    assert (len(set(drawn)), len(favoured.intersection(drawn))) == (12, 8)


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
