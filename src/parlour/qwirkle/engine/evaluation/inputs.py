"""The list of features that the network is about to be given."""

from parlour.qwirkle.engine.jit.backend import inlined
from parlour.qwirkle.engine.rules.state import MAX_FEATURES, State


@inlined
def add_feature(s: State, row: int, amount: float) -> None:
    """Add `amount` of the feature in `row`; nothing is added for 0."""
    features = s.features
    slot = min(features.count, MAX_FEATURES - 1)
    features.rows[slot], features.values[slot] = row, amount
    features.count = slot + (amount != 0)
