"""Shuffles are uniform, and the same on every version of Python."""

from collections import Counter

from parlour import pairs, qwirkle
from parlour.core.chance import make_shuffle_key, shuffled


def test_every_order_is_about_as_likely():
    orders = Counter(
        tuple(shuffled("abcd", make_shuffle_key(seed), "deal"))
        for seed in range(12_000)
    )
    chi_squared = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # The 99.9th percentile for 23 degrees.


def test_a_seed_deals_the_same_in_every_release():
    hand = qwirkle.new_game(["A", "B"], seed=7).view(0).to_json()["hand"]
    cards = pairs.new_game(["A"], cards=8, seed=7).cards
    assert " ".join(hand) == "O4 B2 B6 O2 Y4 O2"
    assert "".join(card.face for card in cards) == "ABCDABDC"


def test_keys_differ_without_a_seed_and_take_any_whole_number():
    keys = [make_shuffle_key(seed) for seed in (None, None, 0, 1, -1, 10**5000)]
    assert len(set(keys)) == len(keys)
    assert {len(key) for key in keys} == {16}
